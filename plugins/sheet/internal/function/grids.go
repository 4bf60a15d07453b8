package function

import (
	"iter"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

func sameSize(grids []value.Grid) bool {
	rows, columns := grids[0].Size()
	for _, g := range grids[1:] {
		if r, c := g.Size(); r != rows || c != columns {
			return false
		}
	}
	return true
}

// places yields the places of grids of one size, row by row, and how many rows each stands for.
// That is 1, except in the last row, which stands for all that repeat it.
func (c *Call) places(grids []value.Grid) iter.Seq2[value.Place, int] {
	return func(yield func(value.Place, int) bool) {
		rows, columns := grids[0].Size()
		depth := 0
		for _, g := range grids {
			depth = max(depth, g.Depth())
		}
		for row := 0; row < depth && c.Spend(columns*len(grids)); row++ {
			repeats := 1
			if row == depth-1 {
				repeats = rows - row
			}
			for column := range columns {
				if !yield(value.Place{Row: row, Column: column}, repeats) {
					return
				}
			}
		}
	}
}

// values yields every value of the arguments, row by row. It may skip a grid's trailing blanks, unless told otherwise.
func (c *Call) values(withBlanks bool) iter.Seq[value.Value] {
	return func(yield func(value.Value) bool) {
		for _, arg := range c.Args {
			g := arg.Grid
			if g == nil && !yield(arg.Value) {
				return
			} else if g == nil || !c.Ready(g) {
				continue
			}
			rows, columns := g.Size()
			if !withBlanks && c.IsRange(g) {
				rows = g.Depth()
			}
			for i := 0; i < rows*columns && c.Spend(1); i++ {
				if !yield(g.At(i/columns, i%columns)) {
					return
				}
			}
		}
	}
}

// A vector is a grid of one row or one column.
type vector struct {
	value.Grid

	length int
	across bool
}

func vectorOf(g value.Grid) (v vector, ok bool) {
	rows, columns := g.Size()
	return vector{g, rows * columns, columns > 1}, rows == 1 || columns == 1
}

// line returns a grid's row if across is set, and otherwise its column.
func line(g value.Grid, i int, across bool) vector {
	rows, columns := g.Size()
	if across {
		return vector{g.Part(i, 0, 1, columns), columns, true}
	}
	return vector{g.Part(0, i, rows, 1), rows, false}
}

func (v vector) at(i int) value.Value {
	if v.across {
		return v.At(0, i)
	}
	return v.At(i, 0)
}

// A stack is a grid seen as a list of rows or, if across is set, of columns.
type stack struct {
	value.Grid

	across bool
}

func (s stack) size() (count, width int) {
	rows, columns := s.Size()
	if s.across {
		return columns, rows
	}
	return rows, columns
}

func (s stack) at(i, j int) value.Value {
	if s.across {
		return s.At(j, i)
	}
	return s.At(i, j)
}

// pick returns an array of some of a stack's rows or columns.
func (c *Call) pick(s stack, chosen []int) value.Operand {
	_, width := s.size()
	switch {
	case len(chosen) == 0:
		return value.ErrCalc.Operand()
	case s.across:
		return c.build(width, len(chosen), func(row, column int) value.Value { return s.At(row, chosen[column]) })
	}
	return c.build(len(chosen), width, func(row, column int) value.Value { return s.At(chosen[row], column) })
}
