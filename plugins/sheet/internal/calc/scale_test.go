package calc_test

import (
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

func TestDeepChains(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	w := columns(100_000, "B2+1", "C1048576+1", "IF(A1<100000,D2,$D$1)")
	b := recalculated(t, w)
	expect(t, b, map[string]string{"B1": "100000", "C100000": "100000", "D500": "its formula is part of a circular reference"})
	b.Suppose(map[*calc.Cell]float64{cell(b, "B100000"): 2}, func() { expect(t, b, map[string]string{"B1": "100001"}) })
}

// usual has the formulas that people copy down, and their results in the last of 50,000 rows.
var usual = map[string]string{
	"SUM($A$1:A1)/SUM($A:$A)":                   "1",
	"A1-AVERAGE($C$1:$C$50000)":                 "-1",
	"VLOOKUP(A1,$A:$C,3,FALSE)":                 "100000",
	"MATCH(A1*2,$C$1:$C$50000)":                 "50000",
	`XLOOKUP("k"&A1,$D:$D,$C:$C)`:               "100000",
	`SUMIF($A:$A,">"&MOD(A1,3),$C:$C)`:          "2500049994",
	"COUNTIFS($D:$D,D1,$A:$A,A1)":               "1",
	"RANK(C1,$C:$C)+SMALL($A:$A,A1)":            "50001",
	"SUMPRODUCT($A$1:$A$50000,$C$1:$C$50000)>0": "TRUE",
}

// The budget would refuse these if their time grew with the square of the rows.
func TestUsualWorkloadsAreLinear(t *testing.T) {
	for formula, want := range usual {
		expect(t, recalculated(t, columns(50_000, formula, "A1*2", `"k"&A1`)), map[string]string{"B50000": want})
	}
}

func TestSlowRangesAreRefused(t *testing.T) {
	b := recalculated(t, columns(5000, "SUMPRODUCT(COUNTIF($A:$A,\">\"&$A:$A+A1))", "SUM($A$1:A1)"))
	const slow = "its formula's ranges would take too long"
	expect(t, b, map[string]string{"B1": slow, "B5000": slow, "C5000": "12502500"})
}

func TestNamesCannotExplode(t *testing.T) {
	w := booktest.Build("=n_0 | =SUM(m_0) | 1")
	for i := range 30 {
		this, next := strconv.Itoa(i), strconv.Itoa(i+1)
		w.Names = append(w.Names,
			sdk.DefinedName{Name: "n_" + this, Formula: "n_" + next + "+n_" + next},
			sdk.DefinedName{Name: "m_" + this, Formula: "m_" + next + ":m_" + next})
	}
	b := recalculated(t, w)
	const slow = "its formula's ranges would take too long"
	expect(t, b, map[string]string{"A1": slow, "B1": slow})
	if got := addresses(b.Dependents(cell(b, "C1"))); got != "" {
		t.Errorf("C1 has the dependents %s", got)
	}
}

func BenchmarkRecalculate(b *testing.B) {
	workbooks := map[string]*sdk.Workbook{
		"100,000 simple": columns(20_000, "A1*2", "A1+B1", "IF(C1>5,B1/C1,0)", "ROUND(D1*100,2)", "SUM(A1:E1)"),
	}
	for formula := range usual {
		name, _, _ := strings.Cut(formula, "(")
		workbooks["50,000 "+name] = columns(50_000, formula, "A1*2", `"k"&A1`)
	}
	for name, w := range workbooks {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				recalculated(b, w)
			}
		})
	}
}
