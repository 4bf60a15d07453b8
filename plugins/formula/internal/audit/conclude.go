package audit

import (
	"cmp"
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
	steps := p.steps(d, printed)
	a := decisiveStep(steps)
	if a == nil {
		a = p.bySymbols(d, printed)
	}
	if last := &d.workings[len(d.workings)-1]; a == nil {
		if isFormula(last.Expr) && d.claimsResult(printed) {
			p.skip(p.line(d, last, printed), noValues)
		}
		return nil
	}
	if isFigureWithAside(a.side.Expr) && !isEquals(printed.Relation) {
		return nil
	} else if a.isTautology() {
		p.coverSides(d.workings...)
		return nil
	}
	if a.grade() == judge.Differs || a.grade() == judge.WrongUnit {
		a.reconsider(d, printed, p.blocks[printed.Block].Kind)
	}
	if a.grade() == judge.Unsure {
		if a.isWorthListing(d, printed) {
			p.skip(p.line(d, a.side, printed), a.finding.Reason)
			p.coverSides(d.workings...)
		}
		return nil
	}
	if p.checkSteps(steps, a); a.grade() == judge.Agrees {
		p.crossCheck(d, a)
	}
	p.noteSubstitutions(d, a)
	p.noteSymbols(d, a, printed)
	q := p.accept(d, a, printed)
	p.noteStaleProse(d, q.result)
	return q
}

// claimsResult reports whether the text plainly gives printed as the value of d's formula.
func (d *draft) claimsResult(printed *chain.Side) bool {
	named := d.Name() != "" && d.Form == chain.Equated
	otherValue := d.resumed && (d.remote || d.mayChoose())
	return isEquals(printed.Relation) && (named || !printed.Figure.Bare()) && !otherValue
}

// isWorthListing reports whether a working that could not be judged is surely one, and so is listed as unchecked.
func (a *attempt) isWorthListing(d *draft, printed *chain.Side) bool {
	symbolic := a.side.Expr.Symbolic()
	choice := d.resumed && symbolic && d.mayChoose()
	return isEquals(printed.Relation) && !choice || isArithmetic(a.claim.Expr) && !symbolic
}

// mayChoose reports whether the figure that d's name is given may be a choice, a bound or another case.
func (d *draft) mayChoose() bool { return d.Cues&(chain.Chosen|chain.Bound|chain.Variant) != 0 }

// accept enters a as the calculation that gives printed.
func (p *page) accept(d *draft, a *attempt, printed *chain.Side) *quantity {
	r := &a.result
	r.value = p.newQuantity(&d.Chain, printed.Figure)
	if r.Line = p.line(d, a.side, printed); d.Form >= chain.Prose {
		r.Name = d.Name()
	}
	p.coverSides(d.workings...)
	p.enter(r)
	return r.value
}

// try judges one working, in whichever sense of its letters suits the result best.
func (p *page) try(d *draft, side, printed *chain.Side) *attempt {
	var best *attempt
	for _, e := range p.senses(side) {
		e, links, ok := p.bindWorking(d.workings, e, printed.Figure)
		if !ok {
			continue
		}
		a := &attempt{side: side, doubt: side.Doubt}
		a.Assumed = cmp.Or(side.Assumed, assumedConstants(e))
		a.links, a.claim = links, judge.Claim{Expr: e, Printed: *printed.Figure, About: printed.Relation != notation.Equals}
		for i := range links {
			l := links[i].likeliest(&e.Operands[i])
			dropsPrefix := l.from != nil && l.from.Unit.Scale != 1 && l.gain == 1 && e.Operands[i].Bare()
			a.claim.Prefixed = a.claim.Prefixed || dropsPrefix
			a.claim.Percent = a.claim.Percent || p.percentages[e.Operands[i].Value]
		}
		if side.Loose || e.Operands[0].Labelled {
			a.claim.Permit |= expr.Labelled
		}
		if d.Cues&chain.Network != 0 {
			a.claim.Permit |= expr.Reciprocal
		}
		if !p.markShown {
			a.claim.Permit |= expr.Regrouped
		}
		if p.isDifference(d, side, printed) {
			a.claim.Forbid |= expr.Absolute
		}
		a.claim.Count, a.claim.Rounds = isCount(d, printed), printed.Rounds
		a.claim.Covers = a.claim.Count && d.NamesNeed()
		a.finding = judge.Judge(a.claim)
		if p.supplyUnits(a); !a.confirmsConstants() {
			continue
		}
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

// isCount reports whether a result is a number of whole things.
func isCount(d *draft, printed *chain.Side) bool {
	f := printed.Figure
	if unit := f.Unit.Symbol; unit == "bit" || unit == "B" && f.Other.Scale == 0 {
		return f.Step == 1
	}
	return isWholeNumber(f) && (printed.Things || d.NamesCount() || d.Cues&(chain.Rounded|chain.Network) != 0)
}

func isWholeNumber(f *expr.Figure) bool { return f.Bare() && f.Step == 1 }

func isEquals(relation string) bool { return relation == notation.Equals || relation == notation.About }

// isFormula reports whether e is arithmetic on symbols, and not words with a slash or a hyphen.
func isFormula(e *expr.Expr) bool {
	worded := slices.ContainsFunc(e.Operands, func(o expr.Operand) bool { return o.Worded })
	lone := len(e.Operands) < 2 && (e.Root.Kind == expr.Leaf || e.Root.Func == "-")
	twoWords := worded && len(e.Operands) < 3 && !e.Multiplies()
	if lone || twoWords {
		return false
	}
	return !e.IsPair() || e.Root.Kind == expr.Product
}
