package rules

import (
	"context"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A printedResult is where a source prints one of a review's results.
type printedResult struct {
	graph.Statement

	result *policy.Result
	at     evidence.Reference
}

func (p *plan) printedResults(r *policy.Review) []printedResult {
	var found []printedResult
	for _, s := range p.designSubjects() {
		for reading := range fact.Readings(s.Facts) {
			f := *reading
			i := slices.IndexFunc(r.Results, func(result *policy.Result) bool { return result.Printed != "" && result.Printed == f.Quantity })
			if i >= 0 && statesResult(s, f) && (!f.Bare() || r.Results[i].Unit == "") {
				found = append(found, printedResult{graph.Statement{Fact: f, Source: &s.Origin}, r.Results[i], s.CiteFigure(f.Figure)})
			}
		}
	}
	return found
}

// statesResult reports whether a source gives a figure as a result that now holds.
func statesResult(s *workspace.Source, f fact.Fact) bool {
	if f.Stance != fact.Asserted || f.Historic || f.Operand || f.Shift != "" {
		return false
	}
	// In passing talk, "now 3 s instead of 2 s" could be of anything, unless it names the result.
	return s.IsDocument() || s.Addressed || f.Old == nil || f.Grounds == fact.Named
}

// beside returns the values for a quantity that are stated with the result: in
// its sentence or, failing that, within the wider reach.
func (r printedResult) beside(quantity string, wider func(fact.Fact) bool) []fact.Fact {
	var near, far []fact.Fact
	for f := range fact.Of(r.Source.Facts, quantity) {
		switch {
		case f.Stance == fact.Retired || f.Example != r.Example:
		case f.Sentence == r.Sentence:
			near = append(near, f)
		case wider(f):
			far = append(far, f)
		}
	}
	if len(near) > 0 {
		return near
	}
	return far
}

// pinned returns those of the values that the result's paragraph is about.
func (r printedResult) pinned(quantity string, values []*value) []*value {
	stated := r.beside(quantity, func(f fact.Fact) bool { return f.Span.Block == r.Span.Block })
	return slices.DeleteFunc(slices.Clone(values), func(v *value) bool {
		return !slices.ContainsFunc(stated, func(f fact.Fact) bool { return fact.Same(graph.Statement{Fact: f}.Total(), v.candidate.Value) })
	})
}

// optionsFor returns the inputs that a printed result is to be judged by, and
// whether any of them is its own and not the design's.
func (p *plan) optionsFor(ctx context.Context, r *policy.Review, held options, printed printedResult) (o options, own bool, err error) {
	if o = maps.Clone(held); p.part != nil {
		return o, true, nil
	}
	for _, name := range r.Quantities {
		q := p.Policies.Quantities[name]
		if q.Reach == fact.InSentence || printed.Example != 0 {
			local, err := p.local(ctx, q, printed)
			if err != nil {
				return nil, false, err
			}
			if len(local) > 0 {
				o[name], own = local, true
				continue
			}
		}
		// A main result is shown at every disputed value, whichever it names.
		if pinned := printed.pinned(name, held[name]); len(pinned) > 0 && (q.Varies || !printed.result.Always) {
			o[name] = pinned
		}
	}
	// With nothing else to go by, "5τ" need not be in the result's own sentence.
	for _, name := range r.Quantities {
		if q := p.Policies.Quantities[name]; q.Reach == fact.InSentence && len(r.Missing(o.has)) > 0 && !o.has(name) {
			q.Reach = fact.InScope
			if o[name], err = p.local(ctx, q, printed); err != nil {
				return nil, false, err
			}
		}
	}
	for _, name := range r.Quantities {
		spare := len(r.Missing(func(q string) bool { return q != name && o.has(q) })) == len(r.Missing(o.has))
		if own && p.Policies.Quantities[name].Limit && spare {
			delete(o, name)
		}
	}
	return o, own, nil
}

// local returns the values of the instances that only the result's sentence or example has.
func (p *plan) local(ctx context.Context, kind fact.Quantity, printed printedResult) (values []*value, _ error) {
	for _, f := range printed.beside(kind.Name, func(fact.Fact) bool { return kind.Reach != fact.InSentence }) {
		q := p.Graph.At(printed.Source.Key, f.Span)
		if q == nil {
			continue
		}
		holding, err := p.holding(ctx, q)
		if err != nil {
			return nil, err
		}
		for _, v := range holding {
			if !slices.ContainsFunc(values, func(other *value) bool { return fact.Same(other.Number, v.Number) }) {
				values = append(values, v)
			}
		}
	}
	return values, nil
}

// part names the row or the column of a table that a result is in, as " of Q1". It is empty elsewhere.
func (r printedResult) part() phrase {
	if r.Instance == "" {
		return nil
	}
	return say(" of {}", cite(r.Source.Cite(evidence.Name, r.InstanceAt)))
}
