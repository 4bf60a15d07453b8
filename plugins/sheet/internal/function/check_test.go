package function_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

// data is what the formulas of the tests read.
const data = `
bolt   | 4  | 10 | 1    | TRUE    | 1 | 2 | 3
Nut    | 2  | 20 | '2   | #N/A    | a | b | c
washer | 8  | 30 |      | #DIV/0! | 2 | 1
nut    | 6  | 40 | text | =""     | 5 | 3
pin*   | 10 | 50 | TRUE`

// check evaluates lines such as `ABS(-2) → 2` in a cell beside the data.
//
// A number need match only in the digits given. Text stands in quotes, and ? means unsupported.
// A result such as {1,2;3,4} makes the formula an array formula of that size.
func check(t *testing.T, table string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		formula, want, _ := strings.Cut(strings.TrimSpace(line), " → ")
		rows := [][]string{{want}}
		strip := sdk.Strip{Column: 26, Row: 20, Count: 1, Formula: formula}
		if want[0] == '{' {
			rows = nil
			for row := range strings.SplitSeq(strings.Trim(want, "{}"), ";") {
				rows = append(rows, strings.Split(row, ","))
			}
			strip.Fills = &sdk.Area{Left: 26, Top: 20, Right: 25 + len(rows[0]), Bottom: 19 + len(rows)}
		}
		w := booktest.Build(data[1:])
		w.Sheets[0].Strips = append(w.Sheets[0].Strips, strip)
		book, err := calc.Load(w)
		if err != nil {
			t.Fatal(err)
		}
		book.Recalculate()
		for i, row := range rows {
			for j, want := range row {
				if c := book.At(0, 26+j, 20+i); !shows(c.Value, want) {
					t.Errorf("%s = %q, want %s. %s", formula, c.Value, want, book.Obstacle(c))
				}
			}
		}
	}
}

func shows(v calc.Value, want string) bool {
	switch v.Kind {
	case calc.Unknown:
		return want == "?"
	case calc.Text:
		return want == `"`+v.Text+`"`
	case calc.Number:
		x, err := strconv.ParseFloat(want, 64)
		if _, decimals, _ := strings.Cut(want, "."); len(decimals) > 3 {
			return err == nil && math.Abs(v.Number-x) <= 0.51*math.Pow10(-len(decimals))
		}
		return err == nil && math.Abs(v.Number-x) <= 1e-13*math.Abs(x)
	}
	return want == v.String()
}
