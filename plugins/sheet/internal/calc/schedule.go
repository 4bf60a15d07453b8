package calc

import "math"

// A scheduler calculates the pending cells, each after those that it reads.
//
// It tries a formula, and if that reads pending cells, puts it back until they are done.
// So the order follows what is really read, even through INDIRECT, and a long chain
// grows a slice and not the call stack. Cycles are found as in Tarjan's algorithm.
type scheduler struct {
	evaluator

	settle func(*Cell, *outcome)
	tasks  []task
	count  int32   // of the cells that have been put back
	cyclic []*Cell // finished cells of the cycles that are still being explored
}

// A task is a run of cells to calculate.
type task struct {
	run

	resumed bool // The first cell has been put back.
}

// noCycle is the evaluator's low mark when it has read no unfinished cell.
const noCycle = math.MaxInt32

// calculate hands the outcome of each pending formula to settle, which sets its cells' values.
func (b *Book) calculate(settle func(*Cell, *outcome)) {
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
	if t.from = b.pending.next(t.run); t.from == t.to {
		s.tasks = s.tasks[:len(s.tasks)-1]
		return
	}
	c := b.source(&b.Cells[t.from])
	order, begun := s.orderOf(c)
	if begun && !t.resumed {
		t.from++
		return
	}
	s.evaluate(c.Formula, c)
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
	s.finish(c, order)
}

// orderOf returns when an unfinished cell began. Mostly there is none, and even an empty map takes time.
func (s *scheduler) orderOf(c *Cell) (order int32, begun bool) {
	if len(s.unfinished) > 0 {
		order, begun = s.unfinished[c]
	}
	return order, begun
}

func (s *scheduler) finish(c *Cell, order int32) {
	if s.low != noCycle {
		s.obstacle = circular
	}
	s.settle(c, &s.outcome)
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
	if len(s.unfinished) > 0 {
		delete(s.unfinished, c)
	}
	if s.book.pending.remove(c.ID); c.inArray {
		for member := range s.book.Within(c.output()) {
			s.book.pending.remove(member.ID)
		}
	}
}
