package fact

import (
	"slices"
	"strings"
)

// qualified reports whether a one-word name is made another thing's by the
// words around it, as in "trailer mass" or "mass of the trailer".
func (s *sentence) qualified(m mark, site *site) bool {
	// A verb or a preposition has a subject before it, not a qualifier.
	verbal := s.tokens[m.start].plain || s.reader.inflected(s.text(m.start))
	if m.length() > 1 || m.cue == symbol || m.of.Result || verbal {
		return false
	}
	before := m.start - 1
	for s.kind(before, word) && s.covers(before, name, hint) && !s.tokens[before].plain {
		before--
	}
	// In a document, the words between a figure and its noun only describe it: "a 470 Ω wirewound resistor".
	describes := site.at < before && !s.chat
	if s.noun(before, m.of.words) && !s.tokens[before+1].fresh && !describes {
		return true
	}
	return s.covers(m.end, Owning) && s.owned(m.end, m.of.words)
}

// owned reports whether token i starts a phrase such as "on the logger".
func (s *sentence) owned(i int, own map[string]bool) bool {
	if !s.covers(i, Belonging) {
		return false
	}
	for i++; s.covers(i, Article, Neutral, Newer); i++ {
	}
	return s.noun(i, own) && !own[s.text(i+1)]
}

// rivalled reports whether the figure's clause names one of q's Others.
func (s *sentence) rivalled(q *quantity, site *site) bool {
	start, end := s.clause(site.at)
	start, end = max(start, s.priorRival(site)+1), min(end, site.at+6, s.nextRival(site))
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		if m.cue != other || m.of != q || !m.within(start, end) || s.turnsTo(q, m.end, site.at) {
			return false
		}
		return m.end <= site.at || s.only(site.at+1, m.start, func(i int) bool { return s.kind(i, word) && !s.covers(i, And, Subordinate) })
	})
}

// turnsTo reports whether tokens [start, end) take up q as a thing in its own
// right: "the snubber takes the link to…", unlike "the snubber on the link".
func (s *sentence) turnsTo(q *quantity, start, end int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		if m.of != q || !m.is(name, hint) || !m.within(start+1, end) || !s.covers(m.start-1, Article) {
			return false
		}
		return !s.covers(m.start-2, Belonging, To, From, Link)
	})
}

// misleads reports whether the rest of the clause suggests that the figure is
// not what m would make it.
func (s *sentence) misleads(m mark, site *site, standing int) bool {
	q := m.of
	start, _ := s.clause(site.at)
	nameLeads, phrasal := m.cue == name && m.end <= site.at, m.cue == name && m.length() > 1
	switch {
	case standing >= earlier && s.describesAThing(site, q.kin) && (s.chat || m.cue != name):
		return true
	case s.chat && nameLeads && s.noun(m.start-1, q.kin) && !s.tokens[m.start].fresh:
		return true // "the fan relay delay"
	case m.cue == symbol || phrasal && (standing <= attached || m.start >= start):
		return false
	case site.Shift != "" && m.start > site.at && s.covers(site.at+1, To):
		return false // in "the detour adds 10 km to the route", the subject is only the cause
	case m.cue == hint && s.sharesOut(site, q.kin):
		return true
	case q.Result:
		return m.cue == hint && !site.computed() && s.strangeSubject(site, q.kin) && !s.accompanied(site, q)
	case !s.chat || s.addressed && (q.Reach == InThread || q.Varies):
		return false
	case m.cue == name:
		return m.end <= site.at && s.owned(m.end, q.kin) || m.start < start && s.strangeSubject(site, q.kin)
	}
	// If the hint is the subject, what follows it is its verb: "the timer creeps to 3 s".
	if start <= m.start && m.end <= site.at && !s.tokens[m.start].plain && !s.covers(m.end+1, Copula) {
		return s.strangeBefore(m.start, start, q.kin) || s.owned(m.end, q.kin) || s.owned(site.at+1, q.kin)
	}
	return s.strange(site, q.kin) || s.owned(m.end, q.kin)
}

// sharesOut reports whether a percentage is of some other thing: "80 %
// humidity", "90 % of the tests".
func (s *sentence) sharesOut(site *site, own map[string]bool) bool {
	return site.Unit.Symbol == "%" && (s.noun(site.at+1, own) || s.covers(site.at+1, Owning) && s.owned(site.at+1, own))
}

// accompanied reports whether the sentence has another figure on q's topic.
func (s *sentence) accompanied(of *site, q *quantity) bool {
	return slices.ContainsFunc(s.sites, func(o *site) bool {
		another := o != of && o.of != nil && o.of != q
		return another && o.of.related(q) && !o.of.Limit
	})
}

// describesAThing reports whether the figure sizes some other noun, as in "a
// 25 kg battery".
func (s *sentence) describesAThing(site *site, own map[string]bool) bool {
	return s.covers(site.at-1, Article) && s.noun(site.at+1, s.ownWords(site, own))
}

// strange reports whether the figure's clause is about something unknown.
func (s *sentence) strange(site *site, own map[string]bool) bool {
	own = s.ownWords(site, own)
	return s.strangeSubject(site, own) || s.owned(site.at+1, own)
}

// strangeSubject looks back for an unknown noun, as far as whoever is speaking:
// "the logger waits 2 s", unlike "Priya says we wait 2 s".
func (s *sentence) strangeSubject(site *site, own map[string]bool) bool {
	start, _ := s.clause(site.at)
	if start > 0 && s.text(start-1) == ":" && start == site.at {
		start, _ = s.clause(start - 1)
	}
	return s.strangeBefore(site.at, start, own)
}

func (s *sentence) strangeBefore(end, start int, own map[string]bool) bool {
	for i := end - 1; i >= start && !s.covers(i, Speaker, And); i-- {
		if s.noun(i, own) {
			return true
		}
		if s.tokens[i].fresh || s.kind(i, number) {
			break
		}
	}
	return false
}

// ownWords returns own or, if that is nil, the words of a quantity that the figure could be, on the topic if possible.
func (s *sentence) ownWords(site *site, own map[string]bool) map[string]bool {
	settled := own != nil
	for _, q := range s.reader.quantities {
		if q.fits(site.Figure) && (own == nil || s.topics.has(q) && !settled) {
			own, settled = q.kin, s.topics.has(q)
		}
	}
	return own
}

// readOwners marks the figures that belong to another product, or to an instrument.
func (s *sentence) readOwners() {
	for _, site := range s.sites {
		start, end := s.clause(site.at)
		site.Observed = s.between(Observed, s.thought(site.at), end)
		site.Model = s.model(s.thought(site.at), end)
		// "On the old car, it was…" opens with a clause of its own.
		if from := s.thought(site.at); s.priorFigure(start) < from {
			start = from
		}
		if s.between(Abroad, start, end) && !s.has(Rejects) && !s.between(Update, start, site.at) {
			site.disown()
			site.PlainlyOther, site.namesake = true, nil
		}
	}
}

// model returns the designation, such as KS-4, that the tokens are "on" or "for".
func (s *sentence) model(start, end int) string {
	for i := start; i < end; i++ {
		t, last := s.tokens[i], i
		if t.kind != word || len(t.text) > 5 {
			continue
		}
		tag := t.text
		if s.kind(i+1, word) && s.tokens[i+1].start == t.end+1 && isDigit(s.text(i + 1)[0]) {
			tag, last = tag+s.text(i+1), i+1
		}
		if !s.reader.isDesignation(tag) {
			continue
		}
		if s.adjoins(Belonging, i) || s.after(name, last) || s.text(last+1) == ":" {
			return tag
		}
	}
	return ""
}

// isDesignation reports whether a tag is two or three letters that spell no known word, and then one or two digits.
func (r *Reader) isDesignation(tag string) bool {
	letters := strings.TrimRight(tag, "0123456789")
	if digits := len(tag) - len(letters); digits == 0 || digits > 2 {
		return false
	}
	return 2 <= len(letters) && len(letters) <= 3 && !hasDigit(letters) && r.lookup(letters) == unknownWord
}
