package audit

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// findFaultySums looks at each formula that sums up ranges.
func (a *Audit) findFaultySums() {
	for run := range a.copies() {
		root := run[0].Formula.Root
		if !contains(root, isAggregate) && !isAddition(root) {
			continue
		}
		for i := range run {
			if a.scanned > mostScanned {
				a.remark(&a.unchecked, &run[i], "the sums from here on are recalculated, but are too many to be searched for faults")
				return
			}
			// Copies of a running sum all have the faults of the last.
			if c := &run[i]; showsKnownNumber(c) && (i == len(run)-1 || a.staysInRow(c)) {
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
		a.findShortChain(c)
		a.findLostSubtotal(c)
	}
	c.Formula.Root.Walk(func(n *syntax.Node) bool {
		if !isAggregate(n) {
			return true
		}
		for _, arg := range n.Args {
			if r, ok := a.book.Resolve(arg, c); ok && !a.book.Workbook.Sheets[r.Sheet].Hidden {
				if !strings.HasPrefix(n.Name, "COUNT") {
					a.findNumberAsText(c, n, r)
				}
				if isFirst && arg.Kind == syntax.Reference && a.findShortRange(c, n, r) {
					return false
				}
			}
		}
		return true
	})
}

// reportMiss reports a sum that is off by some amount. Only a formula that is nothing but that sum can say what it should be.
func (a *Audit) reportMiss(c *calc.Cell, call *syntax.Node, reason string, amount float64) {
	if call == c.Formula.Root && (summed(call) != nil || isAddition(call)) {
		a.blame(c, reason, c.Value.Number+amount)
	} else {
		a.remark(&a.faults, c, reason)
	}
}

// describe names a range for a remark: "the sum of B2:B9".
func (a *Audit) describe(c *calc.Cell, call *syntax.Node, r calc.Range) string {
	what, where := "the range ", spell(r)
	if summed(call) != nil || isAddition(call) {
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
