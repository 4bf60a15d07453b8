package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// findDoubleCount finds a sum that has both a subtotal and all that the subtotal adds up.
func (a *Audit) findDoubleCount(c *calc.Cell) {
	root := c.Formula.Root
	added := a.addends(root, c)
	var twice []*calc.Cell
	amount := 0.0
	isAdded := func(part *calc.Cell) bool {
		_, found := slices.BinarySearchFunc(added, part, byID)
		return found
	}
	for _, sub := range added {
		// One SUBTOTAL skips another.
		if !sub.Parsed() || !showsNonZero(sub) || isCall(root, "SUBTOTAL") && isCall(sub.Formula.Root, "SUBTOTAL") {
			continue
		}
		if isSubtotal := summed(sub.Formula.Root) != nil || isAddition(sub.Formula.Root) && a.labels.Of(sub).IsTotal(); !isSubtotal || a.isCopiedDown(sub) {
			continue
		}
		if parts := a.addends(sub.Formula.Root, sub); len(parts) > 0 && !slices.ContainsFunc(parts, func(part *calc.Cell) bool { return !isAdded(part) }) {
			twice, amount = append(twice, sub), amount+sub.Value.Number
		}
	}
	if twice != nil {
		a.blame(c, "it adds the subtotal in "+list(twice)+" to the cells which that subtotal already counts", c.Value.Number-amount)
	}
}

func byID(x, y *calc.Cell) int { return int(x.ID - y.ID) }

// addends returns the numbers that a formula adds, in order, or none if it does more than add.
func (a *Audit) addends(n *syntax.Node, at *calc.Cell) (cells []*calc.Cell) {
	if contains(n, func(n *syntax.Node) bool {
		return n.Kind == syntax.Unary && n.Op == syntax.Negate || isOperation(n, syntax.Subtract)
	}) {
		return nil
	}
	for _, term := range terms(n) {
		r, ok := a.book.Resolve(term, at)
		if !ok {
			return nil
		}
		for c := range a.book.Within(r) {
			if a.scanned++; isNumber(c) {
				cells = append(cells, c)
			}
		}
	}
	slices.SortFunc(cells, byID)
	return cells
}

// findLostSubtotal finds a total of subtotals that leaves out one above it, which nothing else takes either.
func (a *Audit) findLostSubtotal(c *calc.Cell) {
	isSubtotal := func(cell *calc.Cell) bool {
		isAbove := cell.Sheet == c.Sheet && cell.Column == c.Column && cell.Row < c.Row
		return isAbove && cell.Parsed() && summed(cell.Formula.Root) != nil && isSummary(cell)
	}
	subtotals := slices.DeleteFunc(a.addends(c.Formula.Root, c), func(cell *calc.Cell) bool { return !isSubtotal(cell) })
	if len(subtotals) < 2 || !a.labels.Of(c).IsTotal() {
		return
	}
	// A subtotal that is labelled unlike the others, or that adds them up, was left out on purpose.
	isAlike := func(cell *calc.Cell) bool {
		return a.labels.Of(cell).IsTotal() == a.labels.Of(subtotals[0]).IsTotal() && !slices.ContainsFunc(a.addends(cell.Formula.Root, cell), isSubtotal)
	}
	for id := subtotals[0].ID; id < c.ID; id++ {
		cell := &a.book.Cells[id]
		if a.scanned++; isSubtotal(cell) && showsNonZero(cell) && isAlike(cell) && !a.hasDependents(cell) {
			a.blame(c, "it leaves out the subtotal in "+nameOf(cell), c.Value.Number+cell.Value.Number)
			return
		}
	}
}

func (a *Audit) hasDependents(c *calc.Cell) bool {
	for range a.book.Dependents(c) {
		return true
	}
	return false
}
