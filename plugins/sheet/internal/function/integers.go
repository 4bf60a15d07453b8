package function

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var integers = family{
	"FACT":       unary(func(n float64) float64 { return fallingProduct(n, 1, math.Inf(1)) }),
	"FACTDOUBLE": unary(func(n float64) float64 { return fallingProduct(n, 2, math.Inf(1)) }),
	"PERMUT":     choosing(func(n, k float64) float64 { return fallingProduct(n, 1, k) }),
	"COMBIN":     choosing(combinations),
	"GCD":        divisors(gcd),
	"LCM":        divisors(func(a, b float64) float64 { return a / max(gcd(a, b), 1) * b }),
	"BITAND":     bitwise(func(a, b uint64) uint64 { return a & b }),
	"BITOR":      bitwise(func(a, b uint64) uint64 { return a | b }),
	"BITXOR":     bitwise(func(a, b uint64) uint64 { return a ^ b }),
	"BITLSHIFT":  binary(shift),
	"BITRSHIFT":  binary(func(x, places float64) value.Value { return shift(x, -places) }),
}

// fallingProduct multiplies up to count factors, from n down to 1. It ends soon, if only by overflowing.
func fallingProduct(n, step, count float64) float64 {
	if n < 0 {
		return math.NaN()
	}
	product := 1.0
	for n = math.Trunc(n); n > 1 && count > 0 && !math.IsInf(product, 0); n, count = n-step, count-1 {
		product *= n
	}
	return product
}

func choosing(f func(n, k float64) float64) *Function {
	return scalar("nn", func(c *Call) value.Value {
		n, k := c.number(0), c.number(1)
		if k < 0 || math.Trunc(n) < math.Trunc(k) || n < 0 || !c.Spend(min(c.whole(1), 500)/2) {
			return value.ErrNum
		}
		return value.Num(f(math.Trunc(n), math.Trunc(k)))
	})
}

func combinations(n, k float64) float64 {
	count := 1.0
	for i := 1.0; i <= min(k, n-k) && !math.IsInf(count, 0); i++ {
		count = math.Round(count / i * (n - i + 1))
	}
	return count
}

func gcd(a, b float64) float64 {
	x, y := uint64(a), uint64(b)
	for y != 0 {
		x, y = y, x%y
	}
	return float64(x)
}

func divisors(combine func(a, b float64) float64) *Function {
	return scalar("a*a", func(c *Call) value.Value {
		xs, failure := c.numbers()
		if failure.Failed() {
			return failure
		} else if len(xs) == 0 || len(xs) != c.count() {
			return value.Unsure
		}
		result := math.Trunc(xs[0])
		for _, x := range xs {
			if x < 0 || x >= 1<<53 || result >= 1<<53 {
				return value.ErrNum
			}
			result = combine(result, math.Trunc(x))
		}
		return value.Num(result)
	})
}

// count returns how many values the arguments have, blanks included.
func (c *Call) count() (n int) {
	for _, arg := range c.Args {
		rows, columns := arg.Size()
		n += rows * columns
	}
	return n
}

func isBits(x float64) bool { return 0 <= x && x < 1<<48 && x == math.Trunc(x) }

func bitwise(f func(a, b uint64) uint64) *Function {
	return binary(func(a, b float64) value.Value {
		if !isBits(a) || !isBits(b) {
			return value.ErrNum
		}
		return value.Num(float64(f(uint64(a), uint64(b))))
	})
}

func shift(x, places float64) value.Value {
	if !isBits(x) || math.Abs(places) > 53 {
		return value.ErrNum
	}
	if x = math.Floor(math.Ldexp(x, int(places))); !isBits(x) {
		return value.ErrNum
	}
	return value.Num(x)
}
