package fact

import (
	"math"
	"slices"
)

// readShifts marks the relative statements, before names are looked for.
func (s *sentence) readShifts() {
	for _, site := range s.sites {
		by := func(cue Cue) bool { return s.before(cue, site.at) && s.text(site.at-1) == "by" }
		switch {
		case site.Operand || site.Bare():
		case s.after(TooHigh, site.at) || by(TooHigh):
			site.Shift = Overstated
		case s.after(TooLow, site.at) || by(TooLow):
			site.Shift = Understated
		case s.after(MoreAfter, site.at) || s.before(MoreBy, site.at) || s.passive(MoreBy, site):
			site.Shift = More
		case s.after(LessAfter, site.at) || s.before(LessBy, site.at) || s.passive(LessBy, site):
			site.Shift = Less
		}
	}
}

// passive finds the cue of "a 140 µF bank is added".
func (s *sentence) passive(cue Cue, site *site) bool {
	_, end := s.clause(site.at)
	return s.covers(site.at-1, Article) && s.between(cue, site.at+1, min(end, site.at+7, s.nextRival(site)))
}

// readStances decides how far the sentence commits to each of its figures.
func (s *sentence) readStances() {
	asking := s.text(len(s.tokens)-1) == "?" && !s.has(Request)
	for _, site := range s.sites {
		start, end := s.clause(site.at)
		supposed := s.between(Hypothesis, 0, site.at) || s.between(Hypothesis, start, end) && !s.between(Request, start, end)
		switch {
		case s.between(Doubts, 0, end):
			site.Stance, site.Doubt = Tentative, !supposed
		case asking && s.chat || supposed:
			site.Stance = Tentative
		}
		site.formerly = s.before(Formerly, site.at)
		if site.Stance == Asserted && (s.before(Rejects, site.at) && !site.bounded || s.after(Rejected, site.at)) {
			site.Stance = Retired
		}
	}
}

// readJourneys reads "from X to Y": the two ends of something, a change or a range.
func (s *sentence) readJourneys() {
	for i := 1; i < len(s.sites); i++ {
		x, y := s.sites[i-1], s.sites[i]
		if x.Operand || y.Operand || x.dropped || !alike(x, y) {
			continue
		}
		to := y.at-x.at <= 6 && (s.before(To, y.at) || s.text(y.at-1) == "→")
		moved := s.before(From, x.at) || s.text(y.at-1) == "→" || s.between(Update, 0, x.at)
		switch {
		case x.at+2 == y.at && s.covers(x.at+1, Or):
			adoptUnits(x, y)
			x.Stance, y.Stance = Tentative, Tentative
		case !to && !y.ranged:
		case s.readEnds(x, y):
		case to && moved:
			x.formerly = true
		case x.at+2 == y.at:
			x.ranged, y.ranged = true, true
		}
	}
}

// readEnds takes X and Y for a quantity and its Until, if they could be.
func (s *sentence) readEnds(x, y *site) bool {
	first, second := *x, *y
	adoptUnits(&first, &second)
	for _, q := range s.reader.quantities {
		until := s.reader.quantity(q.Until)
		if until == nil || !s.topics[q] || x.of != nil && x.of != q || first.SI() <= second.SI() {
			continue
		}
		if q.measures(first.Figure) && q.typical(first.Figure) && until.measures(second.Figure) && until.typical(second.Figure) {
			adoptUnits(x, y)
			x.is(q, true)
			y.is(until, true)
			x.ranged, y.ranged, x.Elsewhere, y.Elsewhere = false, false, false, false
			return true
		}
	}
	return false
}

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

// pairReplacements ties each retired value to the one that takes its place,
// which may be in another sentence.
func pairReplacements(sites []*site) {
	for i, old := range sites {
		rejected := old.Stance == Retired || old.Stance == Tentative && old.in.before(Rejects, old.at)
		if !rejected && !old.formerly || old.Operand || old.dropped {
			continue
		}
		heir := successor(sites, i)
		if heir == nil {
			if old.Stance == Retired {
				old.Change = Withdraws
			}
			continue
		}
		if heir.Bare() {
			adoptUnits(heir, old)
		}
		if heir.of == nil && old.of != nil {
			heir.is(old.of, old.strong)
		}
		heir.Elsewhere = heir.of == nil && (heir.Elsewhere || old.Elsewhere)
		heir.Foreign = heir.of == nil && (heir.Foreign || old.Foreign)
		if heir.of != nil {
			old.is(heir.of, heir.strong)
		}
		if len(heir.Subject) == 0 {
			heir.Subject = old.Subject
		}
		heir.Change, heir.Old, heir.bounded, old.Doubt = Replaces, &old.Figure, false, false
		if heir.Stance == Asserted {
			old.Stance = Retired
		}
	}
}

func successor(sites []*site, i int) *site {
	old := sites[i]
	var heir *site
	least := math.MaxInt
	for j := max(0, i-4); j < min(len(sites), i+5); j++ {
		s := sites[j]
		unfit := j == i || s.Stance == Retired || s.formerly || s.Operand || s.dropped || s.Shift != "" || s.Times != nil
		if unfit || !alike(s, old) || s.of != nil && old.of != nil && s.of != old.of || s.Span.Block > old.Span.Block+1 {
			continue
		}
		// A bare number is a value only if it is of the other's size.
		if s.Bare() && !Within(10, s.Value, old.Value) || !Within(1000, s.SI(), old.SI()) && s.Bare() == old.Bare() {
			continue
		}
		cost := 2 * max(j-i, i-j)
		if s.in != old.in {
			if old.Stance != Retired && !s.in.has(Update) {
				continue
			}
			cost += 10
		}
		if s.Elsewhere && s.of == nil {
			cost += 5
		}
		if j < i == old.in.before(From, old.at) {
			cost++
		}
		if cost < least {
			heir, least = s, cost
		}
	}
	return heir
}

// readChanges marks the statements that change a value without naming the old one.
func readChanges(sites []*site, corrected bool) {
	for _, f := range sites {
		switch {
		case f.Change != "" || f.Operand || f.Stance == Retired:
		case f.Shift != "":
			f.Change = Shifts
			// "140 µF is added, so it is 820" must not count the addition twice.
			f.dropped = slices.ContainsFunc(sites, func(total *site) bool { return totals(total, f) })
		case f.in.has(Correction) || corrected:
			f.Change = Corrects
		case f.in.has(Update) || slices.ContainsFunc(sites, func(part *site) bool { return totals(f, part) }):
			f.Change = Updates
		}
	}
}

// totals reports whether total is the value that a shift leads to.
func totals(total, shift *site) bool {
	if shift.Shift == "" || total.Shift != "" || total.Operand || total.dropped || total.Stance != shift.Stance {
		return false
	}
	if total.Change == Replaces {
		return alike(total, shift)
	}
	follows := total.Span.Block > shift.Span.Block || total.Span.Block == shift.Span.Block && total.Span.Start > shift.Span.Start
	return total.Unit.Dimension == shift.Unit.Dimension && !total.Elsewhere && total.SI() > shift.SI() && (follows || total.in.has(Update))
}
