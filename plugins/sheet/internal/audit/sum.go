package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/label"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk/units"
)

// findFaultySums looks at each formula that sums up ranges.
func (a *Audit) findFaultySums() {
	const mostCells = 5_000_000
	for run := range a.copies() {
		root := run[0].Formula.Root
		if !contains(root, isAggregate) && !isAddition(root) {
			continue
		}
		for i := 0; i < len(run) && a.scanned < mostCells; i++ {
			// Copies of a running sum all have the faults of the last.
			if c := &run[i]; isShown(c) && isNumber(c) && c.Verdict != calc.Unsupported && (i == len(run)-1 || a.staysInRow(c)) {
				a.checkSum(c, i == 0)
			}
		}
	}
}

func (a *Audit) staysInRow(c *calc.Cell) bool {
	return !contains(c.Formula.Root, func(n *syntax.Node) bool {
		return n.Kind == syntax.Reference && n.Ref.Top != n.Ref.Bottom
	})
}

func (a *Audit) checkSum(c *calc.Cell, isFirst bool) {
	if isFirst {
		a.findDoubleCount(c)
	}
	c.Formula.Root.Walk(func(n *syntax.Node) bool {
		if !isAggregate(n) {
			return true
		}
		for _, arg := range n.Args {
			if r, ok := a.book.Resolve(arg, c); ok && !a.book.Workbook.Sheets[r.Sheet].Hidden {
				a.findNumberAsText(c, n, r)
				if isFirst && arg.Kind == syntax.Reference && a.findShortRange(c, n, r) {
					return false
				}
			}
		}
		return true
	})
}

// misses reports a sum that is off by some amount. Only a formula that is nothing but that sum can say what it should be.
func (a *Audit) misses(c *calc.Cell, call *syntax.Node, reason string, amount float64) {
	if call == c.Formula.Root && summed(call) != nil {
		a.blame(c, reason, c.Value.Number+amount)
	} else {
		a.remark(&a.faults, c, reason)
	}
}

// describe names a range as what a function makes of it.
func (a *Audit) describe(c *calc.Cell, call *syntax.Node, r calc.Range) string {
	what, where := "the range ", spell(r)
	if summed(call) != nil {
		what = "the sum of "
	}
	if r.Top == 1 && r.Bottom == syntax.Rows {
		where = syntax.ColumnName(r.Left) + ":" + syntax.ColumnName(r.Right)
	}
	if r.Sheet != int(c.Sheet) {
		where = a.book.Workbook.Sheets[r.Sheet].Name + "!" + where
	}
	return what + where
}

func list(cells []*calc.Cell) string {
	const few = 3
	var names []string
	for _, c := range cells[:min(len(cells), few)] {
		names = append(names, nameOf(c))
	}
	if len(cells) > few {
		names = append(names, "more")
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

// findNumberAsText finds what a function skips because it is text, though it reads as a number.
func (a *Audit) findNumberAsText(c *calc.Cell, call *syntax.Node, r calc.Range) {
	var skipped []*calc.Cell
	amount, exact := 0.0, true
	for cell := range a.book.Within(r) {
		if a.scanned++; cell.Value.Kind != calc.Text || !isShown(cell) {
			continue
		}
		if f, ok := figureIn(label.Text(cell)); ok && f.Value != 0 && !a.isHeading(cell, r) {
			skipped, amount = append(skipped, cell), amount+f.Value
			exact = exact && (f.Unit.Symbol == "" || f.Unit.Symbol == a.unitOf(c) && scaleOf(c) == 1) && !strings.Contains(cell.Value.Text, ",")
		}
	}
	if skipped == nil {
		return
	}
	reason := a.describe(c, call, r) + " skips " + list(skipped) + ", where a number is stored as text"
	if exact {
		a.misses(c, call, reason, amount)
	} else {
		a.remark(&a.faults, c, reason)
	}
}

// figureIn returns the number that a text is, perhaps with a unit.
func figureIn(text string) (units.Figure, bool) {
	const longest = 24
	if text = strings.TrimLeft(text, "~≈ "); len(text) > longest || !strings.ContainsAny(text, "0123456789") {
		return units.Figure{}, false
	}
	for _, style := range []units.Style{{}, {DecimalComma: true}} {
		if figures := units.Scan(text, style); len(figures) == 1 && figures[0].Start == 0 && figures[0].End == len(text) {
			return figures[0], true
		}
	}
	return units.Figure{}, false
}

// isHeading reports whether a text such as "12 V" names the figures that follow it in a range, and is not one of them.
func (a *Audit) isHeading(cell *calc.Cell, r calc.Range) bool {
	along := down
	if r.Top == r.Bottom {
		along = right
	}
	before := a.beside(cell, along, -1)
	return before == nil && (r.Bottom == syntax.Rows || r.Right == syntax.Columns || along == down && int(cell.Row) > r.Top && a.labels.Of(cell).Column == "") ||
		before == nil && (cell.Row == 1 && along == down || cell.Column == 1 && along == right)
}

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
		if sub.Formula == nil || sub.Formula.Root == nil || !isShown(sub) || isCall(root, "SUBTOTAL") && isCall(sub.Formula.Root, "SUBTOTAL") || sub.Value.Number == 0 {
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
