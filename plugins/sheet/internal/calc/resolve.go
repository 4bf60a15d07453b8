package calc

import "github.com/threadrev/threadrev/plugins/sheet/internal/syntax"

// maxResolved bounds the names and operators behind one range, since names may refer to each other.
const maxResolved = 256

// Resolve returns the cells of a node that is one range whatever the values are:
// a reference, a name for one, or a part of a table.
func (b *Book) Resolve(n *syntax.Node, at *Cell) (Range, bool) { return b.resolve(n, at.place()) }

func (b *Book) resolve(n *syntax.Node, at place) (Range, bool) {
	r := resolver{b, at, maxResolved}
	return r.one(n)
}

// A resolver finds ranges without evaluating anything.
type resolver struct {
	book *Book
	at   place
	fuel int
}

func (r *resolver) one(n *syntax.Node) (Range, bool) {
	switch n = r.followNames(n); {
	case n == nil:
	case n.Kind == syntax.Reference:
		sheet, ok := r.book.sheetOf(n.Ref.Sheet, r.at.sheet)
		return Range{sheet, n.Ref.Area(r.at.column, r.at.row)}, ok && n.Ref.LastSheet == ""
	case n.Kind == syntax.Table:
		part, failure := r.book.tablePart(n, r.at)
		return part, !failure.Failed()
	case n.Op == syntax.Range || n.Op == syntax.Intersection:
		left, leftOK := r.one(n.Args[0])
		right, rightOK := r.one(n.Args[1])
		if leftOK && rightOK && n.Op == syntax.Range {
			return left.hull(right)
		} else if leftOK && rightOK {
			return left.overlap(right)
		}
	}
	return Range{}, false
}

// several appends the ranges of a node that may also be a union, or run through sheets.
func (r *resolver) several(ranges []Range, n *syntax.Node) (_ []Range, ok bool) {
	switch n = r.followNames(n); {
	case n == nil:
		return ranges, false
	case n.Op == syntax.Union:
		if ranges, ok = r.several(ranges, n.Args[0]); !ok {
			return ranges, false
		}
		return r.several(ranges, n.Args[1])
	case throughSheets(n):
		first, firstOK := r.book.sheetOf(n.Ref.Sheet, r.at.sheet)
		last, lastOK := r.book.sheetOf(n.Ref.LastSheet, r.at.sheet)
		for sheet := min(first, last); sheet <= max(first, last); sheet++ {
			ranges = append(ranges, Range{sheet, n.Ref.Area(r.at.column, r.at.row)})
		}
		return ranges, firstOK && lastOK
	}
	one, ok := r.one(n)
	return append(ranges, one), ok
}

// followNames follows names to what they stand for. It returns nil if that is nothing.
func (r *resolver) followNames(n *syntax.Node) *syntax.Node {
	for r.fuel--; n != nil && r.fuel >= 0; r.fuel-- {
		if n.Kind != syntax.Name {
			return n
		}
		n, _ = r.book.definition(n, r.at.sheet)
	}
	return nil
}

func throughSheets(n *syntax.Node) bool { return n.Kind == syntax.Reference && n.Ref.LastSheet != "" }
