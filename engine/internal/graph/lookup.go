package graph

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// A lookup finds the few quantities that a figure could be about, among thousands.
type lookup struct {
	byID map[string]*Quantity
	// measured holds those of a dimension.
	measured map[units.Dimension][]*Quantity
	// worded holds those with a word in a name, by how the word starts.
	worded map[string][]*Quantity
	stated map[line][]Statement
	// latest holds each person's newest message, by their id.
	latest map[string]*Origin
}

// A line is a block of a source.
type line struct {
	source string
	block  int
}

func newLookup() lookup {
	return lookup{byID: map[string]*Quantity{}, measured: map[units.Dimension][]*Quantity{}, worded: map[string][]*Quantity{}, stated: map[line][]Statement{}}
}

func (g *Graph) add(q *Quantity) *Quantity {
	q.order, g.Quantities, g.byID[q.ID] = len(g.Quantities), append(g.Quantities, q), q
	g.measured[q.Unit.Dimension] = append(g.measured[q.Unit.Dimension], q)
	for _, alias := range q.Also {
		g.byID[alias.ID] = q
	}
	g.index(q)
	return q
}

func (g *Graph) index(q *Quantity) {
	for _, word := range slices.Concat(q.Names...) {
		if list := g.worded[opening(word)]; len(list) == 0 || list[len(list)-1] != q {
			g.worded[opening(word)] = append(list, q)
		}
	}
}

func opening(word string) string { return word[:min(len(word), 3)] }

func (g *Graph) place(s Statement) {
	at := line{s.Source.Key, s.Span.Block}
	g.stated[at] = append(g.stated[at], s)
}

// candidates returns the quantities that a figure has the dimension of or a word of the name of. One with no
// unit of its own could also be any that is of its size.
func (g *Graph) candidates(s Statement) []*Quantity {
	lists := [][]*Quantity{g.measured[s.Unit.Dimension]}
	for _, other := range s.Others {
		lists = append(lists, g.measured[other.Unit.Dimension])
	}
	for _, unit := range g.reader.Otherwise(s.Context.Suffix) {
		lists = append(lists, g.measured[unit.Dimension])
	}
	for _, group := range s.Context.Groups {
		for _, word := range group.Words {
			lists = append(lists, g.worded[opening(word.Text)])
		}
	}
	unitless := s.Bare() || s.Multiplier() != 0
	if unitless || s.Shift != "" && (s.Unit.Symbol == "%" || s.Unit.Dimension.IsLevel()) {
		lists = append(lists, slices.DeleteFunc(slices.Clone(g.Quantities), func(q *Quantity) bool {
			if q.FromPolicy() {
				return false
			}
			unprompted := !g.isHere(s.Source, q) && s.Change == "" && s.Source.Follows == ""
			return unprompted || s.Bare() && s.Shift == "" && !q.resembles(s)
		}))
	}
	candidates := slices.Concat(lists...)
	slices.SortFunc(candidates, func(a, b *Quantity) int { return a.order - b.order })
	return slices.Compact(candidates)
}

// resembles reports whether a number with no unit is of the size of one that the quantity has had.
func (q *Quantity) resembles(s Statement) bool {
	return slices.ContainsFunc(q.figures(), func(f fact.Figure) bool {
		return fact.Within(4, math.Abs(f.Value), math.Abs(s.Value)) || s.Old != nil && fact.Same(f.Value, s.Old.Value)
	})
}
