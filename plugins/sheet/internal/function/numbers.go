package function

import "github.com/threadrev/threadrev/plugins/sheet/internal/value"

// numbers lists the numbers that SUM would add, or returns the first error.
func (c *Call) numbers() (xs []float64, failure value.Value) { return c.collect(isNumber) }

func isNumber(v value.Value) bool { return v.Kind == value.Number }

// collect is like numbers, but counts decides which of a grid's values are taken.
func (c *Call) collect(counts func(value.Value) bool) (xs []float64, failure value.Value) {
	for _, arg := range c.Args {
		if arg.Grid == nil {
			v := arg.ToNumber()
			if v.Failed() {
				return nil, v
			}
			xs = append(xs, v.Number)
			continue
		}
		failedRow := 0
		for at, v := range arg.Grid.Filled() {
			if v.Failed() && (!failure.Failed() || at.Row < failedRow) {
				failure, failedRow = v, at.Row
			} else if counts(v) {
				xs = append(xs, v.Number)
			}
		}
		if failure.Failed() {
			return nil, failure
		}
	}
	return xs, failure
}

// within returns a number, or #NUM! if the arguments are outside the function's domain.
func within(domain bool, x float64) value.Value {
	if !domain {
		return value.ErrNum
	}
	return value.Num(x)
}

// between reports whether n is in a range, ends included.
func between(n, low, high int) bool { return low <= n && n <= high }
