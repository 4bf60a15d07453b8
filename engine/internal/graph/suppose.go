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
	// Last is set if its message gives the input other values before it.
	Last bool
}

// Suppose puts the values in some messages in place of those that hold. The graph must never become a card.
func (g *Graph) Suppose(messages ...*Origin) (supposed []Supposition) {
	for _, m := range messages {
		for i, f := range m.Facts {
			if f.Stance == fact.Retired || f.Operand || f.Shift != "" || f.Times != nil || f.Bare() && f.Quantity == "" {
				continue
			}
			if s := g.meantBy(Statement{Fact: f, Source: m}); s.Of != nil {
				s.Of.suppose(s)
				last := slices.ContainsFunc(supposed, func(earlier Supposition) bool { return earlier.Quantity == s.Of.ID && earlier.Message == m.Key })
				listed := i > 0 && m.Facts[i-1].Bare() && m.Facts[i-1].Sentence == f.Sentence && m.Facts[i-1].Stance != fact.Retired // "390, 470 and 560 Ω"
				supposed = slices.DeleteFunc(supposed, func(earlier Supposition) bool { return earlier.Quantity == s.Of.ID })
				supposed = append(supposed, Supposition{s.Of.ID, m.Key, s.Of.Label + " at " + s.String(), last || listed})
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

// meantBy gives a statement the input that its figure names or, if it names none, the
// one of its dimension whose value is nearest. It has none if none fits.
func (g *Graph) meantBy(s Statement) Statement {
	if q := g.Quantity(s.Quantity); q != nil && q.Unit.Dimension == s.Unit.Dimension {
		s.Of = q
	}
	if s.Of != nil || s.Context == nil {
		return s
	}
	claims := slices.DeleteFunc(g.claimsOn(s, 0, false), func(c *claim) bool {
		// The C of "70 C" may be degrees, but a figure in no unit at all is not guessed at.
		fits := c.Unit == s.Unit || slices.Contains(g.reader.Otherwise(s.Context.Suffix), c.Unit)
		return c.Of.Role != Input || !fits || len(c.Of.Holding) == 0 || c.foreign == excluded
	})
	if len(claims) > 0 {
		best := slices.MinFunc(claims, func(a, b *claim) int { return cmp.Or(b.fit-a.fit, cmp.Compare(a.distance, b.distance)) })
		s.Of, s.Figure = best.Of, best.Figure
	}
	return s
}
