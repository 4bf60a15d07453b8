package value

import "iter"

// A Meter limits work.
type Meter interface {
	// Spend counts steps, and reports whether the formula may go on.
	// Once it may not, whatever it computes is ignored.
	Spend(steps int) bool
}

// An Array is a grid that a formula has computed.
type Array struct {
	Rows, Columns int
	Values        []Value // Row by row. If rows are missing, they repeat the last.
	Meter         Meter   // Pays for going through it. It may be nil for a few values.
}

func (a *Array) spend(steps int) bool { return a.Meter == nil || a.Meter.Spend(steps) }

// Size implements [Grid].
func (a *Array) Size() (rows, columns int) { return a.Rows, a.Columns }

// Depth implements [Grid].
func (a *Array) Depth() int { return len(a.Values) / a.Columns }

// At implements [Grid].
func (a *Array) At(row, column int) Value {
	if i := row*a.Columns + column; i < len(a.Values) {
		return a.Values[i]
	}
	return a.Values[len(a.Values)-a.Columns+column]
}

// Filled implements [Grid].
func (a *Array) Filled() iter.Seq2[Place, Value] {
	return func(yield func(Place, Value) bool) {
		for column := 0; column < a.Columns && a.spend(a.Rows); column++ {
			for row := range a.Rows {
				if v := a.At(row, column); v.Kind != Blank && !yield(Place{row, column}, v) {
					return
				}
			}
		}
	}
}

// Part implements [Grid].
func (a *Array) Part(row, column, rows, columns int) Grid {
	depth := min(rows, max(a.Depth()-row, 1))
	if !a.spend(4 * depth * columns) {
		depth = 1
	}
	part := &Array{Rows: rows, Columns: columns, Values: make([]Value, depth*columns), Meter: a.Meter}
	for i := range part.Values {
		part.Values[i] = a.At(row+i/columns, column+i%columns)
	}
	return part
}
