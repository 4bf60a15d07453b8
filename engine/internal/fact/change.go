package fact

import "math"

// pairReplacements ties each value that is on its way out to the one that takes
// its place, which may be in another sentence. The surest pairs go first.
func pairReplacements(sites []*site) {
	for _, leaving := range []func(*site) bool{
		func(s *site) bool { return s.heir != nil },
		func(s *site) bool { return s.heir == nil && s.rejected },
		func(s *site) bool {
			recalled := s.former || s.past || s.quoted
			return recalled && s.heir == nil && !s.rejected && s.Change == ""
		},
	} {
		for i, old := range sites {
			if !leaving(old) || !old.isValue() {
				continue
			}
			if old.heir == nil {
				old.heir = successor(sites, i)
			}
			if old.heir != nil {
				old.heir.replace(old)
			} else {
				old.lapse()
			}
		}
	}
}

func (s *site) replace(old *site) {
	if Within(10, math.Abs(s.Value), math.Abs(old.Value)) {
		adoptUnits(s, old)
	}
	switch {
	case s.of == nil && old.of != nil && !s.PlainlyOther:
		s.is(old.of, old.Grounds)
	case s.of != nil && old.PlainlyOther && s.Grounds != Named:
		s.disown()
	}
	if s.of != nil {
		old.is(s.of, s.Grounds)
	} else {
		s.MaybeOther, s.PlainlyOther = s.MaybeOther || old.MaybeOther && !old.rejected, s.PlainlyOther || old.PlainlyOther
		if s.Suggests == "" {
			s.Suggests = old.Suggests
		}
	}
	if len(s.Subject) == 0 && !s.in.covers(s.at-1, Speaker) {
		s.Subject = old.Subject
	}
	if old.Doubt = false; s.Stance == Asserted {
		old.Stance = Retired
	} else if s.Proposed {
		old.dropped = true // it is not the value that is proposed
	}
	// A fact names one old value. In "820, not 680 or 750" the other is withdrawn.
	if s.Old != nil {
		adoptUnits(s, old)
		old.Change = Withdraws
		return
	}
	s.Change, s.Old, s.Bounded = Replaces, &old.Figure, false
}

// lapse settles a value that nothing replaces.
func (s *site) lapse() {
	switch {
	case s.Stance == Retired:
		s.Change = Withdraws
	case s.former && s.Stance == Asserted:
		s.Stance = Retired
	default:
		s.Recalled = true
		// "The timer was 3 s" may be long over, unlike what a scale has just shown.
		remembered := !s.quoted && !s.Observed
		if remembered && s.in.isPassingTalk() && !s.in.has(Update, Correction) {
			s.Grounds = Presumed
		}
	}
}

func successor(sites []*site, i int) *site {
	old := sites[i]
	var heir *site
	least := math.MaxInt
	for j := max(0, i-4); j < min(len(sites), i+5); j++ {
		s := sites[j]
		if j == i || !s.couldReplace(old) {
			continue
		}
		cost := 2 * max(j-i, i-j)
		for _, penalty := range []struct {
			applies bool
			cost    int
		}{{s.in != old.in, 10}, {s.MaybeOther, 5}, {s.Old != nil, 6}, {s.past || s.quoted, 3}, {s.Bare() && !old.Bare(), 2}, {j > i == old.rejected, 1}} {
			if penalty.applies {
				cost += penalty.cost
			}
		}
		if cost < least {
			heir, least = s, cost
		}
	}
	return heir
}

func (s *site) couldReplace(old *site) bool {
	switch {
	case s.isOutgoing() || !s.isValue() || s.ranged:
		return false
	case !alike(s, old) || s.isNamedApart(old):
		return false
	case s.Span.Block > old.Span.Block+1 || s.Span.Block < old.Span.Block-1:
		return false
	// A bare number is a value only if it is of the other's size, in some prefix.
	case s.Bare() != old.Bare() && !resembles(s.Value, old.Value), s.Bare() && !Within(10, s.Value, old.Value):
		return false
	// One before a noun counts things, and replaces only a bare number that is rejected.
	case s.Bare() && s.in.noun(s.at+1, nil) && (!old.rejected || !old.Bare()):
		return false
	case !s.Bare() && !old.Bare() && !Within(100, s.total(), old.SI()):
		return false
	case old.rejected:
		return true
	case s.past || s.quoted || Same(s.total(), old.SI()) || s.PlainlyOther:
		return false
	}
	changes := s.in.has(Update, Correction)
	if old.quoted && !old.past && !old.former {
		return changes || s.in.has(Contrast)
	}
	tabulated := s.in.label && old.in.label && (old.former || s.Sentence == old.Sentence)
	return s.in == old.in || changes || tabulated
}

// isOutgoing reports whether s is retired whatever follows it.
func (s *site) isOutgoing() bool { return s.rejected || s.former || s.heir != nil }

// isNamedApart reports whether s and old are named as two quantities, and old's unit does not show one name to be mistaken.
func (s *site) isNamedApart(old *site) bool {
	return s.of != nil && old.of != nil && s.of != old.of && s.of.measures(old.Figure) == old.of.measures(old.Figure)
}

// resembles reports whether two numbers are of a size, or would be in the next prefix.
func resembles(a, b float64) bool {
	a, b = math.Abs(a), math.Abs(b)
	return Within(10, a, b) || Within(3, a*1e3, b) || Within(3, a, b*1e3)
}

// readChanges marks the statements that change a value without naming the old one.
func readChanges(sites []*site, announced Change) {
	for i, s := range sites {
		if s.Shift == "" || s.Operand || s.Stance == Retired {
			continue
		}
		s.Change = Shifts
		for _, total := range sites[max(0, i-4):min(len(sites), i+5)] {
			if !s.dropped && totals(total, s) {
				total.absorb(s)
			}
		}
		if !s.dropped {
			s.findBase()
		}
	}
	for _, s := range sites {
		switch {
		case s.Change == Replaces || s.Change == Shifts || s.Operand || s.Stance == Retired:
		case s.Recalled && s.quoted && !s.in.has(Correction) && !s.in.inClause(Update, s.at): // a mere quotation
		case s.in.has(Correction) || announced == Corrects:
			s.Change = Corrects
		case s.in.has(Update) || announced == Updates:
			s.Change = Updates
		}
	}
}
