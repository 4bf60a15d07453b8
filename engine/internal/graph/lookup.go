package graph

import (
	"github.com/threadrev/threadrev/sdk/units"
)

// A lookup finds the few quantities that a figure could be about, among thousands.
type lookup struct {
	byID map[string]*Quantity
	// measured holds those of a dimension.
	measured map[units.Dimension][]*Quantity
	stated   map[line][]Statement
	// latest holds each person's newest message, by their id.
	latest map[string]*Origin
}

// A line is a block of a source.
type line struct {
	source string
	block  int
}

func newLookup() lookup {
	return lookup{byID: map[string]*Quantity{}, measured: map[units.Dimension][]*Quantity{}, stated: map[line][]Statement{}}
}

func (g *Graph) add(q *Quantity) *Quantity {
	g.Quantities, g.byID[q.ID] = append(g.Quantities, q), q
	g.measured[q.Unit.Dimension] = append(g.measured[q.Unit.Dimension], q)
	return q
}

func (g *Graph) place(s Statement) {
	at := line{s.Source.Key, s.Span.Block}
	g.stated[at] = append(g.stated[at], s)
}
