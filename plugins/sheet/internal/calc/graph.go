package calc

// maxEdges is the size from which the graph saves memory by taking a range
// to hold every cell between its first and its last.
const maxEdges = 1 << 23

// A graph leads from each cell to the formulas that read it.
//
// The cells are the leaves of a binary tree: cell i is node n+i, and the parent of node k is k/2.
// Any run of cells is a few subtrees, so a range costs a few edges for each column however long
// it is, and running sums cost no more. A large range is a node of its own, after the tree's,
// and its formulas share those edges.
type graph struct {
	cells int32
	first []int32 // each node's latest edge, or 0
	edges []edge

	seen    []uint32 // the last walk that passed each node
	reached []uint32 // the last walk that came to each cell
	walk    uint32
	queue   []int32
}

// An edge leads to a cell or to a range. The edges of one node form a list.
type edge struct{ to, next int32 }

func (b *Book) dependencies() *graph {
	if b.graph != nil {
		return b.graph
	}
	n := len(b.Cells)
	g := &graph{cells: int32(n), first: make([]int32, 2*n), edges: make([]edge, 1, n+1), reached: make([]uint32, n)}
	shared := map[Range]int32{}
	var ranges []Range
	// Backwards, so that each list runs forwards.
	for id := g.cells - 1; id >= 0; id-- {
		ranges = b.rangesRead(ranges[:0], &b.Cells[id])
		for _, r := range ranges {
			if rows, columns := r.size(); rows*columns < largeRange {
				g.linkRange(b, r, g.cells+id)
				continue
			}
			node, ok := shared[r]
			if !ok {
				node, g.first = int32(len(g.first)), append(g.first, 0)
				shared[r] = node
				g.linkRange(b, r, node)
			}
			g.link(node, g.cells+id)
		}
	}
	g.seen = make([]uint32, len(g.first))
	b.graph = g
	return g
}

func (g *graph) linkRange(b *Book, r Range, to int32) {
	if columns := b.columnsFrom(r.Sheet, r.Left); len(g.edges) > maxEdges && r.Left < r.Right && len(columns) > 0 {
		within := len(columns) - len(b.columnsFrom(r.Sheet, r.Right+1))
		g.linkRun(run{columns[0].from, columns[max(within-1, 0)].to}, to)
		return
	}
	for run := range b.runs(r) {
		g.linkRun(run, to)
	}
}

// linkRun adds an edge from each of the subtrees that make up a run.
func (g *graph) linkRun(r run, to int32) {
	for low, high := g.cells+r.from, g.cells+r.to; low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 {
			g.link(low, to)
		}
		if high%2 == 1 {
			g.link(high-1, to)
		}
	}
}

func (g *graph) link(from, to int32) {
	g.edges = append(g.edges, edge{to, g.first[from]})
	g.first[from] = int32(len(g.edges) - 1)
}

// readers calls found with the formulas that a node's edges lead to, and returns how many edges it took.
// It goes through a range only if enter agrees.
func (g *graph) readers(node int32, enter func(node int32) bool, found func(id int32)) (steps int) {
	for i := g.first[node]; i != 0; i = g.edges[i].next {
		steps++
		if to := g.edges[i].to; to < 2*g.cells {
			found(to - g.cells)
		} else if enter(to) {
			steps += g.readers(to, enter, found)
		}
	}
	return steps
}
