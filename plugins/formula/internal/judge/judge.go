// Package judge decides whether a printed result follows from its working.
//
// Agreement vouches for itself, since a misread formula seldom hits the printed
// digits by chance. Disagreement does not, so every fair reading of the text is
// tried before a result is said to differ.
package judge

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// A Claim says that an expression, its symbols filled in, comes to a figure.
type Claim struct {
	Expr     *expr.Expr
	Printed  expr.Figure
	About    bool         // it is made with ≈
	Prefixed bool         // a bare operand repeats a figure that has a prefix
	Assume   expr.Reading // departures that the context settles
	Permit   expr.Reading // which of the Contextual departures the context invites
}

// Contextual departures would excuse real errors if they were always tried.
const Contextual = expr.Labelled | expr.Reciprocal | expr.Regrouped

// A Grade is how well a claim holds, from worst to best.
type Grade uint8

// The grades.
const (
	Unsure Grade = iota
	Differs
	WrongUnit
	Loose
	Agrees
)

// A Finding is the judgement of a claim.
type Finding struct {
	Grade    Grade
	Computed float64     // in the printed unit
	Spread   expr.Spread // of Computed
	Typed    bool        // the units of the operands come to the printed unit
	Shifted  bool        // it takes a prefix that the operands do not show
	Unit     string      // that the result should have, if the grade is WrongUnit
	Reason   string      // if the grade is Unsure

	reading      expr.Reading
	gain, offset float64
}

// Recompute evaluates e, whose operands may have changed, as the claim was read.
func (f *Finding) Recompute(e *expr.Expr) float64 {
	return (e.Eval(f.reading).Value - f.offset) * f.gain
}

// Plain is the finding for a formula that prints no result: its value in SI units.
func Plain(out expr.Outcome) Finding {
	return Finding{Grade: Agrees, Computed: out.Value, Spread: out.Spread, gain: 1}
}

// The reasons for being unsure.
const (
	undefined   = "the arithmetic has no value as written"
	unlike      = "it adds quantities of different kinds"
	unitsDiffer = "the units of the working do not lead to the unit of the result"
	unbracketed = "it holds only with brackets that are not printed"
	signOnly    = "it holds except for its sign"
	unrelated   = "the result may not be the value of this working"
)

const (
	printedOther = expr.OtherUnit << 4 // the printed unit has its second meaning
	otherUnits   = printedOther<<1 - expr.OtherUnit
	mostReadings = 64
)

// Judge tries each reading of c, the usual one first, and returns the kindest finding.
func Judge(c Claim) Finding {
	t := trial{Claim: c, operands: survey(c.Expr)}
	if t.operands.binary && !strings.Contains(c.Printed.Unit.Symbol, "/") {
		t.Assume |= expr.Binary
	}
	usual := t.read(t.Assume)
	if t.weigh(&usual); t.best.Grade == Agrees {
		return t.best
	}
	readings := []reading{usual}
	open := t.doubts(&usual)
	for r := -open & open; r != 0 && len(readings) < mostReadings; r = (r - open) & open {
		readings = append(readings, t.read(t.Assume^r))
	}
	typed := false
	for i := range readings {
		typed = typed || readings[i].typed && readings[i].fair()
	}
	t.blame = Finding{}
	for i := range readings {
		// Where some meaning of the units fits the result, the others are wrong.
		if r := &readings[i]; r.typed || !typed || r.taken&(otherUnits|expr.Counted) == 0 && usual.typed {
			t.weigh(r)
		}
	}
	return t.verdict(&usual)
}

// A trial collects the findings for one claim.
type trial struct {
	Claim
	operands operands
	best     Finding // of those that excuse the result
	blame    Finding // the likeliest of those that do not
	excuse   string  // why the result cannot be blamed
}

// doubts returns the departures that are worth trying.
func (t *trial) doubts(usual *reading) expr.Reading {
	open, permit := usual.open, t.Permit
	if usual.typed && t.operands.bare == 0 || expr.IsCalendar(t.Printed.Unit) {
		open &^= expr.Counted
	}
	if t.operands.comma || t.Printed.Comma {
		permit |= expr.Regrouped
	}
	if t.Printed.Unit.Dimension.IsLevel() {
		open &^= expr.NaturalLog
	}
	return open &^ (Contextual &^ permit)
}

func (t *trial) weigh(r *reading) {
	var blame Finding
	for _, s := range t.scalings(r) {
		f := r.finding(s)
		if math.IsNaN(f.Computed) || math.IsInf(f.Computed, 0) {
			continue
		}
		f.Grade = t.Grade(f.Computed, f.Spread)
		switch {
		case f.Grade == Differs:
			if s.natural && r.fair() && (blame.Grade == Unsure || 1.2*t.distance(f.Computed) < t.distance(blame.Computed)) {
				blame = f
			}
		case r.taken&expr.Sloppy != 0:
			t.excuse = unbracketed
		case r.mistyped:
			if t.best.Grade < WrongUnit || t.best.Grade == WrongUnit && r.taken == expr.Counted && s.natural {
				f.Grade, f.Unit = WrongUnit, unitFor(t.Expr, r.out, f.Computed)
				t.best = f
			}
		case f.Grade > t.best.Grade && (s.natural && r.taken&^(otherUnits|expr.Counted) == 0 || t.close(f)):
			t.best = f
		}
	}
	if blame.Grade == Differs && !r.mistyped && !r.out.Clash && (t.blame.Grade == Unsure || blame.Typed && !t.blame.Typed ||
		r.taken == expr.Counted && blame.Typed == t.blame.Typed && t.distance(blame.Computed) < t.distance(t.blame.Computed)) {
		t.blame = blame
	}
}

func (t *trial) verdict(usual *reading) Finding {
	if t.best.Grade != Unsure {
		return t.best
	}
	f := t.blame
	if f.Grade == Differs && !f.Typed && t.distance(f.Computed) > farthest {
		f = t.shifted(f)
	}
	switch {
	case t.excuse != "":
		return Finding{Reason: t.excuse}
	case t.blame.Grade == Differs && f.Grade == Unsure:
		return Finding{Reason: unrelated}
	case f.Grade == Differs && !t.signMatters() && t.Grade(-f.Computed, f.Spread) == Agrees:
		return Finding{Reason: signOnly}
	case f.Grade == Differs:
		return f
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
	shift := thousands(t.Printed.Value / f.Computed)
	switch {
	case t.Near(f.Computed*shift, 2):
		f.Computed, f.gain, f.Shifted = f.Computed*shift, f.gain*shift, true
	case t.operands.bare < 3:
		return Finding{} // 4 × 18650 = 14.8 V counts cells
	}
	return f
}

func (t *trial) signMatters() bool {
	return t.Printed.Unit.Dimension.IsLevel() || t.Printed.Unit.Offset != 0
}

// close keeps an unusual reading or scaling from passing on one printed digit.
func (t *trial) close(f Finding) bool {
	gap := math.Abs(f.Computed - t.Printed.Value)
	return f.Grade == Agrees && t.distance(f.Computed) < 1.05 && (gap < t.Printed.Step || t.About || t.coarseStep() <= twoDigits(t.Printed.Value)) ||
		t.distance(f.Computed) < 1.005
}

// distance is the ratio of the larger to the smaller of computed and the printed value.
func (c *Claim) distance(computed float64) float64 {
	if computed == 0 || c.Printed.Value == 0 {
		return 1 + math.Abs(computed-c.Printed.Value)
	}
	ratio := math.Abs(computed / c.Printed.Value)
	return max(ratio, 1/ratio)
}

// Near reports whether computed looks like an attempt at the printed value.
func (c *Claim) Near(computed, ratio float64) bool {
	_, tenfold := c.PowerOfTen(computed)
	return tenfold || c.IsWithin(computed, ratio)
}

// IsWithin reports whether neither of computed and the printed value is more than ratio times the other.
func (c *Claim) IsWithin(computed, ratio float64) bool { return c.distance(computed) <= ratio }

// thousands returns the power of a thousand that is nearest to ratio.
func thousands(ratio float64) float64 {
	power := math.Round(math.Log10(math.Abs(ratio)) / 3)
	if !(math.Abs(power) <= 5) {
		return 1
	}
	return math.Pow10(3 * int(power))
}
