package design

// Upstream returns all that q rests on, the nearest first.
func (q *Quantity) Upstream() []*Quantity {
	return walk(q, func(q *Quantity) []*Quantity { return q.Operands })
}

// Downstream returns all that follows from q, the nearest first.
func (q *Quantity) Downstream() []*Quantity {
	return walk(q, func(q *Quantity) []*Quantity { return q.Feeds })
}

func walk(start *Quantity, next func(*Quantity) []*Quantity) []*Quantity {
	found, seen := []*Quantity{start}, map[*Quantity]bool{start: true}
	for i := 0; i < len(found); i++ {
		for _, q := range next(found[i]) {
			if !seen[q] {
				found, seen[q] = append(found, q), true
			}
		}
	}
	return found[1:]
}

// Reach returns the limits that a change to q could move, tightest first.
func (d *Design) Reach(q *Quantity) (limits []*Limit) {
	reached := map[*Limit]bool{}
	for _, moved := range append(q.Downstream(), q) {
		for _, l := range moved.Limits {
			reached[l] = true
		}
	}
	for _, l := range d.Limits {
		if reached[l] {
			limits = append(limits, l)
		}
	}
	return limits
}

// Around returns q with at most so many of the quantities that it rests on, feeds or is bounded by, the nearest first.
func (q *Quantity) Around(most int) []*Quantity {
	up, down := q.Upstream(), q.Downstream()
	for _, l := range q.Limits {
		if l.Of != nil && l.Of != q {
			down = append(down, l.Of)
		}
	}
	// Each side has half of the room, and what the other leaves.
	up = up[:min(len(up), max(most/2, most-len(down)))]
	down = down[:min(len(down), most-len(up))]
	return append(append([]*Quantity{q}, up...), down...)
}
