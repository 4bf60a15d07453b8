package fact

import (
	"slices"
	"strings"
)

// readShapes sets apart the figures that do not state one value by themselves:
// operands, counts of parts, tolerances, the ends of a range, and bounds.
func (s *sentence) readShapes() {
	approximates := func(i int) bool { return s.text(i) == "~" || s.text(i) == "=" || s.covers(i, Approximate, Copula) }
	for i, site := range s.sites {
		site.Bounded = s.leadsUp(Bound, site.at, approximates) || s.extreme(site)
		site.Operand = s.inArithmetic(site.at) && !s.multiplies(site)
		if s.isTolerance(site.at) {
			site.dropped = true
		}
		if s.chat && site.Bare() {
			s.readBareNumber(site)
		}
		if i == 0 {
			continue
		}
		switch prior := s.sites[i-1]; {
		case s.chat && s.isRatio(prior, site):
			site.dropped, prior.Ratio, prior.Step = true, true, min(prior.Step, 0.1) // "5:1" is a ratio, and no count
		case s.chat && s.sizes(prior, site):
			prior.Unit, prior.Operand, site.Operand, prior.Side, site.Side = site.Unit, false, false, true, true
			prior.Span.End = prior.numberEnd
		case s.counts(prior, site):
			site.Times, site.Operand, prior.dropped = &prior.Figure, false, true
		case prior.at+2 == site.at && s.spans(prior, site):
			prior.ranged, site.ranged, prior.Operand, site.Operand = true, true, false, false
		}
	}
}

// isTolerance reports whether a ± leads up to token i, however it is typed.
func (s *sentence) isTolerance(i int) bool {
	switch s.text(i - 1) {
	case "-":
		return s.text(i-2) == "/"
	case "/":
		return s.text(i-2) == "+"
	}
	return s.text(i-1) == "±"
}

// readBareNumber sets apart the numbers in chat that have no unit and are no values.
func (s *sentence) readBareNumber(site *site) {
	at, whole := site.at, site.Step == 1
	someOf := whole && s.covers(at+1, Owning) && s.covers(at+2, Article) // "2 of the nodes" is not how many there are
	agrees := at == 1 && s.text(0) == "+" && site.Value == 1             // "+1"
	labels := whole && s.noun(at-1, nil) && s.covers(at+1, Copula)       // "node 7 is down"
	if agrees || labels || s.covers(at+1, Month) {
		site.dropped = true
	}
	if someOf && !s.adjoins(LessBy, at) && !s.adjoins(MoreBy, at) {
		site.dropped = true
	}
	timesWords := s.text(at+1) == "×" && !s.kind(at+2, number) && s.text(at+2) != "("
	if timesWords && !s.operator(at-1) && !s.equation(at) {
		if site.Operand = false; s.covers(at+2, Article, MoreAfter) {
			site.Shift = Scaled // "3x the load", unlike "ratio 8x"
		}
	}
}

// isRatio reports whether two figures read "5:1".
func (s *sentence) isRatio(first, second *site) bool {
	return second.Value == 1 && s.joins(first, ":", second) && first.Span.End+1 == second.Span.Start
}

// joins reports whether a sign is all that stands between two figures.
func (s *sentence) joins(first *site, sign string, second *site) bool {
	return first.at+2 == second.at && s.text(first.at+1) == sign
}

// readTerms takes a value from a formula that only one quantity is written in.
func (s *sentence) readTerms() {
	for _, site := range s.sites {
		if s.text(site.at+1) != ")" {
			continue
		}
		lead := s.spelling(max(0, site.at-6), site.at)
		for _, q := range s.reader.quantities {
			opens := func(term string) bool { return strings.HasSuffix(lead, strings.ReplaceAll(term, " ", "")) }
			rest := site.Figure
			rest.Value = 1 - min(rest.Value, 1/rest.Value)
			whole := q.fits(site.Figure) && slices.ContainsFunc(q.Terms, opens)
			remainder := site.Bare() && q.fits(rest) && slices.ContainsFunc(q.Remainders, opens)
			if s.topics.has(q) && (whole || remainder) {
				site.is(q, Presumed)
				site.Operand, site.ranged, site.Remainder = false, false, !whole
			}
		}
	}
}

// spelling returns tokens [start, end) with no spaces.
func (s *sentence) spelling(start, end int) string {
	var text strings.Builder
	for i := start; i < end; i++ {
		text.WriteString(s.text(i))
		if at := slices.IndexFunc(s.sites, func(o *site) bool { return o.at == i }); at >= 0 {
			text.WriteString(s.sites[at].Number)
		}
	}
	return text.String()
}

// extreme finds the cue of "the mass limit is 300 kg" or "300 kg max", unless it
// is part of a name.
func (s *sentence) extreme(site *site) bool {
	start := max(s.priorFigure(site.at)+1, site.at-5)
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		if m.cue != Extreme || s.covers(m.start, name) {
			return false
		}
		return m.start == site.at+1 || m.start >= start && m.end <= site.at && s.only(m.end, site.at, func(i int) bool {
			return s.textIs(i, ":", "=") || s.tokens[i].plain && !s.covers(i, And) || s.covers(i, name, hint, symbol)
		})
	})
}

// multiplies reports whether site is the 3 of "3 × RC": a count of something
// that the vocabulary names, and so no mere operand.
func (s *sentence) multiplies(site *site) bool {
	return site.Bare() && s.text(site.at+1) == "×" && !s.operator(site.at-1) && slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.start == site.at+2 && m.cue == hint && m.of.Reach == InSentence && !s.operator(m.end)
	})
}

func (s *sentence) operator(i int) bool {
	return s.kind(i, punctuation) && strings.Contains("×/^+", s.text(i))
}

func (s *sentence) inArithmetic(i int) bool {
	left, right := i-1, i+1
	if s.text(left) == "(" && s.text(right) == ")" {
		left, right = left-1, right+1
	}
	// Outside an equation, "470 Ω / 10 W" and "470R + 680uF" only list things.
	lists := func(j int) bool { return (s.text(j) == "/" || s.text(j) == "+") && !s.equation(i) && !s.sums(j) }
	switch {
	case s.text(left) == "-" && s.kind(left-1, number), s.text(right) == "-" && s.kind(right+1, number):
		return s.equation(i)
	case s.text(left) == "+" && !s.kind(left-1, number) && s.text(left-1) != ")":
		return s.operator(right) && !lists(right)
	}
	return s.operator(left) && !lists(left) || s.operator(right) && !lists(right)
}

// sums reports whether the operator at token i is plainly arithmetic: it has a
// bracket or a symbol beside it, or adds like to like.
func (s *sentence) sums(i int) bool {
	var sides []*site
	for _, site := range s.sites {
		if site.at == i-1 || site.at == i+1 {
			sides = append(sides, site)
		}
	}
	symbolic := func(j int) bool {
		return s.kind(j, punctuation) || s.kind(j, word) && len(s.text(j)) == 1 && s.text(j) != "w"
	}
	if symbolic(i-1) || symbolic(i+1) {
		return true
	}
	return len(sides) == 2 && (s.text(i-2) == "(" || s.text(i) == "+" && alike(sides[0], sides[1]))
}

// equation reports whether an equals sign follows token i within its clause,
// with no words in between.
func (s *sentence) equation(i int) bool {
	for j := i; j < len(s.tokens) && !s.textIs(j, ",", ";"); j++ {
		if s.kind(j, word) && (len(s.text(j)) > 4 || s.tokens[j].fresh) {
			return false
		}
		if s.text(j) == "=" {
			return true
		}
	}
	return false
}

// counts reports whether two figures read "3 × 250 µF", and are no part of a longer product.
func (s *sentence) counts(count, part *site) bool {
	whole := count.Bare() && count.Step == 1 && count.Value >= 2 && count.Value < 100
	if !whole || part.Bare() {
		return false
	}
	// "three 250 µF cans" and "2 100 µF capacitors" need no sign.
	apposed := count.at+1 == part.at && (count.Worded || part.whole != nil && s.namesSeveral(part.at+1))
	binds := func(i int) bool { return s.textIs(i, "×", "/", "^") }
	return (apposed || s.joins(count, "×", part)) && !binds(count.at-1) && !binds(part.at+1)
}

// sizes reports whether two figures are the sides of a section, as in "47 × 220 mm". The first is too large for a count, or not whole.
func (s *sentence) sizes(first, second *site) bool {
	const most = 16
	length := first.Bare() && (second.Bare() || second.Unit.Dimension == metres.Dimension)
	if !length || !s.joins(first, "×", second) || first.Value <= most && first.Step >= 1 {
		return false
	}
	return !s.operator(first.at-1) && !s.operator(second.at+1) && !s.equation(first.at)
}

// namesSeveral reports whether a plural that the vocabulary knows is at token i
// or just after it, as in "2 100 µF film capacitors".
func (s *sentence) namesSeveral(i int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		last := s.tokens[m.end-1]
		return m.of != nil && (m.start == i || m.start == i+1) && !last.isBaseForm()
	})
}

// spans reports whether two neighbouring figures are the ends of a range.
func (s *sentence) spans(low, high *site) bool {
	joint := s.text(low.at + 1)
	alike := low.Bare() || low.Unit.Dimension == high.Unit.Dimension
	return alike && (joint == "~" || joint == "-" && !s.equation(low.at))
}

// dropParts lets a total stand for its parts, whether they are counted, as in
// "750 µF, as 3 × 250 µF", or only divide it, as in "750 µF, in 250 µF cans".
func (s *sentence) dropParts() {
	for _, part := range s.sites {
		for _, total := range s.sites {
			larger := total.Unit.Dimension == part.Unit.Dimension && total.SI() > part.SI()
			if !larger || total.Operand || total.Times != nil {
				continue
			}
			if part.Times != nil || part.divides(total) {
				part.Operand = true
				if total.of == nil && part.of != nil {
					total.is(part.of, part.Grounds)
				}
			}
		}
	}
}

// divides reports whether s could be one of the equal parts that make up total.
func (s *site) divides(total *site) bool {
	if s.of == nil || !s.of.Sums || s.Shift != "" {
		return false
	}
	replaced := func(o *site) bool { return o.rejected || o.past || o.heir != nil }
	if s.former || replaced(s) || replaced(total) {
		return false
	}
	count := total.SI() / s.SI()
	evenly := count < 100 && Same(count, float64(int(count+0.5)))
	return evenly && s.Grounds != Named && !total.supposes() && !total.PlainlyOther
}

// limits reports whether s is a bound or a requirement, and no value.
func (s *site) limits() bool {
	start, _ := s.in.clause(s.at)
	return s.Bounded || s.in.between(Demand, start, s.at) && !s.computed()
}

// isFloor reports whether the last word of a bound before s makes it a least value.
func (s *site) isFloor() bool {
	var last mark
	for _, m := range s.in.marks {
		if (m.cue == Bound || m.cue == Extreme) && m.end <= s.at && m.end > last.end {
			last = m // of those that end together, the longest comes first
		}
	}
	start, _ := s.in.clause(s.at)
	lower := slices.ContainsFunc(s.in.marks, func(m mark) bool { return m.cue == Lower && m.start == last.start && m.end == last.end })
	return last.end > start && lower != (s.in.between(Negation, start, last.start) || s.in.between(Denial, start, last.start))
}

// computed reports whether s ends a line of arithmetic.
func (s *site) computed() bool {
	return s.in.text(s.at-1) == "=" && (s.in.text(s.at-2) == ")" || s.in.kind(s.at-2, number))
}

// states reports whether s gives q's value, and not a bound on it, one of its
// parts, or a measurement where a calculation is expected.
func (s *site) states(q *quantity) bool {
	switch {
	case s.Operand, s.Times != nil && !q.Sums:
		return false
	case q.Result:
		return s.computed() || !s.limits() && !s.Observed && !s.Worded
	}
	return !s.Bounded || q.Limit || q.Varies || q.Reach != InScope
}
