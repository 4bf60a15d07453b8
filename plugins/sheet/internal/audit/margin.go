package audit

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// isCalledMargin tells "Link margin" from "Power with margin".
func (a *Audit) isCalledMargin(c *calc.Cell) bool {
	l := a.labels.Of(c)
	abbreviated := l.Has("ms") && a.unitOf(c) == "" || l.Has("m") && l.Has("s") // "MS" or "M.S.", the margin of safety
	spelledOut := l.Has("under") && l.Has("over") || l.Has("margin", "headroom", "reserve", "remaining", "spare", "slack", "surplus", "mos")
	return (abbreviated || spelledOut) && !l.Has("with", "inc", "incl", "including", "plus", "less", "minus", "after", "excl", "without", "gross", "profit")
}

// couldBeMargin reports whether a formula takes one thing from another.
func couldBeMargin(n *syntax.Node) bool {
	n = difference(n)
	return isOperation(n, syntax.Subtract) || isOperation(n, syntax.Add) && (couldBeMargin(n.Args[0]) || couldBeMargin(n.Args[1]))
}

// difference strips the scaling from a margin: (a − b) / a × 100 gives a − b.
func difference(n *syntax.Node) *syntax.Node {
	switch {
	case isOperation(n, syntax.Multiply) && n.Args[0].Kind == syntax.Number:
		return difference(n.Args[1])
	case isOperation(n, syntax.Multiply) && n.Args[1].Kind == syntax.Number, isOperation(n, syntax.Divide):
		return difference(n.Args[0])
	}
	return n
}

// marginOf returns the comparison that a margin (≥ 0) or a utilisation (≤ 1) implies.
// A margin between two cells, as in =B1-B2, gives B2 ≤ B1.
func (a *Audit) marginOf(cells []calc.Cell) (comparison, bool) {
	c, root := &cells[0], cells[0].Formula.Root
	if isArray(cells) {
		return comparison{}, false
	}
	if isOperation(unwrapped(root), syntax.Divide) && isNumber(c) && a.labels.Of(c).Has("utilisation", "utilization", "unity") {
		return comparison{root, &syntax.Node{Kind: syntax.Number, Number: 1}, "<="}, true
	}
	if !couldBeMargin(unwrapped(root)) || !isNumber(c) || !a.isCalledMargin(c) {
		return comparison{}, false
	}
	own, n := comparison{value: root, relation: ">="}, difference(unwrapped(root))
	if !isOperation(n, syntax.Subtract) || a.readsHidden(cells) {
		return own, true
	}
	more, less := n.Args[0], n.Args[1]
	switch {
	case isOne(less) && isOperation(more, syntax.Divide):
		more, less = more.Args[0], more.Args[1]
	case isOne(more) && isOperation(less, syntax.Divide):
		more, less = less.Args[1], less.Args[0]
	}
	for _, side := range []*syntax.Node{more, less} {
		if cell := a.cellAt(side, c); side.Kind != syntax.Number && (cell == nil || !isQuantity(cell)) {
			return own, true
		}
	}
	// A negative divisor turns the comparison round.
	if x, y := a.side(more, c).Number, a.side(less, c).Number; (x-y)*c.Value.Number < 0 {
		return own, true
	}
	return a.orient(comparison{less, more, "<="}, c), true
}
