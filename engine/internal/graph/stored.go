package graph

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// These types are a stored format. They give origins and quantities by their indexes, and -1 for none.

type storedGraph struct {
	Setting

	Origins     []*Origin          `json:"origins"`
	Quantities  []storedQuantity   `json:"quantities"`
	History     []storedStep       `json:"history"`
	Derivations []storedDerivation `json:"derivations,omitempty"`
	Limits      [][4]int           `json:"limits,omitempty"` // of, bound, reading, index
	Readings    []Reading          `json:"readings,omitempty"`
	Claims      []uint64           `json:"claims,omitempty"`
}

type storedQuantity struct {
	*Quantity

	Home int `json:"home"`
}

type storedStep struct {
	Source    int               `json:"source"`
	By        int               `json:"by"`
	Replaces  []int             `json:"replaces,omitempty"`
	Withdrawn bool              `json:"withdrawn,omitempty"`
	Printed   []storedStatement `json:"printed,omitempty"`
	Said      []storedStatement `json:"said,omitempty"`
	Proposed  []storedStatement `json:"proposed,omitempty"`
	Queries   []storedQuery     `json:"queries,omitempty"`
}

type storedQuery struct {
	storedStatement

	Or []int `json:"or,omitempty"`
}

type storedStatement struct {
	Of      int                 `json:"of"`
	Fact    fact.Fact           `json:"fact"`
	Output  *evidence.Reference `json:"output,omitempty"`
	Points  bool                `json:"points,omitempty"`
	Called  []uint32            `json:"called,omitempty"`
	Rule    string              `json:"rule,omitempty"`
	Section string              `json:"section,omitempty"`
	// Source is set for a figure that a later version has kept.
	Source *int `json:"source,omitempty"`
}

type storedDerivation struct {
	Of       int             `json:"of"`
	Operands []storedBinding `json:"operands,omitempty"`
	Reading  int             `json:"reading,omitempty"`
	Index    int             `json:"index,omitempty"`
	Review   string          `json:"review,omitempty"`
}

type storedBinding struct {
	Quantity int           `json:"quantity"`
	At       document.Span `json:"at,omitzero"`
	By       string        `json:"by"`
	Or       []int         `json:"or,omitempty"`
}

// A numbering gives each thing its index in a list, as it is first met.
type numbering[T any] struct {
	list    []*T
	indexes map[*T]int
}

func (n *numbering[T]) of(item *T) int {
	if item == nil {
		return -1
	}
	if _, known := n.indexes[item]; !known {
		n.list, n.indexes[item] = append(n.list, item), len(n.list)
	}
	return n.indexes[item]
}

func at[T any](list []*T, index int) *T {
	if index < 0 {
		return nil
	}
	return list[index]
}

func each[From, To any](items []From, convert func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// MarshalJSON leaves out the messages that state nothing.
func (g *Graph) MarshalJSON() ([]byte, error) {
	origins, quantities := &numbering[Origin]{indexes: map[*Origin]int{}}, &numbering[Quantity]{indexes: map[*Quantity]int{}}
	s := storedGraph{Setting: g.Setting, Readings: g.Readings, Claims: g.claims}
	s.Confirmed, s.Taught = g.OwnAnswers() // erasing a taught name rebuilds only the graphs that have its quantity, so no other may keep it
	for _, q := range g.Quantities {
		quantities.of(q)
		s.Quantities = append(s.Quantities, storedQuantity{q, origins.of(q.Home)})
	}
	for _, step := range g.history {
		statement := func(s Statement) storedStatement {
			stored := storedStatement{quantities.of(s.Of), s.Fact, s.Output, s.points, s.called, s.Rule, s.Section, nil}
			if s.Source != step.Source && s.Source.IsDocument() {
				stored.Source = new(origins.of(s.Source))
			}
			return stored
		}
		// A query about another message's proposal is made again when the history is played.
		own := slices.DeleteFunc(slices.Clone(step.queries), func(q Query) bool { return q.Source != step.Source })
		if step.Source.IsDocument() || len(step.printed) > 0 || step.tells() {
			s.History = append(s.History, storedStep{
				origins.of(step.Source), origins.of(step.By), each(step.Replaces, origins.of), step.Withdrawn, each(step.printed, statement), each(step.said, statement),
				each(step.proposed, statement), each(own, func(q Query) storedQuery { return storedQuery{statement(q.Statement), each(q.Or, quantities.of)} }),
			})
		}
	}
	binding := func(b Binding) storedBinding {
		return storedBinding{quantities.of(b.Quantity), b.At, b.By, each(b.Or, quantities.of)}
	}
	s.Derivations = each(g.Derivations, func(d *Derivation) storedDerivation {
		return storedDerivation{quantities.of(d.Of), each(d.Operands, binding), d.Reading, d.Index, d.Review}
	})
	s.Limits = each(g.Limits, func(l *Limit) [4]int { return [4]int{quantities.of(l.Of), quantities.of(l.Bound), l.Reading, l.Index} })
	s.Origins = origins.list
	return json.Marshal(s)
}

// Load reads what MarshalJSON wrote. The reader is that of the policies now in force.
func Load(data []byte, reader *fact.Reader) (*Graph, error) {
	var s storedGraph
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	g := &Graph{Setting: s.Setting, Readings: s.Readings, claims: s.Claims, reader: reader, lookup: newLookup()}
	origin, quantity := func(i int) *Origin { return at(s.Origins, i) }, func(i int) *Quantity { return at(g.Quantities, i) }
	for _, stored := range s.Quantities {
		q := stored.Quantity
		if q.Home = origin(stored.Home); q.FromPolicy() {
			q.Traits = reader.Quantity(q.Kind)
		}
		g.add(q)
	}
	for _, step := range s.History {
		statement := func(s storedStatement) Statement {
			return Statement{s.Fact, origin(*cmp.Or(s.Source, &step.Source)), quantity(s.Of), s.Output, s.Rule, s.Section, s.Points, s.Called}
		}
		query := func(q storedQuery) Query {
			return Query{Statement: statement(q.storedStatement), Or: each(q.Or, quantity), By: origin(step.Source)}
		}
		loaded := &Step{
			Source: origin(step.Source), By: origin(step.By), Replaces: each(step.Replaces, origin), Withdrawn: step.Withdrawn,
			printed: each(step.Printed, statement), said: each(step.Said, statement), proposed: each(step.Proposed, statement), queries: each(step.Queries, query),
		}
		for _, s := range slices.Concat(loaded.printed, loaded.said) {
			g.place(s)
		}
		g.history = append(g.history, loaded)
	}
	binding := func(b storedBinding) Binding { return Binding{quantity(b.Quantity), b.At, b.By, each(b.Or, quantity)} }
	g.Derivations = each(s.Derivations, func(d storedDerivation) *Derivation {
		return &Derivation{Of: quantity(d.Of), Operands: each(d.Operands, binding), Reading: d.Reading, Index: d.Index, Review: d.Review}
	})
	g.Limits = each(s.Limits, func(l [4]int) *Limit { return &Limit{quantity(l[0]), quantity(l[1]), l[2], l[3]} })
	g.play()
	return g, nil
}
