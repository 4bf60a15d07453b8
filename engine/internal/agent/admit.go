package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// admit refuses a run on values that no longer hold, and notes which of its inputs are disputed.
// A what-if may use any value, but at least one must be a value that somebody has supposed.
func (v *view) admit(ctx context.Context, t *trial) error {
	supposed := false
	for _, ref := range t.values {
		if earlier := v.made[ref.Run]; earlier != nil {
			supposed, t.disputed = supposed || earlier.whatIf, append(t.disputed, earlier.disputed...)
		} else if ref.To == evidence.Figure {
			supposed = supposed || v.isSupposed(ref, t.whatIf)
		}
	}
	switch {
	case t.whatIf && !supposed:
		return refuse("a what-if needs a value that someone has supposed. Run the design as it stands without what_if")
	case t.whatIf:
		return nil
	case supposed:
		return refuse("an input is only supposed, so this run must have what_if set")
	}
	var refusals error
	for _, ref := range t.values {
		if ref.To != evidence.Figure {
			continue
		}
		f, _ := v.Figure(ref) // number has read it
		q, err := v.Adopt(ctx, ref.Source, f)
		known := factAt(v.Dossier.Source(ref.Source), ref.Span)
		switch {
		case err != nil:
			return err
		case isReplaced(f, known, q):
			refusals = errors.Join(refusals, refuse("%s has been replaced, and no longer holds", f))
		case q != nil && q.Disputed():
			t.disputed = append(t.disputed, q)
		}
	}
	return refusals
}

// isSupposed reports whether a figure is only a suggestion: a tentative one, as in "we could try 60 V",
// or for a what-if any figure in the request. A value of the design is never that.
func (v *view) isSupposed(ref evidence.Reference, whatIf bool) bool {
	f := factAt(v.Dossier.Source(ref.Source), ref.Span)
	suggested := f != nil && f.Stance == fact.Tentative && !f.Doubt
	requested := whatIf && ref.Source == v.Request.Message()
	return (suggested || requested) && !v.holds(ref)
}

// isReplaced reports whether a figure has been retired, or its quantity now has another value.
// The rules' reading of the figure may be nil, and so may the quantity.
func isReplaced(f fact.Figure, read *fact.Fact, of *graph.Quantity) bool {
	if read != nil && read.Stance == fact.Retired {
		return true
	}
	if of == nil || of.Holds(f.SI()) != nil {
		return false
	}
	// In "4 W more", the figure is only a term of the value.
	return read == nil || graph.Statement{Fact: *read}.Formula() == ""
}

// holds reports whether the rules count a figure among the design's values.
func (v *view) holds(ref evidence.Reference) bool {
	return slices.ContainsFunc(v.Graph.Quantities, func(q *graph.Quantity) bool {
		return slices.ContainsFunc(q.Holding, func(c *graph.Candidate) bool {
			return slices.ContainsFunc(c.Support, func(s graph.Statement) bool { return s.Source.Key == ref.Source && s.Span == ref.Span })
		})
	})
}
