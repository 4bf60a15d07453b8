package fact

import (
	"math"
	"slices"
)

// How a name stands to a figure, from the surest to the least sure.
const (
	leads     = iota // "the timer is 2.5 s"
	attached         // "the 2.5 s timer"
	earlier          // "the timer, as firmware has it, is 2.5 s"
	later            // "2.5 s is what the timer allows"
	dependent        // "the time before the relay closes is 2.4 s"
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
			if m.cue == part {
				m = s.asPart(m, site)
			}
			if !s.couldName(m, site) {
				continue
			}
			how := s.standing(m, site)
			// "to 40 % reserve": a preposition says less than the noun that follows.
			preposition := standing == leads && s.tokens[best.start].plain && best.length() == 1
			if preposition && how == attached && m.cue != Aside {
				best, standing = m, how
			} else if how < standing || how == standing && how != unrelated && s.nearer(m, best, site.at) {
				best, standing = m, how
			}
		}
		if standing != unrelated {
			s.claim(site, best, standing)
		} else {
			site.MaybeOther = s.describesAThing(site, nil) || s.isPassingTalk() && (s.strange(site, nil) || s.sharesOut(site, s.ownWords(site, nil)))
		}
	}
}

// asPart reads the name of a part. A shift of the part shifts the whole, so it is then a hint. A value
// right beside it is the part's own, so it is then another thing's name. Otherwise it says nothing.
func (s *sentence) asPart(m mark, site *site) mark {
	switch {
	case site.Shift != "":
		m.phrase = &phrase{cue: hint, of: m.of}
	case s.standing(m, site) <= attached && !s.included(m):
		m.phrase = &phrase{cue: other, of: m.of}
	default:
		m.phrase = &phrase{}
	}
	return m
}

// included finds the cue of "the bus with the new snubber".
func (s *sentence) included(m mark) bool {
	return s.leadsUp(Including, m.start, func(i int) bool { return s.text(i) == "." || s.kind(i, word) && !s.covers(i, Copula, Belonging) })
}

// claim assigns a figure to the quantity that m names, unless other words point elsewhere.
func (s *sentence) claim(site *site, m mark, standing int) {
	grounds := Hinted
	if m.cue != hint && standing <= attached {
		grounds = Named
	}
	switch {
	case m.cue == Aside:
		site.MaybeOther = true
	case m.cue == other || grounds == Hinted && s.rivalled(m.of, site):
		site.MaybeOther, site.PlainlyOther = true, true
	case s.qualified(m, site):
		site.MaybeOther, site.PlainlyOther, site.namesake = true, true, m.of
	case s.misleads(m, site, standing):
		site.MaybeOther, site.Suggests, site.namesake = true, m.of.Name, m.of
	default:
		site.is(m.of, grounds)
		if s.implies(m, site) {
			site.Unit = m.of.impliedBy(site.Figure)
		}
	}
	if standing == attached {
		s.taken = append(s.taken, m)
	}
}

// couldName reports whether m is a name, of the right kind, that is still free.
func (s *sentence) couldName(m mark, site *site) bool {
	if m.of == nil || m.cue == topic || m.cue == leaves {
		return m.cue == Aside
	}
	if s.implies(m, site) {
		return true
	}
	if !m.of.measures(site.Figure) {
		// Chat drops units ("the bus is 820, not 680") and shifts by percentages.
		loose := s.chat && (site.Bare() || site.Shift != "" && site.Unit.Symbol == "%")
		return loose && m.cue == name && !s.noun(site.at+1, m.of.words) && s.standing(m, site) == leads
	}
	if m.end <= site.at && s.spent(m, site) {
		return false
	}
	sized := m.of.typical(site.Figure) || site.Shift != "" || site.Times != nil
	switch {
	case m.cue == other:
		return s.topics.has(m.of) || m.of.Unit != "" // a pure number could be anything
	case m.cue == name:
		if site.Bare() {
			return sized && (site.Step < 1 || s.standing(m, site) <= attached)
		}
		return sized || m.length() > 1
	case !sized || !s.topics.has(m.of) || s.outranked(m.of, site):
		return false
	case m.cue == symbol:
		return s.standsAlone(m) && m.end <= site.at && !s.locates(m, site)
	case m.of.Reach == InSentence:
		return m.start == site.at+1 || m.start == site.at+2 && s.text(site.at+1) == "×"
	}
	return !site.Bare() || site.Step < 1 && s.standing(m, site) <= attached && !s.tokens[m.start].plain
}

// outranked reports whether q is on the topic only by a stray word of its own,
// while the text is plainly about something else that the figure could be.
func (s *sentence) outranked(q *quantity, site *site) bool {
	led := func(q *quantity) bool { return slices.ContainsFunc(q.leads, s.topics.has) }
	return len(q.leads) > 0 && !led(q) && slices.ContainsFunc(s.reader.quantities, func(o *quantity) bool {
		return o.Unnamed != "" && o.fits(site.Figure) && led(o)
	})
}

// locates reports whether a symbol only places what another name has brought
// up, as t does in "the relay closes at t = 2.5 s".
func (s *sentence) locates(sym mark, site *site) bool {
	return s.covers(sym.start-1, Belonging, Subordinate) && slices.ContainsFunc(s.marks, func(m mark) bool {
		justBefore := sym.start-2 <= m.end && m.end < sym.start
		return justBefore && m.is(name, hint) && m.of != sym.of && m.of.measures(site.Figure)
	})
}

// spent reports whether an earlier figure has made m part of its own phrase.
func (s *sentence) spent(m mark, site *site) bool {
	return slices.ContainsFunc(s.taken, func(t mark) bool {
		return t.covers(m.start) && (s.priorRival(site) >= 0 || t.of != nil && t.of.Reach == InSentence)
	})
}

// implies reports whether m gives a bare figure its unit, as in "CdA 0.12". A
// whole number in passing talk could as well be a count.
func (s *sentence) implies(m mark, bare *site) bool {
	if !m.of.Implied || !bare.Bare() || !s.identifies(m) {
		return false
	}
	f := bare.Figure
	f.Unit = m.of.impliedBy(f)
	assigned := s.textIs(bare.at-1, "=", ":") || m.end == bare.at && m.cue == hint && m.length() > 1
	stated := assigned || bare.Step < 1 || s.addressed || s.has(Doubts)
	lent := slices.ContainsFunc(s.sites, func(o *site) bool {
		return max(o.at-bare.at, bare.at-o.at) <= 3 && !o.Bare() && m.of.measures(o.Figure)
	})
	partial := slices.ContainsFunc(s.marks, func(o mark) bool {
		return o.of != nil && o.cue != topic && m.within(o.start, o.end) && o.length() > m.length() // "pack voltage"
	})
	if !stated || lent || partial {
		return false
	}
	return !s.noun(bare.at+1, nil) && m.of.typical(f) && s.standing(m, bare) == leads
}

// identifies reports whether m says which quantity is meant, with no unit to help it.
func (s *sentence) identifies(m mark) bool {
	switch m.cue {
	case name:
		return true
	case symbol:
		return s.topics.has(m.of) && s.standsAlone(m)
	case hint:
		return s.topics.has(m.of) && (m.length() > 1 || s.has(Doubts))
	}
	return false
}

// standsAlone reports whether m is a whole symbol that is being given a value.
func (s *sentence) standsAlone(m mark) bool {
	end := m.end
	if s.isJoined(end) && s.reader.unit(s.tokens[end].raw).Dimension == m.of.unit.Dimension {
		end++ // R_ohm
	}
	if s.tokens[m.start].joined || s.isJoined(end) || s.operator(m.start-1) || s.operator(end) {
		return false
	}
	return s.textIs(end, "=", ":", "|") || s.kind(end, number) || s.covers(end, Copula, Owning, From, Update)
}

func (s *sentence) standing(m mark, site *site) int {
	if m.end <= site.at {
		return s.standingBefore(m, site)
	}
	qualifier := func(i int) bool {
		if s.kind(i, word) {
			return !s.tokens[i].fresh && (!s.tokens[i].plain || s.covers(i, Neutral, Belonging, Article))
		}
		listed := s.kind(i, number) || s.textIs(i, ",", "/") && s.kind(i+1, number)
		return listed || i == site.at+1 && s.text(i) == "×"
	}
	verb := s.tokens[m.start].plain && m.cue == hint && m.length() > 1
	switch rival := s.nextRival(site); {
	case m.start > rival || s.tokens[m.start].fresh || m.end+1 == rival && s.textIs(m.end, ":", "="):
		return unrelated
	case verb && rival-m.end <= 1 && rival < len(s.tokens):
		return unrelated // a verb leads on to the next figure: "0.66 s works out to 2.3 s"
	case m.start-site.at <= 4 && s.only(site.at+1, m.start, qualifier):
		return attached
	case m.cue != Aside && rival == len(s.tokens) && s.only(site.at+1, m.start, func(i int) bool { return s.kind(i, word) && !s.covers(i, Conjunction, Contrast, And) }):
		if s.before(Subordinate, m.start) {
			return dependent
		}
		return later
	}
	return unrelated
}

func (s *sentence) standingBefore(m mark, site *site) int {
	direct := func(i int) bool { return s.covers(i, Belonging, Subordinate, Approximate) || s.text(i) == "(" }
	switch {
	case m.start < s.priorRival(site) || !s.only(m.end, site.at, func(i int) bool { return !s.tokens[i].fresh && s.text(i) != ";" }):
		return unrelated
	case m.cue != Aside && s.before(Subordinate, m.start) && !s.only(m.end, site.at, direct):
		return dependent
	case s.only(m.end, site.at, func(i int) bool { return s.slight(i, m.of) }):
		return leads
	case m.cue == Aside:
		return unrelated
	}
	return earlier
}

// slight reports whether token i adds nothing between a name and its value.
func (s *sentence) slight(i int, q *quantity) bool {
	t := s.tokens[i]
	if t.kind != word {
		return t.kind == punctuation && t.text != ","
	}
	if s.covers(i, And) {
		return false
	}
	if t.plain || q != nil && q.words[t.text] {
		return true
	}
	// The unit of "mass_kg", or a word in brackets.
	return t.joined && s.reader.unit(t.raw).Symbol != "" || s.text(i-1) == "(" && s.text(i+1) == ")"
}

// rivals reports whether two figures could go by the same name.
func rivals(a, b *site) bool {
	return a != b && b.isValue() && b.Times == nil && sameKind(a, b)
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
func (s *sentence) nearer(a, b mark, i int) bool {
	overlap, touching := a.start < b.end && b.start < a.end, a.end == b.start || b.end == a.start
	switch {
	case overlap && a.length() != b.length():
		return a.length() > b.length()
	case overlap && a.of != b.of && (a.cue == other) != (b.cue == other):
		return b.cue == other // what is another thing to one quantity may be this one
	case overlap && rank(a) == rank(b):
		return s.affinity(a.of, i) > s.affinity(b.of, i)
	case overlap:
		return rank(a) > rank(b)
	// "discharge resistor" is another thing, although "resistor" is nearer.
	case touching && rank(a) != rank(b) && competing(a, b):
		return rank(a) > rank(b)
	case a.of == b.of && a.cue == name != (b.cue == name) && a.cue != other && b.cue != other:
		return a.cue == name
	}
	return distance(a, i) < distance(b, i)
}

// competing reports whether both phrases speak of quantities, and neither only rules a figure out for a different one.
func competing(a, b mark) bool {
	if a.of == nil || b.of == nil {
		return false
	}
	return a.of == b.of || a.cue != other && b.cue != other
}

// affinity breaks a tie between quantities that share a word: by the nearer word
// of their topics, and then by which topic the units alone would suggest.
func (s *sentence) affinity(q *quantity, i int) int {
	if q == nil {
		return 0
	}
	best := math.MinInt
	if len(q.signs) > 0 || slices.ContainsFunc(q.leads, func(lead *quantity) bool { return len(lead.signs) > 0 }) {
		best++
	}
	for _, m := range s.marks {
		if m.cue == topic && (m.of == q || slices.Contains(q.leads, m.of)) {
			best = max(best, -distance(m, i))
		}
	}
	return best
}

func rank(m mark) int { return slices.Index([]Cue{Aside, symbol, hint, name, other}, m.cue) }

func distance(m mark, i int) int { return max(m.start-i, i-m.end+1) }
