package fact

import "slices"

// nearFactor bounds how far apart two values of one thing are likely to be
// within one document. A value that a design has moved on from is close to the new one.
const nearFactor = 2

// exactly is the factor within which two values differ only by the noise of arithmetic.
const exactly = 1 + 1e-9

// free reports whether s has no name and could be a value of q.
func (s *site) free(q *quantity) bool {
	return !s.MaybeOther && s.unclaimed(q) && !s.in.rivalled(q, s) && !s.in.sharesOut(s, q.kin)
}

// unclaimed is like free, but ignores the words that only hint at some other thing.
func (s *site) unclaimed(q *quantity) bool {
	switch {
	case s.of != nil || s.PlainlyOther || s.Bare() || !s.isCandidate():
		return false
	case !q.fits(s.Figure) || !s.in.topics.has(q) || s.in.outranked(q, s):
		return false
	}
	return s.states(q) || q.bound != nil && !s.Operand && s.limits()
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

// adoptBeside assigns unnamed figures by the others in their sentence: the time in "99 % in
// 2.1 s", and with it the percentage. It also assigns the one result that an example gives.
func (g *reading) adoptBeside(grounds Grounds) {
	for _, s := range g.sites {
		for _, q := range g.reader.quantities {
			if len(q.beside) == 0 || !s.free(q) {
				continue
			}
			if partner, as := s.partner(q); partner != nil {
				if s.is(q, grounds); partner.of == nil {
					partner.is(as, grounds)
				}
			} else if q.Result && s.endsExample(q) {
				s.is(q, grounds)
			}
		}
	}
}

// partner returns a figure of the sentence that is, or could be, one of q's
// Beside, and has no value of q of its own.
func (s *site) partner(q *quantity) (*site, *quantity) {
	for _, companion := range q.beside {
		var partners []*site
		spoken := 0
		for _, o := range s.in.sites {
			if o.of == companion || o != s && o.free(companion) {
				partners = append(partners, o)
			} else if o.of == q && o.limits() == s.limits() {
				spoken++
			}
		}
		if spoken < len(partners) {
			return partners[spoken], companion
		}
	}
	return nil, nil
}

func (s *site) endsExample(q *quantity) bool {
	return !slices.ContainsFunc(s.in.sites, func(o *site) bool { return o.of == q }) && slices.ContainsFunc(s.in.sites, func(o *site) bool {
		posed := o.at < s.at && (o.Example != 0 || o.supposes() || o.in.before(Instance, o.at))
		return posed && slices.ContainsFunc(s.in.reader.quantities, func(input *quantity) bool {
			return input.Unnamed == Near && input.related(q) && (o.of == input || o.unclaimed(input))
		})
	})
}

// adoptUnnamed names the figures that could only be one thing.
func (g *reading) adoptUnnamed(grounds Grounds, eligible func(*site, *quantity) bool) {
	for _, q := range g.reader.quantities {
		if q.Unnamed == "" {
			continue
		}
		free := g.where(func(s *site) bool { return s.Example == 0 && s.free(q) && eligible(s, q) })
		if len(free) == 0 {
			continue
		}
		named := values(g.where(func(s *site) bool { return s.of == q && s.Example == 0 && s.states(q) }))
		sole, factor := len(named) == 0 && len(values(free)) == 1, exactly
		if q.Unnamed == Near {
			factor = nearFactor
			all := values(free)
			sole = len(named) == 0 && Within(factor, slices.Min(all), slices.Max(all))
		}
		for _, s := range free {
			if sole || near(factor, s.total(), named) {
				s.is(q, grounds)
			}
		}
	}
}

// weighHints drops the values that only a hint names and that are too far from
// the rest to be the same thing: a board has more than one resistor. It also
// drops what the document merely recalls, if it states a value besides.
func (g *reading) weighHints() {
	for _, q := range g.reader.quantities {
		if q.Result || q.Varies || q.Reach == InSentence {
			continue
		}
		stated := g.where(func(s *site) bool { return s.Example == 0 && s.gives(q) })
		among := func(keep func(*site) bool) []float64 {
			return values(slices.DeleteFunc(slices.Clone(stated), func(s *site) bool { return !keep(s) }))
		}
		anchors, all, present := among(func(s *site) bool { return s.Grounds == Named }), values(stated), among(func(s *site) bool { return !s.past })
		if likely := among(func(s *site) bool { return s.Grounds == Named && q.typical(s.Figure) }); len(likely) > 0 {
			anchors = likely
		}
		if len(anchors) == 0 {
			anchors = among(func(s *site) bool { return s.in.mentions(q) })
		}
		if len(anchors) == 0 && len(all) > 0 && Within(nearFactor, slices.Min(all), slices.Max(all)) {
			anchors = all
		}
		for _, s := range stated {
			if !near(nearFactor, s.total(), anchors) {
				s.disown()
			} else if s.past && len(present) > 0 && !near(exactly, s.total(), present) {
				s.Stance = Retired
			}
		}
	}
}
