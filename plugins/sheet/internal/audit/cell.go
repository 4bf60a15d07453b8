package audit

import (
	"iter"
	"strconv"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// hasPlace reports whether the document's text has a place for a cell, even an empty one.
func hasPlace(c *calc.Cell) bool { return len(c.Strip.Spans) > 0 }

// isShown reports whether a card may show what a cell holds.
func isShown(c *calc.Cell) bool { return hasPlace(c) && !c.Strip.Hidden }

// placeOf returns where a cell's text is in the document. The cell must have a place.
func placeOf(c *calc.Cell) sdk.Place {
	i := int(c.Row) - c.Strip.Row
	return sdk.Place{Block: c.Strip.Block + i, Start: c.Strip.Spans[2*i], End: c.Strip.Spans[2*i+1]}
}

func address(column, row int) string { return syntax.ColumnName(column) + strconv.Itoa(row) }

func nameOf(c *calc.Cell) string { return address(int(c.Column), int(c.Row)) }

func spell(r calc.Range) string { return address(r.Left, r.Top) + ":" + address(r.Right, r.Bottom) }

func isNumber(c *calc.Cell) bool { return c != nil && c.Value.Kind == calc.Number }

// isTyped reports whether a cell holds a number that no formula gives.
func isTyped(c *calc.Cell) bool { return isNumber(c) && c.Verdict == calc.Constant }

// isRecalculated reports whether a cell has a formula of its own, which Rev could work out.
func isRecalculated(c *calc.Cell) bool { return c.Parsed() && c.Verdict != calc.Unsupported }

// showsKnownNumber reports whether a cell shows a number that is typed in, or that Rev has worked out.
func showsKnownNumber(c *calc.Cell) bool {
	return isNumber(c) && isShown(c) && c.Verdict != calc.Unsupported
}

// showsNonZero reports whether a cell shows a number that would change a sum.
func showsNonZero(c *calc.Cell) bool { return isShown(c) && c.Value.Number != 0 }

// isArray reports whether some cells are all results of the first one's array formula.
func isArray(cells []calc.Cell) bool { return cells[0].Formula.Array && len(cells) > 1 }

// A direction is a step from one cell to the next.
type direction struct{ columns, rows int }

var down, right = direction{0, 1}, direction{1, 0}

// beside returns the cell that is n steps from another, or nil if it is empty.
func (a *Audit) beside(c *calc.Cell, d direction, n int) *calc.Cell {
	column, row := int(c.Column)+n*d.columns, int(c.Row)+n*d.rows
	if i := int(c.ID) + n; d == down && i >= 0 && i < len(a.book.Cells) {
		if next := &a.book.Cells[i]; next.Sheet == c.Sheet && next.Column == c.Column && int(next.Row) == row {
			return next
		}
	}
	if column < 1 || row < 1 || column > syntax.Columns || row > syntax.Rows {
		return nil
	}
	return a.book.At(int(c.Sheet), column, row)
}

// runs divides the cells into runs down a column, in each of which every cell is like the one above.
func (a *Audit) runs(alike func(above, c *calc.Cell) bool) iter.Seq[[]calc.Cell] {
	return func(yield func([]calc.Cell) bool) {
		cells := a.book.Cells
		for start, end := 0, 1; start < len(cells); start, end = end, end+1 {
			for ; end < len(cells); end++ {
				if above, c := &cells[end-1], &cells[end]; above.Row+1 != c.Row || above.Column != c.Column || above.Sheet != c.Sheet || !alike(above, c) {
					break
				}
			}
			if !yield(cells[start:end]) {
				return
			}
		}
	}
}

// copies yields each formula that parses with the cells below that are copies of it.
func (a *Audit) copies() iter.Seq[[]calc.Cell] {
	return func(yield func([]calc.Cell) bool) {
		for run := range a.runs(func(above, c *calc.Cell) bool { return above.Formula == c.Formula }) {
			if run[0].Parsed() && !yield(run) {
				return
			}
		}
	}
}

// cellAt returns the cell that a node refers to. It is nil if that is empty, or if the node is not one cell.
func (a *Audit) cellAt(n *syntax.Node, from *calc.Cell) *calc.Cell {
	r, ok := a.book.Resolve(n, from)
	if !ok || !r.IsCell() {
		return nil
	}
	return a.book.At(r.Sheet, r.Left, r.Top)
}

// repeated returns the cell that a formula only repeats, or nil.
func (a *Audit) repeated(c *calc.Cell) *calc.Cell {
	if !isRecalculated(c) {
		return nil
	}
	return a.cellAt(unsigned(c.Formula.Root), c)
}

// origin follows formulas such as =B2 back to the first visible cell with the same number.
func (a *Audit) origin(c *calc.Cell) *calc.Cell {
	const furthest = 8
	for range furthest {
		source := a.repeated(c)
		if !isNumber(source) || !isShown(source) || scaleOf(source) != scaleOf(c) {
			break
		}
		c = source
	}
	return c
}

// ranges returns the ranges that a part of a formula refers to.
func (a *Audit) ranges(n *syntax.Node, from *calc.Cell) []calc.Range {
	var found []calc.Range
	n.Walk(func(n *syntax.Node) bool {
		r, ok := a.book.Resolve(n, from)
		if ok {
			found = append(found, r)
		}
		return !ok
	})
	return found
}
