package graph

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A Basis is what a finding rests on: a summary of its graph when it was published.
type Basis struct {
	// Quantities has, by id, each input, even one that nothing gives, and any other quantity that chat has changed.
	Quantities map[string]Held `json:"quantities"`
	// Documents holds the digests of the versions that held.
	Documents []string `json:"documents,omitempty"`
	Claims    []uint64 `json:"claims,omitempty"`
}

// Held is what held for one quantity.
type Held struct {
	Label string `json:"label"`
	// Home is the key of the source that names it, and empty if a policy does.
	Home    string  `json:"home,omitempty"`
	Watched bool    `json:"watched,omitempty"`
	Values  []Value `json:"values"`
}

// A Value is one candidate that held.
type Value struct {
	SI   float64 `json:"si"`
	Text string  `json:"text"`
	// Number is the value in Unit, which is the one that it was stated in.
	Number float64 `json:"number"`
	Unit   string  `json:"unit,omitempty"`
	Doubt  bool    `json:"doubt,omitempty"`
	// Sources holds the keys of the first few sources that state it, besides the document that names it.
	Sources []string `json:"sources,omitempty"`
}

// MaxSupport is how many of a value's statements a finding cites.
const MaxSupport = 3

// Basis summarizes the graph as it now stands.
func (g *Graph) Basis() Basis {
	b := Basis{Quantities: map[string]Held{}, Documents: g.documents(), Claims: g.claims}
	for _, q := range g.Quantities {
		if q.IsWatched() || q.isMoved() {
			b.Quantities[q.ID] = q.Held()
		}
	}
	return b
}

// DiffersIn reports whether either of two bases has a value from certain messages that the other
// lacks. It goes by values alone, so the two may be from builds that bind and name differently.
func (b Basis) DiffersIn(other Basis, counts func(message string) bool) bool {
	lacks := func(some, all []Value) bool {
		return slices.ContainsFunc(some, func(v Value) bool {
			return slices.ContainsFunc(v.Sources, func(key string) bool { return isMessage(key) && counts(key) }) && !has(all, v)
		})
	}
	ours, theirs := b.values(), other.values()
	return lacks(ours, theirs) || lacks(theirs, ours)
}

func (b Basis) values() (all []Value) {
	for _, held := range b.Quantities {
		all = append(all, held.Values...)
	}
	return all
}

// IsWatched reports whether q is an input of some derivation, or in dispute.
// A number with neither a name nor a unit may well be a constant, and is watched only once chat has changed it.
func (q *Quantity) IsWatched() bool {
	anonymous := q.Label == Unnamed && q.Unit.Symbol == "" && !q.isMoved()
	used := q.Role == Input || q.Role == Instance || q.Role == Bound
	return used && !anonymous || q.Disputed()
}

// isMoved reports whether chat has taken a value from q, or given it one. Chat that
// only corrects a misprinted result to what its working comes to has done neither.
// Nothing rests on an unused quantity, so it never counts as moved.
func (q *Quantity) isMoved() bool {
	return q.Role != Unused && (len(q.Holding) == 0 || slices.ContainsFunc(q.Holding, q.Overrules))
}

// Overrules reports whether a value comes from chat, and is neither what q's source prints nor what it works out.
func (q *Quantity) Overrules(c *Candidate) bool {
	s := c.Support[0]
	return !s.Source.IsDocument() && s.Source != q.Home && (q.Role != Result || !s.Agrees(s.Unit.FromSI(q.Computed)))
}

func (g *Graph) documents() (digests []string) {
	drawnOn := map[*Origin]bool{}
	for _, q := range g.Quantities {
		for _, c := range q.Holding {
			for _, doc := range c.Lineage {
				drawnOn[doc] = true
			}
		}
	}
	for _, doc := range g.holding() {
		if doc.UnderReview || drawnOn[doc] {
			digests = append(digests, cmp.Or(doc.SHA256, doc.Key))
		}
	}
	slices.Sort(digests)
	return digests
}

// Held summarizes what holds for q.
func (q *Quantity) Held() Held {
	held := Held{Label: q.Label, Watched: q.IsWatched(), Values: make([]Value, 0, len(q.Holding))}
	if q.Home != nil {
		held.Home = q.Home.Key
	}
	for _, c := range q.Holding {
		figure := c.Figure()
		v := Value{SI: c.Value, Text: describe(c), Number: figure.Value, Unit: figure.Unit.Symbol, Doubt: c.Doubt}
		for _, s := range c.Support[:min(len(c.Support), MaxSupport)] {
			if s.Source != q.Home || !s.Source.IsDocument() {
				v.Sources = append(v.Sources, s.Source.Key)
			}
		}
		v.Sources = slices.Compact(v.Sources)
		held.Values = append(held.Values, v)
	}
	return held
}

// Texts quotes the values.
func (h Held) Texts() (texts []string) {
	for _, v := range h.Values {
		texts = append(texts, v.Text)
	}
	return texts
}

// describe quotes a candidate. One that is worked out has no figure until a
// checker has run, so it is given by its parts.
func describe(c *Candidate) string {
	s := c.Support[0]
	text := s.String()
	switch {
	case s.Remainder:
		text = "all but " + text
	case s.Times != nil:
		text = s.Times.String() + " × " + text
	}
	switch {
	case c.Base != nil && s.Shift == fact.Scaled:
		return describe(c.Base) + " × " + text
	case c.Base != nil && (s.Shift == fact.More || s.Shift == fact.Understated):
		return describe(c.Base) + " plus " + text
	case c.Base != nil:
		return describe(c.Base) + " less " + text
	}
	return text
}
