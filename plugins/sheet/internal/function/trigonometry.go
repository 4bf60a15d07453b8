package function

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var trigonometry = family{
	"SIN":     periodic(func(x float64) value.Value { return value.Num(math.Sin(x)) }),
	"COS":     periodic(func(x float64) value.Value { return value.Num(math.Cos(x)) }),
	"TAN":     periodic(func(x float64) value.Value { return value.Num(math.Sin(x) / math.Cos(x)) }),
	"CSC":     periodic(func(x float64) value.Value { return value.Divide(1, math.Sin(x)) }),
	"SEC":     periodic(func(x float64) value.Value { return value.Divide(1, math.Cos(x)) }),
	"COT":     periodic(func(x float64) value.Value { return value.Divide(math.Cos(x), math.Sin(x)) }),
	"ASIN":    unary(math.Asin),
	"ACOS":    unary(arcCosine),
	"ATAN":    unary(math.Atan),
	"ACOT":    unary(func(x float64) float64 { return math.Atan2(1, x) }),
	"ATAN2":   binary(angle),
	"SINH":    unary(math.Sinh),
	"COSH":    unary(math.Cosh),
	"TANH":    unary(math.Tanh),
	"CSCH":    reciprocal(math.Sinh),
	"SECH":    reciprocal(math.Cosh),
	"COTH":    reciprocal(math.Tanh),
	"ASINH":   unary(math.Asinh),
	"ACOSH":   unary(math.Acosh),
	"ATANH":   unary(math.Atanh),
	"ACOTH":   unary(func(x float64) float64 { return math.Atanh(1 / x) }),
	"DEGREES": unary(func(x float64) float64 { return x * 180 / math.Pi }),
	"RADIANS": unary(func(x float64) float64 { return x * math.Pi / 180 }),
}

// periodic declares a function of an angle, which Excel limits in size.
func periodic(f func(float64) value.Value) *Function {
	return scalar("n", func(c *Call) value.Value {
		if math.Abs(c.number(0)) >= 1<<27 {
			return value.ErrNum
		}
		return f(c.number(0))
	})
}

func reciprocal(f func(float64) float64) *Function {
	return scalar("n", func(c *Call) value.Value { return value.Divide(1, f(c.number(0))) })
}

// arcCosine keeps the digits that math.Acos loses near 1.
func arcCosine(x float64) float64 { return math.Atan2(math.Sqrt((1-x)*(1+x)), x) }

func angle(x, y float64) value.Value {
	if x == 0 && y == 0 {
		return value.ErrDiv
	}
	return value.Num(math.Atan2(y, x))
}
