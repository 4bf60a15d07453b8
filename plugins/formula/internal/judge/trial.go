package judge

import (
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// A trial collects the findings for one claim.
type trial struct {
	Claim
	operands operands
	best     Finding // of those under which the result holds
	blame    Finding // the likeliest of those under which it differs
	// misprefixed has the printed digits, but neither the unit nor its prefix.
	misprefixed Finding

	sloppy        bool // the result holds with brackets that are not printed
	plainlySloppy bool // and needs no hidden prefix besides
}

// doubts returns the departures that are worth trying.
func (t *trial) doubts(usual *reading) expr.Reading {
	open := usual.open &^ t.Forbid &^ (Contextual &^ t.Permit)
	if usual.typed && t.operands.bare == 0 || expr.IsCalendar(t.Printed.Unit) {
		open &^= expr.Counted
	}
	if !t.operands.comma && !t.Printed.Comma {
		open &^= expr.Regrouped
	}
	if usual.typed {
		open &^= expr.WholeSquared
	}
	if t.Printed.Unit.Dimension.IsLevel() {
		open &^= expr.NaturalLog
	}
	return open
}

func (t *trial) weigh(r *reading) {
	var blame Finding
	for _, s := range t.scalings(r) {
		f := r.finding(s)
		if math.IsNaN(f.Computed) || math.IsInf(f.Computed, 0) {
			continue
		}
		f.Grade = t.Grade(f.Computed, f.Spread)
		if r.mistyped {
			t.weighMistyped(f, r, s)
			continue
		}
		switch {
		case f.Grade == Differs:
			if s.natural && r.fair() && (blame.Grade == Unsure || clearlyNearer*t.slip(f.Computed) < t.slip(blame.Computed)) {
				blame = f
			}
		case r.taken&expr.Sloppy != 0:
			t.sloppy, t.plainlySloppy = true, t.plainlySloppy || s.natural
		case f.Grade > t.best.Grade && (s.natural && r.taken&^(otherUnits|expr.Counted) == 0 || t.close(f)):
			t.best, t.best.Assumed = f, r.assumption(s)
		}
	}
	if blame.Grade == Differs && !r.out.Clash && t.isLikelier(blame, r) {
		t.blame = blame
	}
}

// weighMistyped judges the number of a result whose unit is of the wrong kind.
// If the prefix is wrong too, the number is, whatever unit was meant.
func (t *trial) weighMistyped(f Finding, r *reading, s scaling) {
	f.Unit = unitFor(t.Expr, r.out, f.Computed)
	slip, tenfold := t.PowerOfTen(f.Computed)
	switch {
	case f.Grade == Differs:
		if tenfold && slip == thousands(slip) && r.fair() && t.misprefixed.Grade == Unsure {
			t.misprefixed = f
		}
	case r.taken&expr.Sloppy != 0:
		t.sloppy, t.plainlySloppy = true, true
	case t.best.Grade < WrongUnit || t.best.Grade == WrongUnit && r.taken == expr.Counted:
		t.best, t.best.Grade = f, WrongUnit
	}
}

// isLikelier reports whether f, found under r, is a better guess at the right result than the one so far.
func (t *trial) isLikelier(f Finding, r *reading) bool {
	if t.blame.Grade == Unsure || f.Typed != t.blame.Typed {
		return t.blame.Grade == Unsure || f.Typed
	}
	return r.taken == expr.Counted && t.distance(f.Computed) < t.distance(t.blame.Computed)
}

func (t *trial) verdict(usual *reading) Finding {
	if t.best.Grade != Unsure {
		return t.best
	}
	f := t.blame
	if f.Grade == Differs && !f.Typed && t.distance(f.Computed) > farthest {
		f = t.shifted(f)
	}
	_, tenfold := t.PowerOfTen(f.Computed)
	switch {
	case t.plainlySloppy, t.sloppy && !tenfold:
		return Finding{Reason: unbracketed}
	case f.Grade == Differs && t.result().RoundsFrom(f.Computed):
		return Finding{Reason: coarse}
	case f.Grade == Differs && !t.signMatters() && t.Grade(-f.Computed, f.Spread) == Agrees:
		return Finding{Reason: signOnly}
	case f.Grade == Differs:
		return f
	case t.misprefixed.Grade == Differs && !usual.out.Clash:
		return t.misprefixed
	case usual.out.Clash:
		return Finding{Reason: unlike}
	case usual.mistyped:
		return Finding{Reason: unitsDiffer}
	}
	return Finding{Reason: undefined}
}

// farthest is the greatest ratio at which bare operands are taken to be in the printed or in SI units.
const farthest = 150

// shifted supplies the prefixes that bare operands hide, if that brings f near the printed value.
func (t *trial) shifted(f Finding) Finding {
	if t.inBaseUnits() || t.Printed.Bare() && t.operands.typed == 0 {
		return f
	}
	if shift := thousands(t.Printed.Value / f.Computed); t.Near(f.Computed*shift, 2) && !t.result().RoundsFrom(f.Computed*shift) {
		f.Computed, f.gain, f.Shifted = f.Computed*shift, f.gain*shift, true
	}
	return f
}

func (t *trial) signMatters() bool {
	return t.Printed.Unit.Dimension.IsLevel() || t.Printed.Unit.Offset != 0
}

// close reports whether f matches closely enough for an unusual reading or scaling. One printed digit is too few.
func (t *trial) close(f Finding) bool {
	gap := math.Abs(f.Computed - t.Printed.Value)
	precise := gap < t.Printed.Step || t.About || t.result().Precision() <= twoDigits(t.Printed.Value)
	distance := t.distance(f.Computed)
	return f.Grade == Agrees && distance < 1.05 && precise || distance < 1.005
}
