package expr

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

// A Reading is a set of departures from the usual meaning of a formula.
type Reading uint32

// The departures.
const (
	// AsPrinted works on the numbers alone, as someone does who converts units by hand.
	AsPrinted     Reading = 1 << iota
	Prefixed              // with AsPrinted: prefixes still count, so 2 kW × 3 h is 6000
	Radians               // a plain angle is not in degrees
	NaturalLog            // "log" is ln
	LeftToRight           // 1/2 CV² is (1/2)·C·V²
	OtherBrackets         // a spaced bracket multiplies rather than remarks, or the reverse
	Absolute              // 25 °C is 298.15 K, not a difference
	Binary                // a kilobyte is 1024 bytes
	Regrouped             // 1,250 is one and a quarter, or 4.096 over four thousand
	PercentPoints         // 0.9 − 5 % is 0.85
	WholeSquared          // 25 m/s² is (25 m/s)²
	Labelled              // what stands before a spaced dash is a label
	Reciprocal            // the parts are resistors in parallel or capacitors in series
	WideDivisor           // 1 / 2·π·R·C has lost its brackets
	WideDividend          // and so has 5 − 2 / 0.02
	Counted               // days, months and years are plain counts, as in 24 h × 30 days
	OtherUnit             // the first ambiguous unit has its other meaning; the next bits are for the next ones

	// Sloppy readings are not what the text says, though they may be what its author did.
	Sloppy = WideDivisor | WideDividend
	// Charitable readings can show that a result holds, but never that it is wrong.
	Charitable = Sloppy | Labelled | Reciprocal | Regrouped | WholeSquared | PercentPoints

	ambiguousUnits = 4
)

// Interpret returns f's value and unit under a reading, and the departures that
// would change them. The bit other selects the second meaning of its unit.
func (f *Figure) Interpret(r, other Reading) (value float64, u units.Unit, open Reading) {
	value, u = f.Value, f.Unit
	if f.Other.Scale != 0 {
		if open |= other; r&other != 0 {
			u = f.Other
		}
	}
	if f.Regrouped != 0 {
		if open |= Regrouped; r&Regrouped != 0 {
			value *= f.Regrouped
		}
	}
	if counted, ok := withoutCalendar(u); ok {
		if open |= Counted; r&Counted != 0 {
			u = counted
		}
	}
	if prefix := binaryPrefix(u); prefix > 0 {
		if open |= Binary; r&Binary != 0 {
			u.Scale *= math.Pow(1.024, float64(prefix))
		}
	}
	switch {
	case u.Dimension.IsLevel():
		u.Offset = 0
	case u.Offset != 0:
		if open |= Absolute; r&Absolute == 0 {
			u.Offset = 0
		}
	}
	return value, u, open
}

// binaryPrefix returns 1 for kB, 2 for MB and so on, and 0 for other units.
func binaryPrefix(u units.Unit) int {
	if !u.Dimension.IsData() || len(u.Symbol) < 2 || u.Symbol[1] == 'i' {
		return 0
	}
	return strings.IndexByte("kMGTP", u.Symbol[0]) + 1
}

// IsCalendar reports whether u is a day, a week, a month or a year.
func IsCalendar(u units.Unit) bool { return isCalendar(u.Symbol) }

func isCalendar(symbol string) bool {
	return symbol == "d" || symbol == "week" || symbol == "month" || symbol == "year"
}

// withoutCalendar drops the day from "d" and from "Wh/d", and reports whether there was one.
func withoutCalendar(u units.Unit) (units.Unit, bool) {
	above, per, divided := strings.Cut(u.Symbol, "/")
	switch {
	case !divided:
		return units.One(), isCalendar(above)
	case !isCalendar(per):
		return u, false
	case isCalendar(above):
		return units.One(), true
	}
	period, _ := units.Lookup(per)
	u = u.Times(period)
	u.Symbol = above
	return u, true
}

// PrefixOf returns the factor of u's metric prefix, such as 1000 for kWh. The kilogram has none.
func PrefixOf(u units.Unit) float64 {
	_, size := utf8.DecodeRuneInString(u.Symbol)
	stem, err := units.Parse(u.Symbol[size:])
	if err != nil || stem.Symbol == "" || stem.Dimension != u.Dimension || strings.HasPrefix(u.Symbol, "kg") {
		return 1
	}
	return u.Scale / stem.Scale
}

// Undated returns u without a "per day" or the like.
func Undated(u units.Unit) units.Unit {
	if undated, dated := withoutCalendar(u); dated && !IsCalendar(u) {
		return undated
	}
	return u
}
