package fact

import "slices"

func (g *reading) newExample() int {
	g.examples++
	return g.examples
}

// supposes reports whether the words around s say that it is an example's value, and not the design's.
func (s *site) supposes() bool {
	start, end := s.in.clause(s.at)
	if s.in.chat && s.Change == Replaces {
		start, end = s.at-3, s.at+3 // "the bench test shows 820, not 680" is about the design
	}
	if s.in.chat && s.Change != "" && s.in.covers(start, Subordinate) {
		start = max(start, s.at-4) // and so is "after testing we raised it to 820"
	}
	if !s.in.chat {
		start = 0
	}
	// The cue may be only a word of a name, as in "test weight".
	return s.Stance == Tentative || slices.ContainsFunc(s.in.marks, func(m mark) bool {
		return m.cue == ExampleCue && start <= m.start && m.end <= end && !s.in.covers(m.start, name)
	})
}

// instances reports whether s may be just one case that a result is worked for: "for a 680 µF bus".
func (s *site) instances() bool {
	return s.in.before(Instance, s.at) || (s.of == nil || s.Grounds != Named) && s.in.hasResult()
}

func (s *site) couldBeExample() bool { return s.Example != 0 || s.supposes() || s.instances() }

func (s *sentence) hasResult() bool { return slices.ContainsFunc(s.sites, (*site).result) }

func (s *site) result() bool { return s.of != nil && s.of.Result }

// variant reports whether a sentence has a result of its own, unlike the one
// that the design has been given: "at +20 % (1800 µF) it takes 1.19 s".
func variant(sentence []*site, given map[*quantity]float64) bool {
	const rounding = 1.05
	return slices.ContainsFunc(sentence, func(s *site) bool { return given[s.of] > 0 && !Within(rounding, given[s.of], s.SI()) })
}

func (g *reading) markChatExamples() {
	for _, s := range g.sites {
		// "Check 220 km" and "test 22 m/s" both make a request.
		requested := g.addressed && (s.of == nil || s.of.Reach == InThread)
		switch {
		case s.Stance == Tentative || s.Example != 0 || requested:
		case s.supposes():
			s.Example = 1 + s.Sentence.Block + s.Sentence.Start
		case !g.addressed && s.Change == "" && s.in.adjoins(Instance, s.at):
			s.Grounds = Presumed // "with a 2 mF bus" may be the design, if nothing else is
		}
	}
}

// adoptForExamples assigns an example's unnamed figures to quantities, however far they are from the design's values.
func (g *reading) adoptForExamples() {
	for _, q := range g.reader.quantities {
		if q.Unnamed != Near {
			continue
		}
		for _, s := range g.sites {
			// "The workshop box is 4.7 mF and takes 3.1 s" is some other thing's, but its result is worked from it.
			borrowed := s.namesake == q && q.fits(s.Figure) && s.in.hasResult()
			if borrowed || s.unclaimed(q) && s.couldBeExample() && !s.in.rivalled(q, s) {
				s.is(q, Hinted)
			}
		}
	}
}

// reclaimWorked returns to the design each section that works the design itself
// as its example: one with no input that is far from the design's.
func (g *reading) reclaimWorked(examples []int) {
	if len(examples) == 0 {
		return
	}
	design := g.designValues(func(s *site) bool { return s.Example == 0 })
	apart := map[int]bool{}
	for _, s := range g.sites {
		if s.Example == 0 || !s.input() || s.of.Varies {
			continue
		}
		var differs bool
		switch known := design[s.of]; {
		case s.in.inClause(ExampleCue, s.at):
			differs = !near(exactly, s.total(), known)
		case len(known) == 0:
			differs = len(examples) > 1
		default:
			differs = !near(sameDesign, s.total(), known)
		}
		apart[s.Example] = apart[s.Example] || differs
	}
	for _, s := range g.sites {
		if _, worked := slices.BinarySearch(examples, s.Example); worked && !apart[s.Example] {
			s.Example = 0
		}
	}
}

// sameDesign is the factor within which a value that is worked with is taken for
// the design's, whether or not it is the right one.
const sameDesign = 1.4

func (g *reading) designValues(keep func(*site) bool) map[*quantity][]float64 {
	design := map[*quantity][]*site{}
	for _, s := range g.sites {
		if s.input() && keep(s) {
			design[s.of] = append(design[s.of], s)
		}
	}
	known := map[*quantity][]float64{}
	for q, sites := range design {
		known[q] = values(sites)
	}
	return known
}

// groupExamples finds the worked examples in running text. One starts at a
// sentence that supposes an input, and lasts until that input is given another
// value, or to the end of the paragraph that holds its result.
func (g *reading) groupExamples() {
	known := g.designValues(func(s *site) bool { return s.Example == 0 && !s.supposes() && !s.instances() })
	var opener *site
	answered, given := false, map[*quantity]float64{}
	for _, sentence := range g.sentences() {
		starts := func(s *site) bool {
			if !s.input() || s.Example != 0 || s.of.Reach == InSentence || near(exactly, s.total(), known[s.of]) {
				return false
			}
			// "If the bus reaches 95 %" states the design's terms, for want of any others.
			if (s.of.Varies || s.of.Limit) && len(known[s.of]) == 0 && !s.in.has(ExampleCue) {
				return false
			}
			if s.supposes() {
				return true
			}
			if s.of.Varies || !s.instances() || len(known[s.of]) == 0 {
				return false
			}
			// "For a 680 µF bus" is the design, unless the design is far from it.
			return !near(sameDesign, s.total(), known[s.of]) || variant(sentence, given)
		}
		if i := slices.IndexFunc(sentence, starts); i >= 0 {
			opener, answered = sentence[i], false
			opener.Example = g.newExample()
		} else if opener != nil && g.ends(opener, answered, sentence) {
			opener = nil
		}
		for _, s := range sentence {
			if s.Stance == Tentative {
				s.Stance = Asserted
			}
			if design := opener == nil || s.input() && s.of == opener.of && near(exactly, s.total(), known[s.of]); !design && s.Example == 0 {
				s.Example = opener.Example
				answered = answered || s.result()
			}
			if s.Example == 0 && s.result() && s.states(s.of) && given[s.of] == 0 {
				given[s.of] = s.SI()
			}
		}
	}
}

func (s *site) input() bool {
	return s.of != nil && !s.of.Result && s.gives(s.of)
}

// ends reports whether the example that opener started is over before the sentence next.
func (g *reading) ends(opener *site, answered bool, next []*site) bool {
	from, to := opener.Span.Block, next[0].Span.Block
	if to != from {
		movedOn := to > from+2 || g.doc.Blocks[to].Locator.Section != g.doc.Blocks[from].Locator.Section
		if answered || movedOn || opener.in.label && !slices.ContainsFunc(next, (*site).result) {
			return true
		}
	}
	return slices.ContainsFunc(next, func(s *site) bool { return s.of == opener.of && !Same(s.total(), opener.total()) })
}

// sentences returns the sites sentence by sentence.
func (g *reading) sentences() [][]*site {
	var groups [][]*site
	start := 0
	for i := range g.sites {
		if i+1 == len(g.sites) || g.sites[i+1].Sentence != g.sites[start].Sentence {
			groups, start = append(groups, g.sites[start:i+1]), i+1
		}
	}
	return groups
}
