package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/sdk"
)

// byPosition binds the numbers that are put in for the symbols of a formula.
func (b *binder) byPosition() {
	if b.formula == nil {
		return
	}
	for i := range b.slots {
		if s := &b.slots[i]; !s.settled && s.symbol() != nil {
			if q := b.substituted(s, s.stands.Name); q != nil {
				s.bind(q, sdk.ByPosition)
			}
		}
	}
	// The numbers may be in another order, or in an expression of another shape.
	const mostSymbols = 32
	others := b.formula.Operands[:min(len(b.formula.Operands), mostSymbols)]
	for i := range b.slots {
		s := &b.slots[i]
		if s.settled || s.stands != nil && s.stands.Name == "" {
			continue
		}
		var again *quantity // that another number is bound to already
		for j := 0; j < len(others) && !s.settled; j++ {
			q := b.symbols[fold(others[j].Name)]
			switch {
			case q == nil || !repeats(s.Operand, q):
			case others[j].Divides == s.Divides && !b.isBound(q):
				s.stands = &others[j]
				s.bind(q, sdk.ByPosition)
			case again == nil:
				again = q
			}
		}
		switch literal := slices.IndexFunc(others, func(o expr.Operand) bool { return o.Name == "" && !o.Constant && o.Value == s.Value }); {
		case s.settled:
		case literal >= 0:
			s.stands = &others[literal]
		case again != nil && (s.stands == nil || !b.isBound(again)):
			s.stands = nil
			s.bind(again, sdk.ByPosition)
		}
	}
}

func (b *binder) isBound(q *quantity) bool {
	const most = 64 // which keeps a very long working from taking quadratic time
	return slices.ContainsFunc(b.slots[:min(len(b.slots), most)], func(s slot) bool { return s.link.from == q })
}

// substituted returns the quantity of a symbol, if s has its value.
func (b *binder) substituted(s *slot, symbol string) *quantity {
	if q := b.symbols[fold(symbol)]; q != nil && substitutes(s.Operand, q) {
		return q
	}
	if q := b.lookUp(symbol, b.depth); q != nil && substitutes(s.Operand, q) {
		return q
	}
	if q := b.putIn[fold(symbol)]; q != nil && repeats(s.Operand, q) && (b.sections[q.Block] == b.sections[s.Block] || isDistinctive(s.Operand)) {
		return q
	}
	return nil
}

// substitutes is as repeats, for a literal that stands where q's symbol stood. It may have another prefix, or fewer digits.
func substitutes(o *expr.Operand, q *quantity) bool {
	if repeats(o, q) {
		return true
	}
	value := math.Abs(q.SI()) / o.Unit.Scale
	if o.Bare() && value != 0 && o.Value != 0 {
		value *= math.Pow(1000, math.Round(math.Log10(o.Value/value)/3))
	} else if !o.Unit.Dimension.IsZero() && o.Unit.Dimension != q.Unit.Dimension {
		return false
	}
	reach := max(o.Step, q.rounding()*value/math.Abs(q.Value))
	return math.Abs(value-o.Value) < min(0.99*reach, value/50) || equal(value, o.Value)
}

// formulaOf returns the last of the opening workings that has symbols, unless that is what e was read from.
func (p *page) formulaOf(workings []chain.Side, e *expr.Expr) *expr.Expr {
	if e.Symbolic() {
		return nil
	}
	for i := min(len(workings), mostWorkings) - 1; i >= 0; i-- {
		if side := &workings[i]; side.Expr.Symbolic() {
			if senses := p.senses(side); len(senses) > 0 {
				return senses[len(senses)-1]
			}
		}
	}
	return nil
}

// noteSymbols records what the formula of a calculation says of its numbers. If those skip some
// of its symbols, as 27 does for T_i − T_o, only the formula can follow a change, so it takes their place.
func (p *page) noteSymbols(d *draft, a *attempt, printed *chain.Side) {
	formula := p.formulaOf(d.workings, a.claim.Expr)
	if formula == nil {
		return
	}
	stands := align(formula, a.claim.Expr)
	a.symbols = make([]*quantity, len(stands))
	for i, symbol := range stands {
		if symbol != nil && symbol.Name != "" {
			a.symbols[i] = p.symbols[fold(symbol.Name)]
		}
	}
	for _, symbol := range formula.Operands[:min(len(formula.Operands), mostFitted)] {
		if q := p.symbols[fold(symbol.Name)]; q != nil && !a.uses(q) && !slices.Contains(a.symbols, q) {
			a.skipped = append(a.skipped, q)
		}
	}
	if len(a.skipped) == 0 || a.grade() != judge.Agrees {
		return
	}
	symbolic := *d
	symbolic.workings = slices.DeleteFunc(slices.Clone(d.workings), func(s chain.Side) bool { return !s.Expr.Symbolic() })
	if b := p.bySymbols(&symbolic, printed); b.grade() == judge.Agrees && ratioOf(a.finding.Computed, b.finding.Computed) < 1.01 {
		a.result = b.result
	}
}

// align returns, for each operand of numbers, the operand of formula in the same position, where their shapes agree.
func align(formula, numbers *expr.Expr) []*expr.Operand {
	stands := make([]*expr.Operand, len(numbers.Operands))
	if formula == nil {
		return stands
	}
	fits := func(a, b expr.Operand) bool { return a.Divides == b.Divides && (a.Name != "" || a.Value == b.Value) }
	var walk func(f, n *expr.Node)
	walk = func(f, n *expr.Node) {
		if f.Kind != n.Kind || len(f.Args) != len(n.Args) {
			return
		}
		if f.Kind == expr.Leaf && fits(formula.Operands[f.Operand], numbers.Operands[n.Operand]) {
			stands[n.Operand] = &formula.Operands[f.Operand]
		}
		for i := range f.Args {
			walk(f.Args[i], n.Args[i])
		}
	}
	walk(formula.Root, numbers.Root)
	// Products may be bracketed otherwise, and still have every factor in the same order.
	if slices.Contains(stands, nil) && !adds(formula) && !adds(numbers) && slices.EqualFunc(formula.Operands, numbers.Operands, fits) {
		for i := range stands {
			stands[i] = &formula.Operands[i]
		}
	}
	return stands
}

func adds(e *expr.Expr) (found bool) {
	e.Root.Walk(func(n *expr.Node) { found = found || n.Kind == expr.Sum || n.Kind == expr.Parallel })
	return found
}
