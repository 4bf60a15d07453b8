package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// A Listed is a quantity under the names that people are shown, and can set it by.
type Listed struct {
	*Quantity

	// Names starts with one that no other quantity in its list has.
	Names []string
}

// Inputs lists the quantities that can be set: the watched inputs, and the bounds of limits.
func (g *Graph) Inputs() []Listed {
	return g.list(func(q *Quantity) bool {
		valued := q.FromPolicy() || len(q.Expected) > 0
		return q.IsWatched() && q.Role != Result && valued && g.Echoed(q) == nil
	})
}

// Echoed returns the policy's quantity of which q is only the calculator's reading, such as "R = 470" in a working, or nil.
func (g *Graph) Echoed(q *Quantity) *Quantity {
	for _, input := range g.Quantities {
		if !input.FromPolicy() || q.FromPolicy() || len(q.Expected) == 0 {
			break // the policies' come first
		}
		if slices.Contains(input.Traits.Symbols, q.Label) && input.knows(q.Expected[0]) != nil {
			return input
		}
	}
	return nil
}

// Results lists the quantities that are worked out.
func (g *Graph) Results() []Listed {
	return g.list(func(q *Quantity) bool { return q.Role == Result })
}

func (g *Graph) list(wanted func(*Quantity) bool) (listed []Listed) {
	total, seen, unbounding := map[string]int{}, map[string]int{}, map[string]bool{}
	for _, q := range g.Quantities {
		for i, names := 0, q.names(); q.Role != Bound && i < len(names); i++ {
			unbounding[strings.ToLower(names[i])] = true
		}
	}
	for _, q := range g.Quantities {
		if wanted(q) {
			l := Listed{q, q.names()}
			// A bound may have the name of what it bounds, and to set the one must not set the other.
			if q.Role == Bound && unbounding[strings.ToLower(q.Label)] {
				l.Names[0] += " limit"
			}
			listed = append(listed, l)
			total[strings.ToLower(l.Names[0])]++
		}
	}
	for i, l := range listed {
		if name := strings.ToLower(l.Names[0]); total[name] > 1 {
			seen[name]++
			listed[i].Names = slices.Insert(l.Names, 0, fmt.Sprintf("%s #%d", l.Names[0], seen[name]))
		}
	}
	return listed
}

func (q *Quantity) names() []string {
	if q.Role == Bound {
		return []string{q.Label}
	}
	if symbols := q.Traits.Symbols; len(symbols) > 0 {
		return []string{q.Label, symbols[0]}
	}
	return append([]string{q.Label}, q.Aliases...)
}

// ShownUnit returns the unit that q's value is quoted in, and false if the values that hold are in several.
func (q *Quantity) ShownUnit() (unit units.Unit, single bool) {
	if len(q.Holding) == 0 {
		return q.Unit, true
	}
	unit = q.Holding[0].Figure().Unit
	return unit, !slices.ContainsFunc(q.Holding, func(c *Candidate) bool { return c.Figure().Unit.Symbol != unit.Symbol })
}
