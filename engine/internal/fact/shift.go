package fact

import "slices"

// readShifts marks the relative statements, before names are looked for.
func (s *sentence) readShifts() {
	if s.label {
		return
	}
	for _, site := range s.sites {
		counted := s.chat && site.Step == 1 && (s.nominal(site.at+1) || s.covers(site.at+1, MoreAfter, LessAfter, Owning)) // "3 more nodes"
		if site.isValue() && !site.Implied && (!site.Bare() || counted) {
			site.Shift = s.shift(site)
			site.Elapsed = site.Shift == "" && s.after(Elapsed, site.at)
		}
	}
}

func (s *sentence) shift(site *site) Shift {
	start, _ := s.clause(site.at)
	first := site.at
	if site.Times != nil {
		first = s.priorFigure(site.at)
	}
	by := func(cues ...Cue) bool {
		return (s.adjoins(By, first) || s.bracketed(first)) && slices.ContainsFunc(cues, func(cue Cue) bool { return s.between(cue, start, site.at) })
	}
	// As in "8 kg more", "added 8 kg" and "8 kg is added".
	beside := func(verb, comparative Cue) bool {
		return s.trails(comparative, site.at) || s.adjoins(verb, first) || s.passive(verb, site)
	}
	switch {
	case s.trails(TooHigh, site.at) && !s.measures(site) || by(TooHigh):
		return Overstated
	case s.trails(TooLow, site.at) || by(TooLow):
		return Understated
	case beside(MoreBy, MoreAfter) || by(MoreBy, MoreAfter, Rise):
		return More
	case beside(LessBy, LessAfter) || by(LessBy, LessAfter, Fall, Away) || s.takenAway(site):
		return Less
	case s.chat && s.text(site.at-1) == "+" && s.tokens[site.at-1].end == s.tokens[site.at].start && !s.kind(site.at-2, number):
		return More
	}
	return ""
}

// measures reports whether the word after a length says which length it is: "5 m high".
func (s *sentence) measures(site *site) bool {
	return site.Unit.Dimension == metres.Dimension && s.tokens[site.at+1].synonym != ""
}

// bracketed finds the amount of "overstated (~6 kg)".
func (s *sentence) bracketed(i int) bool {
	if s.text(i-1) == "~" {
		i--
	}
	return s.text(i-1) == "(" && s.covers(i-2, TooHigh, TooLow)
}

// trails finds the cue of "8 kg high", but not of "120 V high side" or "22 m/s over 220 km".
func (s *sentence) trails(cue Cue, i int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		if m.start != i+1 || m.cue != cue {
			return false
		}
		preposition := s.kind(m.end, number) || s.covers(m.end, Article) && m.length() <= 2
		return !preposition && (m.is(MoreAfter, LessAfter) || !s.noun(m.end, nil))
	})
}

// takenAway finds the two cues of "took a 100 µF cap off the bus".
func (s *sentence) takenAway(site *site) bool {
	i := site.at + 1
	for (s.covers(i, hint, part, Neutral) || s.nominal(i)) && !s.covers(i, Away) {
		i++
	}
	start, _ := s.clause(site.at)
	return s.covers(i, Away) && s.between(Fall, max(start, site.at-4), site.at)
}

// passive finds the cue of "a 140 µF bank is added".
func (s *sentence) passive(cue Cue, site *site) bool {
	_, end := s.clause(site.at)
	end = min(end, site.at+7, s.nextFigure(site.at))
	opens := site.at == 0 || s.covers(site.at-1, Article) || s.kind(site.at-1, punctuation) && !s.textIs(site.at-1, "→", "=")
	return opens && slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.cue == cue && m.within(site.at+1, end) && s.reader.participle(s.text(m.start)) && !s.covers(m.start-1, Article, Subordinate)
	})
}

// dropSequels disowns a time that runs on from a result: in "it is charged in
// 1.5 s, and the relay closes 500 ms later" no limit is given.
func (g *reading) dropSequels() {
	for i, s := range g.sites {
		if !s.Elapsed {
			continue
		}
		for _, prior := range slices.Backward(g.sites[max(0, i-4):i]) {
			if prior.Span.Block == s.Span.Block && prior.Unit.Dimension == s.Unit.Dimension {
				if prior.SI() > s.SI() {
					s.disown()
					s.PlainlyOther = true
				}
				break
			}
		}
	}
}

// findBase notes the value that a shift is said of: "318 may be 8 kg high".
func (s *site) findBase() {
	if s.Shift == Scaled {
		return
	}
	start, _ := s.in.clause(s.at)
	for _, base := range s.in.sites {
		precedes := start <= base.at && base.at < s.at
		larger := alike(base, s) && base.Value > s.Value
		if precedes && larger && base.isValue() && s.Unit.Symbol != "%" {
			adoptUnits(s, base)
			if s.Old, base.dropped = &base.Figure, true; base.of != nil {
				s.is(base.of, base.Grounds)
			}
		}
	}
}

// adoptMisstatements names a figure that is said to be off, if the message is
// about just one thing that it could measure: "we may be 8 kg high, re-weigh due".
func (g *reading) adoptMisstatements(topics Topic) {
	for _, s := range g.sites {
		misstated := s.Shift == Overstated || s.Shift == Understated || s.Shift != "" && s.Doubt
		anothers := s.PlainlyOther || s.MaybeOther && s.Old == nil
		if s.of != nil || anothers || !misstated {
			continue
		}
		candidates := slices.DeleteFunc(slices.Clone(g.reader.quantities), func(q *quantity) bool { return q.Result || !topics.has(q) || !q.measures(s.Figure) })
		if len(candidates) == 1 {
			s.is(candidates[0], Hinted)
		}
	}
}

// totals reports whether total is the value that a shift leads to.
func totals(total, shift *site) bool {
	additive := shift.Shift != "" && shift.Shift != Scaled
	if !additive || !total.isValue() || total.Stance != shift.Stance || total.PlainlyOther {
		return false
	}
	if total.Change == Replaces {
		return alike(total, shift)
	}
	follows := total.Span.Block > shift.Span.Block || total.Span.Block == shift.Span.Block && total.Span.Start > shift.Span.Start
	// In "the 318 kg may be 8 kg high", the larger figure is where the shift starts.
	reached := follows && !total.in.before(From, total.at) || total.in.inClause(Update, total.at)
	return sameKind(total, shift) && total.SI() > shift.SI() && reached
}

// absorb drops a shift in favour of the total that it leads to, so that "140 µF is
// added, so it is 820" does not count the addition twice.
func (s *site) absorb(shift *site) {
	shift.dropped = true
	if s.of == nil && shift.of != nil {
		s.is(shift.of, Hinted)
	}
	if s.Change == Replaces || s.Unit.Dimension != shift.Unit.Dimension {
		return
	}
	old, step := s.Figure, shift.total()
	if shift.Shift == Less || shift.Shift == Overstated {
		step = -step
	}
	old.Value = old.Unit.FromSI(s.SI() - step)
	s.Change, s.Old = Updates, &old
}
