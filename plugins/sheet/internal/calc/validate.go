package calc

import (
	"errors"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

const maxCells = 1 << 22

var errTooLarge = errors.New("the workbook has more than " + strconv.Itoa(maxCells) + " cells")

// validate checks what the evaluator relies on, and counts the cells.
func validate(w *sdk.Workbook) (cells int, err error) {
	for i := range w.Sheets {
		sheet, previous := &w.Sheets[i], &sdk.Strip{}
		for j := range sheet.Strips {
			strip := &sheet.Strips[j]
			if fault := stripFault(strip, previous); fault != "" {
				return 0, invalid(i, "strip "+strconv.Itoa(j)+" "+fault)
			}
			if cells += strip.Count; cells > maxCells {
				return 0, errTooLarge
			}
			previous = strip
		}
		for j, t := range sheet.Tables {
			if !onSheet(t.Area) || len(t.Columns) > t.Right-t.Left+1 {
				return 0, invalid(i, "table "+strconv.Itoa(j)+" does not fit its area")
			}
		}
		if !slices.IsSorted(sheet.HiddenRows) {
			return 0, invalid(i, "the hidden rows are out of order")
		}
	}
	for i, name := range w.Names {
		if name.Sheet != nil && (*name.Sheet < 0 || *name.Sheet >= len(w.Sheets)) {
			return 0, errors.New("name " + strconv.Itoa(i) + " belongs to a sheet that does not exist")
		}
	}
	return cells, nil
}

// invalid gives the sheet's index, because its name may be hidden.
func invalid(sheet int, fault string) error {
	return errors.New("sheet " + strconv.Itoa(sheet) + ": " + fault)
}

func stripFault(s, previous *sdk.Strip) string {
	values := len(s.Numbers)
	if s.Holds == sdk.HoldsText || s.Holds == sdk.HoldsError {
		values = len(s.Texts)
	}
	switch {
	case s.Count < 1:
		return "has no cells"
	case !onSheet(sdk.Area{Left: s.Column, Top: s.Row, Right: s.Column, Bottom: s.Row + s.Count - 1}):
		return "lies outside the sheet"
	case s.Column < previous.Column || s.Column == previous.Column && s.Row < previous.Row+previous.Count:
		return "is out of order, or overlaps the one before"
	case s.Holds == "" && s.Formula == "":
		return "has neither values nor a formula"
	case s.Holds != "" && values != s.Count:
		return "does not have a value for each cell"
	case len(s.Spans) != 0 && len(s.Spans) != 2*s.Count, len(s.Shown) != 0 && len(s.Shown) != s.Count:
		return "does not have a span or a shown text for each cell"
	case s.Fills != nil && !anchorsArray(s):
		return "is not the first cell of the array that it fills"
	}
	return ""
}

// anchorsArray reports whether a strip is one formula, at the top left of the area that it fills.
func anchorsArray(s *sdk.Strip) bool {
	atCorner := s.Fills.Left == s.Column && s.Fills.Top == s.Row
	return s.Formula != "" && s.Count == 1 && atCorner && onSheet(*s.Fills)
}

func onSheet(a sdk.Area) bool {
	fits := func(first, last, size int) bool { return 1 <= first && first <= last && last <= size }
	return fits(a.Left, a.Right, syntax.Columns) && fits(a.Top, a.Bottom, syntax.Rows)
}
