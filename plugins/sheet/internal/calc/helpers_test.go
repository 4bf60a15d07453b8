package calc_test

import (
	"iter"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/sdk"
)

func recalculated(t testing.TB, w *sdk.Workbook) *calc.Book {
	t.Helper()
	b, err := calc.Load(w)
	if err != nil {
		t.Fatal(err)
	}
	b.Recalculate()
	return b
}

func book(t testing.TB, sheets ...string) *calc.Book {
	t.Helper()
	return recalculated(t, booktest.Build(sheets...))
}

// cell returns a cell of the first sheet.
func cell(b *calc.Book, address string) *calc.Cell {
	area := booktest.Area(address)
	return b.At(0, area.Left, area.Top)
}

// result returns a cell's value, or else its obstacle.
func result(b *calc.Book, address string) string {
	c := cell(b, address)
	if c.Verdict == calc.Unsupported {
		return b.Obstacle(c)
	}
	return c.Value.String()
}

func expect(t *testing.T, b *calc.Book, want map[string]string) {
	t.Helper()
	for address, want := range want {
		if got := result(b, address); got != want {
			t.Errorf("%s (%s) = %q, want %q", address, cell(b, address).Strip.Formula, got, want)
		}
	}
}

// expectFormulas puts each formula into Z2 of the first sheet in turn.
func expectFormulas(t *testing.T, w *sdk.Workbook, want map[string]string) {
	t.Helper()
	others := w.Sheets[0].Strips
	for formula, want := range want {
		w.Sheets[0].Strips = append(others, sdk.Strip{Column: 26, Row: 2, Count: 1, Formula: formula})
		expect(t, recalculated(t, w), map[string]string{"Z2": want})
	}
}

func addresses(cells iter.Seq[*calc.Cell]) string {
	var all []string
	for c := range cells {
		all = append(all, syntax.ColumnName(int(c.Column))+strconv.Itoa(int(c.Row)))
	}
	return strings.Join(all, " ")
}

// columns makes a sheet that counts the rows in column A, and has a formula copied down each further column.
func columns(rows int, formulas ...string) *sdk.Workbook {
	strips := []sdk.Strip{{Column: 1, Row: 1, Count: rows, Holds: sdk.HoldsNumber}}
	for i := range rows {
		strips[0].Numbers = append(strips[0].Numbers, float64(i+1))
	}
	for i, formula := range formulas {
		strips = append(strips, sdk.Strip{Column: i + 2, Row: 1, Count: rows, Formula: formula})
	}
	return &sdk.Workbook{Sheets: []sdk.Sheet{{Name: "Sheet1", Strips: strips}}}
}
