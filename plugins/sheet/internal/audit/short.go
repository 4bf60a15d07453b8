package audit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/label"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

// findShortRange remarks on a range that stops short of the list that it sums up, and reports whether it did.
func (a *Audit) findShortRange(c *calc.Cell, call *syntax.Node, r calc.Range) bool {
	var missed []*calc.Cell
	certain := isSum(call) || isAddition(call)
	switch {
	case r.Left == r.Right && r.Top < r.Bottom && !a.isCopiedDown(c):
		missed = slices.Concat(a.missedAbove(r), a.missedBelow(c, r))
		underneath := r.Sheet == int(c.Sheet) && int(c.Row) > r.Bottom && (int(c.Column) == r.Left || len(call.Args) > 1)
		certain = certain && (underneath || a.labels.Of(c).Has("total", "sum") || 3*len(missed) <= r.Bottom-r.Top+1)
	case r.Top == r.Bottom && r.Left < r.Right && isLeftOf(r, c):
		missed = a.missedAcross(c, r)
		certain = certain && len(missed) > 0 && a.belongsInRowSum(missed[0], c, r)
	}
	missed = slices.DeleteFunc(missed, func(cell *calc.Cell) bool { return !a.isAddend(cell, c, call, r) })
	if len(missed) == 0 {
		return false
	}
	reason, amount := a.describe(c, call, r)+" leaves out "+list(missed), 0.0
	for _, cell := range missed {
		amount += cell.Value.Number
	}
	if certain {
		a.reportMiss(c, call, reason, amount)
	} else {
		a.remark(&a.notes, c, reason)
	}
	return true
}

// isLeftOf reports whether a range starts in a cell's row, and ends before the cell.
func isLeftOf(r calc.Range, c *calc.Cell) bool {
	return r.Sheet == int(c.Sheet) && r.Top == int(c.Row) && r.Right < int(c.Column)
}

// belongsInRowSum reports whether a cell between a range and its sum was surely meant to be in the range.
func (a *Audit) belongsInRowSum(missed, sum *calc.Cell, r calc.Range) bool {
	return missed.Formula != nil || label.HasWord(a.labels.Of(sum).Column, "total", "sum") ||
		areOfASeries(a.labels.Of(missed).Column, a.columnLabel(r.Sheet, r.Right, r.Top))
}

// mostMissed is the most rows that a range can miss by mistake. With more, it is meant to cover only part of its list.
const mostMissed = 12

// isSummary reports whether a formula works on other rows of its column.
func isSummary(c *calc.Cell) bool {
	return formulaContains(c, func(n *syntax.Node) bool {
		if n.Kind != syntax.Reference {
			return false
		}
		inOwnColumn := n.Ref.Sheet == "" && n.Ref.Left.Index == 0
		return n.Ref.Top != n.Ref.Bottom || inOwnColumn && n.Ref.Top.IsOffset()
	})
}

// missedBelow returns the numbers after a range, as far as its formula or the end of its list.
func (a *Audit) missedBelow(c *calc.Cell, r calc.Range) (missed []*calc.Cell) {
	underneath := r.Sheet == int(c.Sheet) && int(c.Column) == r.Left && int(c.Row) > r.Bottom
	for row, gap := r.Bottom+1, 0; row <= syntax.Rows && (r.Sheet != int(c.Sheet) || row != int(c.Row)); row++ {
		cell := a.book.At(r.Sheet, r.Left, row)
		if gap++; cell == nil && underneath && gap <= 2 {
			continue
		}
		if !isNumber(cell) || isSummary(cell) || a.labels.Of(cell).IsTotal() {
			break
		}
		if gap, missed = 0, append(missed, cell); len(missed) > mostMissed {
			return nil
		}
	}
	return missed
}

// missedAbove returns the numbers between a list's heading and a range.
func (a *Audit) missedAbove(r calc.Range) (missed []*calc.Cell) {
	const few = 2
	for row := r.Top - 1; row > 0 && len(missed) <= few; row-- {
		cell := a.book.At(r.Sheet, r.Left, row)
		switch {
		case cell != nil && cell.Value.Kind == calc.Text:
			return missed
		case !isNumber(cell) || isSummary(cell) || a.labels.Of(cell).Row == "":
			return nil
		}
		missed = slices.Insert(missed, 0, cell)
	}
	return nil
}

// missedAcross returns the numbers between a range and its formula, in one row, that are like the last in the range.
func (a *Audit) missedAcross(c *calc.Cell, r calc.Range) (missed []*calc.Cell) {
	last := a.book.At(r.Sheet, r.Right, r.Top)
	for column := r.Right + 1; column < int(c.Column); column++ {
		if cell := a.book.At(r.Sheet, column, r.Top); isTyped(cell) || isNumber(cell) && last != nil && cell.Formula == last.Formula {
			missed = append(missed, cell)
		} else if cell != nil {
			return nil
		}
	}
	return missed
}

func (a *Audit) columnLabel(sheet, column, row int) string {
	if c := a.book.At(sheet, column, row); c != nil {
		return a.labels.Of(c).Column
	}
	return ""
}

// areOfASeries reports whether two columns are titled as "Q2" and "Q3" are, or "Feb" and "Mar".
func areOfASeries(x, y string) bool {
	stem := func(title string) string {
		return strings.TrimRightFunc(title, func(r rune) bool { return !unicode.IsLower(r) })
	}
	return stem(x) == stem(y) || len(x) <= 3 && len(y) <= 3
}

// isAddend reports whether a cell is like those of a range, and nothing else takes it into account.
func (a *Audit) isAddend(cell, sum *calc.Cell, call *syntax.Node, r calc.Range) bool {
	if !showsNonZero(cell) || cell.Strip.Date {
		return false
	}
	l := a.labels.Of(cell)
	if r.Left == r.Right && label.HasWord(l.Row, "rate", "tax", "vat", "factor", "margin", "budget", "limit", "efficiency", "available", "target", "allocation") {
		return false
	}
	for inside := range a.book.Within(r) {
		if isNumber(inside) && isShown(inside) {
			if unit := a.labels.Of(inside).Unit; unit != l.Unit && l.Unit != "" || scaleOf(inside) != scaleOf(cell) {
				return false
			}
			break
		}
	}
	// A product needs both its factors.
	for _, arg := range call.Args {
		if other, ok := a.book.Resolve(arg, sum); ok && isCall(call, "SUMPRODUCT") && r.Left == r.Right && !isNumber(a.book.At(other.Sheet, other.Left, int(cell.Row)+other.Top-r.Top)) {
			return false
		}
	}
	return !a.isCountedElsewhere(cell, call, r)
}

// isCountedElsewhere reports whether another formula already counts a cell. It ignores formulas
// in the cell's own row or column across the range, and other aggregates, such as a MAX beside a SUM.
func (a *Audit) isCountedElsewhere(cell *calc.Cell, call *syntax.Node, r calc.Range) bool {
	isAlike := func(n *syntax.Node) bool {
		return isCall(n, call.Name) || summed(n) != nil && (summed(call) != nil || isAddition(call))
	}
	for other := range a.book.Dependents(cell) {
		crossesRange := r.Left == r.Right && other.Row == cell.Row || r.Top == r.Bottom && other.Column == cell.Column
		if crossesRange && other.Sheet == cell.Sheet {
			continue
		}
		if !formulaContains(other, isAggregate) || formulaContains(other, isAlike) {
			return true
		}
	}
	return false
}

// findShortChain checks B2+B3+B4 as if it were SUM(B2:B4).
func (a *Audit) findShortChain(c *calc.Cell) {
	const shortest = 3
	root := c.Formula.Root
	if contains(root, isAggregate) || !a.labels.Of(c).IsTotal() {
		return
	}
	added := a.addends(root, c)
	if len(added) < shortest {
		return
	}
	first, last := added[0], added[len(added)-1]
	inOwnColumn := first.Sheet == c.Sheet && first.Column == c.Column && last.Column == c.Column
	if unbroken := int(last.Row-first.Row) == len(added)-1; inOwnColumn && unbroken {
		a.findShortRange(c, root, calc.Range{Sheet: int(c.Sheet), Area: sdk.Area{Left: int(c.Column), Top: int(first.Row), Right: int(c.Column), Bottom: int(last.Row)}})
	}
}
