package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// Tally implements [function.Host].
func (e *evaluator) Tally(grid value.Grid) (t function.Tally) {
	g, ok := grid.(*cells)
	if !ok {
		return tallyOf(grid)
	}
	for r := range e.book.runs(g.Range) {
		if e.Spend(1) && e.ready(r) {
			t.Merge(e.tallyRun(r))
		}
	}
	return t
}

func tallyOf(grid value.Grid) (t function.Tally) {
	for _, v := range grid.Filled() {
		t.Add(v)
	}
	return t
}

// tallyRun goes on from the longest tally that starts at the same cell.
// It adds in Excel's order, so that the sum is the same to the last bit.
func (e *evaluator) tallyRun(r run) (t function.Tally) {
	m, length := &e.book.memo, int(r.to-r.from)
	var marks []function.Tally // one for every largeRange cells
	seen, done := false, 0
	if length >= largeRange {
		marks, seen = m.tallies[r.from]
	}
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
	if length >= largeRange && e.setbacks == setbacks && (!seen || len(marks) > known) {
		m.reserve(1 + len(marks) - known)
		m.tallies[r.from] = marks
	}
	return t
}
