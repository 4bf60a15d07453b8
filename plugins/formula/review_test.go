package main

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk"
)

// quote returns the text at a place in one of the Markdown texts.
func quote(t *testing.T, at wire.Place, texts ...string) string {
	t.Helper()
	blocks, _ := documents(t, texts...)[at.Doc]["blocks"].([]sdk.Block)
	return blocks[at.Block].Text[at.Start:at.End]
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-6*math.Abs(want) }

func TestAResultIsPlacedAndNamed(t *testing.T) {
	const text = "The load current I_load is 2.5 A.\n\nDrop: V_drop = I_load × R = 2.5 × 0.12 Ω = 0.30 V at most."
	report := review(t, text)
	if len(report.Results) != 1 || len(report.Inputs) != 2 {
		t.Fatalf("%+v", report)
	}
	r, current, resistance := report.Results[0], report.Inputs[0], report.Inputs[1]
	if r.Name != "V_drop" || r.Printed != 0.3 || r.Step != 0.01 || r.Computed != 0.3 || r.Unit != "V" || r.NumberEnd != r.At.Start+len("0.30") {
		t.Errorf("result: %+v", r)
	}
	if at, line := quote(t, r.At, text), quote(t, r.Line, text); at != "0.30 V" || !strings.HasSuffix(line, "V_drop = I_load × R = 2.5 × 0.12 Ω = 0.30 V") {
		t.Errorf("at %q, line %q", at, line)
	}
	if quote(t, current.At, text) != "2.5 A" || !slices.Equal(current.Names, []string{"I_load", "load current"}) {
		t.Errorf("the literal is not the stated current: %+v", current)
	}
	if !slices.Equal(resistance.Names, []string{"R"}) || !slices.Equal(r.Uses, []string{current.ID, resistance.ID}) {
		t.Errorf("inputs %+v, uses %q", report.Inputs, r.Uses)
	}
}

func TestNamesAndQuotesLeaveProseOut(t *testing.T) {
	for text, want := range map[string]string{
		"When the tank is empty: I = 120 / 470 = 0.26 A": "I: I = 120 / 470 = 0.26 A",
		"With the lid closed, P = 3 × 4 = 12 W":          "P: P = 3 × 4 = 12 W",
		"At $0.02/GB-month: 500 × 0.02 = $10":            ": 500 × 0.02 = $10",
		"Gain in dB: 20 log 10 = 20 dB":                  "gain: 20 log 10 = 20 dB",
		"t_99.5 = 5.3 × 2 s = 10.6 s":                    "t_99.5: t_99.5 = 5.3 × 2 s = 10.6 s",
		"Tsink = 50 + 15 = 65 °C":                        "Tsink: Tsink = 50 + 15 = 65 °C",
		"About 10 lb (4.54 kg) dry.":                     ": 10 lb (4.54 kg)",
	} {
		results := review(t, text).Results
		if len(results) != 1 {
			t.Errorf("%q: %+v", text, results)
		} else if got := results[0].Name + ": " + quote(t, results[0].Line, text); got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestASmallResultIsNotTracedAcrossSections(t *testing.T) {
	gap := strings.Repeat("Text.\n\n", 4)
	report := review(t, "# Disk\n\n7 TB × 9 = 26 TB\n\n"+gap+"# Keys\n\nn = 26^3 = 17576")
	if len(report.Results) != 2 || report.Results[0].Verdict != sdk.VerdictError || len(report.Results[0].Follows) != 0 {
		t.Errorf("%+v", report.Results)
	}
}

func TestFunctionsAndGlyphs(t *testing.T) {
	for text, want := range map[string]float64{
		"n = ceil(17 / 5) = 4":                           4,
		`$n = \lfloor 17 / 5 \rfloor = 3$`:               3,
		"n = round(17 / 5) + abs(2 - 3) = 4":             4,
		"n = max(3, 8) - min(2, 5) = 6":                  6,
		"n = log2(4096) + pow(2, 3) + cbrt(27) = 23":     23,
		`$a = \sqrt[3]{125} \div 2 = 2.5$`:               2.5,
		"θ = asin(0.5) + acos(0.5) = 90°":                90,
		"x = ¾ × 12 + ⅓ × 9 + ⅛ × 8 = 13":                13,
		"T = 20 ℃ + 15 ℃ = 35 ℃":                         35,
		`$P = \SI{12}{\volt} \times 2 = \SI{24}{\volt}$`: 24,
		"Rₛ = 4 Ω\n\nI = 12 V / Rₛ = 3 A":                3,
		"eta = 0.8\n\n$P = 40 / \\eta = 50$ W":           50,
		"| Part | Qty | Mass each (g) |\n|-|-|-|\n| A | 4 | 25 |\n| B | 2 | 60 |\n| Total | 6 | 220 |": 220,
	} {
		report := review(t, text)
		if n := len(report.Results); n == 0 || report.Results[n-1].Verdict != sdk.VerdictOK || !near(report.Results[n-1].Computed, want) {
			t.Errorf("%q: want %g%s", text, want, summary(report))
		}
	}
}

func TestOnlyADistinctiveNumberIsTracedAcrossSections(t *testing.T) {
	gap := strings.Repeat("Text.\n\n", 4)
	report := review(t, "# Data\n\nThe cable length is 100 m. The supply voltage is 230 V.\n\n"+gap+"# Loss\n\nx = 4.6 / 230 × 100 = 2 %")
	var names []string
	for _, in := range report.Inputs {
		names = append(names, in.Names...)
	}
	if !slices.Equal(names, []string{"supply voltage"}) {
		t.Errorf("inputs are named %q", names)
	}
}

func TestExplanations(t *testing.T) {
	for _, c := range []struct {
		text, kind, at string
		factor         float64
	}{
		{"E = 40 Wh × 12 = 4800 Wh", sdk.PowerOfTen, "", 10},
		{"m = 12 kg + 3.5 kg + 0.8 kg = 12.8 kg", sdk.LeftOut, "3.5 kg", 0},
		{"E = 0.5 × 2 mF × (30 V)² = 1.80 J", sdk.LeftOut, "0.5", 0},
		{"P = 50 W / 0.9 = 45 W", sdk.OtherOperator, "0.9", 0},
		{"V = 12 V + 0.7 V = 11.3 V", sdk.OtherOperator, "0.7 V", 0},
		{"The first build had 560 Ω.\n\nτ = 680 Ω × 1 mF = 0.56 s", sdk.OtherValue, "560 Ω", 0},
		{"The first build had 560 Ω.\n\nτ = 680 × 0.001 = 0.56 s", sdk.OtherValue, "560 Ω", 0},
		{"| Stage | Delay |\n|-|-|\n| A | 12 ms |\n| B | 30 ms |\n| C | 7 ms |\n\nThe total comes to 37 ms in the end.", sdk.LeftOut, "12 ms", 0},
	} {
		results := review(t, c.text).Results
		if len(results) != 1 || results[0].Explanation == nil {
			t.Errorf("%q: %+v", c.text, results)
			continue
		}
		got, at := results[0].Explanation, ""
		if got.At != nil {
			at = quote(t, *got.At, c.text)
		}
		if got.Kind != c.kind || at != c.at || got.Factor != c.factor {
			t.Errorf("%q: %s at %q by %v", c.text, got.Kind, at, got.Factor)
		}
	}
}

func TestAnErrorIsFollowedThrough(t *testing.T) {
	results := review(t, "P = 24 V × 3 A = 62 W\n\nL = 2 × 4 m = 8 m\n\nE = P × 5 h = 310 Wh\n\nQ = 310 / 12 = 25.8 Ah").Results
	var verdicts []string
	for _, r := range results {
		verdicts = append(verdicts, r.Verdict)
	}
	if !slices.Equal(verdicts, []string{"error", "ok", "ok", "ok"}) {
		t.Fatalf("verdicts %q", verdicts)
	}
	if want := []wire.Follower{{Result: 2, Corrected: 360}, {Result: 3, Corrected: 30}}; !slices.Equal(results[0].Follows, want) {
		t.Errorf("follows %v, want %v", results[0].Follows, want)
	}
	if len(results[3].Uses) != 4 {
		t.Errorf("the last result uses %q, want the four inputs before it", results[3].Uses)
	}
}

func TestOverrides(t *testing.T) {
	const text = "Load current: 500 mA\n\nP = 12 × 0.5 = 6.0 W\n\nE = 6.0 W × 10 h = 60 Wh\n\nA = 2 m × 3 m = 6 m²"
	inputs := review(t, text).Inputs
	load := inputs[0]
	if load.Unit != "mA" || !slices.Contains(load.Names, "load current") {
		t.Fatalf("inputs %+v", inputs)
	}
	with := func(id string, value float64) (wire.Report, error) {
		return call(t, object{"documents": documents(t, text, "Thanks."), "overrides": []object{{"input": id, "value": value}}})
	}
	report, err := with(load.ID, 750)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{9, 90} {
		r := report.Results[i]
		if !r.Overridden || !near(r.Computed, want) || r.Verdict != sdk.VerdictError || r.Explanation.Kind != wire.Overridden || *r.Explanation.At != load.At {
			t.Errorf("result %d: %+v", i, r)
		}
	}
	if r := report.Results[2]; r.Overridden || r.Verdict != sdk.VerdictOK {
		t.Errorf("an unrelated result: %+v", r)
	}
	if report, _ = with(load.ID, 500); report.Results[0].Overridden {
		t.Error("the same value counts as a change")
	}
	if _, err = with("9:9:9", 1); err == nil || !strings.Contains(err.Error(), "overrides[0].input") {
		t.Errorf("an unknown input: %v", err)
	}
}

func TestWhatCannotBeCheckedIsListed(t *testing.T) {
	for _, text := range []string{
		"P = V_a × I_a = 40 W",
		"I = 5 / 0 = 2 A",
		"x = 3 V + 2 A = 9 V",
		"P = 12 V × 2 A × 3 m = 80 W",
		"R = 5 - 2 / 0.02 = 150 Ω",
		"Half of 24 × 5 = 60 W",
	} {
		report := review(t, text)
		if len(report.Unchecked) != 1 || len(report.Results) != 0 || strings.ContainsAny(report.Unchecked[0].Reason, "0123456789") {
			t.Errorf("%q:%s", text, summary(report))
		}
	}
}

func TestDerive(t *testing.T) {
	value := func(name string, v float64, unit string) object {
		return object{"name": name, "value": v, "unit": unit}
	}
	for _, c := range []struct {
		formula string
		a, b    object
		unit    string
		want    float64
		refusal string
	}{
		{"a - b", value("a", 318, "kg"), value("b", 8000, "g"), "kg", 310, ""},
		{"a * (1 + b)", value("a", 680, "µF"), value("b", 10, "%"), "uF", 748, ""},
		{"a * b", value("a", 3, ""), value("b", 250, "µF"), "F", 0.00075, ""},
		{"a - b", value("a", 40, "%"), value("b", 5, "%"), "", 0.35, ""},
		{"a + b", value("a", 20, "°C"), value("b", 5, "K"), "°C", 25, ""},
		{"a*b", value("a", 2, "kW"), value("b", 30, "min"), "kWh", 1, ""},
		{"a + b", value("a", 1, "V"), value("b", 1, "A"), "V", 0, "different kinds"},
		{"a * b", value("a", 1, "V"), value("b", 1, "A"), "V", 0, "does not come to"},
		{"a / b", value("a", 1, ""), value("b", 0, ""), "", 0, "no finite value"},
		{"a + c", value("a", 1, ""), value("b", 0, ""), "", 0, `no value for "c"`},
		{"a +", value("a", 1, ""), value("b", 0, ""), "", 0, "not a formula"},
	} {
		report, err := call(t, object{"derive": []object{{"label": "x", "formula": c.formula, "values": []object{c.a, c.b}, "unit": c.unit}}})
		if c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) || c.refusal == "" && (err != nil || report.Derived[0].Value != c.want) {
			t.Errorf("%s of %v and %v: %v, %v", c.formula, c.a, c.b, report.Derived, err)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	nested := func(open, closer string, n int) []object {
		text := "x = " + strings.Repeat(open, n) + "2 + 3" + strings.Repeat(closer, n) + " = 5\ny = 2 × 4 = 8"
		return []object{{"name": "deep.md", "blocks": []object{{"kind": "paragraph", "text": text}}}}
	}
	if report, err := call(t, object{"documents": nested("(", ")", 100)}); err != nil || len(report.Results) != 2 {
		t.Errorf("at the limit: %v,%s", err, summary(report))
	}
	for _, docs := range [][]object{nested("(", ")", 101), nested(`\frac{`, "}{1}", 50_000), nested("2^", "", 50_000), nested("√", "", 50_000)} {
		report, err := call(t, object{"documents": docs})
		if err != nil || len(report.Results) != 1 || len(report.Unchecked) != 1 || !report.Unchecked[0].Failed || !strings.Contains(report.Unchecked[0].Reason, "100 deep") {
			t.Errorf("past the limit, only that line is lost: %v,%s", err, summary(report))
		}
	}
	if report, err := call(t, object{"documents": nested("(", ")", 101), "max_depth": 200}); err != nil || len(report.Results) != 2 {
		t.Errorf("with the limit raised: %v", err)
	}
}

func TestEachFindingFailsOneCheck(t *testing.T) {
	_, checks, err := checker.Call(`{"documents": [{"blocks": [
		{"kind": "paragraph", "text": "The tank volume is 20 L. I = 6 / 2 = 4 A, and P = 2 × 3 = 6 W. The tank volume is 25 L."},
		{"kind": "row", "text": "#REF!", "table": 1, "cells": [{"start": 0, "end": 5, "ref": "A1", "error": true}]}]}]}`)
	var names []string
	for _, c := range checks {
		if !c.Pass {
			names = append(names, c.Name)
		}
	}
	if want := []string{"result_0_reproduces", "fault_0_absent", "conflict_0_agrees"}; err != nil || !slices.Equal(names, want) {
		t.Errorf("checks %q, %v", names, err)
	}
	if _, _, err := checker.Call(`{"documents": [{"blocks": [{"kind": "row", "text": "1", "cells": [{"start": 0, "end": 9}]}]}]}`); err == nil {
		t.Error("a cell outside its row is accepted")
	}
}
