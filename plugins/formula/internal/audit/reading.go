package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/plugins/formula/internal/table"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// Read audits each document on its own.
func Read(documents []sdk.Document, maxDepth int) ([]sdk.Reading, error) {
	if err := validate("read", documents); err != nil {
		return nil, err
	}
	readings := make([]sdk.Reading, len(documents))
	for i := range documents {
		readings[i] = run(documents[i:i+1], maxDepth).pages[0].reading()
	}
	return readings, nil
}

func (p *page) reading() sdk.Reading {
	strays := p.traceStrays()
	p.findLimits()
	p.findStandIns(strays)
	p.dropConstants(strays)
	p.inputs = slices.DeleteFunc(p.inputs, func(q *quantity) bool { return q.replaced })
	groups := p.groups()
	reading := sdk.Reading{Quantities: make([]sdk.Quantity, len(groups)), Unchecked: remarks(p.unchecked), Faults: remarks(p.faults)}
	for i, g := range groups {
		g.index, reading.Quantities[i] = i, g.quantity()
	}
	p.tellApart(groups, reading.Quantities)
	nameByKind(groups, reading.Quantities)
	results, index := inOrder(p.results)
	reading.Derivations = make([]sdk.Derivation, len(results))
	for i, r := range results {
		reading.Derivations[i] = p.derivation(r, index)
	}
	p.addLimits(&reading)
	return reading
}

func (g *group) quantity() sdk.Quantity {
	out := sdk.Quantity{Shared: g.shared}
	for i, q := range g.members {
		instance, names := q.describe()
		out.Instance = cmp.Or(out.Instance, instance)
		for _, name := range names {
			if !slices.Contains(out.Names, name) {
				out.Names = append(out.Names, name)
			}
		}
		twin := func(other *quantity) bool { return other.Block == q.Block && other.Start == q.Start }
		if q.isPrinted() && !slices.ContainsFunc(g.members[:min(i, mostStatements)], twin) {
			value := q.Value
			if q.implied != nil {
				value = program.Tidy((value - q.implied.offset) / q.implied.gain)
			}
			out.Statements = append(out.Statements, sdk.Statement{At: local(q.place()), Value: value, Unit: q.printedUnit()})
		}
	}
	return out
}

// isCalculated reports whether q is a cell's result, which the checker that recalculates it answers for.
func (q *quantity) isCalculated() bool {
	return q.result == nil && table.IsCalculated(&q.page.blocks[q.Block], q.Start)
}

// table returns the table that q is in, or nil.
func (q *quantity) table() *table.Grid {
	if !q.page.isCell(q) {
		return nil
	}
	return q.page.tables[q.page.blocks[q.Block].Table]
}

// inOrder puts each result after those that give its operands, and returns the new index for each old one.
// A figure may be used before the text works it out. In a circle, one operand still comes too late.
func inOrder(results []*result) (ordered []*result, index []int) {
	index = make([]int, len(results))
	seen := make([]bool, len(results))
	var visit func(r *result)
	visit = func(r *result) {
		if seen[r.order] {
			return
		}
		seen[r.order] = true
		r.sources(func(q *quantity) {
			for _, giver := range q.group.results {
				visit(giver)
			}
		})
		index[r.order], ordered = len(ordered), append(ordered, r)
	}
	for _, r := range results {
		visit(r)
	}
	return ordered, index
}

// derivation gives r, which is at index[r.order] among the derivations.
func (p *page) derivation(r *result, index []int) sdk.Derivation {
	d := sdk.Derivation{Of: r.value.group.index, Line: local(r.Line), ComputedUnit: r.finding.Unit, Assumed: r.assumption()}
	operands := make([]program.Step, len(r.links))
	d.Operands = make([]sdk.Binding, 0, len(r.links))
	for i, l := range r.links {
		if l.from == nil || slices.ContainsFunc(l.from.group.results, func(giver *result) bool { return index[giver.order] >= index[r.order] }) {
			continue
		}
		o := &r.claim.Expr.Operands[i]
		binding := sdk.Binding{At: sdk.Place{Block: o.Block, Start: o.Start, End: o.End}, Quantity: l.from.group.index, By: l.by}
		for _, q := range l.or {
			if !slices.Contains(binding.Or, q.group.index) {
				binding.Or = append(binding.Or, q.group.index)
			}
		}
		operands[i], d.Operands = l.operand(), append(d.Operands, binding)
	}
	compiled := r.compile(d.Of, operands)
	d.Program, d.Outcome = compiled.String(), program.NewCase().Run(compiled)
	if !r.unprinted {
		d.Printed, d.Step = r.value.Value, r.value.Step
	}
	if r.finding.Grade != judge.Differs {
		return d
	}
	if why := p.explain(r); why != nil {
		d.Explanation = &sdk.Explanation{Kind: why.Kind, At: localIfAny(why.At)}
		if why.Factor > 0 {
			d.Explanation.Factor = math.Round(max(why.Factor, 1/why.Factor))
		}
	}
	for _, f := range r.followers() {
		d.Follows = append(d.Follows, sdk.Follower{Derivation: index[f.order], Corrected: f.corrected})
	}
	return d
}

// operand returns the step that takes a value in the unit of its group's first statement to the operand's number.
func (l *link) operand() program.Step {
	first, own := l.from.group.members[0].statedUnit(), l.from.statedUnit()
	gain := l.gain * own.gain
	return program.Step{
		Op: program.Operand, Quantity: l.from.group.index,
		Gain: gain * first.Scale / own.Scale, Offset: l.offset + l.gain*own.offset + gain*(first.Offset-own.Offset)/own.Scale,
	}
}

func remarks(list []wire.Remark) []sdk.Remark {
	out := make([]sdk.Remark, len(list))
	for i, r := range list {
		out[i] = sdk.Remark{At: local(r.At), Reason: r.Reason, Failed: r.Failed, Doubt: r.Doubt}
	}
	return out
}

// local returns a place within its own document.
func local(at wire.Place) sdk.Place { return sdk.Place{Block: at.Block, Start: at.Start, End: at.End} }

func localIfAny(at *wire.Place) *sdk.Place {
	if at == nil {
		return nil
	}
	return new(local(*at))
}
