package value

import "iter"

// A Grid is a range of cells or an array. Its rows and columns count from 0.
type Grid interface {
	Size() (rows, columns int)

	// Depth is the count of leading rows that may differ. All further rows repeat the last
	// of them, so a whole column costs no more than its filled part.
	Depth() int

	At(row, column int) Value

	// Filled yields the values that are not blank, by column and then by row.
	Filled() iter.Seq2[Place, Value]

	// Part returns a rectangle within the grid.
	Part(row, column, rows, columns int) Grid
}

// A Place is a position in a grid.
type Place struct{ Row, Column int }

// An Operand is what a part of a formula gives: a grid if Grid is set, and otherwise one value.
type Operand struct {
	Value

	Grid Grid
}

// Operand returns the value as an operand.
func (v Value) Operand() Operand { return Operand{Value: v} }

// AsGrid returns the operand's grid, or a grid of its one value.
func (o Operand) AsGrid() Grid {
	if o.Grid != nil {
		return o.Grid
	}
	return &Array{Rows: 1, Columns: 1, Values: []Value{o.Value}}
}

// Size returns the count of rows and of columns.
func (o Operand) Size() (rows, columns int) {
	if o.Grid == nil {
		return 1, 1
	}
	return o.Grid.Size()
}

// Stretched returns a value of the operand as array formulas see it:
// a single row or column repeats, and beyond any other edge lies #N/A.
func (o Operand) Stretched(row, column int) Value {
	if o.Grid == nil {
		return o.Value
	}
	rows, columns := o.Grid.Size()
	if rows == 1 {
		row = 0
	}
	if columns == 1 {
		column = 0
	}
	if row >= rows || column >= columns {
		return ErrNA
	}
	return o.Grid.At(row, column)
}
