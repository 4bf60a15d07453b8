package function

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var products = family{
	"PRODUCT":    ofNumbers(product),
	"SUMSQ":      ofNumbers(func(xs []float64) value.Value { return value.Num(moment(xs, 0, 2)) }),
	"SUMPRODUCT": scalar("a*a", sumProduct),
	"SUMX2MY2":   sumOfPairs(func(x, y float64) float64 { return x*x - y*y }),
	"SUMX2PY2":   sumOfPairs(func(x, y float64) float64 { return x*x + y*y }),
	"SUMXMY2":    sumOfPairs(func(x, y float64) float64 { return (x - y) * (x - y) }),
	"SERIESSUM":  scalar("NNNa", seriesSum),
}

// ofNumbers declares a function of the numbers that SUM would add.
func ofNumbers(f func([]float64) value.Value) *Function { return ofCollected(isNumber, f) }

// ofCollected declares a function of the numbers that [Call.collect] lists.
func ofCollected(counts func(value.Value) bool, f func([]float64) value.Value) *Function {
	return scalar("r*r", func(c *Call) value.Value {
		xs, failure := c.collect(counts)
		if failure.Failed() {
			return failure
		}
		c.Spend(2 * len(xs))
		return f(xs)
	})
}

func product(xs []float64) value.Value {
	result := float64(min(len(xs), 1))
	for _, x := range xs {
		result *= x
	}
	return value.Num(result)
}

func sumProduct(c *Call) (failure value.Value) {
	grids := make([]value.Grid, len(c.Args))
	for i, arg := range c.Args {
		if grids[i] = arg.AsGrid(); arg.Failed() {
			return arg.Value
		}
	}
	if !sameSize(grids) {
		return value.ErrValue
	}
	sum := 0.0
	for at, repeats := range c.places(grids) {
		term := float64(repeats)
		for _, g := range grids {
			v := g.At(at.Row, at.Column)
			if v.Failed() && !failure.Failed() {
				failure = v
			} else if v.Kind != value.Number {
				v.Number = 0
			}
			term *= v.Number
		}
		sum += term
	}
	if failure.Failed() {
		return failure
	}
	return value.Num(sum)
}

func sumOfPairs(term func(x, y float64) float64) *Function {
	return ofPairs(func(xs, ys []float64) value.Value {
		if len(xs) == 0 {
			return value.Unsure
		}
		sum := 0.0
		for i, x := range xs {
			sum += term(x, ys[i])
		}
		return value.Num(sum)
	})
}

func seriesSum(c *Call) value.Value {
	coefficients, failure := c.matrix(3)
	if failure.Failed() || c.number(0) == 0 {
		return value.Unsure
	}
	sum, power := 0.0, c.number(1)
	for _, row := range coefficients {
		for _, a := range row {
			sum, power = sum+a*math.Pow(c.number(0), power), power+c.number(2)
		}
	}
	return value.Num(sum)
}
