package dossier

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// FindConfirmed takes in the messages that people have confirmed as changes to a graph's
// quantities, which no search need have found. It reports whether the graph must be built again.
func (d *Dossier) FindConfirmed(ctx context.Context, g *graph.Graph) (found bool, _ error) {
	own, _ := g.OwnAnswers()
	// One figure can be confirmed for two documents, and the graph heeds only its first confirmation.
	for _, c := range own {
		first := slices.IndexFunc(d.Confirmed, func(other graph.Confirmation) bool { return other.Message == c.Message && other.At == c.At })
		if !slices.Contains(own, d.Confirmed[first]) {
			others := slices.DeleteFunc(slices.Clone(d.Confirmed), func(c graph.Confirmation) bool { return slices.Contains(own, c) })
			d.Confirmed, found = slices.Concat(own, others), true
		}
	}
	for _, c := range own {
		if c.Quantity == "" || g.Quantity(c.Quantity).Traits.Reach == fact.InThread {
			continue
		}
		known := d.entered[c.Message]
		if err := d.include(ctx, c.Message); err != nil {
			return false, err
		}
		if !known && d.entered[c.Message] {
			d.labels[workspace.ThreadTerm(d.sources[c.Message].Thread)], found = true, true // for its edits
		}
	}
	return found, nil
}
