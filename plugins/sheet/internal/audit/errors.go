package audit

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

var errorReasons = map[string]string{
	"#DIV/0!": "its formula divides by zero",
	"#REF!":   "its formula refers to a cell that was deleted",
	"#NAME?":  "its formula uses a name that is not defined",
	"#VALUE!": "its formula is given a value of the wrong kind",
	"#N/A":    "its formula finds no value",
	"#NUM!":   "its formula has no result for the numbers that it is given",
}

func isError(c *calc.Cell) bool { return c.Value.Kind == calc.Error }

// findErrors reports each formula that an error starts in, or where it first shows. The cells that inherit it add nothing.
func (a *Audit) findErrors() {
	var errors []*calc.Cell
	for i := range a.book.Cells {
		// One in an unused row is reported where it spoils a result.
		if c := &a.book.Cells[i]; isError(c) && isShown(c) && !a.isVacant(c) && !isChartGap(c) {
			errors = append(errors, c)
		}
	}
	inherits := a.book.Readers(errors)
	for _, c := range errors {
		inherited := inherits[c.ID] && c.Verdict != calc.Unsupported
		// The formula checker reports an error that was typed in.
		if !c.Parsed() || inherited || a.isHandled(c) || a.continuesChartGap(c) {
			continue
		}
		if missing := a.missingInput(c); missing != "" && !a.spoilsOthers(c) {
			a.remark(&a.unchecked, c, "its formula has no result while "+missing+" is empty")
		} else {
			a.remark(&a.faults, c, cmp.Or(errorReasons[c.Value.Text], "its formula ends in an error"))
		}
	}
}

// isChartGap recognises NA(), which people use to leave a gap in a chart.
func isChartGap(c *calc.Cell) bool {
	return c.Value.Text == "#N/A" && formulaContains(c, func(n *syntax.Node) bool { return n.Kind == syntax.Call && n.Name == "NA" })
}

// continuesChartGap reports whether a cell only inherits the #N/A of a chart gap. A total does not count.
func (a *Audit) continuesChartGap(c *calc.Cell) bool {
	if c.Value.Text != "#N/A" || contains(c.Formula.Root, isAggregate) {
		return false
	}
	return slices.ContainsFunc(a.ranges(c.Formula.Root, c), func(r calc.Range) bool {
		first := a.book.At(r.Sheet, r.Left, r.Top)
		return first != nil && isChartGap(first)
	})
}

// isHandled reports whether other formulas take an error, and all of them deal with it.
func (a *Audit) isHandled(c *calc.Cell) (handled bool) {
	catches := func(n *syntax.Node) bool {
		return isCall(n, "IFERROR", "IFNA", "ISERROR", "ISERR", "ISNA", "ISNUMBER", "AGGREGATE")
	}
	for dependent := range a.book.Dependents(c) {
		if a.scanned++; isError(dependent) {
			return false
		} else if handled && a.scanned > mostScanned {
			break
		}
		handled = handled || formulaContains(dependent, catches)
	}
	return handled
}

func (a *Audit) spoilsOthers(c *calc.Cell) bool {
	for dependent := range a.book.Dependents(c) {
		if a.scanned++; a.scanned > mostScanned {
			break
		} else if isError(dependent) && formulaContains(dependent, isAggregate) {
			return true
		}
	}
	return false
}

// missingInput names an empty cell that a formula refers to on its own sheet.
func (a *Audit) missingInput(c *calc.Cell) string {
	for _, r := range a.ranges(c.Formula.Root, c) {
		if r.Sheet == int(c.Sheet) && r.IsCell() && a.book.At(r.Sheet, r.Left, r.Top) == nil {
			return address(r.Left, r.Top)
		}
	}
	return ""
}
