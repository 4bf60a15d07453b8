package calc

import (
	"cmp"
	"iter"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// Precedents yields the filled cells that a cell's formula names, each once and in order.
// It counts every branch of an IF, and what OFFSET and INDIRECT read in [Book.Recalculate].
// The other cells of an array have its first cell as their precedent.
func (b *Book) Precedents(c *Cell) iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		var runs []run
		for _, r := range b.rangesRead(nil, c) {
			runs = slices.AppendSeq(runs, b.runs(r))
		}
		slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.from, b.from) })
		next := int32(0)
		for _, r := range runs {
			for next = max(next, r.from); next < r.to; next++ {
				if !yield(&b.Cells[next]) {
					return
				}
			}
		}
	}
}

// rangesRead appends the ranges on which a cell depends.
func (b *Book) rangesRead(ranges []Range, c *Cell) []Range {
	if source := b.source(c); source != c {
		return append(ranges, source.place().cell())
	}
	if !c.Parsed() {
		return ranges
	}
	w := rangeWalk{book: b, at: c.place(), ranges: append(ranges, b.computed[c]...)}
	w.walk(c.Formula.Root)
	// The list grows as names lead to other names.
	for i := 0; i < len(w.definitions); i++ {
		w.walk(w.definitions[i])
	}
	return w.ranges
}

// A rangeWalk collects the ranges in a formula, and the definitions of its names.
type rangeWalk struct {
	book        *Book
	at          place
	ranges      []Range
	definitions []*syntax.Node
}

func (w *rangeWalk) walk(n *syntax.Node) {
	args := n.Args
	switch {
	case n.Kind == syntax.Reference || n.Kind == syntax.Table:
		r := resolver{w.book, w.at, maxResolved}
		if ranges, ok := r.several(w.ranges, n); ok {
			w.ranges = ranges
		}
	case n.Op == syntax.Range || n.Op == syntax.Intersection:
		if r, ok := w.book.resolve(n, w.at); ok {
			w.ranges, args = append(w.ranges, r), nil
		}
	case n.Kind == syntax.Name:
		root, _ := w.book.definition(n, w.at.sheet)
		if root != nil && len(w.definitions) < maxResolved && !slices.Contains(w.definitions, root) {
			w.definitions = append(w.definitions, root)
		}
	case n.Kind == syntax.Call && len(args) > 0 && takesAddress(n.Name) && args[0].Kind == syntax.Reference:
		args = args[1:]
	}
	for _, arg := range args {
		w.walk(arg)
	}
}

// takesAddress reports whether a function uses only the address of its first argument, and no value there.
func takesAddress(name string) bool {
	switch name {
	case "ROW", "COLUMN", "ROWS", "COLUMNS", "OFFSET":
		return true
	}
	return false
}
