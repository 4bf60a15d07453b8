package audit

import (
	"math"
	"slices"
	"sync"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// nearestPrefix returns what takes q's number to the scale that o is written in.
func nearestPrefix(o *expr.Operand, q *quantity) float64 {
	if gain := q.Unit.Scale / o.Unit.Scale; !o.Bare() || ratioOf(o.Value, q.Value*gain) < ratioOf(o.Value, q.Value) {
		if thousands := math.Pow(1000, math.Round(math.Log10(math.Abs(o.Value/q.Value/gain))/3)); o.Bare() && !q.Bare() && thousands > 0 && !math.IsInf(thousands, 0) {
			return gain * thousands
		}
		return gain
	}
	return 1
}

// isOtherValue reports whether o is a value of q's kind that q does not have.
func isOtherValue(o *expr.Operand, q *quantity) bool {
	alike := o.Bare() || o.Unit.Dimension == q.Unit.Dimension
	return alike && o.Value != 0 && q.Value != 0 && !isMeasureOf(o, q)
}

// isMeasureOf reports whether o may be q, rounded or measured in another way.
func isMeasureOf(o *expr.Operand, q *quantity) bool {
	matches := func(value float64) bool {
		if o.Bare() && !q.Unit.Dimension.IsLevel() && q.Unit.Offset == 0 {
			power := 3.0
			if d := q.Unit.Dimension; d.IsZero() || slices.Contains([]string{"m", "m2", "m3", "m4"}, d.String()) || d.Symbol() == "Pa" {
				power = 1 // per cent, centimetres and bars
			}
			value *= math.Pow(10, power*math.Round(math.Log10(math.Abs(o.Value/value))/power))
		}
		return math.Abs(math.Abs(value)-math.Abs(o.Value)) <= max(min(o.Step/2, math.Abs(o.Value)/8), math.Abs(o.Value)/200*min(1, math.Abs(math.Log(ratioOf(value, q.Value)))*10))
	}
	values := []float64{o.Unit.FromSI(q.SI())}
	if o.Bare() {
		values = append(values, q.Value)
		for _, u := range otherUnits() {
			if u.Dimension == q.Unit.Dimension {
				values = append(values, u.FromSI(q.SI()))
			}
		}
	}
	if q.Unit.Dimension.IsLevel() {
		values = append(values, math.Pow(10, q.Value/10), math.Pow(10, q.Value/20))
	} else if q.Unit.Dimension.IsZero() {
		values = append(values, 1+values[0], 1-values[0])
	}
	// A peak for an RMS value, a line for a phase, or a length at an angle.
	for _, factor := range append(otherMeasures(q.Unit), math.Sqrt2, math.Sqrt(3)) {
		values = append(values, values[0]*factor, values[0]/factor)
	}
	return slices.ContainsFunc(values, matches)
}

// otherMeasures returns the factors between usual ways to give one thing.
func otherMeasures(u units.Unit) []float64 {
	switch u.Dimension.Symbol() {
	case "m":
		return []float64{2} // a radius for a diameter
	case "kg", "N":
		return []float64{9.81}
	case "Hz":
		return []float64{2 * math.Pi}
	case "bit", "s-1.bit":
		return []float64{1.024, 1.024 * 1.024, 1.024 * 1.024 * 1.024}
	}
	return nil
}

// otherUnits are those that a working may convert a value to without saying so.
var otherUnits = sync.OnceValue(func() []units.Unit {
	return parseUnits("min", "h", "d", "week", "month", "year", "in", "ft", "mi", "in²", "ft²", "in³", "ft³", "gal", "lb", "oz", "lbf", "psi", "km/h", "mph", "ft/s", "rpm", "°",
		"°C", "°F", "Wh", "BTU", "cal", "hp", "BTU/h", "Ah", "B", "B/s", "L/min", "m³/h", "gal/min", "ft³/min", "kg/h", "lbf·ft", "lbf·in", "kgf·cm", "Wh/d")
})

// otherUnitsOf has them by what they measure, with the metric ones that no power of a thousand leads to.
var otherUnitsOf = sync.OnceValue(func() map[units.Dimension][]*units.Unit {
	byKind := map[units.Dimension][]*units.Unit{}
	for _, u := range append(parseUnits("cm", "cm²", "cm⁴", "bar"), otherUnits()...) {
		byKind[u.Dimension] = append(byKind[u.Dimension], &u)
	}
	return byKind
})

var metre = sync.OnceValue(func() units.Unit { return parseUnits("m")[0] })

func parseUnits(symbols ...string) (list []units.Unit) {
	for _, symbol := range symbols {
		if u, err := units.Parse(symbol); err == nil {
			list = append(list, u)
		}
	}
	return list
}
