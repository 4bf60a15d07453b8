package function

import (
	"cmp"
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/convert"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var mathematics = family{
	"ABS":      unary(math.Abs),
	"SIGN":     unary(func(x float64) float64 { return float64(cmp.Compare(x, 0)) }),
	"SQRT":     unary(math.Sqrt),
	"SQRTPI":   scalar("N", func(c *Call) value.Value { return value.Num(math.Sqrt(c.number(0) * math.Pi)) }),
	"EXP":      unary(exp),
	"LN":       unary(math.Log),
	"LOG10":    unary(log10),
	"LOG":      scalar("n?n", logarithm),
	"POWER":    binary(value.Power),
	"PI":       constant(value.Num(math.Pi)),
	"MOD":      binary(modulo),
	"QUOTIENT": scalar("NN", quotient),
	"GAMMA":    unary(math.Gamma),
	"GAMMALN":  unary(logGamma),
	"DELTA":    scalar("N?N", func(c *Call) value.Value { return value.Bool(c.number(0) == c.numberOr(1, 0)).ToNumber() }),
	"GESTEP":   scalar("N?N", func(c *Call) value.Value { return value.Bool(c.number(0) >= c.numberOr(1, 0)).ToNumber() }),
	"CONVERT":  scalar("Ntt", func(c *Call) value.Value { return convert.Convert(c.number(0), c.text(1), c.text(2)) }),

	"GAMMALN.PRECISE": unary(logGamma),
}

func constant(v value.Value) *Function { return scalar("", func(*Call) value.Value { return v }) }

// unary declares a function of one number. Outside its domain it gives #NUM!.
func unary(f func(float64) float64) *Function {
	return scalar("n", func(c *Call) value.Value { return value.Num(f(c.number(0))) })
}

func binary(f func(x, y float64) value.Value) *Function {
	return scalar("nn", func(c *Call) value.Value { return f(c.number(0), c.number(1)) })
}

// exp reaches the largest numbers, short of which math.Exp overflows on some processors.
func exp(x float64) float64 {
	if x > 709 {
		return math.Exp(x-1) * math.E
	}
	return math.Exp(x)
}

// log10 is exact at the powers of ten, where math.Log10 is not. INT(LOG10(1000)) must be 3.
func log10(x float64) float64 {
	log := math.Log10(x)
	if power := math.Round(log); math.Abs(power) < 308 && x == math.Pow10(int(power)) {
		return power
	}
	return log
}

func logarithm(c *Call) value.Value {
	x, base := c.number(0), c.numberOr(1, 10)
	switch {
	case x <= 0 || base <= 0:
		return value.ErrNum
	case base == 10:
		return value.Num(log10(x))
	}
	return value.Divide(math.Log(x), math.Log(base))
}

// modulo takes the sign of the divisor.
func modulo(x, y float64) value.Value {
	if y == 0 {
		return value.ErrDiv
	}
	if math.Abs(x/y) >= 1<<40 { // Versions of Excel give up at different sizes.
		return value.Unsure
	}
	rest := math.Mod(x, y)
	if rest != 0 && (rest < 0) != (y < 0) {
		rest += y
	}
	return value.Num(rest)
}

func quotient(c *Call) value.Value {
	if c.number(1) == 0 {
		return value.ErrDiv
	}
	return value.Num(math.Trunc(c.number(0) / c.number(1)))
}

func logGamma(x float64) float64 {
	if x <= 0 {
		return math.NaN()
	}
	log, _ := math.Lgamma(x)
	return log
}
