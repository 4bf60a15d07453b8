// Package calc recalculates a workbook from its inputs, and knows which cells depend on which.
//
// Where it cannot be sure of Excel's result it gives none, and names the obstacle.
// A Book is not safe for concurrent use.
package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
	"github.com/threadrev/threadrev/sdk"
)

// A Value is what a cell holds.
type Value = value.Value

// A ValueKind is the type of a value.
type ValueKind = value.Kind

// The kinds of value.
const (
	Blank   = value.Blank
	Number  = value.Number
	Text    = value.Text
	Logical = value.Logical
	Error   = value.Error
	Unknown = value.Unknown
)

// A Book is a workbook that is ready to be calculated.
type Book struct {
	Workbook *sdk.Workbook
	Cells    []Cell // The filled cells, by sheet, column and row.

	columns [][]column // of each sheet
	sheets  map[string]int
	names   map[scopedName]*syntax.Node
	tables  map[string]table

	pending   bitset             // the cells that are yet to be calculated
	obstacles map[*Cell]obstacle // of the cells that are Unsupported
	computed  map[*Cell][]Range  // what formulas read through addresses that they worked out
	memo      memo
	budget    int    // the steps that are left
	graph     *graph // built on first use

	// [Book.Try] reuses these, since a limit may call it for every row.
	trial evaluator
	tried Formula
}

// A Cell is a filled cell, or one that an array formula fills.
type Cell struct {
	ID, Sheet, Column, Row int32 // ID is its index in the book's cells.

	Strip   *sdk.Strip // Never nil. It holds nothing if the file has no such cell.
	Formula *Formula   // Nil for constants, and for an array's cells other than the first.
	Value   Value
	Verdict Verdict

	inArray bool
	anchor  int32 // the ID of the cell with the formula, if inArray
}

// A Formula is shared by all cells of a sheet that are copies of each other.
type Formula struct {
	Root  *syntax.Node // Nil if it does not parse.
	Array bool         // It is an array formula.

	subtotal bool // It calls SUBTOTAL or AGGREGATE, so other subtotals leave it out.
	slow     bool // A copy has used up a formula's steps.
}

// A Verdict is how a cell's value compares with the one that the file stores.
type Verdict uint8

// The verdicts. All but the first are for formulas and for the cells of arrays.
const (
	Constant Verdict = iota
	Agrees
	Differs
	Fresh       // The file stores no result.
	Unsupported // See [Book.Obstacle].
)

// Parsed reports whether the cell has a formula that parses.
func (c *Cell) Parsed() bool { return c.Formula != nil && c.Formula.Root != nil }

// Stored returns what the file holds for the cell, which is blank if a formula has no stored result.
func (c *Cell) Stored() Value {
	switch i := int(c.Row) - c.Strip.Row; c.Strip.Holds {
	case sdk.HoldsNumber:
		return Value{Kind: Number, Number: c.Strip.Numbers[i]}
	case sdk.HoldsLogical:
		return value.Bool(c.Strip.Numbers[i] != 0)
	case sdk.HoldsText:
		return value.Str(c.Strip.Texts[i])
	case sdk.HoldsError:
		return Value{Kind: Error, Text: c.Strip.Texts[i]}
	}
	return Value{}
}

// source returns the cell whose formula gives c its value, or else c.
func (b *Book) source(c *Cell) *Cell {
	if c.inArray {
		return &b.Cells[c.anchor]
	}
	return c
}
