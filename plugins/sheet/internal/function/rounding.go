package function

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var rounding = family{
	"ROUND":     toPlaces("nn", math.Round),
	"ROUNDUP":   toPlaces("nn", awayFromZero),
	"ROUNDDOWN": toPlaces("nn", math.Trunc),
	"TRUNC":     toPlaces("n?n", math.Trunc),
	"INT":       toPlaces("n", math.Floor),
	"EVEN":      unary(func(x float64) float64 { return 2 * awayFromZero(x/2) }),
	"ODD":       unary(func(x float64) float64 { return math.Copysign(2*math.Ceil((math.Abs(x)+1)/2)-1, x) }),
	"MROUND":    scalar("NN", nearestMultiple),

	"CEILING":         binary(func(x, step float64) value.Value { return signedMultiple(x, step, math.Ceil) }),
	"FLOOR":           binary(floor),
	"CEILING.MATH":    toMultiple("n?nn", math.Ceil, awayFromZero),
	"FLOOR.MATH":      toMultiple("n?nn", math.Floor, math.Trunc),
	"CEILING.PRECISE": toMultiple("n?n", math.Ceil, nil),
	"ISO.CEILING":     toMultiple("n?n", math.Ceil, nil),
	"FLOOR.PRECISE":   toMultiple("n?n", math.Floor, nil),
}

func awayFromZero(x float64) float64 { return math.Copysign(math.Ceil(math.Abs(x)), x) }

func toPlaces(signature string, whole func(float64) float64) *Function {
	return scalar(signature, func(c *Call) value.Value { return value.Num(value.Round(c.number(0), c.wholeOr(1, 0), whole)) })
}

func multiple(x, step float64, whole func(float64) float64) value.Value {
	if step == 0 {
		return value.Int(0)
	}
	return value.Num(value.Round(x/step, 0, whole) * step)
}

func nearestMultiple(c *Call) value.Value {
	x, step := c.number(0), c.number(1)
	if x*step < 0 {
		return value.ErrNum
	}
	// Excel documents that it rounds either way midway between decimal multiples.
	if _, part := math.Modf(x / step); step != math.Trunc(step) && part != 0.5 && math.Abs(part-0.5) < 1e-12 {
		return value.Unsure
	}
	return multiple(x, step, math.Round)
}

func signedMultiple(x, step float64, whole func(float64) float64) value.Value {
	if x > 0 && step < 0 {
		return value.ErrNum
	}
	return multiple(x, step, whole)
}

func floor(x, step float64) value.Value {
	if step == 0 && x != 0 {
		return value.ErrDiv
	}
	return signedMultiple(x, step, math.Floor)
}

// toMultiple declares a function that ignores its step's sign, and whose third argument picks the other way to round.
func toMultiple(signature string, usual, other func(float64) float64) *Function {
	return scalar(signature, func(c *Call) value.Value {
		step, whole := 1.0, usual
		if c.has(1) {
			step = math.Abs(c.number(1))
		}
		if c.flag(2) {
			whole = other
		}
		return multiple(c.number(0), step, whole)
	})
}
