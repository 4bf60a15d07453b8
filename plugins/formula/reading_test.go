package main

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk"
)

// A reading is what the checker read, with the text that its places refer to.
type reading struct {
	sdk.Reading

	t      testing.TB
	blocks []sdk.Block
}

func read(t testing.TB, text string) reading {
	t.Helper()
	blocks, _ := documents(t, text)[0]["blocks"].([]sdk.Block)
	return readBlocks(t, blocks)
}

func readBlocks(t testing.TB, blocks []sdk.Block) reading {
	t.Helper()
	report, err := call(t, object{"read": []object{{"blocks": blocks}}, "max_depth": 1000})
	if err != nil {
		t.Fatal(err)
	}
	return reading{report.Readings[0], t, blocks}
}

func (r reading) quote(at sdk.Place) string { return r.blocks[at.Block].Text[at.Start:at.End] }

// stated returns the index of the first quantity that has a statement with this text.
func (r reading) stated(text string) int {
	r.t.Helper()
	i := slices.IndexFunc(r.Quantities, func(q sdk.Quantity) bool {
		return slices.ContainsFunc(q.Statements, func(s sdk.Statement) bool { return r.quote(s.At) == text })
	})
	if i < 0 {
		r.t.Fatalf("no quantity is stated as %q in %+v", text, r.Quantities)
	}
	return i
}

// with evaluates the derivations and then the limits, for one case.
func (r reading) with(values ...sdk.Value) []sdk.Outcome {
	r.t.Helper()
	e := sdk.Evaluation{Programs: []string{}, Cases: []sdk.Case{{Values: values}}}
	for _, d := range r.Derivations {
		e.Programs = append(e.Programs, d.Program)
	}
	for _, l := range r.Limits {
		e.Programs = append(e.Programs, l.Program)
	}
	report, err := call(r.t, object{"evaluate": []sdk.Evaluation{e}})
	if err != nil {
		r.t.Fatal(err)
	}
	return report.Evaluated[0].Cases[0]
}

// isOpen reports whether neither a statement nor a derivation gives a quantity.
func (r reading) isOpen(quantity int) bool {
	return len(r.Quantities[quantity].Statements) == 0 && !slices.ContainsFunc(r.Derivations, func(d sdk.Derivation) bool { return d.Of == quantity })
}

// checkContract fails unless r is in order, refers only to what exists, and evaluates to itself.
func (r reading) checkContract(text string) {
	var places []sdk.Place
	for _, q := range r.Quantities {
		for _, s := range q.Statements {
			places = append(places, s.At)
		}
	}
	outcomes := r.with()
	for i, d := range r.Derivations {
		places = append(places, d.Line)
		if printed := r.Quantities[d.Of].Statements; d.Verdict != "" && printed[0].Value != d.Printed || !reflect.DeepEqual(outcomes[i], d.Outcome) || d.Error != "" {
			r.t.Fatalf("%q: %+v is stated as %+v and evaluates to %+v", text, d, printed, outcomes[i])
		}
		for _, o := range d.Operands {
			places = append(places, o.At)
			if slices.ContainsFunc(r.Derivations[i:], func(later sdk.Derivation) bool { return later.Of == o.Quantity }) || slices.Max(append(o.Or, o.Quantity)) >= len(r.Quantities) {
				r.t.Fatalf("%q: derivation %d comes before its operand %+v", text, i, o)
			}
		}
	}
	for i, l := range r.Limits {
		if places = append(places, l.Line); !reflect.DeepEqual(outcomes[len(r.Derivations)+i], l.Outcome) || l.Of == l.Bound || r.isOpen(l.Bound) || r.isOpen(l.Of) != (l.Compared == nil) {
			r.t.Fatalf("%q: %+v evaluates to %+v", text, l, outcomes[len(r.Derivations)+i])
		}
	}
	for _, at := range places {
		if at.Start > at.End || at.End > len(r.blocks[at.Block].Text) || !utf8.ValidString(r.quote(at)) {
			r.t.Fatalf("%q: %+v is not a place in it", text, at)
		}
	}
}

func TestAReadingHasTheResultsOfTheReport(t *testing.T) {
	for _, text := range corpus(t, "*") {
		r, results := read(t, text), review(t, text).Results
		r.checkContract(text)
		printed := slices.DeleteFunc(r.Derivations, func(d sdk.Derivation) bool { return d.Verdict == "" })
		if len(printed) != len(results) {
			t.Errorf("%q: %d derivations, %d results", text, len(printed), len(results))
		}
		for _, want := range results {
			if !slices.ContainsFunc(printed, func(d sdk.Derivation) bool {
				return d.Printed == want.Printed && d.Verdict == want.Verdict && d.Note == want.Note && math.Abs(d.Computed-want.Computed) <= 1e-12*math.Abs(want.Computed)
			}) {
				t.Errorf("%q: %+v is not among %+v", text, want, printed)
			}
		}
	}
}

// An operand may be a rounding of its quantity, so the results need only be near.
func TestAnInputsOwnValueChangesNothing(t *testing.T) {
	for _, text := range corpus(t, "*") {
		r := read(t, text)
		var values []sdk.Value
		for i, q := range r.Quantities {
			if len(q.Statements) == 1 && !slices.ContainsFunc(r.Derivations, func(d sdk.Derivation) bool { return d.Of == i }) {
				values = append(values, sdk.Value{Quantity: i, Value: q.Statements[0].Value})
			}
		}
		for i, o := range r.with(values...)[:len(r.Derivations)] {
			if d := r.Derivations[i]; math.Abs(o.Computed-d.Computed) > 0.02*math.Abs(d.Computed) {
				t.Errorf("%q: %s comes to %+v, not %g", text, d.Program, o, d.Computed)
			}
		}
	}
}

func TestEvaluate(t *testing.T) {
	for _, c := range []struct {
		name, text, stated string
		value              float64
		want               []float64
	}{
		{"units are converted", "Load current: 500 mA\n\nP = 12 × 0.5 = 6.0 W\n\nE = 6.0 W × 10 h = 60 Wh", "500 mA", 750, []float64{9, 90}},
		{"a result is replaced", "P = 12 V × 2 A = 24 W\n\nE = P × 10 h = 240 Wh", "24 W", 30, []float64{24, 300}},
		{"rounding is not carried over", "I = 10 V / 3 Ω = 3.333 A\n\nP = I × V = 3.3 × 20 = 66 W", "3 Ω", 2, []float64{5, 100}},
		{"a formula prints no result", "R = 2 kΩ\n\nC = 5 µF\n\nτ = R·C\n\nt = 3τ = 30 ms", "2 kΩ", 4, []float64{0.02, 60}},
		{"a temperature has an offset", "T = 25 °C\n\nE = k × T = 2 × 298.15 = 596.3", "25 °C", 35, []float64{616.3}},
		{"a sign stands apart", "T_a = -40 °C\n\nT_j = T_a + 30 = -40 + 30 = -10 °C", "-40 °C", 20, []float64{50}},
		{"zero scales", "I_q = 0 mA\n\nI = I_q + 2 A = 0 A + 2 A = 2 A", "0 mA", 500, []float64{2.5}},
		{"percentages compound", "P = 200 W + 10 % + 10 % = 242 W", "200 W", 100, []float64{121}},
		{"an angle stays in degrees", "a = 30\n\nx = 10 × sin(a) = 5", "30", 0.5, []float64{0.08726535498}},
		{"the other argument wins", "n = max(3.5, 8) × 2 = 16", "3.5", 10, []float64{20}},
		{"a level converts", "20 dBm = 100 mW", "20 dBm", 30, []float64{1000}},
		{"a count is rounded up again", "N = 1300 W / 250 W = 6 panels\n\nm = N × 20 kg = 120 kg", "1300 W", 1800, []float64{7.2, 160}},
		{"a total follows its row", "| Part | Mass (kg) |\n|-|-|\n| Frame | 12 |\n| Lid | 3 |\n| Total | 15 |", "3", 5, []float64{17}},
		{"a bracket gives the result", "It draws 15 A (720 W / 48 V).\n\nP = 15 A × 2 V = 30 W", "720 W", 960, []float64{20, 40}},
	} {
		r := read(t, c.text)
		got := r.with(sdk.Value{Quantity: r.stated(c.stated), Value: c.value})
		if !slices.EqualFunc(got, c.want, func(o sdk.Outcome, want float64) bool { return near(o.Computed, want) }) {
			t.Errorf("%s: %+v, want %v", c.name, got, c.want)
		}
	}
}

func TestAMovedResultIsJudgedAgain(t *testing.T) {
	r := read(t, "P = 12 V × 3 A = 48 W\n\nE = P × 2 h = 96 Wh")
	for current, want := range map[float64]string{3: "error ok", 4: "ok ok", 4.001: "ok ok", 5: "error error"} {
		if got := r.with(sdk.Value{Quantity: r.stated("3 A"), Value: current}); got[0].Verdict+" "+got[1].Verdict != want {
			t.Errorf("at %g A: %+v, want %s", current, got, want)
		}
	}
}

func TestAnErrorSpoilsOnlyWhatRestsOnIt(t *testing.T) {
	r := read(t, "I = 12 V / 4 Ω = 3 A\n\nP = I × 5 V = 15 W\n\nA = 2 m × 7 m = 14 m²")
	r.Derivations = append(r.Derivations, sdk.Derivation{Program: "r0 +"})
	got := r.with(sdk.Value{Quantity: r.stated("4 Ω")})
	if got[0].Error == "" || got[1].Error == "" || got[2] != r.Derivations[2].Outcome || got[3].Error == "" {
		t.Errorf("%+v", got)
	}
}

func TestAProgramTellsNoHiddenValue(t *testing.T) {
	blocks, _ := sheet("Name|Pay", "A|1200", "B|", "C|", "D|1500", "Total|11018")[0]["blocks"].([]sdk.Block)
	for row, pay := range map[int]float64{2: 3571, 3: 4747} {
		blocks[row].Cells[1].Hidden, blocks[row].Cells[1].Value = true, &pay
	}
	r := readBlocks(t, blocks)
	text, _ := json.Marshal(r.Reading)
	if len(r.Derivations) != 1 || r.Derivations[0].Verdict != sdk.VerdictOK || strings.Contains(string(text), "3571") || strings.Contains(string(text), "4747") {
		t.Errorf("%s", text)
	}
}

func TestAReadingComesAlone(t *testing.T) {
	request, _ := json.Marshal(object{"read": documents(t, "The tank volume is 20 L. I = 6 / 2 = 4 A. The tank volume is 25 L.", "The tank volume is 30 L.")})
	report, checks, err := checker.Call(string(request))
	if err != nil || len(checks) != 1 || len(report.Results)+len(report.Inputs)+len(report.Conflicts) > 0 || len(report.Readings) != 2 {
		t.Fatalf("%+v, %v, %v", report, checks, err)
	}
	for i, statements := range []int{2, 1} {
		if tank := report.Readings[i].Quantities[0]; tank.Shared != "tank volume" || len(tank.Statements) != statements {
			t.Errorf("document %d: %+v", i, tank)
		}
	}
	if _, _, err := checker.Call(`{"read": [{"blocks": [{"kind": "row", "text": "1", "cells": [{"start": 0, "end": 9}]}]}]}`); err == nil || !strings.Contains(err.Error(), "read[0]") {
		t.Errorf("a cell outside its row: %v", err)
	}
}
