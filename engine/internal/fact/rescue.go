package fact

import (
	"cmp"
	"slices"
)

// An unknown word beside a figure marks it as some other thing's, which is right in passing talk.
// These passes assign such a figure to a quantity that has no other candidate.

// adoptMissing completes a set of inputs. Where a text gives several of them and
// lacks one, its only "wheel Crr" is the Crr that was meant.
func (g *reading) adoptMissing() {
	for _, q := range g.reader.quantities {
		if q.Result || !g.chat && (q.Reach == InThread || q.Limit) {
			continue
		}
		lenient := !g.chat || q.Reach == InThread // a document or a request, unlike passing talk
		var stated, candidates []*site
		company := map[*quantity]bool{}
		for _, s := range g.sites {
			switch other := cmp.Or(s.of, s.namesake); {
			case s.Example != 0:
			case s.of == q:
				stated = append(stated, s)
			case s.couldBe(q) && (lenient || s.namesake == q && s.Change == ""):
				candidates = append(candidates, s)
			case other != nil && !other.Result && other.related(q):
				company[other] = true
			}
		}
		known, sole := values(stated), len(stated) == 0 && len(values(candidates)) == 1
		for _, s := range candidates {
			// One companion is enough for a figure that has the very name: "the regulator dissipates 2 W".
			accompanied := len(company) >= 2 || len(company) == 1 && s.namesake == q && s.in.hasName(q)
			hinted := lenient && q.Unnamed == Near && s.Suggests == q.Name
			if sole && accompanied || hinted && near(sameDesign, s.total(), known) {
				s.is(q, Hinted)
			}
		}
	}
}

func (s *sentence) hasName(q *quantity) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return m.cue == name && m.of == q })
}

// couldBe reports whether nothing but unknown words keeps s from being a value of q.
func (s *site) couldBe(q *quantity) bool {
	switch {
	case s.of != nil || !q.fits(s.Figure) || !s.isCandidate() || !s.states(q):
		return false
	case s.namesake != nil:
		return s.namesake == q
	case s.PlainlyOther || q.unit.Dimension.IsZero() || s.in.rivalled(q, s):
		return false
	case q.Unnamed != "":
		return s.in.topics.has(q)
	}
	rival := func(o *quantity) bool { return o != q && o.related(q) && o.fits(s.Figure) }
	return !s.MaybeOther && !s.in.strange(s, q.kin) && !slices.ContainsFunc(s.in.reader.quantities, rival)
}

// adoptScaled finds the examples that no word announces: an input and then a
// result, in one paragraph, which stand to each other much as the design's do.
func (g *reading) adoptScaled() {
	for _, result := range g.reader.quantities {
		if result.scales == nil {
			continue
		}
		input, ratio := result.scales, g.designRatio(result)
		var posed *site
		for _, s := range g.sites {
			switch {
			case s.couldBe(input) || s.of == input && s.Example != 0:
				posed = s
			case s.of == input || s.of == result:
				posed = nil
			case posed == nil || !posed.leadsTo(s):
			case s.unclaimed(result) && !s.limits() && Within(nearFactor, s.SI()/posed.total(), ratio):
				if posed.Example == 0 {
					posed.Example = g.newExample()
				}
				posed.is(input, Hinted)
				s.is(result, Hinted)
				s.Example, posed = posed.Example, nil
			}
		}
	}
}

func (s *site) leadsTo(later *site) bool {
	nextRow := s.in.label && s.Span.Block+1 == later.Span.Block
	sameExample := s.Example != 0 && s.Example == later.Example
	return s.Span.Block == later.Span.Block || nextRow || sameExample
}

// designRatio is the design's result, or else the limit on it, over the input
// that it scales with. It is 0 if the document lacks either.
func (g *reading) designRatio(result *quantity) float64 {
	first := func(q *quantity) float64 {
		if i := slices.IndexFunc(g.sites, func(s *site) bool { return q != nil && s.of == q && s.Example == 0 && s.states(q) }); i >= 0 {
			return g.sites[i].total()
		}
		return 0
	}
	if input := first(result.scales); input > 0 {
		return cmp.Or(first(result), first(result.bound)) / input
	}
	return 0
}
