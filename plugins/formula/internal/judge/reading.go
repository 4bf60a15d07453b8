package judge

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// A reading is a claim evaluated under one set of departures.
type reading struct {
	bits     expr.Reading
	taken    expr.Reading // the bits that the context did not settle
	open     expr.Reading
	out      expr.Outcome
	unit     units.Unit // of the printed result
	regroup  float64    // from the printed number as read here to the one reported
	typed    bool       // the working has the dimension of the result
	mistyped bool       // it has another, and no operand hides a unit
	settled  bool       // the units rule the usual reading out, so this one is no guess
}

func (t *trial) read(bits expr.Reading) reading {
	r := reading{bits: bits, taken: bits ^ t.Assume, out: t.Expr.Eval(bits), regroup: 1}
	value, unit, open := t.Printed.Interpret(bits, printedOther)
	if r.unit, r.open = unit, open|r.out.Open; value != 0 {
		r.regroup = t.Printed.Value / value
	}
	same := r.out.Dimension == unit.Dimension
	known := t.operands.bare == 0 && t.operands.scaled == 0
	r.typed = same && !r.out.Vague && t.operands.typed+t.operands.scaled > 0
	r.mistyped = !same && known && t.operands.typed > 0 && t.showsDimensions(&r)
	return r
}

// showsDimensions reports whether the working and the result both have units that can be taken at their word.
func (t *trial) showsDimensions(r *reading) bool {
	if r.out.Vague || t.operands.elliptic || isElliptic(r.unit) {
		return false
	}
	countsDays := r.out.Dimension.IsZero() && expr.IsCalendar(r.unit)
	return !isPlainNumber(r.unit) && !countsDays
}

// isPlainNumber reports whether u is no unit, or only a multiple such as k.
func isPlainNumber(u units.Unit) bool { return u.Dimension.IsZero() && u.Symbol != "%" }

// fair reports whether r takes no departure that serves only to excuse a result.
func (r *reading) fair() bool { return r.taken&expr.Charitable == 0 }

// assumption says what a result agrees by, if that is not simply what the text says.
func (r *reading) assumption(s scaling) string {
	taken := r.taken
	if r.settled {
		taken &= expr.Regrouped
	}
	for _, departure := range assumptions {
		if taken&departure.reading != 0 {
			return departure.words
		}
	}
	return s.assumed
}

var assumptions = [...]struct {
	reading expr.Reading
	words   string
}{
	{expr.Regrouped, "the other decimal mark is meant"},
	{expr.Radians, "the angle is in whichever of degrees and radians fits"},
	{expr.NaturalLog, "“log” is the natural logarithm"},
	{expr.LeftToRight, "the factors after the division multiply the whole"},
	{expr.OtherBrackets, "the bracket is read in whichever way fits, as a factor or a remark"},
	{expr.Absolute, "the temperatures count from absolute zero"},
	{expr.Binary, "the prefixes are whichever of binary and decimal fits"},
	{expr.PercentPoints, "the percentage is added as it stands"},
	{expr.WholeSquared, "the square applies to the number as well as its unit"},
	{expr.Labelled, "what stands before the dash is a label"},
	{expr.Reciprocal, "the parts combine as reciprocals"},
	{otherUnits, "an ambiguous unit has its less usual meaning"},
}
