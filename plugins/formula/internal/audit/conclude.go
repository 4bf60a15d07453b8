package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// An attempt is one working judged against the printed result.
type attempt struct {
	result
	side  *chain.Side
	doubt string // why a mismatch proves nothing
}

func (a *attempt) grade() judge.Grade {
	if a == nil {
		return judge.Unsure
	}
	return a.finding.Grade
}

// conclude judges the workings of d against the figure that ends them. It returns nil if it cannot.
func (p *page) conclude(d *draft, printed *chain.Side) *quantity {
	if len(d.workings) == 0 {
		return nil
	}
	a := p.byNumbers(d, printed)
	if a == nil {
		a = p.bySymbols(d, printed)
	}
	last := &d.workings[len(d.workings)-1]
	if a == nil {
		if !d.resumed && isFormula(last.Expr) && isEquals(printed.Relation) && !printed.Figure.Bare() {
			p.skip(p.line(d, last, printed), noValues)
		}
		return nil
	}
	if a.grade() == judge.Agrees {
		p.crossCheck(d, a)
	}
	if a.grade() == judge.Differs || a.grade() == judge.WrongUnit {
		a.reconsider(d, printed, p.blocks[printed.Block].Kind)
	}
	if a.grade() == judge.Unsure {
		if isEquals(printed.Relation) && (!d.resumed || !a.side.Expr.Symbolic()) {
			p.skip(p.line(d, a.side, printed), a.finding.Reason)
		}
		return nil
	}
	p.noteSubstitutions(d, a)
	return p.accept(d, a, printed)
}

// accept enters a as the calculation that gives printed.
func (p *page) accept(d *draft, a *attempt, printed *chain.Side) *quantity {
	r := &a.result
	r.value = p.newQuantity(&d.Chain, printed.Figure)
	if r.Line = p.line(d, a.side, printed); d.Form >= chain.Prose {
		r.Name = d.Name()
	}
	p.enter(r)
	return r.value
}

// byNumbers judges the workings that have no symbols. The first is the source
// of the inputs, and the later ones are steps on the way.
func (p *page) byNumbers(d *draft, printed *chain.Side) *attempt {
	var best, next *attempt
	for i := len(d.workings) - 1; i >= 0; i-- {
		side := &d.workings[i]
		if side.Expr.Symbolic() {
			continue
		}
		a := p.try(d, side, printed)
		switch {
		case next == nil:
			best = a
		case !isEquals(next.side.Relation), a.grade() < judge.Loose && p.runsOn(a, next):
			return best
		case a.grade() >= judge.Loose:
			best = a
		case a.grade() == judge.Differs && a.doubt == "" && len(side.Expr.Operands) > len(next.side.Expr.Operands) && !leadsTo(a, next):
			best = a
		}
		next = a
	}
	return best
}

// runsOn reports whether next starts from the value of a, as keys do on a calculator: 5 × 3 = 15 + 2 = 17.
func (p *page) runsOn(a, next *attempt) bool {
	first := next.claim.Expr.Operands[0].Figure
	claim := judge.Claim{Expr: a.claim.Expr, Printed: first}
	f := judge.Judge(claim)
	return f.Grade >= judge.WrongUnit || f.Grade == judge.Differs && claim.Near(f.Computed, 1.2) && !a.claim.Near(a.finding.Computed, 1.2)
}

// leadsTo reports whether the working of a comes to that of next, whose numbers are rounded steps.
func leadsTo(a, next *attempt) bool {
	if next.grade() == judge.Unsure {
		return false
	}
	steps := next.claim
	steps.Expr = next.claim.Expr.Clone()
	for i := range steps.Expr.Operands {
		if o := &steps.Expr.Operands[i]; !o.Constant && (o.Step < 1 || o.Digits() > 2) && !a.claim.Expr.Holds(o.Value) {
			o.Spread.Carried = o.Step
		}
	}
	f := judge.Judge(steps)
	return next.grade() > judge.Differs && math.Abs(a.finding.Computed-f.Computed) <= f.Spread.Carried+1e-9*math.Abs(f.Computed)
}

// try judges one working, in whichever sense of its letters suits the result best.
func (p *page) try(d *draft, side, printed *chain.Side) *attempt {
	var best *attempt
	for _, e := range p.senses(side) {
		links, ok := p.bind(d.workings, e, 0)
		if !ok {
			continue
		}
		a := &attempt{side: side, doubt: side.Doubt}
		a.links, a.claim = links, judge.Claim{Expr: e, Printed: *printed.Figure, About: printed.Relation != notation.Equals}
		for i, l := range links {
			a.claim.Prefixed = a.claim.Prefixed || l.from != nil && l.from.Unit.Scale != 1 && l.factor == 1 && e.Operands[i].Bare()
		}
		if side.Loose || e.Operands[0].Labelled {
			a.claim.Permit |= expr.Labelled
		}
		if d.Cues&chain.Network != 0 {
			a.claim.Permit |= expr.Reciprocal
		}
		a.finding = judge.Judge(a.claim)
		if best == nil || a.beats(best) {
			best = a
		}
		if best.grade() == judge.Agrees {
			break
		}
	}
	return best
}

func (a *attempt) beats(b *attempt) bool {
	if a.grade() < judge.Loose && b.grade() < judge.Loose && a.finding.Typed != b.finding.Typed {
		return a.finding.Typed
	}
	return a.grade() > b.grade()
}

func isEquals(relation string) bool { return relation == notation.Equals || relation == notation.About }

// isFormula reports whether e is arithmetic on symbols, and not words with a slash or a hyphen.
func isFormula(e *expr.Expr) bool {
	worded := slices.ContainsFunc(e.Operands, func(o expr.Operand) bool { return o.Worded })
	if e.Root.Kind == expr.Leaf || worded && len(e.Operands) < 3 && !e.Multiplies() {
		return false
	}
	return !e.IsPair() || e.Root.Kind == expr.Product
}
