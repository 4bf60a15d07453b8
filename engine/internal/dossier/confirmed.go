package dossier

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// FindConfirmed takes in the messages that people have confirmed as changes to a graph's
// quantities, which no search need have found. It reports whether the graph must be built again.
func (d *Dossier) FindConfirmed(ctx context.Context, g *graph.Graph) (found bool, _ error) {
	own, _ := g.OwnAnswers()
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
