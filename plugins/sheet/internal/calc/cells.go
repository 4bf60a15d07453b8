package calc

import (
	"iter"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// cells is a range as a [value.Grid]. It reads a cell only when asked, so that
// a formula depends on what it uses and INDEX(A:A, 1) in A2 is no cycle.
type cells struct {
	Range

	e *evaluator
}

func (e *evaluator) cells(r Range) value.Operand { return value.Operand{Grid: &cells{r, e}} }

// ownCells returns the range of a reference to the formula's own sheet.
func (e *evaluator) ownCells(ref *syntax.Ref) *cells {
	e.Spend(nodeSteps)
	return &cells{Range{e.at.sheet, ref.Area(e.at.column, e.at.row)}, e}
}

func rangeOf(o value.Operand) (Range, bool) {
	if g, ok := o.Grid.(*cells); ok {
		return g.Range, true
	}
	return Range{}, false
}

// IsRange implements [function.Host].
func (*evaluator) IsRange(g value.Grid) bool {
	_, ok := g.(*cells)
	return ok
}

func (g *cells) Size() (rows, columns int) { return g.size() }

func (g *cells) Depth() int {
	bottom := g.Top - 1
	for r := range g.e.book.runs(g.Range) {
		if g.e.Spend(1) && r.from < r.to {
			bottom = max(bottom, int(g.e.book.Cells[r.to-1].Row))
		}
	}
	return min(bottom+1, g.Bottom) - g.Top + 1
}

func (g *cells) At(row, column int) Value { return g.e.read(g.Sheet, g.Left+column, g.Top+row) }

func (g *cells) Part(row, column, rows, columns int) value.Grid {
	return &cells{g.part(row, column, rows, columns), g.e}
}

func (g *cells) Filled() iter.Seq2[value.Place, Value] {
	return func(yield func(value.Place, Value) bool) {
		if !g.e.allReady(g.Range) {
			return
		}
		for c := range g.e.book.Within(g.Range) {
			at := value.Place{Row: int(c.Row) - g.Top, Column: int(c.Column) - g.Left}
			if !g.e.Spend(scanSteps+textSteps(c.Value)) || c.Value.Kind != Blank && !yield(at, g.e.valueOf(c)) {
				return
			}
		}
	}
}

// Ready implements [function.Host].
func (e *evaluator) Ready(grid value.Grid) bool {
	g, ok := grid.(*cells)
	return !ok || e.allReady(g.Range)
}

// allReady reports whether a range has no pending cells, and awaits those that it has.
func (e *evaluator) allReady(r Range) bool {
	all := true
	for run := range e.book.runs(r) {
		if !e.Spend(1) {
			return false
		}
		all = e.ready(run) && all
	}
	return all
}

func (e *evaluator) read(sheet, column, row int) Value {
	if !e.Spend(readSteps) {
		return value.Unsure
	} else if c := e.book.At(sheet, column, row); c != nil {
		return e.readCell(c)
	}
	return Value{}
}

func (e *evaluator) readCell(c *Cell) Value {
	if e.book.pending.has(c.ID) {
		e.await(c)
		return value.Unsure
	}
	return e.valueOf(c)
}

// valueOf reads a cell that is not pending.
func (e *evaluator) valueOf(c *Cell) Value {
	if c.Value.Kind == Unknown {
		e.refuse(unsupportedInput)
	}
	return c.Value
}
