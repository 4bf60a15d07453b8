package graph

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A Supposition is one value of a what-if.
type Supposition struct {
	Quantity, Message string
	// Text is the input's name and its value.
	Text string
}

// Suppose puts the values in some messages in place of those that hold. The graph must never become a card.
func (g *Graph) Suppose(messages ...*Origin) (supposed []Supposition) {
	for _, m := range messages {
		for _, f := range m.Facts {
			if f.Stance == fact.Retired || f.Operand || f.Shift != "" || f.Times != nil || f.Bare() && f.Quantity == "" {
				continue
			}
			if q := g.meantBy(Statement{Fact: f, Source: m}); q != nil {
				q.suppose(Statement{Fact: f, Source: m, Of: q})
				supposed = slices.DeleteFunc(supposed, func(s Supposition) bool { return s.Quantity == q.ID })
				supposed = append(supposed, Supposition{q.ID, m.Key, q.Label + " at " + f.String()})
			}
		}
	}
	return supposed
}

func (q *Quantity) suppose(value Statement) {
	q.Holding, q.Retired = []*Candidate{{Value: value.SI(), Support: []Statement{value}}}, nil
	for _, s := range q.Heard {
		if s.Shift == "" && s.Stance == fact.Asserted && q.Holds(s.Total()) == nil {
			q.Retired = append(q.Retired, &Candidate{Value: s.Total(), Support: []Statement{s}})
		}
	}
}

// meantBy returns the input that a figure names or, if it names none, the
// one of its dimension whose value is nearest.
func (g *Graph) meantBy(s Statement) *Quantity {
	if q := g.Quantity(s.Quantity); q != nil && q.Unit.Dimension == s.Unit.Dimension {
		return q
	}
	if s.Context == nil {
		return nil
	}
	claims := slices.DeleteFunc(g.claimsOn(s, 0), func(c *claim) bool {
		return c.Of.Role != Input || c.Unit != s.Unit || len(c.Of.Holding) == 0 || c.foreign == excluded
	})
	if len(claims) == 0 {
		return nil
	}
	return slices.MinFunc(claims, func(a, b *claim) int { return cmp.Or(b.fit-a.fit, cmp.Compare(a.distance, b.distance)) }).Of
}
