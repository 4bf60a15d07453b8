package fact

import "slices"

// How a name stands to a figure, from the surest to the least sure.
const (
	leads    = iota // "the timer is 2.5 s"
	attached        // "the 2.5 s timer"
	earlier         // "the timer, as firmware has it, is 2.5 s"
	later           // "2.5 s is what the timer allows"
	unrelated
)

// readNames gives each figure the quantity that its nearest name identifies.
// Figures claim names from left to right, which is what tells
// "start 96 % end 40 %" from "96 % start 40 % end".
func (s *sentence) readNames() {
	for _, site := range s.sites {
		site.Subject = s.subject(site.at)
		if site.Operand || site.dropped {
			continue
		}
		best, standing := mark{}, unrelated
		for _, m := range s.marks {
			if !s.couldName(m, site) {
				continue
			}
			if how := s.standing(m, site); how < standing || how == standing && how != unrelated && nearer(m, best, site.at) {
				best, standing = m, how
			}
		}
		if standing == unrelated {
			site.Elsewhere = s.describesAThing(site, nil)
			continue
		}
		s.claim(site, best, standing)
	}
}

func (s *sentence) claim(site *site, m mark, standing int) {
	switch {
	case m.cue == Aside:
		site.Elsewhere = true
	case m.cue == other || s.qualified(m):
		site.Elsewhere, site.Foreign = true, true
	case standing >= earlier && s.describesAThing(site, m.of):
		site.Elsewhere = true
	default:
		site.is(m.of, m.cue == name)
	}
	if standing == attached {
		for i := m.start; i < m.end; i++ {
			s.taken[i] = true
		}
	}
}

// couldName reports whether m is a name, of the right kind, that is still free.
func (s *sentence) couldName(m mark, site *site) bool {
	if m.cue == Aside {
		return true
	}
	if m.of == nil || m.cue == topic {
		return false
	}
	if !m.of.measures(site.Figure) {
		// Chat drops units ("the bus is 820, not 680") and shifts by percentages.
		loose := s.chat && (site.Bare() || site.Shift != "" && site.Unit.Symbol == "%")
		return loose && m.cue == name && s.standing(m, site) == leads
	}
	if s.taken[m.start] && m.end <= site.at && s.priorRival(site) >= 0 {
		return false
	}
	sized := m.of.typical(site.Figure) || site.Shift != "" || site.Times != nil
	switch m.cue {
	case other:
		return true
	case name:
		return sized || !site.Bare()
	case symbol:
		return sized && s.topics[m.of] && s.standsAlone(m) && m.end <= site.at
	}
	return sized && s.topics[m.of] && (!site.Bare() || s.standing(m, site) <= attached)
}

// standsAlone reports whether m is a whole symbol that is being given a value.
func (s *sentence) standsAlone(m mark) bool {
	if s.tokens[m.start].joined || s.kind(m.end, word) && s.tokens[m.end].joined || s.inArithmetic(m.start) {
		return false
	}
	return slices.Contains([]string{"=", ":", "|", "is", "of"}, s.text(m.end)) || s.kind(m.end, number)
}

func (s *sentence) standing(m mark, site *site) int {
	if m.end <= site.at {
		switch {
		case m.start < s.priorRival(site):
			return unrelated
		case s.only(m.end, site.at, func(i int) bool { return s.slight(i, m.of) && s.text(i) != "," && s.text(i) != "and" }):
			return leads
		case m.cue == Aside:
			return unrelated
		}
		return earlier
	}
	qualifier := func(i int) bool {
		listed := s.kind(i, number) || s.text(i) == "," && s.kind(i+1, number)
		return listed || s.kind(i, word) && !s.tokens[i].fresh && (!s.reader.plain[s.text(i)] || s.covers(i, Neutral, Belonging, Article))
	}
	switch rival := s.nextRival(site); {
	case m.start > rival || s.tokens[m.start].fresh:
		return unrelated
	case m.start-site.at <= 4 && s.only(site.at+1, m.start, qualifier):
		return attached
	case m.cue != Aside && rival == len(s.tokens) && s.only(site.at+1, m.start, func(i int) bool { return s.kind(i, word) }):
		return later
	}
	return unrelated
}

// slight reports whether token i adds nothing between a name and its value.
func (s *sentence) slight(i int, q *quantity) bool {
	t := s.tokens[i]
	return t.kind == punctuation && t.text != ";" || t.kind == word && (s.reader.plain[t.text] || q != nil && q.words[t.text])
}

func (s *sentence) only(start, end int, ok func(int) bool) bool {
	for i := start; i < end; i++ {
		if !ok(i) {
			return false
		}
	}
	return true
}

// rivals reports whether two figures could go by the same name.
func rivals(a, b *site) bool {
	return a != b && !b.Operand && !b.dropped && b.Times == nil && b.Shift == "" &&
		a.Unit.Dimension == b.Unit.Dimension && a.Bare() == b.Bare()
}

func (s *sentence) priorRival(of *site) int {
	for _, site := range slices.Backward(s.sites) {
		if site.at < of.at && rivals(of, site) {
			return site.at
		}
	}
	return -1
}

func (s *sentence) nextRival(of *site) int {
	for _, site := range s.sites {
		if site.at > of.at && rivals(of, site) {
			return site.at
		}
	}
	return len(s.tokens)
}

// nearer reports whether a is the better name for the figure at token i. Of
// two that overlap the longer wins, so "relay closes" beats "closes".
func nearer(a, b mark, i int) bool {
	if a.start < b.end && b.start < a.end {
		if a.end-a.start != b.end-b.start {
			return a.end-a.start > b.end-b.start
		}
		return rank(a) > rank(b)
	}
	// "discharge resistor" is another thing, although "resistor" is nearer.
	if touching := a.end == b.start || b.end == a.start; touching && rank(a) != rank(b) && (a.cue == other || b.cue == other) {
		return a.cue == other
	} else if touching && a.of != nil && b.of != nil && rank(a) != rank(b) {
		return rank(a) > rank(b)
	}
	return distance(a, i) < distance(b, i)
}

func rank(m mark) int { return slices.Index([]Cue{Aside, symbol, hint, name, other}, m.cue) }

func distance(m mark, i int) int { return max(m.start-i, i-m.end+1) }

// qualified reports whether a one-word name is made another thing's by the
// words around it, as in "trailer mass" or "mass of the trailer".
func (s *sentence) qualified(m mark) bool {
	if m.end-m.start > 1 || m.cue == symbol {
		return false
	}
	// A verb that names a quantity has its subject before it, not a qualifier.
	if m.of.Result {
		return false
	}
	if s.noun(m.start-1, m.of) && !s.tokens[m.start].fresh && !s.covers(m.start-1, ExampleCue) {
		return true
	}
	owner := m.end + 1
	if s.covers(owner, Article) {
		owner++
	}
	return s.text(m.end) == "of" && s.noun(owner, m.of)
}

// describesAThing reports whether the figure sizes some other noun, as in "a
// 25 kg battery".
func (s *sentence) describesAThing(site *site, q *quantity) bool {
	return s.covers(site.at-1, Article) && s.noun(site.at+1, q) && !s.covers(site.at+1, ExampleCue)
}
