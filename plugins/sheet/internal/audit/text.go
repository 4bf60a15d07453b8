package audit

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/label"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk/units"
)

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
			inSumsUnit := f.Unit.Symbol == "" || f.Unit.Symbol == a.unitOf(c) && scaleOf(c) == 1
			exact = exact && inSumsUnit && !strings.Contains(cell.Value.Text, ",")
		}
	}
	if skipped == nil {
		return
	}
	reason := a.describe(c, call, r) + " skips " + list(skipped) + ", where a number is stored as text"
	if exact {
		a.reportMiss(c, call, reason, amount)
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
	switch {
	case a.beside(cell, along, -1) != nil:
		return false
	case r.Bottom == syntax.Rows || r.Right == syntax.Columns: // B:B or 2:2 takes in its own heading
		return true
	case along == right:
		return cell.Column == 1
	}
	return cell.Row == 1 || int(cell.Row) > r.Top && a.labels.Of(cell).Column == ""
}
