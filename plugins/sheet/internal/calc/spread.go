package calc

import "iter"

// Dependents yields the cells that have c as a precedent. One that names it twice may come twice.
// It costs only as much as is taken from it.
func (b *Book) Dependents(c *Cell) iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		g := b.dependencies()
		var follow func(node int32) bool
		follow = func(node int32) bool {
			for i := g.first[node]; i != 0; i = g.edges[i].next {
				if to := g.edges[i].to; to < 2*g.cells && !yield(&b.Cells[to-g.cells]) || to >= 2*g.cells && !follow(to) {
					return false
				}
			}
			return true
		}
		for node := g.cells + c.ID; node > 0 && follow(node); node /= 2 {
		}
	}
}

// Readers marks, by ID, the cells that have any of some cells as a precedent.
func (b *Book) Readers(of []*Cell) []bool {
	marks := make([]bool, len(b.Cells))
	if len(of) == 0 {
		return marks
	}
	g := b.dependencies()
	g.walk++
	for _, c := range of {
		for node := g.cells + c.ID; node > 0 && g.enter(node); node /= 2 {
			g.readers(node, g.enter, func(id int32) { marks[id] = true })
		}
	}
	return marks
}

// enter reports whether this walk has yet to pass a node.
func (g *graph) enter(node int32) bool {
	fresh := g.seen[node] != g.walk
	g.seen[node] = g.walk
	return fresh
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
	enter := g.enter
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
