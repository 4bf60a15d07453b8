package graph

import "slices"

// Candidates returns the quantities that a query offers, the likeliest first.
func (q Query) Candidates() []*Quantity { return append([]*Quantity{q.Of}, q.Or...) }

// EvidenceFor returns what spoke for a statement's resolution, if the graph has heard its message since it was built or loaded.
func (g *Graph) EvidenceFor(s Statement) []string {
	for _, r := range g.Resolutions(s.Source.Key) {
		if r.Span == s.Span {
			return r.Evidence
		}
	}
	return nil
}

// lastChange returns the statement in chat by which q came to be as it is, or nil.
func (q *Quantity) lastChange() *Statement {
	for _, s := range slices.Backward(q.Heard) {
		if s.Source == q.Changed && s.Rule != "" {
			return &s
		}
	}
	// An accepted proposal is in another message than the one that made it hold.
	for _, c := range q.Holding {
		if s := c.Support[0]; q.Changed != nil && s.Source.Key == q.Changed.Follows && s.Rule != "" {
			return &s
		}
	}
	return nil
}

// OwnAnswers returns the graph's confirmations and teachings without those that are about another graph's quantities.
func (g *Graph) OwnAnswers() ([]Confirmation, []Teaching) {
	return slices.DeleteFunc(slices.Clone(g.Confirmed), func(c Confirmation) bool { return c.Quantity != "" && g.byID[c.Quantity] == nil }),
		slices.DeleteFunc(slices.Clone(g.Taught), func(t Teaching) bool { return g.byID[t.Quantity] == nil })
}
