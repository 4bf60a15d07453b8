package audit

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// isFormulaConstant reports whether s is a constant of the formula, as the 48 of FL³/48EI is.
// The units show that it measures nothing, or else the step in symbols has it as well.
func (b *binder) isFormulaConstant(s *slot, unitsFit bool) bool {
	simple := s.Step == 1 && !s.Scientific || s.Digits() == 1
	measuresNothing := unitsFit || s.stands != nil
	return b.isAmongSymbols(s) && simple && !s.Labelled && measuresNothing
}

// isAmongSymbols reports whether the author wrote s as a number, in a formula that has symbols.
func (b *binder) isAmongSymbols(s *slot) bool {
	return s.stands != nil && s.stands.Name == "" || s.stands == nil && b.working.Symbolic()
}

// isIdiom reports whether operand i is the constant of √2, √3, 20 log or a percentage.
func (b *binder) isIdiom(i int) bool {
	switch value := b.slots[i].Value; value {
	case 2, 3:
		parent, _ := parentOf(b.working, i)
		return parent != nil && (parent.Func == "sqrt" || parent.Func == "√")
	case 10, 20:
		parent, at := parentOf(b.working, i)
		return parent != nil && parent.Kind == expr.Product && at+1 < len(parent.Args) && strings.HasPrefix(parent.Args[at+1].Func, "log")
	case 100:
		root, last := b.working.Root, i > 0 && i == len(b.slots)-1
		return last && b.working.Multiplies() && b.givesPercent() && root.Args[len(root.Args)-1].Kind == expr.Leaf
	}
	return false
}

// parentOf returns the operation that takes operand i, if there is one, and which of its arguments that is.
func parentOf(e *expr.Expr, i int) (parent *expr.Node, at int) {
	if len(e.Operands) > mostFitted {
		return nil, 0
	}
	e.Root.Walk(func(n *expr.Node) {
		if j := slices.IndexFunc(n.Args, func(arg *expr.Node) bool { return arg.Kind == expr.Leaf && arg.Operand == i }); j >= 0 {
			parent, at = n, j
		}
	})
	return parent, at
}

// isPi reports whether o is π, written out to three digits or more.
func isPi(o *expr.Operand) bool { return o.Step <= 0.01 && math.Abs(o.Value-math.Pi) <= o.Step/2 }

// isUnity reports whether o, which is operand i of e, is the bare 1 of a reciprocal or a sum.
// No formula multiplies by 1 or raises it to a power, so a 1 that does is an input.
func isUnity(e *expr.Expr, i int, o *expr.Operand) bool {
	if o.Value != 1 || !o.Bare() {
		return false
	}
	switch parent, at := parentOf(e, i); {
	case parent == nil:
		return true
	case parent.Kind == expr.Product:
		return at+1 < len(parent.Args) && parent.Args[at+1].Join == expr.Over
	default:
		return parent.Kind != expr.Power || at > 0
	}
}

// mayBeConstant reports whether bare operand i could as well belong to the formula as be the count q.
// Units cannot tell, because neither has any.
func (b *binder) mayBeConstant(i int, q *quantity) bool {
	s := &b.slots[i]
	tooPrecise := s.Step != 1 || significant(s.Operand) > 2 && s.Value != 365
	if !q.Bare() || q.result != nil || tooPrecise || s.symbol() != nil {
		return false
	}
	text := b.blocks[s.Block].Text
	around := strings.ToLower(text[max(0, s.Start-80):min(len(text), s.End+80)])
	mentions := func(stem string) bool { return strings.Contains(around, stem) }
	if slices.ContainsFunc(periodsOf(s.Value), mentions) {
		return true
	}
	// Geometry and physics put small numbers beside π and powers, whatever the working is about.
	if q.Noun != "" && (s.Divides || s.Value <= 4) && slices.ContainsFunc(b.slots, func(other slot) bool { return other.Constant }) {
		return true
	}
	if slices.ContainsFunc(nouns(q.Noun), mentions) && q.Block != s.Block {
		return false // the working speaks of what q counts
	}
	// A count multiplies a measure or shares it out. A formula divides by small numbers, and a scale adds them.
	parent, _ := parentOf(b.working, i)
	addedToMeasure := parent != nil && parent.Kind == expr.Sum && b.hasMeasure()
	smallDivisor := s.Divides && isDigit(s.Operand) && len(b.slots) > 2
	return q.Noun != "" && (addedToMeasure || smallDivisor)
}

// hasMeasure reports whether some operand has a unit, or may be a figure that has.
func (b *binder) hasMeasure() bool {
	measures := func(q *quantity) bool { return q != nil && !q.Unit.Dimension.IsZero() }
	return b.working.HasUnits() || slices.ContainsFunc(b.slots, func(s slot) bool { return measures(s.link.from) || slices.ContainsFunc(s.candidates, measures) })
}

// periodsOf returns the stems of the words for periods that a number converts between.
func periodsOf(n float64) []string {
	switch n {
	case 7, 5:
		return []string{"week"}
	case 12, 52, 365:
		return []string{"year", "annu", "/yr"}
	case 30:
		return []string{"month"}
	case 24:
		return []string{"day", "daily"}
	}
	return nil
}

// byExponent binds the exponents that are inputs, as the years of compound growth and the bits of 2¹² are.
// Squares, cubes, fourth powers and powers of ten belong to the formula.
func (b *binder) byExponent() {
	for i := 1; i < len(b.slots); i++ {
		s, base := &b.slots[i], b.slots[i-1].Value
		if !s.Constant || s.Value == math.Pi || s.Value == math.E {
			continue
		}
		if s.symbol() != nil {
			if q := b.substituted(s, s.stands.Name); q != nil {
				s.bind(q, sdk.ByPosition)
			}
			continue
		}
		usualPower := s.Value <= 4 && s.Value == math.Round(s.Value) || s.Value == 0.5
		if usualPower || base == 10 || b.isAmongSymbols(s) {
			continue
		}
		things := b.distinct(s.Operand, keep(b.equalTo(s.Operand), func(q *quantity) bool {
			counts := q.Bare() || q.Unit.Dimension.IsData() && base == 2 || expr.IsCalendar(q.Unit)
			return counts && q.Value == s.Value && b.inPassage(s.Operand, q)
		}))
		switch {
		case len(things) == 1 && !things[0].Bare():
			s.bind(things[0], sdk.ByPassage)
		case len(things) > 0:
			b.leaveUnbound(s, things)
		}
	}
}

func isConversionFactor(v float64) bool {
	return slices.Contains([]float64{8, 24, 60, 100, 365, 1000, 1024, 3600, 86400, 1e6, 1e9, 1e-3, 1e-6, 3.6, 25.4}, v)
}
