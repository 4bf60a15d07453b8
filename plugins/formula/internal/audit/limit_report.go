package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// addLimits gives the limits as the contract has them, with the open quantities and the derived bounds that they need.
func (p *page) addLimits(reading *sdk.Reading) {
	open, derived := map[*demand]int{}, map[bound]int{}
	add := func(q sdk.Quantity) int {
		reading.Quantities = append(reading.Quantities, q)
		return len(reading.Quantities) - 1
	}
	reading.Limits = slices.Grow(reading.Limits, len(p.limits))
	for i := range p.limits {
		l := &p.limits[i]
		if l.of != nil && l.base != nil && l.of.group == l.base.group {
			continue
		}
		of, bound := l.sides()
		line := sdk.Place{Block: l.from.Block, Start: l.from.Start, End: l.from.End}
		if l.of != nil && l.from.Points && l.of.Block == line.Block {
			line.Start = min(line.Start, l.of.Start)
			if r := l.of.result; r != nil && r.Line.Block == line.Block {
				line.Start = min(line.Start, r.Line.Start)
			}
		}
		if l.of == nil {
			if _, known := open[l.from]; !known {
				open[l.from] = add(sdk.Quantity{Names: append([]string{l.from.Text}, l.from.Also...), Unit: of.unit.Symbol})
			}
			of.step.Quantity = open[l.from]
		}
		if l.by != nil {
			if _, known := derived[l.bound]; !known {
				derived[l.bound] = add(sdk.Quantity{Unit: bound.unit.Symbol})
				reading.Derivations = append(reading.Derivations, l.derivation(derived[l.bound], bound.unit, line))
			}
			bound.step.Quantity = derived[l.bound]
		} else if stated := &reading.Quantities[bound.step.Quantity].Statements[0]; bound.unit != l.base.statedUnit().Unit && stated.Unit == l.base.Unit.Symbol {
			stated.Unit = bound.unit.Symbol
		}
		var printed units.Result
		if l.of != nil {
			value, rounded := l.of.worked()
			if of = sideOf(l.of, of.unit, value); rounded && value != l.of.Value {
				printed = units.Result{Value: l.of.Value, Step: l.of.Step}
			}
		}
		if l.by == nil {
			if value, rounded := l.base.worked(); !rounded {
				bound = sideOf(l.base, bound.unit, value)
			}
		}
		compiled := l.program(of, bound)
		compiled.Printed = printed
		reading.Limits = append(reading.Limits, sdk.Limit{
			Outcome: program.NewCase().Run(compiled), Of: of.step.Quantity, Relation: l.relation, Bound: bound.step.Quantity,
			Unit: of.unit.Symbol, Chosen: l.chosen, Program: compiled.String(), Line: line,
		})
	}
}

// derivation gives b as a formula with no printed result.
func (b *bound) derivation(of int, unit units.Unit, line sdk.Place) sdk.Derivation {
	compiled := &program.Program{Kind: program.Formula, Of: of, Code: b.code(unit)}
	d := sdk.Derivation{Outcome: program.NewCase().Run(compiled), Of: of, Program: compiled.String(), Line: line}
	for _, q := range [...]*quantity{b.base, b.by} {
		if q == nil {
			continue
		}
		binding := sdk.Binding{At: local(q.place()), Quantity: q.group.index, By: sdk.ByPlace}
		if q.Block != line.Block || q.Start < line.Start || q.End > line.End {
			binding.At, binding.By = line, sdk.ByName
		}
		d.Operands = append(d.Operands, binding)
	}
	return d
}
