package audit

import (
	"math"
	"slices"
	"sync"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// A unitFit holds the ways to give the bare numbers of a working the units of
// equal figures, so that it comes to the unit of its result.
type unitFit struct {
	working  *expr.Expr // a copy, with the units that are known
	printed  *expr.Figure
	open     []int               // the operands that are still bare
	best     [][]units.Dimension // of each operand, in the fits that explain the most
	spare    []bool              // the operands that some fit leaves without a unit
	measured int                 // how many operands have a unit in the best fits

	// tried caches the latest answer of couldTake.
	tried struct {
		operand    int
		kind       units.Dimension
		done, fits bool
	}
}

// A working with more operands, or more ways to combine their candidates, is not searched.
const mostFitted, mostFits = 32, 256

// fitUnits tries each combination of the kinds of measure that the bare numbers could be.
func (b *binder) fitUnits() unitFit {
	if b.printed == nil || len(b.slots) > mostFitted || isEmpirical(b.working) {
		return unitFit{}
	}
	f := unitFit{working: b.withKnownUnits(), printed: b.printed, spare: make([]bool, len(b.slots))}
	choices, combinations := make([][]units.Unit, len(b.slots)), 1
	for i := range b.slots {
		if s := &b.slots[i]; !s.settled {
			if choices[i], f.open = b.kindsOf(s), append(f.open, i); combinations*len(choices[i]) > mostFits {
				return unitFit{}
			}
			combinations *= len(choices[i])
		}
	}
	picks, bestScore := make([]int, len(b.slots)), 0
	for n := range combinations {
		for _, i := range f.open {
			picks[i], n = n%len(choices[i]), n/len(choices[i])
			f.working.Operands[i].Unit = choices[i][picks[i]]
		}
		if b.swapsEqualFactors(f.open, picks) {
			continue
		}
		score, measured := f.score()
		if score > bestScore {
			bestScore, f.best, f.measured = score, nil, measured
		}
		if score > 0 {
			f.note(score == bestScore)
		}
	}
	for _, i := range f.open {
		f.working.Operands[i].Unit = choices[i][0] // the likeliest, for couldTake
	}
	return f
}

// isEmpirical reports whether e has a power such as 1.852. Its constant then has units, so those of its operands show nothing.
func isEmpirical(e *expr.Expr) (is bool) {
	e.Root.Walk(func(n *expr.Node) {
		if n.Kind == expr.Power && n.Args[1].Kind == expr.Leaf {
			o := &e.Operands[n.Args[1].Operand]
			is = is || o.Name == "" && o.Digits() >= 3 && math.Mod(o.Value, 0.25) != 0
		}
	})
	return is
}

// withKnownUnits returns a copy of the working in which the bound numbers have the units of their quantities.
func (b *binder) withKnownUnits() *expr.Expr {
	e := b.working.Clone()
	for i := range e.Operands {
		if o := &e.Operands[i]; isBareNumber(o) && b.slots[i].settled {
			if stated := statedAs(o, b.slots[i].link); stated != nil {
				o.Unit = stated.Unit
			}
		}
	}
	return e
}

// kindsOf returns a unit for each kind of measure that s may be. The last is for none of its candidates.
func (b *binder) kindsOf(s *slot) (kinds []units.Unit) {
	for _, q := range s.candidates {
		if q.isLinear() && !slices.ContainsFunc(kinds, func(u units.Unit) bool { return u.Dimension == q.Unit.Dimension }) {
			kinds = append(kinds, q.Unit)
		}
	}
	return append(kinds, units.One())
}

// swapsEqualFactors reports whether picks only repeat others, with two equal factors the other way round.
func (b *binder) swapsEqualFactors(open, picks []int) bool {
	root := b.working.Root
	isFactor := func(i int) bool {
		return root.Kind == expr.Product && slices.ContainsFunc(root.Args, func(n *expr.Node) bool { return n.Kind == expr.Leaf && n.Operand == i })
	}
	for at, i := range open {
		for _, j := range open[at+1:] {
			x, y := &b.slots[i], &b.slots[j]
			alike := x.Value == y.Value && x.Divides == y.Divides && slices.Equal(x.candidates, y.candidates)
			if picks[i] > picks[j] && alike && isFactor(i) && isFactor(j) {
				return true
			}
		}
	}
	return false
}

// score is 0 unless the working's present units give that of the result, and higher the more they explain.
func (f *unitFit) score() (score, measured int) {
	for i := range f.working.Operands {
		if !f.working.Operands[i].Unit.Dimension.IsZero() {
			measured++
		}
	}
	// Plain numbers give a plain result whatever they are, so that takes units which cancel.
	if measured == 0 || measured == 1 && f.printed.Unit.Dimension.IsZero() {
		return 0, measured
	}
	for _, reading := range [...]expr.Reading{0, expr.Counted} {
		out := f.working.Eval(reading)
		_, unit, open := f.printed.Interpret(reading, 0)
		switch {
		case out.Clash:
		case out.Dimension == unit.Dimension && out.Vague:
			return measured, measured
		case out.Dimension == unit.Dimension:
			return measured + mostFitted, measured
		case (open|out.Open)&expr.Counted == 0:
			return 0, measured
		}
	}
	return 0, measured
}

// note records the working's present units as a fit.
func (f *unitFit) note(best bool) {
	dimensions := make([]units.Dimension, len(f.working.Operands))
	for i := range dimensions {
		dimensions[i] = f.working.Operands[i].Unit.Dimension
		f.spare[i] = f.spare[i] || dimensions[i].IsZero()
	}
	if best {
		f.best = append(f.best, dimensions)
	}
}

func (f *unitFit) found() bool { return len(f.best) > 0 }

// measures reports whether one of the best fits gives operand i a unit.
func (f *unitFit) measures(i int) bool {
	return slices.ContainsFunc(f.best, func(fit []units.Dimension) bool { return !fit[i].IsZero() })
}

// allows reports whether one of the best fits has operand i measure what q does.
func (f *unitFit) allows(i int, q *quantity) bool {
	return !q.Unit.Dimension.IsZero() && slices.ContainsFunc(f.best, func(fit []units.Dimension) bool { return fit[i] == q.Unit.Dimension })
}

// isCertain reports whether the best fits agree on operand i.
func (f *unitFit) isCertain(i int) bool {
	return !slices.ContainsFunc(f.best, func(fit []units.Dimension) bool { return fit[i] != f.best[0][i] })
}

// needs reports whether the units come out only if operand i has one.
func (f *unitFit) needs(i int) bool { return !f.spare[i] }

// couldTake reports whether the units come out with operand i in a unit, if one other number whose unit
// is not known is a usual kind of measure. A working with no result, or too long to search, rules nothing out.
func (f *unitFit) couldTake(i int, u units.Unit) bool {
	if f.working == nil {
		return true
	}
	e, own := f.working, f.working.Operands[i].Unit
	defer func() { e.Operands[i].Unit = own }()
	e.Operands[i].Unit = u
	trial := unitFit{working: e, printed: f.printed}
	for _, j := range f.open {
		was := e.Operands[j].Unit
		if len(f.open) > 2 && e.Operands[j].Bare() && significant(&e.Operands[j]) >= 3 {
			continue // the constant of a material, such as 4.18, may have any unit
		}
		for k := 0; j != i && k < len(usualUnits()); k++ {
			e.Operands[j].Unit = usualUnits()[k]
			if score, _ := trial.score(); score > 0 {
				e.Operands[j].Unit = was
				return true
			}
		}
		e.Operands[j].Unit = was
	}
	return false
}

// suggests reports whether operand i, which is o, is likely to have q's unit, though no fit was found.
// Among several unknown units almost any can be made to fit, so a small round number is then no evidence.
func (f *unitFit) suggests(i int, o *expr.Operand, q *quantity) bool {
	unknown := 0
	for _, j := range f.open {
		if j != i && !isConversionFactor(f.working.Operands[j].Value) {
			unknown++
		}
	}
	digits, several := significant(o), unknown > 1
	distinctResult := several && q.result != nil && isDistinctive(o)
	if digits >= 3 || o.Digits() > 4 || distinctResult {
		return true
	}
	if several && digits < 2 {
		return false
	}
	// Equal figures are mostly of one kind, and the search is slow.
	if last := &f.tried; !last.done || last.operand != i || last.kind != q.Unit.Dimension {
		last.done, last.operand, last.kind, last.fits = true, i, q.Unit.Dimension, f.couldTake(i, q.Unit)
	}
	return f.tried.fits
}

var usualUnits = sync.OnceValue(func() []units.Unit {
	return parseUnits("V", "A", "Ω", "W", "J", "C", "F", "H", "Hz", "s", "m", "m²", "m³", "kg", "N", "Pa", "K", "m/s", "m/s²", "kg/m³", "m³/s", "K/W", "bit", "bit/s", "$", "$/J", "$/s", "$/kg")
})
