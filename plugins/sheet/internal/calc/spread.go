package calc

import (
	"iter"
	"slices"
)

// Dependents yields the cells that have c as a precedent, each once and in order.
func (b *Book) Dependents(c *Cell) iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		g := b.dependencies()
		var ids []int32
		for node := g.cells + c.ID; node > 0; node /= 2 {
			g.readers(node, func(int32) bool { return true }, func(id int32) { ids = append(ids, id) })
		}
		slices.Sort(ids)
		for _, id := range slices.Compact(ids) {
			if !yield(&b.Cells[id]) {
				return
			}
		}
	}
}

// Spread visits the cells that depend on a cell, each once and the nearest first.
// It does not go past one for which visit returns false. The steps that it returns measure its work.
// The visitor may call neither Spread nor [Book.Suppose].
func (b *Book) Spread(from *Cell, visit func(*Cell) (goOn bool)) (steps int) {
	return b.spread([]*Cell{from}, visit)
}

func (b *Book) spread(from []*Cell, visit func(*Cell) bool) (steps int) {
	g := b.dependencies()
	g.walk++
	g.queue = g.queue[:0]
	for _, c := range from {
		g.reached[c.ID], g.queue = g.walk, append(g.queue, c.ID)
	}
	enter := func(node int32) bool {
		fresh := g.seen[node] != g.walk
		g.seen[node] = g.walk
		return fresh
	}
	found := func(id int32) {
		if g.reached[id] == g.walk {
			return
		}
		if g.reached[id] = g.walk; visit(&b.Cells[id]) {
			g.queue = append(g.queue, id)
		}
	}
	for i := 0; i < len(g.queue); i++ {
		for node := g.cells + g.queue[i]; node > 0 && enter(node); node /= 2 {
			steps += g.readers(node, enter, found)
		}
	}
	return steps
}
