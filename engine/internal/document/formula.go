package document

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk"
)

// CalculatedAt returns the cell with a formula that a span starts in, or nil.
func (d *Document) CalculatedAt(at Span) *Cell {
	cells := d.Blocks[at.Block].Cells
	if i := slices.IndexFunc(cells, func(c Cell) bool { return c.Formula != "" && c.Start <= at.Start && at.Start <= c.End }); i >= 0 {
		return &cells[i]
	}
	return nil
}

// ShownFormula returns the formula of one of a block's cells, or "" if it may not be shown:
// its sheet is protected and hides formulas, or it names a sheet that is hidden.
func (d *Document) ShownFormula(block int, c Cell) string {
	formula := strings.ToLower(strings.ReplaceAll(c.Formula, "''", "'"))
	isNamed := func(s sdk.Sheet) bool { return s.Hidden && strings.Contains(formula, strings.ToLower(s.Name)) }
	// Without the workbook, there is no telling which other sheets are hidden.
	namesHidden := strings.Contains(formula, "!") && (d.Workbook == nil || slices.ContainsFunc(d.Workbook.Sheets, isNamed))
	if c.Hidden || d.Blocks[block].HidesFormulas || namesHidden {
		return ""
	}
	return c.Formula
}
