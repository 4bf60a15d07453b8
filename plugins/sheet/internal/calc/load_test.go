package calc_test

import (
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

func TestLoadRefuses(t *testing.T) {
	formula := func(row, count int) sdk.Strip { return sdk.Strip{Column: 1, Row: row, Count: count, Formula: "1"} }
	array := func(row int, fills string) sdk.Strip {
		return sdk.Strip{Column: 1, Row: row, Count: 1, Formula: "1", Fills: new(booktest.Area(fills))}
	}
	for want, strips := range map[string][]sdk.Strip{
		"has no cells":             {formula(1, 0)},
		"lies outside the sheet":   {formula(1<<20, 2)},
		"overlaps the one before":  {formula(1, 2), formula(2, 1)},
		"a value for each cell":    {{Column: 1, Row: 1, Count: 2, Holds: sdk.HoldsText, Texts: []string{"a"}}},
		"neither values nor":       {{Column: 1, Row: 1, Count: 1}},
		"is not the first cell":    {array(2, "A1:A2")},
		"overlaps another formula": {array(1, "A1:A2"), formula(2, 1)},
		"more than 4194304 cells":  {array(1, "A:Z")},
	} {
		if _, err := calc.Load(&sdk.Workbook{Sheets: []sdk.Sheet{{Strips: strips}}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCopiesShareAFormula(t *testing.T) {
	b := book(t, "=C1*$E$1 | =(d1) * $E$1\n=C2*$E$1 | =D2*E2", "=C1*$E$1")
	first := cell(b, "A1").Formula
	if cell(b, "B1").Formula != first || cell(b, "A2").Formula != first {
		t.Error("copies across and down should share their formula")
	}
	if cell(b, "B2").Formula == first || b.At(1, 1, 1).Formula == first {
		t.Error("another formula, or one on another sheet, is no copy")
	}
}

func TestWithin(t *testing.T) {
	b := book(t, "1 | | 1\n\n1 | | 1\n1\n\n1 | | 1")
	for area, want := range map[string]string{"A2:C5": "A3 A4 C3", "C:C": "C1 C3 C6", "B:B": "", "6:9": "A6 C6", "A5": ""} {
		if got := addresses(b.Within(calc.Range{Area: booktest.Area(area)})); got != want {
			t.Errorf("%s has %q, want %q", area, got, want)
		}
	}
}
