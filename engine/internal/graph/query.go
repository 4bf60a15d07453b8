package graph

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A Query is a figure that may change a quantity. It changes nothing until someone confirms it.
type Query struct {
	Statement

	// Or holds the other quantities that it may be about.
	Or []*Quantity
	// By is the message whose author can say. It is the figure's own, or one that may have accepted it.
	By *Origin

	// since is the message that raised it, if that is later than By.
	since *Origin
}

// A Confirmation is a person's answer to a query.
type Confirmation struct {
	// Message is the key of the figure's, and Version what [Origin.Version] gave when they answered.
	Message string        `json:"message"`
	Version string        `json:"version,omitempty"`
	At      document.Span `json:"at"`
	// Quantity is the id of the one that it changes, and empty if they said No.
	Quantity string `json:"quantity,omitempty"`
	// ByModel is set if it was a model that answered.
	ByModel bool `json:"by_model,omitempty"`
}

// ModelsChoice is the rule for a figure that a model has taken for a quantity.
const ModelsChoice = "a model's choice"

// A Teaching is a name that a scope has for a quantity. Its words are those of [fact.Context.Names].
type Teaching struct {
	Words    []string `json:"words"`
	Quantity string   `json:"quantity"`
}

// Queries returns those that are still open, oldest first. A later change to one of its quantities closes one.
func (g *Graph) Queries() (open []Query) {
	for _, step := range g.history {
		for _, query := range step.queries {
			overtaken := func(q *Quantity) bool {
				return q.Changed != nil && Compare(q.Changed, cmp.Or(query.since, query.By)) > 0
			}
			if !slices.ContainsFunc(query.Candidates(), overtaken) {
				open = append(open, query)
			}
		}
	}
	return open
}

func (g *Graph) confirmationOf(s Statement) *Confirmation {
	i := slices.IndexFunc(g.Confirmed, func(c Confirmation) bool {
		sameFigure := c.Message == s.Source.Key && c.Version == s.Source.Version() && c.At.Block == s.Span.Block && c.At.Start == s.Span.Start
		return sameFigure && (c.Quantity == "" || g.byID[c.Quantity] != nil)
	})
	if i < 0 {
		return nil
	}
	return &g.Confirmed[i]
}

// answered returns the resolution that a person has given a figure, if any has for this graph.
func (g *Graph) answered(s Statement) (Resolution, bool) {
	confirmation := g.confirmationOf(s)
	if confirmation == nil {
		return Resolution{}, false
	}
	c := &claim{Statement: s}
	if c.Of = g.Quantity(confirmation.Quantity); c.Of == nil || !c.takeUnit(g.reader) {
		if s.Rule = "a person said no"; confirmation.ByModel {
			s.Rule = "a model chose none"
		}
		return Resolution{Statement: s, Verdict: No}, true
	}
	c.Rule, c.Stance, c.Grounds, c.Doubt, c.Recalled, c.Observed = "a person said yes", fact.Asserted, fact.Named, false, false, false
	if confirmation.ByModel {
		c.Rule = ModelsChoice
	}
	if c.Shift == "" && c.Change != fact.Withdraws {
		c.Change, c.Old = fact.Updates, nil
	}
	return Resolution{Statement: c.Statement, Verdict: Sure}, true
}
