package function_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/sdk"
)

var awkward = []string{
	"", "0", "1", "2", "3", "-1", "0.5", "16", "45366", "1E300", "-1E300", "1E-300", "TRUE", `""`, `"a"`, `"*"`, `"1,5"`, `"0.0E+0"`, `"d"`,
	`"2-i"`, "#N/A", "D3", "A1", "B1:B5", "C1:C5", "D1:E5", "F1:H1", "F3:G4", "J1:J2", "{1,2;3,4}", `{"a",#REF!}`,
}

// Whatever a function is given, it gives a value that a cell can hold, or names an obstacle.
func TestAwkwardArguments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range function.Names() {
		w := booktest.Build(data[1:])
		for row := 1; row <= 1000; row++ {
			args := make([]string, random.IntN(7))
			for i := range args {
				args[i] = awkward[random.IntN(len(awkward))]
			}
			if !function.Find(name).Accepts(len(args)) {
				continue
			}
			strip := sdk.Strip{Column: 26, Row: row, Count: 1, Formula: name + "(" + strings.Join(args, ",") + ")"}
			if row%2 == 0 {
				strip.Fills = &sdk.Area{Left: 26, Top: row, Right: 27, Bottom: row}
			}
			w.Sheets[0].Strips = append(w.Sheets[0].Strips, strip)
		}
		book, err := calc.Load(w)
		if err != nil {
			t.Fatal(err)
		}
		book.Recalculate()
		for _, c := range book.Cells {
			if (c.Value.Kind == calc.Unknown) != (c.Verdict == calc.Unsupported) || math.IsNaN(c.Value.Number) || math.IsInf(c.Value.Number, 0) {
				t.Errorf("%s gives %#v", c.Strip.Formula, c.Value)
				break
			}
		}
	}
}
