package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A side is the quantity or the bound of a limit, with the unit that it is taken in.
type side struct {
	step program.Step // gives its number
	unit units.Unit
}

// in returns the code that gives s in another unit.
func (s side) in(to units.Unit, difference bool) program.Code {
	number := func(v float64) program.Step { return program.Step{Value: v} }
	from := s.unit
	switch {
	case from.Dimension == decibelWatt.Dimension && to.Dimension == watt.Dimension:
		return slices.Concat(program.Code{number(10)}, s.in(decibelWatt, false), program.Code{number(10), {Op: program.Divide}, {Op: program.Power}, number(to.Scale), {Op: program.Divide}})
	case from.Dimension == watt.Dimension && to.Dimension == decibelWatt.Dimension:
		return append(s.in(watt, false), program.Step{Op: program.Log10}, number(10), program.Step{Op: program.Multiply}, number(to.Offset), program.Step{Op: program.Subtract})
	}
	gain, offset := from.Scale/to.Scale, (from.Offset-to.Offset)/to.Scale
	if difference {
		offset = 0
	}
	step := s.step
	step.Value, step.Gain, step.Offset = step.Value*gain+offset, step.Gain*gain, step.Offset*gain+offset
	return program.Code{step}
}

// sideOf returns q as a side. Until q has a group, the step is good only for its value.
func sideOf(q *quantity, unit units.Unit, value float64) side {
	step, own := program.Step{Op: program.Operand, Gain: 1}, q.statedUnit()
	if q.group != nil {
		step = (&link{from: q, gain: 1 / own.gain, offset: -own.offset / own.gain}).operand()
	}
	step.Value = (value - own.offset) / own.gain
	return side{step, unit}
}

// worked returns what q's working comes to, and whether its printed figure is a rounding of that.
func (q *quantity) worked() (value float64, rounded bool) {
	r := q.result
	if r == nil || r.finding.Unit != "" || r.claim.Count && r.finding.Grade >= judge.Loose {
		return q.Value, false
	}
	return program.Tidy(r.finding.Computed), r.finding.Grade >= judge.Loose
}

// code returns the code that gives b, in the unit of its measure.
func (b *bound) code(unit units.Unit) program.Code {
	code := program.Code{{}}
	if b.base != nil {
		code = sideOf(b.base, unit, b.base.Value).in(unit, false)
	}
	by := sideOf(b.by, b.by.Unit, b.by.Value)
	switch shifts := b.op == program.Add || b.op == program.Subtract; {
	case shifts && b.by.Unit.Symbol == "%" && b.base != nil && unit.Symbol != "%":
		code = slices.Concat(code, code, program.Code{{Op: program.Abs}}, by.in(units.One(), true), program.Code{{Op: program.Multiply}})
	case shifts && b.by.Unit.Dimension == unit.Dimension && !unit.Dimension.IsLevel():
		code = append(code, by.in(unit, true)...)
	case shifts:
		code = append(code, by.step)
	default:
		code = append(code, by.in(units.One(), true)...)
	}
	return append(code, program.Step{Op: b.op})
}

// sides returns the two sides of l as they are printed. For an open quantity, the first has no value.
func (l *limit) sides() (of, bound side) {
	measure := l.measure()
	if l.of == nil {
		unit := measure.statedUnit().Unit
		if name := &l.from.Name; measure.Other.Dimension == kelvin.Dimension && !name.Has("charge", "rate") && (unit.Symbol == "C" || name.Kind == "temperature") {
			unit = measure.Other
		}
		of, bound.unit = side{program.Step{Op: program.Operand, Value: math.NaN(), Gain: 1}, unit}, unit
	} else {
		of.unit, bound.unit, _ = unitsOf(l.of, measure)
		of = sideOf(l.of, of.unit, l.of.Value)
	}
	if l.by == nil {
		return of, sideOf(l.base, bound.unit, l.base.Value)
	}
	bound.step = program.Step{Op: program.Operand, Gain: 1, Value: program.Tidy(l.code(bound.unit).Value(nil))}
	return of, bound
}

func (l *limit) program(of, bound side) *program.Program {
	return program.NewLimit(of.in(of.unit, false), l.relation, bound.in(of.unit, l.isDifference()))
}

func (l *limit) holdsAsPrinted() bool {
	return program.NewCase().Run(l.program(l.sides())).Verdict == sdk.VerdictOK
}
