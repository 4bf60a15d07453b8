package rules

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/sdk"
)

// amendment returns the correction in chat of one of a message's calculations, unless a change has reached that since.
func (p *plan) amendment(w *workings, i int) *graph.Amendment {
	if _, moved := w.now[i]; moved || w.source.IsDocument() {
		return nil
	}
	for _, d := range p.Graph.Derivations {
		if d.Amended != nil && d.Of == w.Bound[w.Derivations[i].Of] {
			return d.Amended
		}
	}
	return nil
}

// reportAmended words a calculation that chat has corrected, and reports whether it is one.
func (p *plan) reportAmended(w *workings, i int) bool {
	a := p.amendment(w, i)
	if a == nil {
		return false
	}
	d, at := w.Derivations[i], w.printed(i)
	line := cite(w.quote(d.Line))
	if !a.Retyped {
		p.draft.Rows = append(p.draft.Rows, finding.Row{Label: say("{}, as corrected ({})", line, where(a.Place())), Computed: w.outcome(i).computed, Printed: new(a.Cite())})
	}
	if slices.ContainsFunc(d.Follows, func(f sdk.Follower) bool { return p.amendment(w, f.Derivation) == nil }) && !a.KeepsResult() {
		p.remarkAt(card.Error, at, "{} has been corrected, but not what follows from it.{}", line, w.consequences(i))
	} else {
		p.remarkAt(card.Note, at, "{} is corrected in {}.", line, where(a.Place()))
	}
	return true
}
