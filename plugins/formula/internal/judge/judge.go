// Package judge decides whether a printed result follows from its working.
//
// A match is trusted, since a misread formula seldom hits the printed
// digits by chance. A mismatch is not, so each reading that the text leaves
// open is tried before a result is said to differ. A finding says which it took.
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
	Count    bool         // the figure counts whole things, so it may be rounded either way
	Covers   bool         // the count is how many are needed, so a fraction calls for one more
	Rounds   int          // 1 if it is said to be rounded up, and -1 if down
	Prefixed bool         // a bare operand repeats a figure that has a prefix
	Percent  bool         // a bare operand repeats a percentage
	Gain     float64      // if not 0, takes the printed numbers to the result, as in the other rows of a table
	Assume   expr.Reading // departures that the context settles
	Forbid   expr.Reading // departures that the context rules out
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
	Unit     string      // of Computed, if the printed unit is of the wrong kind
	Assumed  string      // what was taken to be meant, where the text leaves that open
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
	coarse      = "the result is rounded too coarsely to confirm"
	signOnly    = "it holds except for its sign"
)

const (
	printedOther  = expr.OtherUnit << 4 // the printed unit has its second meaning
	otherUnits    = printedOther<<1 - expr.OtherUnit
	mostReadings  = 64
	clearlyNearer = 1.2 // short of this ratio, the earlier scaling stands
)

// Judge tries each open reading of c, the usual one first, and returns the finding with the best grade.
func Judge(c Claim) Finding {
	t := trial{Claim: c, operands: survey(c.Expr)}
	if t.operands.binary = t.operands.binary || c.Printed.Radix; t.operands.binary && !strings.Contains(c.Printed.Unit.Symbol, "/") {
		t.Assume |= expr.Binary
	}
	usual := t.read(t.Assume)
	if t.weigh(&usual); t.best.Grade == Agrees && (usual.typed || t.operands.typed == 0 && t.best.Assumed == "") {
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
	t.best, t.blame = Finding{}, Finding{}
	for i := range readings {
		// Where some meaning of the units fits the result, the others are wrong.
		if r := &readings[i]; r.typed || !typed || r.taken&(otherUnits|expr.Counted) == 0 && usual.typed {
			r.settled = r.typed && !usual.typed
			t.weigh(r)
		}
	}
	return t.verdict(&usual)
}

// distance is the ratio of the larger to the smaller of computed and the printed value.
func (c *Claim) distance(computed float64) float64 {
	if computed == 0 || c.Printed.Value == 0 {
		return 1 + math.Abs(computed-c.Printed.Value)
	}
	ratio := math.Abs(computed / c.Printed.Value)
	return max(ratio, 1/ratio)
}

// slip measures the mistake that would turn computed into the printed value. A lost zero is a small one.
func (c *Claim) slip(computed float64) float64 {
	if _, tenfold := c.PowerOfTen(computed); tenfold {
		return 1 + math.Log10(c.distance(computed))
	}
	return c.distance(computed)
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
