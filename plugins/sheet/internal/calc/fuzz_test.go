package calc_test

import (
	"math"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

func FuzzRecalculate(f *testing.F) {
	for _, formula := range []string{
		"A1+B2*-C1%&D1", "SUM(A:A,(B1,C2))/COUNTIF(A1:C3,\">1\")", "IF(A1:A3>1,INDEX(T,2,1),name)", "VLOOKUP(2,A:C,2)",
		"LET(x,SORT(A1:B3),MMULT(x,{1;2}))", "OFFSET(INDIRECT(\"A1\"),1,1,2)", "TEXT(A1,\"0.0E+0;d mmm\")", "T[@a]-F1#",
		"AGGREGATE(14,6,A1:C3,2)", "XLOOKUP(\"t*\",C:C,A:B,,2,-1)", "IMDIV(\"1+i\",A2)", "WORKDAY(DATE(2024,A1,A2),A3)",
	} {
		f.Add(formula, false)
		f.Add(formula, true)
	}
	f.Fuzz(func(t *testing.T, formula string, array bool) {
		w := booktest.Build("1 | -2.5 | text | =E1\n2 | '3 | TRUE\n=A1+A2 | | #N/A")
		w.Names = []sdk.DefinedName{{Name: "name", Formula: "Sheet1!$A$1:$B$2"}}
		w.Sheets[0].Tables = []sdk.Table{{Area: booktest.Area("A1:B3"), Name: "T", Columns: []string{"a", "b"}}}
		strip := sdk.Strip{Column: 5, Row: 1, Count: 1, Formula: formula + " ", Holds: sdk.HoldsNumber, Numbers: []float64{1}}
		if array {
			strip.Fills = new(booktest.Area("E1:F2"))
		}
		w.Sheets[0].Strips = append(w.Sheets[0].Strips, strip)
		b := recalculated(t, w)
		for i := range b.Cells {
			c := &b.Cells[i]
			if unsupported := c.Verdict == calc.Unsupported; unsupported != (b.Obstacle(c) != "") ||
				!unsupported && (c.Value.Kind == calc.Unknown || c.Value.Kind == calc.Blank) ||
				math.IsNaN(c.Value.Number) || math.IsInf(c.Value.Number, 0) {
				t.Fatalf("cell %d has %#v, verdict %d and the obstacle %q", i, c.Value, c.Verdict, b.Obstacle(c))
			}
		}
		before := cell(b, "E1").Value
		b.Suppose(map[*calc.Cell]float64{cell(b, "A1"): 3}, func() {})
		if after := cell(b, "E1").Value; after != before {
			t.Fatalf("supposing changed %q to %q", before, after)
		}
	})
}
