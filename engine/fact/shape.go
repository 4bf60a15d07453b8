package fact

import "strings"

// readShapes sets apart the figures that do not state one value by themselves:
// operands, counts of parts, tolerances, the ends of a range, and bounds.
func (s *sentence) readShapes() {
	for i, site := range s.sites {
		site.bounded = s.before(Bound, site.at)
		site.Operand = site.Operand || s.inArithmetic(site.at)
		if s.text(site.at-1) == "±" || s.text(site.at-1) == "-" && s.text(site.at-2) == "/" {
			site.dropped = true
		}
		if i == 0 {
			continue
		}
		switch prior := s.sites[i-1]; {
		case s.counts(prior, site):
			site.Times, site.Operand, prior.dropped = &prior.Figure, false, true
		case prior.at+2 == site.at && s.spans(prior, site):
			prior.ranged, site.ranged, prior.Operand, site.Operand = true, true, false, false
		}
	}
}

func (s *sentence) inArithmetic(i int) bool {
	operator := func(j int) bool { return s.kind(j, punctuation) && strings.Contains("×/^+", s.text(j)) }
	left, right := i-1, i+1
	if s.text(left) == "(" && s.text(right) == ")" {
		left, right = left-1, right+1
	}
	switch {
	case s.text(left) == "/" && s.spaced(left, i) || s.text(right) == "/" && s.spaced(right, i):
		return false
	case s.text(left) == "+" && !s.kind(left-1, number) && s.text(left-1) != ")":
		return operator(right)
	case s.text(left) == "-" && s.kind(left-1, number), s.text(right) == "-" && s.kind(right+1, number):
		return s.equation(i)
	}
	return operator(left) || operator(right)
}

// spaced reports whether the slash at i only lists figures, as "470 Ω / 10 W" does.
func (s *sentence) spaced(slash, figure int) bool {
	return s.kind(slash-1, number) && s.kind(slash+1, number) && !s.equation(figure) && s.text(slash-2) != "("
}

// equation reports whether an equals sign follows token i within its clause.
func (s *sentence) equation(i int) bool {
	_, end := s.clause(i)
	for j := i; j < end; j++ {
		if s.text(j) == "=" {
			return true
		}
	}
	return false
}

// counts reports whether two figures read "3 × 250 µF", and are no part of a longer product.
func (s *sentence) counts(count, part *site) bool {
	whole := count.Bare() && count.Step == 1 && count.Value >= 2 && count.Value < 100
	binds := func(i int) bool { return s.text(i) == "×" || s.text(i) == "/" || s.text(i) == "^" }
	return whole && !part.Bare() && count.at+2 == part.at && s.text(count.at+1) == "×" &&
		!binds(count.at-1) && !binds(part.at+1)
}

// spans reports whether two neighbouring figures are the ends of a range.
func (s *sentence) spans(low, high *site) bool {
	joint := s.text(low.at + 1)
	alike := low.Bare() || low.Unit.Dimension == high.Unit.Dimension
	return alike && (joint == "~" || joint == "-" && !s.equation(low.at))
}
