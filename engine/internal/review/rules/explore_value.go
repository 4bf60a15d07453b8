package rules

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// Supposed returns the value that a figure in a question gives a node. A relative one starts from base.
func (e *Explorer) Supposed(ctx context.Context, n *Node, f fact.Fact, question *graph.Origin, base Value) (_ Value, err error) {
	f = e.p.Policies.Quantities[n.Kind].Adopt(f)
	s := graph.Statement{Fact: f, Source: question}
	if len(n.Quantities) > 0 {
		s = n.Quantities[0].Supposing(f, question)
	}
	var ref evidence.Reference
	switch {
	case f.Shift != "" && !base.Known():
	case f.Shift != "":
		ref, err = e.p.derive(ctx, s, &base.Ref)
	case s.Formula() != "":
		ref, err = e.p.derive(ctx, s, nil)
	default:
		ref, err = e.p.figure(ctx, s, f.Figure)
	}
	return e.valueAt(ref), err
}

// A Formula gives a number in a unit, from the bare numbers of some values.
type Formula struct {
	Text   string
	Unit   string
	Values map[string]evidence.Reference
}

// In returns a reference to the value in another unit.
func (v Value) In(unit string) evidence.Reference { return in(v.Ref, unit) }

// Derive has the calculator work formulas out, in one run, so that each point of a sweep or a search is a run's output too.
func (e *Explorer) Derive(ctx context.Context, formulas ...Formula) ([]Value, error) {
	if e.p.Policies.Calculator == "" {
		return nil, ErrNoCalculator
	}
	var listed []any
	for _, f := range formulas {
		values := []any{}
		for _, name := range slices.Sorted(maps.Keys(f.Values)) {
			values = append(values, map[string]any{"name": name, "value": f.Values[name]})
		}
		listed = append(listed, map[string]any{"label": "value", "formula": f.Text, "values": values})
	}
	derived := make([]Value, len(formulas))
	if len(formulas) == 0 {
		return derived, nil
	}
	run, err := e.p.Probe(ctx, e.p.Policies.Calculator, map[string]any{"derive": listed})
	if err != nil {
		return nil, err
	} else if run.Error != nil {
		return nil, ErrIncalculable
	}
	for i, f := range formulas {
		derived[i] = e.valueAt(evidence.OutputOf(run.RunID, f.Unit, "derived", i, "value"))
	}
	return derived, nil
}

// An Obstacle says why something cannot be worked out, in words for whoever asked.
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

// The obstacles.
const (
	ErrNoCalculator Obstacle = "the policies name no calculator"
	ErrIncalculable Obstacle = "a value is too large or too small to work with"
)

// A Sum is what has come of arithmetic that someone typed.
type Sum struct {
	Value          evidence.Reference
	Assumed, Error phrase
	// Unread is set if it is not arithmetic at all.
	Unread bool
}

// Calculate has the calculator work one out, in a unit or else in its own.
func (e *Explorer) Calculate(ctx context.Context, formula, unit string, values map[string]Value) (Sum, error) {
	if e.p.Policies.Calculator == "" {
		return Sum{}, ErrNoCalculator
	}
	operands := []any{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		ref := values[name].Ref
		operands = append(operands, map[string]any{"name": name, "value": ref, "unit": cmp.Or(ref.As, ref.Unit)})
	}
	run, err := e.p.Probe(ctx, e.p.Policies.Calculator, map[string]any{"calculate": []any{map[string]any{"label": "value", "formula": formula, "unit": unit, "values": operands}}})
	if err != nil {
		return Sum{}, err
	}
	var outputs struct {
		Calculated []struct {
			Unit, Assumed, Error string
			Unread               bool
		}
	}
	if run.Error != nil || json.Unmarshal(run.Outputs, &outputs) != nil || len(outputs.Calculated) != 1 {
		return Sum{}, ErrIncalculable
	}
	out := outputs.Calculated[0]
	sum := Sum{Value: evidence.OutputOf(run.RunID, out.Unit, "calculated", 0, "value"), Unread: out.Unread}
	if out.Assumed != "" {
		sum.Assumed = cite(finding.Sibling(sum.Value, "assumed"))
	}
	if out.Error != "" {
		sum.Error = cite(finding.Sibling(sum.Value, "error"))
	}
	return sum, nil
}
