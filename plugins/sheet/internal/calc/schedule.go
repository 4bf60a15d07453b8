package calc

import "math"

// A scheduler calculates the stale cells, each after those that it reads.
//
// It tries a formula, and if that reads stale cells, puts it back until they are done.
// So the order follows what is really read, even through INDIRECT, and a long chain
// grows a slice and not the call stack. Cycles are found as in Tarjan's algorithm.
type scheduler struct {
	evaluator

	settle func(*Cell, outcome)
	tasks  []task
	count  int32   // of the cells that have been put back
	cyclic []*Cell // finished cells of the cycles that are still being explored
}

// A task is a run of cells to calculate.
type task struct {
	run

	resumed bool // The first cell has been put back.
}

// An outcome is the result of a formula, or why there is none.
type outcome struct {
	result   Value
	elements []Value // of an array formula, by column and then by row
	obstacle obstacle
	computed []Range
}

// noCycle is the evaluator's low mark when it has read no unfinished cell.
const noCycle = math.MaxInt32

// calculate hands the outcome of each stale formula to settle, which sets its cells' values.
func (b *Book) calculate(settle func(*Cell, outcome)) {
	b.memo = memo{}
	s := scheduler{evaluator: evaluator{book: b, unfinished: map[*Cell]int32{}}, settle: settle}
	s.tasks = append(s.tasks, task{run: run{0, int32(len(b.Cells))}})
	for len(s.tasks) > 0 {
		s.advance()
	}
}

// advance tries the next cell of the latest task.
func (s *scheduler) advance() {
	b, t := s.book, &s.tasks[len(s.tasks)-1]
	if t.from = b.stale.next(t.run); t.from == t.to {
		s.tasks = s.tasks[:len(s.tasks)-1]
		return
	}
	c := b.source(&b.Cells[t.from])
	order, begun := s.unfinished[c]
	if begun && !t.resumed {
		t.from++
		return
	}
	out := s.formula(c)
	if !begun && (len(s.needs) > 0 || s.low != noCycle) {
		s.count++
		order, s.unfinished[c] = s.count, s.count
	}
	// A formula that ran out of steps gets no second try.
	if t.resumed = len(s.needs) > 0 && s.steps > 0; t.resumed {
		for i := len(s.needs) - 1; i >= 0; i-- {
			s.tasks = append(s.tasks, task{run: s.needs[i]})
		}
		return
	}
	s.finish(c, order, out)
}

func (s *scheduler) finish(c *Cell, order int32, out outcome) {
	if s.low != noCycle {
		out.obstacle = circular
	}
	s.settle(c, out)
	if s.low < order {
		s.unfinished[c] = s.low
		s.cyclic = append(s.cyclic, c)
		return
	}
	s.release(c)
	for last := len(s.cyclic) - 1; order > 0 && last >= 0 && s.unfinished[s.cyclic[last]] >= order; last-- {
		s.release(s.cyclic[last])
		s.cyclic = s.cyclic[:last]
	}
}

// release lets other formulas read a formula's cells.
func (s *scheduler) release(c *Cell) {
	delete(s.unfinished, c)
	for out := range s.book.outputs(c) {
		s.book.stale.remove(out.ID)
	}
}

// await notes that the formula reads a stale cell: one to calculate first, or one that is waiting for this formula.
func (e *evaluator) await(c *Cell) {
	e.setbacks++
	source := e.book.source(c)
	order, begun := e.unfinished[source]
	switch last := len(e.needs) - 1; {
	case begun:
		e.low = min(e.low, order)
	case source == e.cell:
		e.low = min(e.low, noCycle-1)
	case last >= 0 && e.needs[last].to == c.ID:
		e.needs[last].to++
	default:
		e.needs = append(e.needs, run{c.ID, c.ID + 1})
	}
}

// ready reports whether a run has no stale cells, and awaits those that it has.
func (e *evaluator) ready(r run) bool {
	first := e.book.stale.next(r)
	if first == r.to {
		return true
	}
	// One entry stands for the rest of the run, however many of its cells are stale.
	for r.from = first; r.from < r.to && e.Spend(1); r.from = e.book.stale.next(run{r.from + 1, r.to}) {
		needs := len(e.needs)
		e.await(&e.book.Cells[r.from])
		if last := len(e.needs) - 1; last >= needs || last >= 0 && e.needs[last].to == r.from+1 {
			e.needs[last].to = r.to
			break
		}
	}
	return false
}
