package function

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var regression = family{
	"SLOPE":           ofFit(func(f fit) value.Value { return value.Divide(f.xy, f.xx) }),
	"INTERCEPT":       ofFit(func(f fit) value.Value { return f.at(0) }),
	"CORREL":          ofFit(fit.correlation),
	"PEARSON":         ofFit(fit.correlation),
	"RSQ":             ofFit(func(f fit) value.Value { return value.Divide(f.xy*f.xy, f.xx*f.yy) }),
	"STEYX":           ofFit(fit.standardError),
	"COVAR":           ofFit(func(f fit) value.Value { return value.Divide(f.xy, f.n) }),
	"COVARIANCE.P":    ofFit(func(f fit) value.Value { return value.Divide(f.xy, f.n) }),
	"COVARIANCE.S":    ofFit(func(f fit) value.Value { return value.Divide(f.xy, max(f.n-1, 0)) }),
	"FORECAST":        scalar("naa", forecast),
	"FORECAST.LINEAR": scalar("naa", forecast),
	"LINEST":          gridded("aa?ll", lineEstimate),
	"TREND":           gridded("aaa?l", trend),
}

// pairs lists the numbers of two arguments, where both have one.
func (c *Call) pairs() (firsts, seconds []float64, failure value.Value) {
	if c.Args[0].Failed() || c.Args[1].Failed() {
		_, failure = c.numbers()
		return nil, nil, failure
	}
	a, b := c.grid(0), c.grid(1)
	rows, columns := a.Size()
	otherRows, otherColumns := b.Size()
	count := rows * columns
	if count != otherRows*otherColumns {
		return nil, nil, value.ErrNA
	} else if c.IsRange(a) && c.IsRange(b) {
		count = max(a.Depth()*columns, b.Depth()*otherColumns)
	}
	for i := 0; i < count && c.Spend(2); i++ {
		switch x, y := a.At(i/columns, i%columns), b.At(i/otherColumns, i%otherColumns); {
		case failure.Failed():
		case x.Failed():
			failure = x
		case y.Failed():
			failure = y
		case x.Kind == value.Number && y.Kind == value.Number:
			firsts, seconds = append(firsts, x.Number), append(seconds, y.Number)
		}
	}
	return firsts, seconds, failure
}

func ofPairs(f func(firsts, seconds []float64) value.Value) *Function {
	return scalar("aa", func(c *Call) value.Value {
		firsts, seconds, failure := c.pairs()
		if failure.Failed() {
			return failure
		}
		return f(firsts, seconds)
	})
}

// A fit is what a straight line through points needs: their count, means, and sums of products about the means.
type fit struct{ n, x, y, xx, xy, yy float64 }

func newFit(ys, xs []float64) fit {
	f := fit{n: float64(len(xs)), x: mean(xs), y: mean(ys)}
	for i := range xs {
		dx, dy := xs[i]-f.x, ys[i]-f.y
		f.xx, f.xy, f.yy = f.xx+dx*dx, f.xy+dx*dy, f.yy+dy*dy
	}
	return f
}

func ofFit(result func(fit) value.Value) *Function {
	return ofPairs(func(ys, xs []float64) value.Value { return result(newFit(ys, xs)) })
}

func (f fit) at(x float64) value.Value {
	if f.xx == 0 {
		return value.ErrDiv
	}
	return value.Num(f.y + f.xy/f.xx*(x-f.x))
}

func (f fit) correlation() value.Value { return value.Divide(f.xy, math.Sqrt(f.xx*f.yy)) }

func (f fit) standardError() value.Value {
	if f.n < 3 || f.xx == 0 {
		return value.ErrDiv
	}
	residue := f.yy - f.xy*f.xy/f.xx
	if residue < 1e-6*f.yy { // It is mostly rounding.
		return value.Unsure
	}
	return value.Num(math.Sqrt(residue / (f.n - 2)))
}

func forecast(c *Call) value.Value {
	ys, xs, failure := c.only(1, 3).pairs()
	if failure.Failed() {
		return failure
	}
	return newFit(ys, xs).at(c.number(0))
}

// line fits the first two arguments, if they are numbers for one variable.
func (c *Call) line() (f fit, ok bool) {
	c = c.only(0, 2)
	ys, xs, failure := c.pairs()
	f = newFit(ys, xs)
	return f, !failure.Failed() && 2*len(xs) == c.count() && f.xx != 0
}

func lineEstimate(c *Call) value.Operand {
	f, ok := c.line()
	if !ok || c.option(2, 1) == 0 || c.flag(3) {
		return value.Unsure.Operand()
	}
	return value.Operand{Grid: &value.Array{Rows: 1, Columns: 2, Values: []value.Value{value.Num(f.xy / f.xx), f.at(0)}}}
}

func trend(c *Call) value.Operand {
	f, ok := c.line()
	xs, failure := c.matrix(2)
	if !ok || failure.Failed() || c.option(3, 1) == 0 {
		return value.Unsure.Operand()
	}
	return c.build(len(xs), len(xs[0]), func(row, column int) value.Value { return f.at(xs[row][column]) })
}
