package calc

// await notes that the formula reads a pending cell, which must be calculated first or else closes a cycle.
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

// ready reports whether a run has no pending cells, and awaits those that it has.
func (e *evaluator) ready(r run) bool {
	first := e.book.pending.next(r)
	if first == r.to {
		return true
	}
	// One entry stands for the rest of the run, however many of its cells are pending.
	for r.from = first; r.from < r.to && e.Spend(1); r.from = e.book.pending.next(run{r.from + 1, r.to}) {
		needs := len(e.needs)
		e.await(&e.book.Cells[r.from])
		if last := len(e.needs) - 1; last >= needs || last >= 0 && e.needs[last].to == r.from+1 {
			e.needs[last].to = r.to
			break
		}
	}
	return false
}
