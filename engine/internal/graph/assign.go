package graph

import (
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// byName is the rule for a figure that "@Rev set" has assigned to a quantity.
const byName = "set by name"

// Target returns what an assignment records of one of the graph's quantities.
func (g *Graph) Target(q *Quantity) chat.Target {
	t := chat.Target{Quantity: q.ID, Thread: g.Thread}
	if !q.FromPolicy() {
		t.Home = q.Home.Key
	}
	return t
}

// Targeted returns the quantity that a target refers to, or nil. An id says
// too little by itself, since two unrelated notes.md can each have a "length".
func (g *Graph) Targeted(t chat.Target) *Quantity {
	switch q := g.Quantity(t.Quantity); {
	case q == nil:
	case t.Thread == g.Thread, q.FromPolicy() && q.ID == q.Kind && q.Traits.Reach != fact.InThread, !q.FromPolicy() && q.Home.Key == t.Home:
		return q
	}
	return nil
}

// assigned resolves a figure whose quantity was named exactly. Nothing is weighed.
func (g *Graph) assigned(s Statement) (r Resolution, is bool) {
	targets, is := s.Source.Targets[s.Span]
	for _, t := range targets {
		if q := g.Targeted(t); q != nil && q.Unit.Dimension == s.Unit.Dimension {
			s.Fact = g.reader.Quantity(q.Kind).Adopt(s.Fact)
			// To go back to an earlier value would otherwise be a conflict.
			if q.Replaced(s.SI()) || q.isStruck(s.SI()) {
				s.Change = fact.Restores
			}
			s.Of, s.Rule = q, byName
			return Resolution{Statement: s, Verdict: Sure}, true
		}
	}
	s.Rule = "set on another card"
	return Resolution{Statement: s, Verdict: No}, is
}
