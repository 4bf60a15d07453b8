package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A file in testdata/limits holds synthetic notes. Each opens with "=== name", and ends with "---"
// and a model-labelled key. That has a line for each limit, in any order, and none if there is none:
//
//	ok 81 < 85 °C                what is compared, in the limit's unit
//	broken 89 <= 85 °C [Q2]      with its instance
//	chosen ok 15 <= 16 kW
//	open link margin >= 6 dB
//	unchecked                    a requirement that is listed
//
// Strictness is not in the key, unless it decides the verdict. A last line "missed: why" marks a key that is not met.
type limitNote struct {
	name, text string
	key        []string
	missed     bool
}

func limitNotes(t *testing.T) (notes []limitNote) {
	files, _ := filepath.Glob("testdata/limits/*.txt")
	if len(files) == 0 {
		t.Fatal("no notes")
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, note := range strings.Split("\n"+string(content), "\n=== ")[1:] {
			name, note, _ := strings.Cut(note, "\n")
			text, key, _ := strings.Cut(note, "\n---")
			key, _, missed := strings.Cut(key, "missed: ")
			lines := strings.FieldsFunc(strings.NewReplacer("<=", "<", ">=", ">").Replace(key), func(c rune) bool { return c == '\n' })
			slices.Sort(lines)
			notes = append(notes, limitNote{filepath.Base(file) + ": " + name, text, lines, missed})
		}
	}
	return notes
}

func TestLimitsAreThoseOfTheKey(t *testing.T) {
	notes, met := limitNotes(t), 0
	for _, note := range notes {
		r := read(t, note.text)
		r.checkContract(note.text)
		got := r.limitLines()
		alarms := slices.ContainsFunc(got, func(line string) bool { return strings.Contains(line, "broken") && !slices.Contains(note.key, line) })
		switch agrees := slices.Equal(got, note.key); {
		case agrees && note.missed:
			t.Errorf("%s: no longer missed", note.name)
		case agrees:
			met++
		case !note.missed || alarms:
			t.Errorf("%s:\n got %q\nwant %q", note.name, got, note.key)
		}
	}
	t.Logf("%d of %d notes", met, len(notes))
}

// limitLines gives the limits of r as a key has them.
func (r reading) limitLines() (lines []string) {
	for _, l := range r.Limits {
		var line string
		of := r.Quantities[l.Of]
		if l.Compared == nil {
			given := r.with(sdk.Value{Quantity: l.Of, Value: 1})[len(r.Derivations)+len(lines)]
			line = fmt.Sprintf("open %s %s %.4g %s", strings.ToLower(of.Names[0]), l.Relation[:1], given.Compared.Bound, l.Unit)
		} else {
			line = fmt.Sprintf("%s %.4g %s %.4g %s", strings.Replace(l.Verdict, sdk.VerdictError, "broken", 1), l.Compared.Value, l.Relation[:1], l.Compared.Bound, l.Unit)
		}
		if line = strings.TrimSpace(line); l.Chosen {
			line = "chosen " + line
		}
		if of.Instance != "" {
			line += " [" + of.Instance + "]"
		}
		lines = append(lines, line)
	}
	for _, u := range r.Unchecked {
		if strings.Contains(u.Reason, "limit") || strings.Contains(u.Reason, "requirement") {
			lines = append(lines, "unchecked")
		}
	}
	slices.Sort(lines)
	return lines
}

func TestComparisons(t *testing.T) {
	for text, want := range map[string]string{
		"Tj = 40 + 20 × 2.05 = 81 °C < 85 °C":    "Tj < Tj limit: ok by 4 °C",
		"SF = 240 / 100 = 2.4 ≥ 2, as required.": "SF >= SF limit: ok by 0.4",
		"SF = 2 ≥ 2":                                               "SF >= SF limit: ok by 0",
		"SF = 198 / 100 = 2.0 >= 2":                                "SF >= SF limit: error by -0.02",
		"Tj = 45 + 22 × 2 = 79 °C < 85 °C":                         "Tj < Tj limit: error by -4 °C",
		"I = 0.4 A &lt;500 mA":                                     "I < I limit: ok by 0.1 A",
		"T = 300 K < 30 °C":                                        "T < T limit: ok by 3.15 K",
		"ΔT = 12 W × 3 K/W = 36 K < 40 °C":                         "ΔT < ΔT limit: ok by 4 K",
		"P = 17 + 5 = 22 dBm ≤ 100 mW":                             "P <= P limit: error by -2 dB",
		"P = 2 × 40 mW = 80 mW ≤ 20 dBm":                           "P <= P limit: ok by 20 mW",
		"P = 27 + 6 = 33 dBm ≤ 6 dBW":                              "P <= P limit: ok by 3 dB",
		"η = 0.92 > 90 %":                                          "η > η limit: ok by 0.02",
		"T_max = 85 °C; T = 81 °C < T_max":                         "T < T_max: ok by 4 °C",
		"σ = 300 MPa < σ_allow = 250 MPa":                          "σ < σ_allow: error by -50 MPa",
		`The rated current is 5 A.; $I = 9 / 2 = 4.5\,A \le 5\,A$`: "I <= rated current: ok by 0.5 A",
		"The fan current is 5 A.; I = 9 V / 2 Ω = 4.5 A < 5 A":     "I < I limit: ok by 0.5 A",
		"σ = 310 MPa > 250 MPa, so the bar fails.":                 "",
		"If Re = 3000 < 2300, the flow is laminar.":                "",
		"Is T = 91 °C < 85 °C? No.":                                "",
		"We need SF = 1.4 ≥ 2.":                                    "",
		"I = 500 mA < 2":                                           "",
		"I = 5 A < 12 V":                                           "",
		"n = 5 ≠ 6":                                                "",
		"n = 5 << 6":                                               "",
		"T = 81 °C < T_max":                                        "",
		"T_max = 85 °C; T = 81 °C < T_max - 10":                    "",
		"U_max = 9 V; U < 5 V < U_max":                             "",
	} {
		r, got := read(t, paragraphs(text)), ""
		for _, l := range r.Limits {
			unit, _ := units.Parse(l.Unit)
			got += strings.TrimSpace(fmt.Sprintf("%s %s %s: %s by %.4g %s", r.name(l.Of), l.Relation, r.name(l.Bound), l.Verdict, l.Computed, unit.Difference().Symbol))
		}
		if r.checkContract(text); got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestALimitFollowsBothOfItsSides(t *testing.T) {
	r := read(t, paragraphs("P = 20 W; T_max = 185 °F; Tj = 40 °C + P × 2.05 K/W = 81 °C < T_max"))
	for _, c := range []struct {
		stated        string
		value, margin float64
		verdict       string
	}{{"20 W", 20, 4, sdk.VerdictOK}, {"20 W", 30, -16.5, sdk.VerdictError}, {"185 °F", 167, -6, sdk.VerdictError}} {
		got := r.with(sdk.Value{Quantity: r.stated(c.stated), Value: c.value})[1]
		if !near(got.Computed, c.margin) || got.Verdict != c.verdict || !near(got.Compared.Bound-got.Compared.Value, c.margin) {
			t.Errorf("with %g for %s: %+v", c.value, c.stated, got)
		}
	}
}

func TestARoundedFigureIsComparedOnlyWhileItGivesTheSameVerdict(t *testing.T) {
	r := read(t, "The sag must not exceed 5 mm.\n\nSag = 101 mm / 25 = 4.0 mm")
	for bound, want := range map[float64]float64{5: 4, 4.02: 4.04, 3: 4} {
		if got := r.with(sdk.Value{Quantity: r.Limits[0].Bound, Value: bound})[1]; got.Compared.Value != want || !near(got.Computed, bound-want) {
			t.Errorf("against %g: %+v compares %+v", bound, got, got.Compared)
		}
	}
}

func TestAToleranceFollowsItsNominalValueAndItsWidth(t *testing.T) {
	r := read(t, "The tone must be 440 Hz ± 1 %.\n\nTone = 8860 Hz / 20 = 443 Hz")
	for _, c := range []struct {
		stated           string
		value, low, high float64
	}{{"440 Hz", 500, 495, 505}, {"1 %", 0.5, 437.8, 442.2}} {
		got := r.with(sdk.Value{Quantity: r.stated(c.stated), Value: c.value})[len(r.Derivations):]
		if len(got) != 2 || got[0].Compared.Bound != c.low || got[1].Compared.Bound != c.high || r.Limits[0].Line != r.Limits[1].Line {
			t.Errorf("with %g for %s: %+v", c.value, c.stated, got)
		}
	}
}

func TestAnOpenQuantityWaitsForAValue(t *testing.T) {
	r := read(t, "The standby power shall be between 0.2 and 0.5 W.")
	if len(r.Limits) != 2 || r.Limits[0].Of != r.Limits[1].Of || r.Limits[1].Error == "" {
		t.Fatalf("%+v", r.Limits)
	}
	if of := r.Quantities[r.Limits[0].Of]; !slices.Equal(of.Names, []string{"standby power"}) || of.Unit != "W" || len(of.Statements) > 0 {
		t.Errorf("%+v", of)
	}
	if got := r.with(sdk.Value{Quantity: r.Limits[0].Of, Value: 0.6}); got[0].Verdict != sdk.VerdictOK || got[1].Verdict != sdk.VerdictError || got[1].Computed != -0.1 {
		t.Errorf("%+v", got)
	}
}

func TestAnOpenQuantityHasTheNamesOfItsSubject(t *testing.T) {
	for text, want := range map[string]string{
		"The level in the sump shall be below 2 m.":              "level in sump",
		"The error vector magnitude (EVM) must be under 3 %.":    "error vector magnitude, EVM",
		"The coil temperature T_c must not exceed 90 °C.":        "coil temperature, T_c",
		"The winch shall have a line pull of at least 20 kN.":    "winch line pull, line pull",
		"Requirements:; Python 3.9 or higher":                    "",
		"The fuse is rated for 5 A. The heater runs below 0 °C.": "",
	} {
		r, got := read(t, paragraphs(text)), ""
		for _, l := range r.Limits {
			got += strings.Join(r.Quantities[l.Of].Names, ", ")
		}
		if got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestABoundIsOneQuantityWithNamesOfItsOwn(t *testing.T) {
	for text, want := range map[string]string{
		"Boom sag must be under 5 mm.; Boom sag = 20 mm / 4 = 5 mm":                    "boom sag limit, maximum boom sag: 1",
		"Boom sag must be under 5 mm.; Boom sag = 16 mm / 4 = 4 mm < 5 mm":             "boom sag limit, maximum boom sag: 2",
		"The shunt is rated for 3 W.; Shunt dissipation = 2 V × 1 A = 2 W":             "shunt rating: 1",
		"Mass budget: 9 kg; Total mass = 4 kg + 3 kg = 7 kg":                           "mass budget, mass limit, maximum mass: 1",
		"Tank volume: 40 L max; Tank volume: 35 L":                                     "tank volume limit, maximum tank volume: 1",
		"| Part | Load (kN) | Limit (kN) |\n|-|-|-|\n| Tie | 4 | 6 |":                  "tie limit, maximum tie: 1",
		"| Parameter | Value | Max |\n|-|-|-|\n| Sag | 4 mm | 6 mm |\n| Tilt | 2° | |": "sag limit, maximum sag: 1",
		"The lift needs 2 × 1.6 kW = 3.2 kW, so we fit a 4 kW motor.":                  "motor, motor power: 1",
	} {
		r := read(t, paragraphs(text))
		if len(r.Limits) != 1 {
			t.Errorf("%q: %+v", text, r.Limits)
			continue
		}
		bound := r.Quantities[r.Limits[0].Bound]
		if got := fmt.Sprintf("%s: %d", strings.Join(bound.Names, ", "), len(bound.Statements)); got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}
