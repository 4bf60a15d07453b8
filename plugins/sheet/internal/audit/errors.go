package audit

import (
	"cmp"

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
	inherits := map[*calc.Cell]bool{}
	var errors []*calc.Cell
	for i := range a.book.Cells {
		if c := &a.book.Cells[i]; isError(c) && isShown(c) {
			errors = append(errors, c)
		}
	}
	for _, c := range errors {
		// An error that was typed in is the other checker's to report, and one in an unused row is reported where it spoils a result.
		for dependent := range a.book.Dependents(c) {
			inherits[dependent] = inherits[dependent] || dependent != c && (!a.isVacant(c) || a.isVacant(dependent))
		}
	}
	for _, c := range errors {
		if c.Formula == nil || c.Formula.Root == nil || inherits[c] || a.isVacant(c) || a.isHandled(c) || isMeant(c) {
			continue
		}
		if missing := a.missingInput(c); missing != "" && !a.spoilsOthers(c) {
			a.remark(&a.unchecked, c, "its formula has no result while "+missing+" is empty")
		} else {
			a.remark(&a.faults, c, cmp.Or(errorReasons[c.Value.Text], "its formula ends in an error"))
		}
	}
}

// isMeant recognises NA(), which people use to leave a gap in a chart.
func isMeant(c *calc.Cell) bool {
	return c.Value.Text == "#N/A" && contains(c.Formula.Root, func(n *syntax.Node) bool { return n.Kind == syntax.Call && n.Name == "NA" })
}

// isHandled reports whether other formulas take an error, and all of them deal with it.
func (a *Audit) isHandled(c *calc.Cell) (handled bool) {
	catches := func(n *syntax.Node) bool {
		return isCall(n, "IFERROR", "IFNA", "ISERROR", "ISERR", "ISNA", "ISNUMBER", "AGGREGATE")
	}
	for dependent := range a.book.Dependents(c) {
		if isError(dependent) {
			return false
		}
		handled = handled || dependent.Formula != nil && dependent.Formula.Root != nil && contains(dependent.Formula.Root, catches)
	}
	return handled
}

func (a *Audit) spoilsOthers(c *calc.Cell) bool {
	for dependent := range a.book.Dependents(c) {
		if isError(dependent) && dependent.Formula != nil && dependent.Formula.Root != nil && contains(dependent.Formula.Root, isAggregate) {
			return true
		}
	}
	return false
}

// missingInput names an empty cell that a formula refers to on its own sheet.
func (a *Audit) missingInput(c *calc.Cell) string {
	for _, r := range a.ranges(c.Formula.Root, c) {
		if r.Sheet == int(c.Sheet) && r.Left == r.Right && r.Top == r.Bottom && a.book.At(r.Sheet, r.Left, r.Top) == nil {
			return address(r.Left, r.Top)
		}
	}
	return ""
}
