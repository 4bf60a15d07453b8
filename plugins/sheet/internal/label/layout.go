package label

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

// A spot is a place on a sheet, which may be empty.
type spot struct{ sheet, column, row int }

func spotOf(c *calc.Cell) spot { return spot{int(c.Sheet), int(c.Column), int(c.Row)} }

func (s spot) right(n int) spot { return spot{s.sheet, s.column + n, s.row} }

func (s spot) down(n int) spot { return spot{s.sheet, s.column, s.row + n} }

// rowMerges holds the merged areas that cross each row, by a spot that has no column.
type rowMerges map[spot][]sdk.Area

func mergesOf(w *sdk.Workbook) rowMerges {
	const tallest = 100 // rows that one label can be meant for
	merges := rowMerges{}
	for i, sheet := range w.Sheets {
		for _, a := range sheet.Merges {
			for row := a.Top; row <= min(a.Bottom, a.Top+tallest); row++ {
				merges[spot{i, 0, row}] = append(merges[spot{i, 0, row}], a)
			}
		}
	}
	return merges
}

// A layout is what someone who looks at a workbook sees.
type layout struct {
	book   *calc.Book
	merges rowMerges
}

// at returns the cell that shows at a spot, or nil. A merged cell shows in all of its area.
func (l layout) at(s spot) *calc.Cell {
	if s.column < 1 || s.row < 1 {
		return nil
	}
	if cell := l.book.At(s.sheet, s.column, s.row); cell != nil {
		return cell
	}
	for _, a := range l.merges[spot{s.sheet, 0, s.row}] {
		if a.Left <= s.column && s.column <= a.Right {
			return l.book.At(s.sheet, a.Left, a.Top)
		}
	}
	return nil
}

// text returns the words at a spot, on one line. A hidden cell has none.
func (l layout) text(s spot) string {
	if cell := l.at(s); !isFigure(cell) {
		return Text(cell)
	}
	return ""
}

// Text returns the words that a cell shows, on one line.
func Text(cell *calc.Cell) string {
	if cell == nil || cell.Value.Kind != calc.Text || cell.Strip.Hidden {
		return ""
	}
	text := cell.Value.Text
	if i := int(cell.Row) - cell.Strip.Row; i < len(cell.Strip.Shown) {
		text = cell.Strip.Shown[i]
	}
	return strings.Join(strings.Fields(text), " ")
}

// isFigure reports whether a cell holds a number, or what a formula gives in place of one: an error, or a word that it chooses.
func isFigure(cell *calc.Cell) bool {
	if cell == nil || cell.Value.Kind != calc.Text {
		return cell != nil && cell.Value.Kind != calc.Blank
	}
	return cell.Parsed() && (cell.Formula.Root.Name == "IF" || cell.Formula.Root.Name == "IFS") && cell.Value.Text != ""
}

func (l layout) isEmpty(s spot) bool {
	cell := l.at(s)
	return cell == nil || cell.Value.Kind == calc.Text && !cell.Strip.Hidden && Text(cell) == ""
}

// after returns the first spot to the right of a cell, which may be merged.
func (l layout) after(s spot) spot {
	next := s.right(1)
	for cell := l.at(s); cell != nil && l.at(next) == cell; {
		next = next.right(1)
	}
	return next
}
