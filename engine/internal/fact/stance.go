package fact

import "slices"

// readStances decides how far the sentence commits to each of its figures.
func (s *sentence) readStances() {
	if s.label {
		return
	}
	for i, site := range s.sites {
		start, end := s.clause(site.at)
		site.rejected = s.rejects(site)
		given := s.chat && s.presupposes(site)
		for given && s.between(Presupposes, start+1, site.at) {
			start++ // what comes before it has no bearing
		}
		hypothetical := s.between(Hypothesis, start, end) && !s.between(Request, start, end)
		denied := s.denies(site, start)
		supposed := !given && s.carriesSupposition(site) || denied || hypothetical
		if i == 0 && s.continuesProposal(site) {
			supposed = true
		}
		switch {
		case s.doubts(site):
			site.Stance, site.Doubt = Tentative, !supposed
		case supposed:
			site.Stance = Tentative
		case s.chat && !given && s.asks(site.at):
			site.Stance, site.asked = Tentative, true
		}
		offered := s.between(Proposal, s.thought(site.at), len(s.tokens)) || s.endsInQuestionMark() && !s.addressed
		whatIf := site.Stance == Tentative && !site.Doubt
		suggested := offered && !given || whatIf
		site.Proposed = s.chat && suggested && !denied
		site.Urged = s.chat && s.isOrder()
		site.Wondered = site.Proposed && !s.has(Proposal) && s.has(Question, Hypothesis)
		site.former, site.past, site.quoted = s.before(Formerly, site.at), s.before(Past, site.at), s.before(Quoting, site.at)
		if s.has(Update) && s.adjoins(Belonging, site.at) {
			site.past = false // "swapped it for a 330 Ω"
		}
		if prior := s.sites[max(i-1, 0)]; prior.rejected && prior.at+2 == site.at && s.covers(prior.at+1, Or) {
			site.rejected = true
		}
		if site.rejected && site.Stance == Asserted {
			site.Stance = Retired
		}
	}
}

// continuesProposal reports whether a figure goes on with the question before it: "What about the tall one? 120 g".
func (s *sentence) continuesProposal(site *site) bool {
	return s.lead != nil && site.at <= 2 && s.lead.has(Proposal) && s.lead.endsInQuestionMark()
}

// isOrder guesses by position: the sentence opens with a bare verb and its object, after at most one small word.
func (s *sentence) isOrder() bool {
	isVerb := func(i int) bool {
		if !s.kind(i, word) || i == 0 && s.covers(i, Perfect) {
			return false
		}
		return s.tokens[i].isBaseForm() && !s.reader.participle(s.text(i)) &&
			!s.covers(i, Speaker, Belonging, Link, Subordinate, Conjunction, Contrast, Copula, Past, Adopts, And, To, From, Article)
	}
	hasObject := s.covers(1, Article, To, Speaker) && !s.covers(1, Verbal)
	return hasObject && isVerb(0) || s.covers(0, Approximate) && isVerb(1)
}

// presupposes reports whether the figure is taken as given: "does it hold, now that the bus is 820, not 680?"
func (s *sentence) presupposes(site *site) bool {
	start, _ := s.clause(site.at)
	if site.rejected && start > 0 {
		start, _ = s.clause(start - 1)
	}
	return s.between(Presupposes, start-1, site.at)
}

// carriesSupposition reports whether a supposition earlier in the sentence reaches the figure.
// In "it would sag, so we fitted 820 µF" it does not.
func (s *sentence) carriesSupposition(site *site) bool {
	start, _ := s.clause(site.at)
	done := s.covers(start-1, Conjunction) && s.covers(start, Speaker)
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		if m.cue != Hypothesis {
			return false
		}
		opens, _ := s.clause(m.start)
		return m.within(s.thought(site.at), site.at) && (!done || m.start >= start || m.start == opens)
	})
}

// denies finds a denial that reaches the figure. One that forbids passing a
// bound states it, and one before "after we went to 820" is about something else.
func (s *sentence) denies(site *site, start int) bool {
	for i := start; i < site.at; i++ {
		if s.covers(i, Subordinate) && s.covers(i+1, Speaker) {
			start = i
		}
	}
	end := site.at
	if site.Shift != "" { // "the extra 100 µF bank was cancelled"
		for end < site.at+5 && (end == site.at || s.kind(end, word) && !s.covers(end, And, Conjunction, Contrast)) {
			end++
		}
	}
	negated := slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.cue == Negation && m.within(start, site.at-1) && (s.covers(m.end, Update, Adopts) || s.reader.inflected(s.text(m.end))) // "not lengthening it"
	})
	return (negated || s.between(Denial, start, end)) && !site.rejected && !site.Bounded
}

// rejects finds the cue of "not 680", "680 is wrong" or "680, but that is wrong".
func (s *sentence) rejects(site *site) bool {
	_, end := s.clause(site.at)
	if s.text(end) == "," {
		end++
	}
	if s.covers(end, Contrast) && s.covers(end+1, Speaker) {
		_, end = s.clause(end + 1)
	}
	// In "820 and no longer 680" the cue is the next figure's.
	next := s.nextFigure(site.at)
	if next < len(s.tokens) && s.adjoins(Rejects, next) {
		next--
	}
	return s.before(Rejects, site.at) && !site.Bounded || s.between(Rejected, site.at+1, min(end, site.at+12, next))
}

// doubts finds a doubt before the figure, in its clause, or in an afterthought
// such as ", I think".
func (s *sentence) doubts(site *site) bool {
	const afterthought = 6
	_, end := s.clause(site.at)
	if len(s.tokens)-end <= afterthought && s.nextFigure(end-1) == len(s.tokens) && !s.covers(end, Conjunction) && s.only(end, len(s.tokens), func(i int) bool { return !s.noun(i, nil) }) {
		end = len(s.tokens)
	}
	return s.between(Doubts, s.thought(site.at), end)
}

// asks reports whether token i is part of a question. In "it is 820, is that a
// problem?" it is not, and in "it is 820, right?" it is.
func (s *sentence) asks(i int) bool {
	start, end := s.clause(i)
	if s.between(Request, 0, end) {
		return false
	}
	if !s.endsInQuestionMark() {
		return s.covers(start, Question) && (start == 0 && len(s.tokens) > 4 || !s.kind(start+1, number))
	}
	last, _ := s.clause(len(s.tokens) - 1)
	const tag = 3
	// A last clause that only gives a reason asks nothing itself, so the mark is the whole sentence's: "72 h, so we can replay?"
	reason := (s.covers(last, Subordinate, Conjunction) || s.covers(last-1, Subordinate, Conjunction)) && !s.between(Question, last, len(s.tokens))
	if last <= i || reason && !s.addressed || s.between(Question, s.thought(i), i) {
		return true
	}
	// So it is if the last clause is a mere tag, or offers another figure.
	return (len(s.tokens)-last <= tag || s.nextFigure(last-1) < len(s.tokens)) && !s.has(Request)
}

// readJourneys reads "from X to Y": the two ends of something, a change or a range.
func (s *sentence) readJourneys() {
	for i := 1; i < len(s.sites); i++ {
		x, y := s.sites[i-1], s.sites[i]
		if !x.isValue() || y.Operand || y.Shift != "" || !alike(x, y) {
			continue
		}
		arrow := s.text(y.at-1) == "→" || s.chat && s.text(y.at-1) == ">" && s.tokens[x.at].end+1 == s.tokens[y.at].start
		parted := slices.ContainsFunc(s.tokens[x.at:y.at], func(t token) bool { return t.text == "," }) && !s.before(From, x.at)
		to := y.at-x.at <= 7 && (s.before(To, y.at) && !parted || arrow)
		moved := s.before(From, x.at) || arrow || s.between(Update, 0, x.at)
		joined := x.at+2 == y.at
		paired := joined && (s.text(x.at+1) == "/" || s.covers(x.at+1, And))
		switch {
		case joined && s.covers(x.at+1, Or) && !x.rejected:
			adoptUnits(x, y)
			x.Stance, y.Stance = Tentative, Tentative
		case !to && !y.ranged && !paired:
		case s.readEnds(x, y):
		case joined && s.chat && s.covers(x.at+1, And) && s.adjoins(Link, x.at):
			x.ranged, y.ranged = true, true // "between 7 and 9"
		case x.of != nil && y.of != nil && x.of != y.of && !y.ranged: // "from 450 V to a safe 60 V"
		case to && moved:
			x.heir, y.PlainlyOther = y, y.PlainlyOther && x.of == nil
		case joined && (to || y.ranged):
			x.ranged, y.ranged = true, true
		}
	}
}

// readEnds takes X and Y for a quantity and its Until, if they could be.
func (s *sentence) readEnds(x, y *site) bool {
	for _, q := range s.reader.quantities {
		first, second := *x, *y
		unitless := x.Bare() && y.Bare()
		if unitless && q.Implied && (s.before(topic, x.at) || s.after(topic, y.at)) {
			first.Unit = q.impliedBy(x.Figure) // "SoC 95 → 25"
		}
		adoptUnits(&first, &second)
		namedOtherwise := x.of != nil && x.of != q && x.Grounds == Named
		if q.until == nil || !s.topics.has(q) || namedOtherwise || first.SI() <= second.SI() {
			continue
		}
		updatesEnd := x.of == q.until && s.has(Update)
		if !q.fits(first.Figure) || !q.until.fits(second.Figure) || updatesEnd {
			continue
		}
		if s.addressed || !x.PlainlyOther && !s.strange(x, q.kin) {
			x.Unit, y.Unit = first.Unit, second.Unit
			x.is(q, Hinted)
			y.is(q.until, Hinted)
			x.ranged, y.ranged = false, false
			return true
		}
	}
	return false
}

// sameKind reports whether two figures have units of one dimension, or both have none.
func sameKind(a, b *site) bool { return a.Unit.Dimension == b.Unit.Dimension && a.Bare() == b.Bare() }

// alike reports whether two figures could be of one dimension. A bare number could be of any.
func alike(a, b *site) bool {
	return a.Unit.Dimension == b.Unit.Dimension || a.Bare() || b.Bare()
}

// adoptUnits lends a unit to the one of two figures that lacks it.
func adoptUnits(a, b *site) {
	if a.Bare() {
		a, b = b, a
	}
	if b.Bare() && !a.Bare() && (a.Unit.Symbol != "%" || b.Value > 1) {
		b.Unit = a.Unit
	}
}
