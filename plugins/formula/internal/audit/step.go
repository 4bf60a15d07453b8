package audit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
)

// steps judges each working of d that has no symbols against the result. Those
// that are calculations of their own are concluded, and taken out of d.
func (p *page) steps(d *draft, printed *chain.Side) (steps []*attempt) {
	workings, start := d.workings, 0
	for i := range workings {
		side := &workings[i]
		if side.Expr.Symbolic() {
			continue
		}
		step := p.try(d, side, printed)
		if n := len(steps); n > 0 && (!isEquals(side.Relation) || steps[n-1].grade() < judge.Loose && runsOn(steps[n-1], step)) {
			p.concludeEarly(&draft{Chain: d.Chain, workings: workings[start:i:i], ranOn: d.ranOn}, side)
			steps, start, d.workings, d.ranOn = nil, i, workings[i:], true
			step = p.try(d, side, printed) // its first figure is now a result
		}
		steps = append(steps, step)
	}
	return steps
}

// runsOn reports whether next starts from the value of a, as keys do on a calculator: 5 × 3 = 15 + 2 = 17.
func runsOn(a *attempt, next *attempt) bool {
	ours, theirs := a.side.Expr.Operands, next.side.Expr.Operands
	if len(ours) > len(theirs) && slices.EqualFunc(ours[len(ours)-len(theirs)+1:], theirs[1:], func(x, y expr.Operand) bool { return x.Value == y.Value }) && a.side.Expr.Root.Kind == next.side.Expr.Root.Kind {
		return false // the terms that it keeps show that it simplifies a
	}
	claim := judge.Claim{Expr: a.claim.Expr, Printed: theirs[0].Figure}
	f := judge.Judge(claim)
	if f.Grade != judge.Differs {
		return f.Grade >= judge.WrongUnit
	}
	// Despite a slip, it does if a comes near the first figure of next, but not near the result or the value of next.
	return claim.Near(f.Computed, 1.2) && !a.claim.Near(a.finding.Computed, 1.2) && ratioOf(a.finding.Computed, next.finding.Computed) > 1.02
}

// concludeEarly takes the first figure of next for the result of d.
func (p *page) concludeEarly(d *draft, next *chain.Side) {
	first := next.Expr.Operands[0].Figure
	d.Label = chain.Label{}
	if q := p.conclude(d, &chain.Side{Relation: next.Relation, Figure: &first, Block: first.Block, Start: first.Start, End: first.End}); q != nil {
		p.record(q)
	}
}

// decisiveStep returns the step that stands for the calculation, or nil if there is none.
// That is the first that holds, which has the inputs, unless a slip comes before it.
func decisiveStep(steps []*attempt) (best *attempt) {
	for i := len(steps) - 1; i >= 0; i-- {
		if a := steps[i]; best == nil || a.grade() >= judge.Loose || a.slipsInto(steps[i+1]) {
			best = a
		}
	}
	return best
}

// slipsInto reports whether next simplifies the working of a, and does so wrongly.
func (a *attempt) slipsInto(next *attempt) bool {
	return a.grade() == judge.Differs && a.doubt == "" && len(a.side.Expr.Operands) > len(next.side.Expr.Operands) && !a.leadsTo(next)
}

// leadsTo reports whether the working of a comes to that of next, whose numbers are rounded steps.
func (a *attempt) leadsTo(next *attempt) bool {
	f := next.rounding(a)
	return next.grade() > judge.Differs && math.Abs(a.finding.Computed-f.Computed) <= f.Spread.Carried+1e-9*math.Abs(f.Computed)
}

// follows reports whether a comes to the value of an earlier step, or to the result, give or take its own rounding.
func (a *attempt) follows(earlier *attempt) bool {
	f := a.rounding(earlier)
	return f.Grade == judge.Agrees || f.Grade != judge.Unsure && math.Abs(f.Computed-earlier.finding.Computed) <= max(f.Spread.Carried*(1+1e-9), math.Abs(f.Computed)/50)
}

// rounding judges a again, allowing for the rounding of the numbers that it has worked out from earlier.
func (a *attempt) rounding(earlier *attempt) judge.Finding {
	claim, given := a.claim, map[float64]bool{}
	claim.Expr = claim.Expr.Clone()
	for i := range earlier.claim.Expr.Operands {
		given[earlier.claim.Expr.Operands[i].Value] = true
	}
	for i := range claim.Expr.Operands {
		if o := &claim.Expr.Operands[i]; !o.Constant && (o.Step < 1 || o.Digits() > 2) && !given[o.Value] {
			o.Spread.Carried = o.Step
		}
	}
	return judge.Judge(claim)
}

// maySpellSymbol reports whether the unit of a's working may be a symbol that next puts a value in for: 6.02N = 6.02(14).
func (a *attempt) maySpellSymbol(next *attempt) bool {
	return !a.finding.Typed && !next.side.Expr.HasUnits() && slices.ContainsFunc(a.side.Tokens, func(t notation.Token) bool {
		return t.Kind == notation.Symbol && len(t.Text) == 1 && !t.Spaced
	})
}

// checkSteps reports each step that disagrees with a result that holds.
func (p *page) checkSteps(steps []*attempt, held *attempt) {
	after := false
	for i, step := range steps {
		at := p.place(step.side.Block, step.side.Start, step.side.End)
		switch after = after || step == held; {
		case held.grade() == judge.Differs, step == held, step.grade() == judge.Agrees, step.grade() == judge.WrongUnit:
		case !after:
			if (step.grade() == judge.Unsure || !step.leadsTo(steps[i+1])) && !step.maySpellSymbol(held) {
				p.cover(at)
				p.doubtAt(at, strayStep)
			}
		case step.follows(held):
		case step.isSurelyWrong(held):
			value := strconv.FormatFloat(step.finding.Computed, 'g', max(4, step.claim.Printed.Digits()+1), 64) + " " + step.claim.Printed.Unit.Symbol
			p.faults = append(p.faults, wire.Remark{At: at, Reason: "this step comes to " + strings.TrimSpace(value) + ", unlike the working before it and the result"})
		default:
			p.cover(at)
			p.doubtAt(at, strayStep)
		}
	}
}

// isSurelyWrong reports whether a step that does not follow from held is a slip, and not the same value in other units.
func (a *attempt) isSurelyWrong(held *attempt) bool {
	if a.grade() == judge.Unsure || a.doubt != "" || a.side.Relation != notation.Equals {
		return false
	}
	return a.finding.Typed || !held.side.Expr.HasUnits() || a.claim.IsWithin(a.finding.Computed, 2)
}
