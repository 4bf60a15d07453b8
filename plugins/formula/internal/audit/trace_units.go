package audit

import (
	"github.com/threadrev/threadrev/sdk/units"
)

// unitsAllow weighs l by the units of the working. It is likely if they come
// to the result with it, and chance if they do so only without it.
func (s *stray) unitsAllow(l link) evidence {
	// Equal figures are mostly in one unit, and the search is slow.
	if last := &s.tried; !last.done || last.unit != l.from.Unit || last.as != l.unit() {
		last.done, last.unit, last.as, last.fit = true, l.from.Unit, l.unit(), s.searchUnits(l)
	}
	return s.tried.fit
}

func (s *stray) searchUnits(l link) evidence {
	q, printed := l.from, &s.in.claim.Printed
	switch {
	case !s.Unit.Dimension.IsZero() && s.Unit.Dimension == q.Unit.Dimension, dropsPeriod(s.Operand, q), s.Bare() && isEmpirical(s.in.claim.Expr):
		return likely
	case !s.Bare(), q.Unit.Dimension.IsLevel():
		return possible
	}
	fit := unitFit{working: s.in.claim.Expr.Clone(), printed: printed}
	for i := range fit.working.Operands {
		switch o, other := &fit.working.Operands[i], s.in.links[i]; {
		case i == s.at:
			o.Unit = units.One()
		case !isBareNumber(o):
		case other.from != nil && other.from.isLinear():
			o.Unit = other.unit()
		case isGravity(o.Value):
			o.Unit = gravity.Unit
		case other.from != nil && other.from.Bare() && (other.isOwn(o) || other.from.result != nil):
			fit.open = append(fit.open, i)
		}
	}
	without, _ := fit.score()
	if q.Unit.Dimension.IsZero() {
		if without > 0 {
			return likely
		}
		return possible
	}
	fit.working.Operands[s.at].Unit = l.unit()
	switch with, _ := fit.score(); {
	case with > without && ratioOf(fit.working.Eval(0).Value/printed.Unit.Scale, s.in.finding.Computed) < 1.001:
		return likely
	case with > 0 && with >= without, without == 0 && (printed.Bare() || printed.Unit.Dimension.IsLevel()):
		return possible
	case without > mostFitted:
		return chance
	case without > 0:
		return possible // a term with no unit at all fits any sum
	}
	if fit.open = append(fit.open, s.at); s.digits >= 3 || len(fit.open) > 2 || len(fit.open) > 1 && fit.couldTake(s.at, l.unit()) {
		return possible
	}
	return chance
}
