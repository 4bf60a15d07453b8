package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// Tally implements [function.Host].
func (e *evaluator) Tally(t *function.Tally, grid value.Grid) {
	g, ok := grid.(*cells)
	if !ok {
		tallyArray(t, grid)
		return
	}
	columns := e.book.columnsFrom(g.Sheet, g.Left)
	for i := 0; i < len(columns) && columns[i].index <= g.Right && e.Spend(1); i++ {
		switch r := e.book.part(&columns[i], g.Top, g.Bottom); {
		case !e.ready(r):
		case r.to-r.from >= largeRange:
			long := e.tallyRun(r)
			t.Merge(&long)
		case e.Spend(int(r.to - r.from)):
			for id := r.from; id < r.to; id++ {
				t.Add(e.valueOf(&e.book.Cells[id]))
			}
		}
	}
}

func tallyArray(t *function.Tally, grid value.Grid) {
	for _, v := range grid.Filled() {
		t.Add(v)
	}
}

// tallyRun goes on from the longest tally that starts at the same cell.
// It adds in Excel's order, so that a column's sum is the same to the last bit.
func (e *evaluator) tallyRun(r run) (t function.Tally) {
	m, length := &e.book.memo, int(r.to-r.from)
	marks, seen := m.tallies[r.from] // one for every largeRange cells
	done := 0
	if usable := min(len(marks), length/largeRange); usable > 0 {
		t, done = marks[usable-1], usable*largeRange
	}
	if !e.Spend(length - done) {
		return t
	}
	setbacks, known := e.setbacks, len(marks)
	for done < length {
		t.Add(e.valueOf(&e.book.Cells[int(r.from)+done]))
		if done++; seen && done == (len(marks)+1)*largeRange {
			marks = append(marks, t)
		}
	}
	if e.setbacks == setbacks && (!seen || len(marks) > known) {
		m.reserve(1 + len(marks) - known)
		m.tallies[r.from] = marks
	}
	return t
}
