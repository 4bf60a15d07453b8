package audit

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// resultFirst judges a figure against the working that follows it: 67 A = 2400 W / 48 V.
func (p *page) resultFirst(d *draft, stated *quantity, printed, working *chain.Side) *quantity {
	claimed := *printed
	claimed.Relation = working.Relation
	backward := &draft{Chain: d.Chain, workings: []chain.Side{*working}}
	a := p.try(backward, working, &claimed)
	if a.grade() == judge.Differs {
		if !a.finding.Typed && (printed.Figure.Bare() && d.Form != chain.Equated || !a.isAttemptAt(working.Relation)) || working.Expr.Symbolic() || a.startsFromResult() {
			return stated
		}
		a.reconsider(backward, &claimed, p.blocks[printed.Block].Kind)
	}
	if a.grade() == judge.Unsure || a.grade() == judge.WrongUnit {
		return stated
	}
	// It is still a statement, which others may contradict and a message may correct.
	result := p.accept(backward, a, printed)
	if working.Relation == chain.Bracket && a.grade() != judge.Differs {
		return stated
	}
	p.record(stated)
	return result
}

// startsFromResult reports whether the figure before a working is what the working converts: 24 VAC = 24 × 1.41.
func (a *attempt) startsFromResult() bool {
	return a.claim.Expr.Holds(a.claim.Printed.Value)
}

// restate judges a figure that gives the one before it in another unit: 55 mph = 24.6 m/s.
func (p *page) restate(d *draft, from *quantity, printed *chain.Side) {
	to := printed.Figure
	if from.Unit.Symbol == to.Unit.Symbol || to.Bare() || !isEquals(printed.Relation) && printed.Relation != chain.Bracket {
		return
	}
	side := &chain.Side{Block: from.Block, Start: from.Start, End: from.End}
	a := &attempt{side: side}
	a.claim = judge.Claim{Printed: *to, About: printed.Relation != notation.Equals}
	if r := from.result; r != nil && r.finding.Grade == judge.Agrees {
		// The working is nearer to the truth than its rounded result is.
		a.claim.Expr, a.links = r.claim.Expr, r.links
		a.finding = judge.Judge(a.claim)
	}
	if direct := *a; a.grade() != judge.Agrees {
		if !p.convert(a, from) || a.grade() == judge.Differs && !mustConvert(d, a, from, printed) {
			return
		}
		if a.grade() == judge.Differs && direct.grade() == judge.Differs && apart(a.finding.Computed, direct.finding.Computed) < 1.1 {
			a = &direct
		}
	}
	named := *d
	if d.Block != from.Block {
		named.Quoted = from.Start
	}
	q := p.accept(&named, a, printed)
	q.Symbol = ""
	p.record(q)
}

// convert judges the conversion of from to the printed unit, and reports whether there is one.
func (p *page) convert(a *attempt, from *quantity) bool {
	to := a.claim.Printed.Unit
	e := expr.Conversion(*from.Figure, to)
	if e == nil {
		return false
	}
	countTurns(&e.Operands[0].Figure, to)
	countTurns(&a.claim.Printed, from.Unit)
	a.claim.Expr, a.claim.Assume = e, expr.Absolute
	a.links = make([]link, len(e.Operands))
	a.links[0] = link{from, 1}
	if e.Operands[0].Spread.Carried = from.rounding(); from.result == nil && from.Step < 1 {
		e.Operands[0].Spread.Hidden = from.Step / 2
	}
	a.finding = judge.Judge(a.claim)
	return a.grade() >= judge.Loose && (a.finding.Typed || to.Dimension.IsLevel() || from.Unit.Dimension.IsLevel() || from.result != nil) || a.grade() == judge.Differs
}

// countTurns settles that a revolution of f is 2π, if the other side is in radians.
func countTurns(f *expr.Figure, other units.Unit) {
	if f.Unit.Symbol == "rpm" && other.Symbol == "rad/s" && f.Other.Scale != 0 {
		f.Unit, f.Other = f.Other, units.Unit{}
	}
}

// mustConvert reports whether two figures can only be meant as one value.
func mustConvert(d *draft, a *attempt, from *quantity, printed *chain.Side) bool {
	computed, to := a.finding.Computed, printed.Figure.Unit
	_, tenfold := a.claim.PowerOfTen(computed)
	switch {
	case printed.Doubt != "", d.Cues&chain.Disowned != 0, from.Bare() && to.Symbol != "%", from.Unit.Offset != 0 && from.result != nil:
		return false
	case from.result != nil:
		return printed.Relation != chain.Bracket && a.claim.Near(computed, 10) || isCustomary(from.Unit) != isCustomary(to) && a.claim.Near(computed, 3)
	case d.Sides[0].Governed && d.Sides[0].Figure == from.Figure && !isForeign(from.Unit, to), from.Bare():
		return false
	case printed.Relation == chain.Bracket:
		return (isForeign(from.Unit, to) || isOtherMeasure(from.Unit, to)) && a.claim.Near(computed, 3) && !a.claim.Near(computed, 1.1)
	case expr.IsCalendar(from.Unit) && to.Scale < from.Unit.Scale:
		return tenfold // a working day has eight hours
	case isPrefixed(from.Unit, to):
		return tenfold && from.Value != 1 || from.Unit.Dimension.IsData() && a.claim.Near(computed, 2)
	}
	return a.claim.Near(computed, 10)
}

// isPrefixed reports whether two units differ only by a power of ten.
func isPrefixed(a, b units.Unit) bool {
	power := math.Log10(a.Scale / b.Scale)
	return math.Abs(power-math.Round(power)) < 1e-9 && a.Offset == b.Offset && a.Dimension == b.Dimension
}

// isForeign reports whether one unit is metric and the other is not.
func isForeign(a, b units.Unit) bool { return isCustomary(a) != isCustomary(b) }

// isOtherMeasure reports whether a speed or an energy changes between hours and seconds, as km/h and m/s do.
func isOtherMeasure(a, b units.Unit) bool {
	return !isPrefixed(a, b) && (a.Dimension.Symbol() == "J" || a.Symbol == "m/s" || b.Symbol == "m/s")
}

func isCustomary(u units.Unit) bool {
	stem := u.Symbol[:len(u.Symbol)-len(strings.TrimLeft(u.Symbol, "abcdefghijklmnopqrstuvwxyzBTU°F"))]
	switch stem {
	case "in", "ft", "yd", "mi", "mil", "mph", "lb", "lbf", "oz", "psi", "ksi", "hp", "BTU", "gal", "°F", "knot":
		return true
	}
	return false
}
