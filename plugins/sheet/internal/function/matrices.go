package function

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var matrices = family{
	"MMULT":    gridded("aa", multiply),
	"MINVERSE": gridded("a", inverse),
	"MDETERM":  scalar("a", determinant),
	"MUNIT":    gridded("n", identity),
}

// A matrix is rows of numbers.
type matrix [][]float64

// matrix reads an argument that may hold only numbers.
func (c *Call) matrix(i int) (m matrix, failure value.Value) {
	g := c.grid(i)
	rows, columns := g.Size()
	if !c.Spend(4 * rows * columns) {
		return nil, value.Unsure
	}
	m = make(matrix, rows)
	for row := range m {
		m[row] = make([]float64, columns)
		for column := range columns {
			v := g.At(row, column)
			m[row][column] = v.Number
			if v.Failed() && !failure.Failed() {
				failure = v
			} else if v.Kind != value.Number && !failure.Failed() {
				failure = value.ErrValue
			}
		}
	}
	return m, failure
}

func multiply(c *Call) value.Operand {
	a, aFailure := c.matrix(0)
	b, bFailure := c.matrix(1)
	switch {
	case aFailure.Failed():
		return aFailure.Operand()
	case bFailure.Failed():
		return bFailure.Operand()
	case len(a[0]) != len(b) || !c.Spend(len(a)*len(b)*len(b[0])/2):
		return value.ErrValue.Operand()
	}
	return c.build(len(a), len(b[0]), func(row, column int) value.Value {
		sum := 0.0
		for k, x := range a[row] {
			sum += x * b[k][column]
		}
		return value.Num(sum)
	})
}

func identity(c *Call) value.Operand {
	if c.whole(0) < 1 {
		return value.ErrValue.Operand()
	}
	return c.build(c.whole(0), c.whole(0), func(row, column int) value.Value { return value.Bool(row == column).ToNumber() })
}

func determinant(c *Call) value.Value {
	_, det := c.inverted()
	return det
}

func inverse(c *Call) value.Operand {
	m, det := c.inverted()
	if det.Failed() {
		return det.Operand()
	} else if m == nil {
		return value.ErrNum.Operand()
	}
	return c.build(len(m), len(m), func(row, column int) value.Value { return value.Num(m[row][column]) })
}

// inverted returns the first argument's inverse, which is nil if it has none, and its determinant.
func (c *Call) inverted() (matrix, value.Value) {
	m, failure := c.matrix(0)
	n := len(m)
	if failure.Failed() {
		return nil, failure
	} else if n != len(m[0]) || !c.Spend(n*n*n) {
		return nil, value.ErrValue
	}
	for i := range m {
		m[i] = append(m[i], make([]float64, n)...)
		m[i][n+i] = 1
	}
	det := m.eliminate()
	if math.IsNaN(det) {
		return nil, value.Unsure
	} else if det == 0 {
		return nil, value.Int(0)
	}
	for i := range m {
		m[i] = m[i][n:]
	}
	return m, value.Num(det)
}

// eliminate turns the matrix's leading square into the identity, and returns that square's determinant.
// It returns NaN if a pivot is so much smaller than it was that the result would be mostly rounding.
func (m matrix) eliminate() (det float64) {
	det = 1
	sizes := make([]float64, len(m)) // the most that has been subtracted in each column
	for i := range m {
		for row := i + 1; row < len(m); row++ {
			if math.Abs(m[row][i]) > math.Abs(m[i][i]) {
				m[i], m[row], det = m[row], m[i], -det
			}
		}
		pivot := m[i][i]
		if pivot == 0 {
			return 0
		} else if math.Abs(pivot) < 1e-7*sizes[i] {
			return math.NaN()
		}
		det *= pivot
		for column := range m[i] {
			m[i][column] /= pivot
		}
		for row := range m {
			for column, factor := i, m[row][i]; row != i && column < len(m[row]); column++ {
				term := factor * m[i][column]
				m[row][column] -= term
				if row > i && column < len(m) {
					sizes[column] = max(sizes[column], math.Abs(term))
				}
			}
		}
	}
	return det
}
