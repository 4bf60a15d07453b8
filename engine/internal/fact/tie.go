package fact

import "slices"

// tie returns the sentence's groups as they stand to a figure.
func (s *sentence) tie(of *site) (tied []Group) {
	start, end, alone := s.stretch(of)
	owns := func(g Group) bool { return s.adjoins(Belonging, g.start) }
	groups, subject := slices.Clone(s.grouped), -1
	for i, g := range groups {
		switch within := start <= g.start && g.end <= end; {
		case within && s.follows(g, of):
			groups[i].Tie = Following
		case within && owns(g), g.end <= start && s.leadsIn(g), g.start < 4 && owns(g) && s.text(g.end) == ",":
			groups[i].Tie = Frame
		case within && (g.start < of.at || !s.between(Link, of.at, g.start) && !s.between(Subordinate, of.at, g.start)):
			groups[i].Tie = InClause
		}
		if start <= g.start && g.end <= of.at && (subject < 0 || !s.isAction(g)) {
			subject = i
		}
	}
	// In "the mass of the trailer", the subject is the first.
	for ; subject > 0 && owns(groups[subject]) && groups[subject-1].start >= start && groups[subject].start-groups[subject-1].end <= 5; subject-- {
		groups[subject].Tie = Owner
	}
	// In "moving to an LFP cell at 3.2 V", the cell is what changes it.
	if subject >= 0 && !owns(groups[subject]) && !s.causesUpdate(groups[subject], start, of) {
		g := &groups[subject]
		acts := func(i int) bool {
			if !s.kind(i, word) {
				return false
			}
			return s.covers(i, Speaker, And) || !s.tokens[i].plain && !s.nominal(i) && !s.covers(i, Update)
		}
		if g.Tie = Subject; !s.only(g.end, of.at, func(i int) bool { return !acts(i) }) || of.Shift != "" && s.before(MoreBy, of.at) {
			g.Tie = Agent
		}
	}
	return append(slices.DeleteFunc(groups, func(g Group) bool { return g.Tie == Distant && !alone }), s.loose(start, end)...)
}

// stretch returns the tokens of a figure's clause that belong to no other figure, and whether the sentence
// has no other figure of its kind. The two figures of a replacement count as one.
func (s *sentence) stretch(of *site) (start, end int, alone bool) {
	start, end = s.clause(of.at)
	if s.text(start-1) == ":" && !slices.ContainsFunc(s.grouped, func(g Group) bool { return start <= g.start && g.end <= of.at }) {
		start, _ = s.clause(start - 1)
	}
	alone = true
	for _, other := range s.sites {
		if other == of || other.heir == of || of.heir == other || other.dropped {
			continue
		}
		alone = alone && (!alike(of, other) || other.Bare() != of.Bare())
		if other.at < of.at && other.at >= start {
			start = s.joint(other.at, of.at)
		} else if other.at > of.at && other.at < end {
			end = s.joint(of.at, other.at)
		}
	}
	return start, end, alone
}

// joint returns where the words between two figures pass from the first to the second:
// at the last word that joins, or else at once, as in "length 5 width 6".
func (s *sentence) joint(first, second int) int {
	for _, joins := range []func(int) bool{
		func(i int) bool {
			return s.covers(i, And, Or) || s.kind(i, punctuation) && s.text(i) != "=" || s.text(i) == "x"
		},
		func(i int) bool { return s.covers(i, Link, Belonging, Subordinate, By) },
	} {
		for i := first + 1; i < second; i++ {
			if joins(i) {
				return i
			}
		}
	}
	return first + 1
}

// follows reports whether a group comes right after a figure: "22 µF cap", "22 µF of capacitance".
func (s *sentence) follows(g Group, of *site) bool {
	return g.start == of.at+1 || g.start <= of.at+3 && s.covers(of.at+1, Owning) && s.adjoins(Owning, g.start)
}

// causesUpdate reports whether a group is what an update moves to, in the words from token start up to a figure.
func (s *sentence) causesUpdate(g Group, start int, of *site) bool {
	return (s.adjoins(To, g.start) || s.adjoins(Link, g.start)) && s.between(Update, start, of.at)
}

// isAction reports whether a group is only a verb form, as in "the joists are respecified as 75 mm".
func (s *sentence) isAction(g Group) bool {
	if g.end != g.start+1 || s.tokens[g.start].synonym != "" {
		return false
	}
	return s.reader.inflected(s.text(g.start)) && !s.covers(g.start-1, Article) && s.covers(g.start-1, Verbal, Copula, Past)
}

// leadsIn reports whether a group is in the few words before a colon that open the sentence.
func (s *sentence) leadsIn(g Group) bool {
	const few = 8
	start, end := s.clause(g.start)
	return start == 0 && end <= few && s.text(end) == ":"
}

// inherited returns the subject of an earlier figure in the sentence, for one that has none.
func (s *sentence) inherited(of *site) *Group {
	isSubject := func(g Group) bool { return g.Tie == Subject || g.Tie == Agent }
	at := slices.Index(s.sites, of)
	if at == 0 || s.sites[at-1].Context == nil || of.at-s.sites[at-1].at > 3 || slices.ContainsFunc(of.Context.Groups, isSubject) {
		return nil
	}
	prior := s.sites[at-1].Context
	if i := slices.IndexFunc(prior.Groups, isSubject); i >= 0 {
		return &prior.Groups[i]
	}
	return prior.Owner
}
