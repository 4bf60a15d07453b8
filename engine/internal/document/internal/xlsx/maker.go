package xlsx

import (
	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/grid"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A maker is what saved a workbook, which decides whether its formulas were calculated.
type maker uint8

const (
	unknown maker = iota // Google Sheets and Numbers leave no mark, and nor do some scripts
	program              // a spreadsheet program
	script               // a library that calculates nothing
)

// makerOf goes by the settings for calculation, since libraries call themselves Excel.
func makerOf(workbook *ooxml.Node) maker {
	settings := workbook.Child("calcPr")
	pending := settings.Flag("fullCalcOnLoad") || settings.Attr("calcOnSave") != "" && !settings.Flag("calcOnSave")
	switch engine := settings.Attr("calcId"); {
	case pending && (engine == "124519" || engine == "999999"): // XlsxWriter and openpyxl; PhpSpreadsheet
		return script
	case !settings.Flag("fullCalcOnLoad") && workbook.Child("fileVersion").Attr("appName") != "":
		return program
	}
	return unknown
}

// trueZero is how Refresh spells a result of zero, as no script spells a placeholder.
// It tells the text "0" from one by an xml:space attribute.
const trueZero = "0E0"

// mayBePlaceholder reports whether a formula's result is a zero, which a script
// writes wherever it was given no result.
func (c *stored) mayBePlaceholder() bool {
	isZero := c.holds == number && c.number == 0 || c.kind == "str" && c.text == "0"
	if c.formula == "" || !isZero {
		return false
	}
	v := c.Child("v")
	return v.Content() != trueZero && v.Attr("space") == ""
}

// results gathers what is needed to tell placeholder zeros from true results.
type results struct {
	zeros      []location
	calculated bool // some formula has another result
}

func (r *results) note(sheet int, row []stored) {
	for i := range row {
		if c := &row[i]; c.mayBePlaceholder() {
			r.zeros = append(r.zeros, location{sheet, c.at})
		} else if c.formula != "" && (c.holds == number || c.number != 0 || c.text != "") {
			r.calculated = true
		}
	}
}

// arePlaceholders reports whether the zeros are placeholders. Where the maker is unknown,
// they are only if no formula has any other result.
func (r *results) arePlaceholders(m maker) bool { return m == script || m == unknown && !r.calculated }

// discardPlaceholders leaves the formulas that store a mere zero with no result.
func (r *results) discardPlaceholders(sheets []grid.Sheet) {
	for _, at := range r.zeros {
		for _, c := range within(sheets[at.sheet].Rows, area{at.column, at.row, at.column, at.row}) {
			*c = draft.Cell{Formula: c.Formula, Hidden: c.Hidden}
		}
	}
}
