package fact

import "slices"

// nearFactor bounds how far apart two values of one thing are likely to be. A
// value that a design has moved on from is close to the new one.
const nearFactor = 2

// free reports whether s has no name and could be a value of q.
func (s *site) free(q *quantity) bool {
	return s.of == nil && !s.Elsewhere && !s.dropped && !s.ranged && s.Shift == "" && s.Stance != Retired &&
		!s.Bare() && s.in.topics[q] && q.measures(s.Figure) && q.typical(s.Figure) && s.states(q)
}

func (g *reading) where(keep func(*site) bool) []*site {
	var kept []*site
	for _, s := range g.sites {
		if keep(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// values returns the distinct values of sites, of which it needs only a few.
func values(sites []*site) []float64 {
	var distinct []float64
	for _, s := range sites {
		if len(distinct) < 16 && !slices.ContainsFunc(distinct, func(v float64) bool { return Same(v, s.total()) }) {
			distinct = append(distinct, s.total())
		}
	}
	return distinct
}

func (s *site) total() float64 {
	if s.Times != nil {
		return s.Times.Value * s.SI()
	}
	return s.SI()
}

func near(factor, v float64, others []float64) bool {
	return slices.ContainsFunc(others, func(o float64) bool { return Within(factor, v, o) })
}

// adoptUnnamed names the figures that could only be one thing.
func (g *reading) adoptUnnamed(eligible func(*site) bool) {
	for _, q := range g.reader.quantities {
		if q.Unnamed == "" {
			continue
		}
		named := values(g.where(func(s *site) bool { return s.of == q && s.Example == 0 && s.states(q) }))
		free := g.where(func(s *site) bool { return s.free(q) && s.Example == 0 && eligible(s) })
		sole := len(named) == 0 && len(values(free)) == 1
		for _, s := range free {
			factor := 1 + 1e-9
			if q.Unnamed == Near {
				factor = nearFactor
			}
			if sole || near(factor, s.total(), named) {
				s.is(q, false)
			}
		}
	}
}

// weighHints drops the values that only a hint names and that are too far from
// the rest to be the same thing: a board has more than one resistor.
func (g *reading) weighHints() {
	for _, q := range g.reader.quantities {
		if q.Result || q.Varies {
			continue
		}
		stated := g.where(func(s *site) bool { return s.of == q && s.Example == 0 && s.states(q) })
		anchors := values(slices.DeleteFunc(slices.Clone(stated), func(s *site) bool { return !s.strong }))
		if len(anchors) == 0 {
			anchors = values(slices.DeleteFunc(slices.Clone(stated), func(s *site) bool { return !s.in.mentions(q) }))
		}
		if all := values(stated); len(anchors) == 0 && len(all) > 0 && Within(nearFactor, slices.Min(all), slices.Max(all)) {
			continue
		}
		for _, s := range stated {
			if !near(nearFactor, s.total(), anchors) {
				s.of, s.Quantity, s.Elsewhere = nil, "", true
			}
		}
	}
}

// mentions reports whether the sentence itself has one of q's topic words.
func (s *sentence) mentions(q *quantity) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return m.of == q && m.cue == topic })
}
