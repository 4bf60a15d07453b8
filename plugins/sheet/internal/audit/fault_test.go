package audit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

// said gives each remark as its level, its row, its reason and what it comes to once mended.
func said(r sdk.Reading) string {
	var all []string
	for i, list := range [][]sdk.Remark{r.Faults, r.Unchecked, r.Notes} {
		for _, remark := range list {
			text := fmt.Sprint([]string{"fault", "unchecked", "note"}[i], " ", remark.At.Block+1, ": ", remark.Reason)
			if remark.Mended != nil {
				text += fmt.Sprint(" → ", remark.Mended.Value)
			}
			all = append(all, text)
		}
	}
	return strings.Join(all, "\n")
}

type faultCase struct{ name, sheet, want string }

func expect(t *testing.T, cases []faultCase) {
	t.Helper()
	for _, c := range cases {
		if got := said(read(t, strings.Split(c.sheet, "\n--\n")...)); got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestBrokenPatterns(t *testing.T) {
	parts := func(third, last string) string {
		return "Part | Qty | Price | Cost | | Tax | 2 | 3\nA | 2 | 4 | =B2*C2\nB | 3 | 5 | =B3*C3\nC | 4 | 6 | " + third + "\nD | 5 | 7 | =B5*C5\n" + last
	}
	const typed, odd = "a number is typed where the cells beside it have a formula", "its formula breaks the pattern of the cells beside it, such as "
	expect(t, []faultCase{
		{"a whole run", parts("=B4*C4", ""), ""},
		{"a typed number", parts("20", ""), "fault 4: " + typed + " → 24"},
		{"a typed number that is right", parts("24", ""), "note 4: " + typed + ", so it will not follow a change"},
		{"a typed zero", parts("0", ""), "note 4: " + typed},
		{"a typed last row", parts("=B4*C4", "E | 2 | 2 | 5"), "fault 6: " + typed + " → 4"},
		{"a last row with only an amount", parts("=B4*C4", "Shipping | | | 5"), ""},
		{"a typed total", parts("=B4*C4", "Total | 14 | 22 | 82"), ""},
		{"a reference that has slid", parts("=B4*C3", ""), "fault 4: " + odd + "D3 → 24"},
		{"another operator", parts("=B4+C4", ""), "fault 4: " + odd + "D3 → 24"},
		{"a discount", parts("=B4*C4*0.9", ""), "note 4: " + odd + "D3"},
		{"another parameter", "Load | Amps | Watts | | 5 | 12\nA | 1 | =B2*$E$1\nB | 2 | =B3*$E$1\nC | 3 | =B4*$F$1\nD | 4 | =B5*$E$1", "note 4: " + odd + "C3"},
		{"too few to be plain", "Part | Qty | Cost\nA | 2 | =B2*2\nB | 3 | 7\nC | 4 | =B4*2", "note 3: " + typed},
		{"along a row", "Load | 1 | 2 | 3 | 4\nTwice | =B1*2 | =C1*2 | 7 | =E1*2", "fault 2: " + typed + " → 6"},
		{"a typed first row", "Part | Qty | Cost\nA | 2 | 5\nB | 3 | =B3*2\nC | 4 | =B4*2\nD | 5 | =B5*2", "fault 2: " + typed + " → 4"},
		{"a typed last column", "Load | 1 | 2 | 3 | 4\nTwice | =B1*2 | =C1*2 | =D1*2 | 7", "fault 2: " + typed + " → 8"},
		{"another operator in the last row", parts("=B4*C4", "E | 3 | 2 | =B6+C6"), "fault 6: " + odd + "D5 → 6"},
		{"a balance carried from the wrong row", "Opening | Closing\n9 | =A2-1\n=B2 | =A3-1\n=B3 | =A4-1\n=B3 | =A5-1\n=B5 | =A6-1", "fault 5: " + odd + "A4 → 6"},
		{"the seed of a series", "Level\n5\n=A2*2\n=A3*2\n=A4*2\n=A5*2", ""},
		{"a subtotal in a column of products", "Part | Qty | Cost\nA | 1 | =B2*2\nB | 2 | =B3*2\nGroup | =SUM(B2:B3) | =SUM(C2:C3)\nC | 3 | =B5*2\nD | 4 | =B6*2", ""},
	})
}

func TestFaultySums(t *testing.T) {
	const parts = "Part | Mass (kg)\nA | 2\nB | 3\nC | 4\n"
	expect(t, []faultCase{
		{"every row", parts + "Total | =SUM(B2:B4)", ""},
		{"it ends early", parts + "Total | =SUM(B2:B3)", "fault 5: the sum of B2:B3 leaves out B4 → 9"},
		{"it starts late", parts + "\nTotal | =SUM($B$3:$B$4)", "fault 6: the sum of B3:B4 leaves out B2 → 9"},
		{"from another sheet", "# Parts\n" + parts + "--\nTotal mass | =SUM(Parts!B2:B3)", "fault 5: the sum of Parts!B2:B3 leaves out B4 → 9"},
		{"within a formula", parts + "Total | =SUM(B2:B3)*1.1", "fault 5: the sum of B2:B3 leaves out B4"},
		{"an average of some rows", parts + "Mean | =AVERAGE(B2:B3)", "note 5: the range B2:B3 leaves out B4"},
		{"a product of columns", "Part | Qty | Price\nA | 1 | 2\nB | 1 | 3\nC | 2 | 4\nTotal | | =SUMPRODUCT(B2:B3,C2:C3)", "fault 5: the range B2:B3 leaves out B4"},
		{"a row with no price", "Part | Qty | Price\nA | 1 | 2\nB | 1 | 3\nC | 2 | ?\nTotal | | =SUMPRODUCT(B2:B3,C2:C3)", ""},
		{"across a row", "Part | Q1 | Q2 | Q3 | Year\nA | 2 | 3 | 4 | =SUM(B2:C2)", "fault 2: the sum of B2:C2 leaves out D2 → 9"},
		{"a column of another kind", "Part | Labour | Material | Quoted | Cost\nA | 2 | 3 | 4 | =SUM(B2:C2)", "note 2: the sum of B2:C2 leaves out D2"},
		{"a row of formulas", "Leg | Out | Back | Home | All\nTime | 1 | 2 | 3\nEnergy | =B2*2 | =C2*2 | =D2*2 | =SUM(B3:C3)", "fault 3: the sum of B3:C3 leaves out D3 → 12"},
		{"a sum that is spelled out", parts + "D | 6\nTotal | =B2+B3+B4", "fault 6: the sum of B2:B4 leaves out B5 → 15"},
		{"a root of squares", parts + "Total | =SQRT(SUMSQ(B2:B3))", "fault 5: the range B2:B3 leaves out B4"},
		{"a lost subtotal", "Part | Mass\nA | 2\nB | 3\nSubtotal | =SUM(B2:B3)\nC | 4\nD | 1\nSubtotal | =SUM(B5:B6)\nE | 5\nF | 1\nSubtotal | =SUM(B8:B9)\nTotal | =B4+B7", "fault 11: it leaves out the subtotal in B10 → 16"},
		{"two groups", parts + "D | 6\nFirst | =SUM(B2:B3)\nSecond | =SUM(B4:B5)", ""},
		{"a rate before the sum", parts + "Tax rate | 0.2\nTotal | =SUM(B2:B4)", ""},
		{"a row that is added apart", parts + "Total | =SUM(B2:B3)+B4", ""},
		{"a moving average", "Level | Mean\n1\n2 | =AVERAGE(A2:A3)\n3 | =AVERAGE(A3:A4)\n4 | =AVERAGE(A4:A5)\n5", ""},
		{"subtotals", "Part | Mass\nA | 2\nB | 3\nSubtotal | =SUM(B2:B3)\nC | 4\nD | 6\nSubtotal | =SUM(B5:B6)\nTotal | =B4+B7", ""},
		{"a subtotal twice", "Part | Mass\nA | 2\nB | 3\nSubtotal | =SUM(B2:B3)\nC | 4\nTotal | =SUM(B2:B5)", "fault 6: it adds the subtotal in B4 to the cells which that subtotal already counts → 9"},
		{"a sum that is halved", "Part | Mass\nA | 2\nB | 3\nSubtotal | =SUM(B2:B3)\nTotal | =SUM(B2:B4)/2", ""},
		{"SUBTOTAL skips its kind", "Part | Mass\nA | 2\nB | 3\nSubtotal | =SUBTOTAL(9,B2:B3)\nC | 4\nTotal | =SUBTOTAL(9,B2:B5)", ""},
		{"a number as text", "Part | Mass (kg)\nA | 2\nB | '3\nTotal | =SUM(B2:B3)", "fault 4: the sum of B2:B3 skips B3, where a number is stored as text → 5"},
		{"a number with its unit", "Part | Mass (kg)\nA | 2\nB | 3 kg\nTotal | =SUM(B2:B3)", "fault 4: the sum of B2:B3 skips B3, where a number is stored as text → 5"},
		{"a decimal comma", "Part | Mass (kg)\nA | 2\nB | 1,5\nTotal | =SUM(B2:B3)", "fault 4: the sum of B2:B3 skips B3, where a number is stored as text"},
		{"a word among the numbers", "Part | Mass (kg)\nA | 2\nB | TBD\nTotal | =SUM(B2:B3)", ""},
		{"a heading that reads as a number", "Part | 12 V | | Total | =SUM(B:B)\nA | 2", ""},
	})
}

func TestMixedUnits(t *testing.T) {
	expect(t, []faultCase{
		{"two dimensions", "Current | 2 | A\nVoltage | 5 | V\nPower | =B1+B2 | W", "fault 3: its formula adds a value in V to one in A (B2 and B1)"},
		{"two prefixes", "Radio | 200 | mA\nMotor | 1.5 | A\nTotal | =SUM(B1:B2) | A", "fault 3: its formula adds a value in A to one in mA (B2 and B1)"},
		{"a conversion", "Radio | 200 | mA\nMotor | 1.5 | A\nTotal | =B1/1000+B2 | A", ""},
		{"a rise in temperature", "Ambient | 40 | C\nRise | 15 | K\nCase | =B1+B2 | °C", ""},
		{"decibels", "Output | 30 | dBm\nGain | 12 | dBi\nLoss | 2 | dB\nEIRP | =B1+B2-B3 | dBm", ""},
	})
}

func TestErrors(t *testing.T) {
	expect(t, []faultCase{
		{"only where it starts", "Load | 2\nArea | 0\nStress | =B1/B2\nTwice | =B3*2", "fault 3: its formula divides by zero"},
		{"a deleted cell", "Load | =#REF!*2", "fault 1: its formula refers to a cell that was deleted"},
		{"one that IFERROR handles", "Load | =IFERROR(#REF!*2,0)\nArea | 0\nStress | =2/B2\nShown | =IFERROR(B3,0)", ""},
		{"an unused column of a template", " | One | Two\nLoad | 2\nArea | 4\nStress | =B2/B3 | =C2/C3\nShare | =B4/$B$4 | =C4/$B$4", ""},
		{"an unused row that spoils a total", "Part | Load | Area | Stress\nA | 2 | 4 | =B2/C2\nB | | | =B3/C3\nMost | | | =MAX(D2:D3)", "fault 4: its formula divides by zero"},
		{"a missing input", "Part | Load | Area | Stress\nA | 2 | | =B2/C2", "unchecked 2: its formula has no result while C2 is empty"},
		{"a gap for a chart", "Level | -1\nPlotted | =IF(B1<0,NA(),B1)\nScaled | =B2*2", ""},
		{"a gap that spoils a total", "Level | -1\nPlotted | =IF(B1<0,NA(),B1)\nTotal | =SUM(B1:B2)", "fault 3: its formula finds no value"},
		{"a lone formula with an empty input", "# In\n5\n--\nRatio | =In!A1/C1", "unchecked 2: its formula has no result while C1 is empty"},
	})
}

func TestPrintedFormulas(t *testing.T) {
	sheet := func(printed, formula string) string {
		return printed + "\n\nBeam | Load (N) | Span (m) | Moment (N·m)\nTop | 100 | 2 | " + formula
	}
	expect(t, []faultCase{
		{"the same", sheet("Moment = Load × Span / 4", "=B4*C4/4"), ""},
		{"in another prefix", sheet("Moment = Load × Span / 4", "=B4*C4/4000"), ""},
		{"another", sheet("Centre load: Moment = Load × Span / 4", "=B4*C4/8"), "fault 4: its formula does not give what the one printed in A1 does → 50"},
		{"a name with no cell", sheet("Moment = Weight × Span / 4", "=B4*C4/8"), ""},
	})
}
