package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/internal/readers"
	"github.com/threadrev/threadrev/sdk"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for _, c := range []struct{ name, csv, want string }{
		{"a total before its operands", "Total,Price,Qty,Part\n8,4,2,Nut\n12,5,3,Bolt", "Bolt total: 15"},
		{"a difference", "Run,Start,End,Used\nA,0.15,20.95,20.80\nB,0.45,21.20,20.75\nC,1.00,21.90,20.60", "C used: 20.9"},
		{"a quotient", "Load,Out (W),In (W),Efficiency (%)\nA,41.0,50.0,82.0\nB,70.0,80.0,87.5\nC,135.0,150.0,95.0", "C efficiency: 90"},
		{"operands that were rounded", "Load,U (V),I (A),P (W)\nA,12.0,0.25,3.00\nB,12.0,0.50,6.00\nC,12.0,0.15,1.85\nD,12.0,0.75,9.00\nE,12.0,0.40,4.80\nF,12.0,0.35,4.16", strings.Repeat("; it holds only if the figures of its row have lost digits", 2)[2:]},
		{"one row that misses a little", "Load,U (V),I (A),P (W)\nA,12,0.25,3\nB,12,0.5,6\nC,24,1.5,37", "C P: 36"},
		{"the result in the first column", "Force (N),Mass (kg),Accel (m/s²),Case\n7.35,1.5,4.9,A\n29.4,3,9.8,B\n12.5,2.5,5,C\n17.2,4,4.8,D", "D force: 19.2"},
		{"a quotient in the first column", "Efficiency (%),Out (W),In (W)\n82.0,41,50\n87.5,70,80\n91.7,110,120\n95.0,135,150", "efficiency: 90"},
		{"a total that is far too large", "Part,Qty,Price,Total\nA,2,40,80\nB,3,50,150\nTotal,5,,97123", "Total: 230"},
		{"a total that is far too small", "Load,I (mA)\nA,10\nB,25\nC,5\nTotal,4", "Total: 40"},
		{"a total above its rows", "Load,I (mA)\nTotal,43\nA,10\nB,25\nC,5", "Total: 40"},
		{"a total without its subtotal", "Item,Cost\nA,60\nB,40\nSubtotal,100\nTax,10\nShipping,5\nTotal,15", "Total: 115"},
		{"a subtotal with the one before it", "Item,Cost\nA,60\nB,40\nSubtotal,100\nC,10\nD,5\nSubtotal,115", "Subtotal: 15"},
		{"sections of groups", "Item,Cost\nA,1\nB,2\nSubtotal,3\nC,4\nD,5\nSubtotal,9\nTotal,12\nE,6\nF,7\nSubtotal,13\nG,8\nH,9\nSubtotal,17\nTotal,30\nGrand total,42", ""},
		{"one of several named totals", "Item,Cost\nA,60\nB,40\nTotal parts,100\nC,10\nD,5\nTotal labour,73\nE,1\nF,2\nTotal fees,3", "Total labour: 15"},
		{"groups of the same columns", "Load,I (A),U (V),P (W),I (A),U (V),P (W)\nA,0.2,5,1,0.2,5,1\nB,0.4,3.3,1.32,0.4,3.3,1.32\nC,0.5,12,6,0,12,0\nD,1.5,9,13.5,2,9,16", "D P: 18"},
		{"tables side by side", "Part,Cost,Other part,Cost\nA,2,C,5\nB,3,D,6\nTotal,5,E,7\n,,Total,21", "Total cost: 18"},
		{"a total under a group's name", "Group,Part,Mass (kg)\nArm,A,2\nArm,B,3\nArm,Total,7", "Total mass: 5"},
		{"a total that may be the peak", "Load,I (mA)\nA,10\nB,25\nC,5\nTotal,25", "it may not be the plain sum of its rows"},
		{"a row with a discount", "Part,Qty,Price,Off,Total\nA,2,10,0%,20\nB,3,10,10%,27", "it does not follow the rule that other rows of its column follow"},
		{"a column of totals with no rule", "Item,Q1,Q2,Total\nA,60,5,67\nB,10,20,33", "the totals of its column do not follow from the other columns in a way that Rev knows"},
		{"small numbers that fit by chance", "Size,A,B,C\nS,4,2,2\nM,6,3,2\nL,8,2,3", ""},
		{"a debit in brackets", "Item,Q1,Q2\nParts,$900,$50\nFees,$300,$20\nRefund,($200),$0\nTotal,$1400,$70", "Total Q1: 1000"},
		{"full-width digits", "Part,Qty,Price（$）,Total（$）\nA,2,4,8\nB,３,５,１２", "B total: 15"},
		{"a heading that is only a unit", "Zone,Qty,L/h each,L/h\nA,6,2,12\nB,4,4,16\nC,9,2,28", "C: 18"},
		{"a price that is not a number", "Part,Qty,Price,Total\nA,2,4,8\nB,3,TBD,12\nShipping,,,5", "a figure that it is worked out from is missing, or is not a single number"},
		{"an exported error", "Part,Share\nA,12\nB,#DIV/0!\nC,#N/A", "its formula divides by zero"},
	} {
		doc, err := readers.Read("a.csv", []byte(c.csv))
		if err != nil {
			t.Fatal(err)
		}
		report, err := call(t, object{"documents": []object{{"blocks": doc.Blocks}}})
		var got []string
		for _, r := range report.Results {
			if r.Verdict == sdk.VerdictError {
				got = append(got, r.Name+": "+strconv.FormatFloat(r.Computed, 'g', 6, 64))
			}
		}
		for _, remark := range append(report.Faults, report.Unchecked...) {
			got = append(got, remark.Reason)
		}
		if err != nil || strings.Join(got, "; ") != c.want {
			t.Errorf("%s: %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestLongAndWideTablesAreChecked(t *testing.T) {
	const rows, spare = 5000, 30
	lines := []string{"Part|Qty|Price|Total" + strings.Repeat("|Note", spare)}
	sum := 0
	for i := range rows {
		qty, price := 2+i%5, 3+i%7
		total := qty * price
		if i == rows-7 {
			total += 4
		}
		sum += total
		lines = append(lines, fmt.Sprintf("P%d|%d|%d|%d", i, qty, price, total)+strings.Repeat("|", spare))
	}
	report, err := call(t, object{"documents": sheet(append(lines, fmt.Sprintf("Total|||%d", sum+11111))...)})
	var wrong []string
	for _, r := range report.Results {
		if r.Verdict != sdk.VerdictOK {
			wrong = append(wrong, r.Name)
		}
	}
	if want := []string{"P4993 total", "Total"}; err != nil || !slices.Equal(wrong, want) || len(report.Unchecked) > 0 {
		t.Errorf("wrong: %q, want %q; unchecked: %v, %v", wrong, want, report.Unchecked, err)
	}
}

func TestATotalBelowAPricedTable(t *testing.T) {
	const parts = "| Item | Qty | Price |\n|-|-|-|\n| Hinge | 2 | \\$41.50 |\n| Latch | 3 | \\$10.00 |\n\n"
	for total, want := range map[string]string{"113.00": "ok", "131.00": "error", "9000": "error"} {
		if report := review(t, parts+"Total cost: \\$"+total); len(report.Results) != 1 || report.Results[0].Verdict != want || report.Results[0].Computed != 113 {
			t.Errorf("%s: want %s%s", total, want, summary(report))
		}
	}
}

func TestAColumnOfWorkingsIsKnownByItsCells(t *testing.T) {
	const three, four = "| Item | How | Gives |\n|-|-|-|\n", "| Item | Formula | Numbers | Gives |\n|-|-|-|-|\n"
	for text, want := range map[string]string{
		three + "| Weight | 400 × 9.81 | 3924 N |\n| Torque | 3924 × 0.1 | 492 N·m |\n| Lift | 3 + 4 | 7 m |":     "ok, error, ok",
		three + "| Power | 24 V × 3 A | 72 W |\n| Energy | 72 × 2 | 0.144 kWh |\n| Price | from the list | $12 |": "ok, ok",
		"U = 24 V\n\nI = 3 A\n\n" + four + "| Power | U × I | 24 × 3 | 72 W |\n| Load | U / I | 24 / 3 | 9 Ω |":   "ok, error",
		"| Item | Calculation | Gives | Max |\n|-|-|-|-|\n| Power | 24 × 3 | 82 W | 90 W |":                       "error",
		three + "| Weight | 400 × 9.81 | 3124 N |":                                                                "400 × 9.81",
		three + "| Weight | (400 + 20) × 9.81 | 92 N |":                                                           "(400 + 20) × 9.81",
		three + "| Panel | 600 × 400 | 3 kg |\n| Bank | 3 × 250 µF | 1 kg |\n| Supply | 120/240 V | 2 kg |":       "",
	} {
		r := read(t, text)
		var got []string
		for _, d := range r.Derivations {
			got = append(got, d.Verdict)
		}
		for _, u := range r.Unchecked {
			got = append(got, r.quote(u.At))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}
