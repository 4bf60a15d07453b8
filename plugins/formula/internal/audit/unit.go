package audit

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/sdk/units"
)

// noteUnit remembers the unit that the document gives a number, if it gives only one.
func (p *page) noteUnit(f *expr.Figure) {
	if f.Unit.Symbol == "%" {
		p.percentages[f.Value] = true
	}
	if f.Unit.Dimension.IsZero() {
		return
	}
	p.noteNumber(f)
	if f.Unit.Scale != 1 {
		p.noteNumber(inSI(f))
	}
}

func (p *page) noteNumber(f *expr.Figure) {
	number := float32(f.Value)
	if known, seen := p.units[number]; !seen {
		p.units[number] = f
	} else if known != nil && (known.Unit.Dimension != f.Unit.Dimension || known.Unit.Scale != f.Unit.Scale) {
		p.units[number] = nil
	}
}

// inSI returns f in the SI unit of its kind, if it has a prefix.
func inSI(f *expr.Figure) *expr.Figure {
	si := units.Unit{Scale: 1, Dimension: f.Unit.Dimension}
	if !isPrefixed(f.Unit, si) {
		return f
	}
	converted := *f
	si.Symbol = si.Dimension.Symbol()
	converted.Value, converted.Unit, converted.Other = f.SI(), si, units.Unit{}
	return &converted
}

// supplyUnits judges a working again with the units that the document gives its
// bare numbers. If they lead to the unit of the result, no prefix is left to guess.
func (p *page) supplyUnits(a *attempt) {
	if a.finding.Typed || a.claim.Printed.Bare() {
		return
	}
	// An equal number anywhere is weak evidence, so it counts only if it completes the working.
	for _, anywhere := range [...]bool{false, true} {
		claim := a.claim
		if claim.Expr = p.withUnits(a, anywhere); claim.Expr == nil {
			continue
		}
		if f := judge.Judge(claim); f.Typed && f.Grade != judge.Unsure {
			a.claim, a.finding = claim, f
			return
		}
	}
}

// withUnits returns a's working with units on its bare numbers, or nil if it gains none.
func (p *page) withUnits(a *attempt, anywhere bool) *expr.Expr {
	var e *expr.Expr
	gained, left := 0, 0
	for i := range a.claim.Expr.Operands {
		o := &a.claim.Expr.Operands[i]
		if !isBareNumber(o) {
			continue
		}
		stated := statedAs(o, a.links[i])
		if stated == nil && anywhere && !o.Labelled && o.Value != 1 {
			stated = p.units[float32(o.Value)]
		}
		if stated == nil {
			left++
			continue
		}
		if gained++; e == nil {
			e = a.claim.Expr.Clone()
		}
		e.Operands[i].Unit, e.Operands[i].Other = stated.Unit, stated.Other
	}
	if anywhere && (left > 0 && gained < 2 || len(a.claim.Expr.Operands) < 2) {
		return nil
	}
	return e
}

// statedAs returns a figure with the unit that o is in, going by the quantity that it repeats, or nil.
func statedAs(o *expr.Operand, l link) *expr.Figure {
	if l.from == nil || l.from.Unit.Dimension.IsZero() && !l.isScaledRatio() {
		if isGravity(o.Value) {
			return &gravity
		}
		return nil
	}
	stated := *l.from.Figure
	switch decade := math.Pow10(int(math.Round(math.Log10(math.Abs(l.gain))))); {
	case stated.Unit.Dimension.IsLevel():
		return nil
	case equal(o.Value, stated.SI()) && !equal(o.Value, stated.Value):
		stated.Unit, stated.Other = units.Unit{Symbol: stated.Unit.Dimension.Symbol(), Scale: 1, Dimension: stated.Unit.Dimension}, units.Unit{}
	case ratioOf(l.gain, decade) > 1.1:
		return nil
	case decade != 1:
		stated.Unit.Scale, stated.Other = stated.Unit.Scale/decade, units.Unit{}
	}
	return &stated
}

// isScaledRatio reports whether l repeats, as printed, a ratio such as mV/V, which has a scale but no dimension.
func (l link) isScaledRatio() bool {
	u := &l.from.Unit
	return u.Scale != 1 && l.gain == 1 && strings.Contains(u.Symbol, "/")
}

func isGravity(v float64) bool { return v == 9.8 || v == 9.81 || v == 9.807 || v == 9.80665 }

// gravity has the unit of the one constant that documents use without stating it.
var gravity = func() (f expr.Figure) {
	f.Unit, _ = units.Parse("m/s²")
	return f
}()
