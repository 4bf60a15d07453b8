package rules

import "github.com/threadrev/threadrev/engine/internal/graph"

// noteChoices lists the values that hold only because a model took a figure for a quantity.
func (p *plan) noteChoices() {
	for _, q := range p.Graph.Quantities {
		for _, c := range q.Holding {
			for ; c != nil; c = c.Base {
				if s := c.Support[0]; s.Rule == graph.ModelsChoice {
					p.draft.Inferred = append(p.draft.Inferred, say("a model linked {} to {}. Nobody has confirmed that.", where(s.Place()), nameOf(q)))
				}
			}
		}
	}
}
