package audit

import (
	"cmp"
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// resultFirst judges a figure against the working that follows it: 67 A = 2400 W / 48 V.
func (p *page) resultFirst(d *draft, stated *quantity, printed, working *chain.Side) *quantity {
	claimed := *printed
	claimed.Relation = working.Relation
	backward := &draft{Chain: d.Chain, workings: []chain.Side{*working}}
	a := p.try(backward, working, &claimed)
	if a != nil && a.isTautology() {
		p.coverSides(*working)
		return stated
	}
	if a.grade() == judge.Differs {
		meant := d.Form == chain.Equated && isEquals(working.Relation) && isArithmetic(a.claim.Expr)
		onlyAdjacent := !a.finding.Typed && !meant && !a.mayGive(d, printed, working)
		if onlyAdjacent || working.Expr.Symbolic() || a.startsFromResult() {
			a.finding = judge.Finding{Reason: unrelated}
		} else {
			a.reconsider(backward, &claimed, p.blocks[printed.Block].Kind)
		}
	}
	if a.grade() == judge.Unsure || a.grade() == judge.WrongUnit {
		if a != nil && isArithmetic(a.claim.Expr) && (isEquals(working.Relation) || !working.Expr.Symbolic()) {
			p.skip(p.line(backward, working, printed), cmp.Or(a.finding.Reason, unrelated))
		}
		return stated
	}
	// It is still a statement, which others may contradict and a message may correct.
	result := p.accept(backward, a, printed)
	stated.twin = result.result
	if working.Relation == chain.Bracket && a.grade() != judge.Differs {
		return stated
	}
	p.record(stated)
	return result
}

// mayGive reports whether a working that only follows a figure may still be meant to give it.
func (a *attempt) mayGive(d *draft, printed, working *chain.Side) bool {
	return (!printed.Figure.Bare() || d.Form == chain.Equated) && a.isAttemptAt(working.Relation)
}

// startsFromResult reports whether the figure before a working is what the working converts: 24 VAC = 24 × 1.41.
func (a *attempt) startsFromResult() bool {
	return a.claim.Expr.Holds(a.claim.Printed.Value)
}

// restate judges a figure that gives the one before it in another unit: 55 mph = 24.6 m/s.
func (p *page) restate(d *draft, from *quantity, printed *chain.Side) {
	to := printed.Figure
	noConversion := from.Unit.Symbol == to.Unit.Symbol || printed.Relation == notation.Leads
	if from.result == nil && noConversion || to.Bare() && !from.Bare() {
		return
	}
	side := &chain.Side{Block: from.Block, Start: from.Start, End: from.End}
	a := &attempt{side: side}
	a.claim = judge.Claim{Printed: *to, About: printed.Relation != notation.Equals, Count: isCount(d, printed)}
	if p.isDifference(d, side, printed) {
		a.claim.Forbid = expr.Absolute
	}
	if r := from.result; r != nil && r.finding.Grade == judge.Agrees {
		// The working is nearer to the truth than its rounded result is.
		a.claim.Expr, a.links = r.claim.Expr, r.links
		if a.finding = judge.Judge(a.claim); a.finding.Assumed != r.finding.Assumed {
			a.finding = judge.Finding{}
		}
	}
	named := *d
	if d.Block != from.Block {
		named.Quoted = from.Start
	}
	if direct := *a; a.grade() != judge.Agrees {
		if !p.convert(a, from) {
			return
		}
		if a.grade() == judge.Unsure || a.grade() == judge.Differs && !mustConvert(d, a, from, printed) {
			if mayConvert(d, a, from, printed) {
				p.skip(p.line(&named, side, printed), cmp.Or(a.finding.Reason, unconverted))
			}
			return
		}
		if a.grade() == judge.Differs && direct.grade() == judge.Differs && ratioOf(a.finding.Computed, direct.finding.Computed) < 1.1 {
			a = &direct
		}
	}
	if from.Unit.Symbol == to.Unit.Symbol && a.grade() != judge.Differs {
		return // it only rounds the result further
	}
	q := p.accept(&named, a, printed)
	q.Symbol = ""
	p.record(q)
}

// convert judges the conversion of from to the printed unit, and reports whether there is one.
func (p *page) convert(a *attempt, from *quantity) bool {
	to := a.claim.Printed.Unit
	e := expr.Conversion(from.AsSize(to), to)
	if e == nil {
		return false
	}
	countTurns(&e.Operands[0].Figure, to)
	countTurns(&a.claim.Printed, from.Unit)
	a.claim.Expr, a.claim.Assume = e, expr.Absolute&^a.claim.Forbid
	a.links = make([]link, len(e.Operands))
	a.links[0] = link{from: from, gain: 1, by: sdk.ByPlace}
	if e.Operands[0].Spread.Carried = from.rounding(); from.result == nil && from.Step < 1 {
		e.Operands[0].Spread.Hidden = from.Step / 2
	}
	if a.finding = judge.Judge(a.claim); a.finding.Assumed != "" && to.Dimension.Symbol() == "K" {
		a.finding = judge.Finding{Reason: mayDiffer}
	}
	level := to.Dimension.IsLevel() || from.Unit.Dimension.IsLevel()
	isConversion := a.finding.Typed || level || from.result != nil
	return a.grade() <= judge.Differs || a.grade() >= judge.Loose && isConversion
}

// countTurns settles that a revolution of f is 2π, if the other side is in radians.
func countTurns(f *expr.Figure, other units.Unit) {
	if f.Unit.Symbol == "rpm" && other.Symbol == "rad/s" && f.Other.Scale != 0 {
		f.Unit, f.Other = f.Other, units.Unit{}
	}
}

// mayConvert reports whether two figures that disagree look as if they were meant as one value.
func mayConvert(d *draft, a *attempt, from *quantity, printed *chain.Side) bool {
	to := printed.Figure.Unit
	switch {
	case from.Radix && to.Dimension.IsData():
		return true
	case from.Bare() && to.Symbol != "%", from.Bare() && from.result == nil:
		return false
	case printed.Relation == chain.Bracket:
		return isForeign(from.Unit, to) || isOtherMeasure(from.Unit, to)
	case from.result != nil:
		return from.Unit.Symbol != to.Symbol || printed.Relation == notation.Equals && !a.claim.IsStock(from.Value) && !a.claim.Count
	}
	// After a preposition the first figure may be a condition: "ripple at 12 V = 50 mV".
	return !d.Sides[0].Governed || d.Sides[0].Figure != from.Figure || isForeign(from.Unit, to)
}

// mustConvert reports whether two figures can only be meant as one value.
func mustConvert(d *draft, a *attempt, from *quantity, printed *chain.Side) bool {
	computed, to := a.finding.Computed, printed.Figure.Unit
	_, tenfold := a.claim.PowerOfTen(computed)
	switch {
	case !mayConvert(d, a, from, printed), printed.Doubt != "", d.Cues&chain.Disowned != 0, from.Unit.Symbol == to.Symbol:
		return false
	case from.Unit.Offset != 0 && from.result != nil && a.claim.Forbid == 0:
		return false // the result of a working may be a rise, though no word says so
	case from.Radix && printed.Figure.Unit.Dimension.IsData():
		return a.claim.Near(computed, 3)
	case printed.Relation == chain.Bracket && to.Dimension.IsData() && (a.claim.Reproduces(computed*8) || a.claim.Reproduces(computed/8)):
		return true // bits for bytes
	case printed.Relation == chain.Bracket && to.Symbol == "bit":
		return false // a field need not fill its bytes
	case printed.Relation == chain.Bracket && isTradeSize(from.Figure, printed.Figure) && a.claim.IsWithin(computed, 1.4):
		return false
	case printed.Relation == chain.Bracket:
		return !a.claim.IsWithin(computed, 1.1) && a.claim.Near(computed, 3) // a nominal size is near, and another measure far
	case printed.Relation == notation.Leads:
		return tenfold || !isPrefixed(from.Unit, to) && !a.claim.IsWithin(computed, 1.35) // or it is the size that was picked
	case from.result != nil:
		return true
	case expr.IsCalendar(from.Unit) && to.Scale < from.Unit.Scale:
		return tenfold // a working day has eight hours
	case isPrefixed(from.Unit, to):
		return from.Value != 1 && a.claim.Near(computed, 2) // 1 mm = 5 m is a scale
	}
	return from.Value != 1 || a.claim.Near(computed, 10)
}

// isTradeSize reports whether whole or fractional inches may only name a size, as those of pipes and timber do.
func isTradeSize(inches, metric *expr.Figure) bool {
	fraction, _ := math.Frexp(inches.Step)
	return inches.Unit.Symbol == "in" && fraction == 0.5 && metric.Step == 1
}

// isPrefixed reports whether two units differ only by a power of ten.
func isPrefixed(a, b units.Unit) bool {
	return isPowerOfTen(a.Scale/b.Scale) && a.Offset == b.Offset && a.Dimension == b.Dimension
}

// isForeign reports whether one unit is metric and the other is not.
func isForeign(a, b units.Unit) bool { return isCustomary(a) != isCustomary(b) }

// isOtherMeasure reports whether two units measure one thing in two ways: km/h and m/s, bits and bytes, dBm and watts.
func isOtherMeasure(a, b units.Unit) bool {
	speed := a.Symbol == "m/s" || b.Symbol == "m/s"
	level := a.Dimension.IsLevel() || b.Dimension.IsLevel()
	twoWays := speed || level || a.Dimension.Symbol() == "J" || strings.Contains(a.Symbol+b.Symbol, "bit")
	return twoWays && !isPrefixed(a, b)
}

func isCustomary(u units.Unit) bool {
	stem := u.Symbol[:len(u.Symbol)-len(strings.TrimLeft(u.Symbol, "abcdefghijklmnopqrstuvwxyzBTU°F"))]
	switch stem {
	case "in", "ft", "yd", "mi", "mil", "mph", "lb", "lbf", "oz", "psi", "ksi", "hp", "BTU", "gal", "°F", "knot":
		return true
	}
	return false
}
