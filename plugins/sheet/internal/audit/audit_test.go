package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/sheet/internal/booktest"
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/sdk"
)

func start(t *testing.T, w *sdk.Workbook) *Audit {
	t.Helper()
	book, err := calc.Load(w)
	if err != nil {
		t.Fatal(err)
	}
	book.Recalculate()
	return New(book)
}

func read(t *testing.T, sheets ...string) sdk.Reading {
	t.Helper()
	return start(t, booktest.Build(sheets...)).Read()
}

func nameIn(r sdk.Reading, quantity int) string {
	q := r.Quantities[quantity]
	return strings.TrimSpace(q.Instance + " " + strings.Join(q.Names, ", "))
}

func quantityCalled(t *testing.T, r sdk.Reading, name string) int {
	t.Helper()
	for i := range r.Quantities {
		if nameIn(r, i) == name {
			return i
		}
	}
	t.Fatalf("no quantity is called %q", name)
	return -1
}

// derivations gives each as "name = value unit ← operands".
func derivations(r sdk.Reading) (all []string) {
	for _, d := range r.Derivations {
		var operands []string
		for _, o := range d.Operands {
			operands = append(operands, nameIn(r, o.Quantity))
		}
		if q := r.Quantities[d.Of]; len(q.Statements) > 0 && !d.Repeats {
			all = append(all, fmt.Sprintf("%s = %g %s ← %s", nameIn(r, d.Of), d.Computed, q.Statements[0].Unit, strings.Join(operands, "; ")))
		}
	}
	return all
}

// change evaluates all of a reading with one other value, and returns the outcomes of its derivations and then of its limits.
func change(t *testing.T, w *sdk.Workbook, name string, value float64) []sdk.Outcome {
	t.Helper()
	r := start(t, w).Read()
	e := sdk.Evaluation{Cases: []sdk.Case{{Values: []sdk.Value{{Quantity: quantityCalled(t, r, name), Value: value}}}}}
	for _, d := range r.Derivations {
		e.Programs = append(e.Programs, d.Program)
	}
	for _, l := range r.Limits {
		e.Programs = append(e.Programs, l.Program)
	}
	return start(t, w).Evaluate(e).Cases[0]
}

func rows(n int, row func(number int) string) string {
	var text strings.Builder
	for number := 2; number < n+2; number++ {
		text.WriteString(row(number) + "\n")
	}
	return text.String()
}

func TestDerivations(t *testing.T) {
	for _, c := range []struct {
		name   string
		sheets []string
		want   []string
	}{
		{"each comes after its operands", []string{"Torque | =B2*B3 | N·m\nForce | =B4*2 | N\nArm | 3 | m\nPull | 5 | N"},
			[]string{"Force = 10 N ← Pull", "Torque = 30 N·m ← Force; Arm"}},
		{"a unit follows from a sum", []string{"Frame | 2 | kg\nDeck | 3\nBoth | =B1+B2\nAllowance | 0.1\nAll | =B3*(1+B4)"},
			[]string{"Both = 5 kg ← Frame; Deck", "All = 5.5 kg ← Both; Allowance"}},
		{"typed arithmetic is an input", []string{"Heater | =0.2*3 -> 0.6 | W\nEnergy | =B1*10 | J"}, []string{"Energy = 6 J ← Heater"}},
		{"row numbers are no results", []string{"No. | Part\n1 | Bolt\n=A2+1 | Nut\n=A3+1 | Shim"}, nil},
		{"an unused row has none", []string{"Part | Qty | Price | Cost\nBolt | 2 | 3 | =B2*C2\n | | | =B3*C3"}, []string{"Bolt cost = 6  ← Bolt qty; Bolt price"}},
		{"a series is known by its end", []string{"Time (s) | Level (V) | | Rate | 2\n" + rows(40, func(n int) string { return fmt.Sprintf("%d | =A%[1]d*$E$1", n) })},
			[]string{"Level = 82 V ← Rate"}},
	} {
		if got := derivations(read(t, c.sheets...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestFormulasAreCounted(t *testing.T) {
	r := read(t, "A | 2\nB | =B1*2 -> 4\nC | =B1*3 -> 7\nD | =B1*4\nE | =NOW() -> 1\nF | =\"x\"&B1 -> x3\nG | =B1 -> 2")
	if want := (sdk.Formulas{Agree: 2, Differ: 2, Unstored: 1, Unsupported: 1, Unlisted: 1}); *r.Formulas != want {
		t.Errorf("got %+v, want %+v", *r.Formulas, want)
	}
	stale := r.Derivations[slices.IndexFunc(r.Derivations, func(d sdk.Derivation) bool { return d.Verdict == sdk.VerdictError })]
	if stale.Computed != 6 || stale.Printed != 7 || stale.Explanation.Kind != sdk.OutOfDate {
		t.Errorf("the number that is out of date is %+v", stale)
	}
	if len(r.Faults) != 1 || !strings.Contains(r.Faults[0].Reason, "out of date") || len(r.Unchecked) != 1 || !strings.Contains(r.Unchecked[0].Reason, "NOW") {
		t.Errorf("the faults are %+v, and unchecked are %+v", r.Faults, r.Unchecked)
	}
}

func TestAResultThatIsBarelyOutOfDateShowsHow(t *testing.T) {
	w := booktest.Build("A | 1000.004\nB | =B1*1 -> 1000")
	booktest.Strip(w, 0, "B2").Decimals = new(0)
	if d := start(t, w).Read().Derivations[0]; d.Step != 0.001 {
		t.Errorf("its step is %g", d.Step)
	}
}

func TestManyRemarksOfOneKindAreCounted(t *testing.T) {
	r := read(t, "Sample\n"+rows(mostAlike+7, func(int) string { return "=RAND() -> 0.5" }))
	if len(r.Unchecked) != mostAlike || r.Unchecked[mostAlike-1].More != 7 {
		t.Errorf("there are %d, and the last stands for %d more", len(r.Unchecked), r.Unchecked[len(r.Unchecked)-1].More)
	}
}

func TestAPercentageIsGivenAsItShows(t *testing.T) {
	w := booktest.Build("Duty | 0.2\nPeak | 10 | W\nMean | =B1*B2 -> 2 | W")
	booktest.Strip(w, 0, "B1").Unit = "%"
	if got := change(t, w, "Duty", 50)[0]; got.Computed != 5 || got.Verdict != sdk.VerdictError {
		t.Errorf("got %+v", got)
	}
}

func TestAChangeDoesNotPassThroughWhatCannotBeCalculated(t *testing.T) {
	w := booktest.Build("Span | 2\nWidth | 3\nFactor | =MACRO(B1) -> 1.5\nReach | =B3*B2 -> 4.5")
	if by, through := change(t, w, "Width", 4)[0], change(t, w, "Span", 4)[0]; by.Computed != 6 || through.Error == "" {
		t.Errorf("past it: %+v; through it: %+v", by, through)
	}
}

func TestAValueForAResultStandsOnlyForLaterFormulas(t *testing.T) {
	got := change(t, booktest.Build("Pull | 5\nForce | =B1*2 -> 10\nTorque | =B2*3 -> 30"), "Force", 20)
	if got[0].Computed != 10 || got[1].Computed != 60 {
		t.Errorf("got %+v", got)
	}
}

func TestAChangeReachesATotalThroughALongTable(t *testing.T) {
	const n = mostQuantities
	w := booktest.Build("Part | Mass (kg) | Weight (N) | | Gravity | 10\n" + rows(n, func(i int) string { return fmt.Sprintf("Part %d | 1 | =B%[1]d*$F$1", i) }) +
		fmt.Sprintf("Total | | =SUM(C2:C%d)", n+1))
	r := start(t, w).Read()
	if len(r.Quantities) > 10 || len(r.Notes) != 1 || !strings.Contains(r.Notes[0].Reason, "too long") {
		t.Errorf("there are %d quantities, and the notes are %+v", len(r.Quantities), r.Notes)
	}
	if got := change(t, w, "Gravity", 2); got[len(got)-1].Computed != 2*n {
		t.Errorf("got %+v", got)
	}
}

func TestTheInputsOfALongTableComeBeforeItsResults(t *testing.T) {
	const n = mostQuantities * 3 / 4
	w := booktest.Build("Part | Mass (kg) | Weight (N)\n" + rows(n, func(i int) string { return fmt.Sprintf("Part %d | 1 | =B%[1]d*10", i) }) + fmt.Sprintf("Total | | =SUM(C2:C%d)", n+1))
	if got := change(t, w, "Part 900 mass", 2); got[len(got)-1].Computed != 10*n+10 {
		t.Errorf("got %+v", got)
	}
}

func TestAMalformedProgramHasAnError(t *testing.T) {
	programs := []string{"", "r", "r 99", "r -1", "x 1", "r 1 0=99", "r 1 0", "l 1 9 0 1", "l 1 0 0 1", "l 1 1 5 1", "r one"}
	for i, o := range start(t, booktest.Build("1 | =A1*2")).Evaluate(sdk.Evaluation{Programs: programs, Cases: []sdk.Case{{}}}).Cases[0] {
		if o.Error == "" {
			t.Errorf("%q comes to %+v", programs[i], o)
		}
	}
}

func TestRefreshGivesWhatIsMissingOrWrong(t *testing.T) {
	got := start(t, booktest.Build("2 | =A1*2 -> 4 | =A1*3 -> 5 | =A1&\"x\" | =A1>1 | =A1/0 | =NOW()")).Refresh()
	want := []sdk.Result{
		{Column: 3, Row: 1, Holds: sdk.HoldsNumber, Number: 6}, {Column: 4, Row: 1, Holds: sdk.HoldsText, Text: "2x"},
		{Column: 5, Row: 1, Holds: sdk.HoldsLogical, Number: 1}, {Column: 6, Row: 1, Holds: sdk.HoldsError, Text: "#DIV/0!"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestNothingHiddenIsInAReading(t *testing.T) {
	w := booktest.Build("Mass | 10 | kg\nCheck | =IF(B1<Zebra!B1,\"OK\",\"FAIL\")\nSum | =SUM(Zebra!B1:B2)*0", "# Zebra\nZebra limit | 7391\nZebra text | '7391\nZebra stale | =B1*1 -> 2\nZebra volatile | =NOW()")
	w.Sheets[1].Hidden = true
	for i := range w.Sheets[1].Strips {
		w.Sheets[1].Strips[i].Hidden, w.Sheets[1].Strips[i].Spans = true, nil
	}
	r := start(t, w).Read()
	if text := fmt.Sprintf("%+v %+v", r, *r.Limits[0].Compared); strings.Contains(text, "Zebra") || strings.Contains(text, "7391") || len(r.Faults) != 1 || len(r.Unchecked) != 1 {
		t.Errorf("got %s", text)
	}
}

func TestARepetitionLendsItsNameAndFollowsAChange(t *testing.T) {
	w := booktest.Build("# In\nSpan | 2 | m", "Length | =In!B1 -> 2 | m")
	r := start(t, w).Read()
	if q := r.Quantities; !slices.Equal(q[0].Aliases, []string{"Length"}) || q[1].Names != nil || !r.Derivations[0].Repeats || r.Formulas.Unlisted != 1 {
		t.Errorf("got %+v", r)
	}
	if got := change(t, w, "Span", 3); got[0].Computed != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestATableThatManyLookupsReadKeepsItsInputs(t *testing.T) {
	const parts, lookups = 2000, 8000
	w := booktest.Build("# Parts\nPart | Mass (kg)\n"+rows(parts, func(i int) string { return fmt.Sprintf("P%d | 1", i) }),
		"Part | Mass (kg) | | Total | =SUM(B:B)\n"+rows(lookups, func(i int) string { return fmt.Sprintf("P%d | =VLOOKUP(A%d,Parts!$A:$B,2,FALSE)", 2+i%parts, i) }))
	if got := change(t, w, "P7 mass", 2); !slices.ContainsFunc(got, func(o sdk.Outcome) bool { return o.Computed == lookups+lookups/parts }) {
		t.Errorf("got %+v", got)
	}
}
