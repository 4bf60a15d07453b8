package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
)

func TestAnInputHasTheWordsForIt(t *testing.T) {
	for _, c := range []struct{ text, stated, want string }{
		{"Price of one licence per year: 90 €", "90 €", "price of one licence per year"},
		{"Speed, unladen: 4 m/s", "4 m/s", "speed, unladen"},
		{"The highest continuous stator winding hot-spot temperature is 140 °C.", "140 °C", "continuous stator winding hot-spot temperature, highest continuous stator winding hot-spot temperature"},
		{"Coil resistance (cold) R_c = 6 Ω", "6 Ω", "R_c, coil resistance, coil resistance (cold)"},
		{"| Item | Value |\n|-|-|\n| Mass of the sled, with cargo | 80 kg |\n| Slope | 4 % |", "80 kg", "mass of the sled, with cargo"},
		{"The tank has a capacity of 90 L.", "90 L", "capacity, tank capacity"},
		{"The fan moves 40 L/s against a pressure of 90 Pa.", "40 L/s", "fan, fan flow"},
		{"A 9 V cell lights two 3 W lamps.", "9 V", "cell, cell voltage"},
		{"A 9 V cell lights two 3 W lamps.", "3 W", "lamps, lamp power"},
		{"Oil enters at 70 °C and leaves at 45 °C.; ΔT = 70 °C − 45 °C = 25 K", "45 °C", "oil outlet, oil outlet temperature"},
		{"The kiln runs for 9 h.; E = 4 kW × 9 h = 36 kWh", "9 h", "kiln run time"},
		{"Take the density of oak as 750 kg/m³.; m = 750 kg/m³ × 2 m³ = 1500 kg", "750 kg/m³", "density of oak"},
		{"We allow 15 % for waste.", "15 %", "waste"},
		{"The pack has 12 cells.", "12", "cells, pack cells"},
		{"Each tray holds 18 jars.", "18", "jars, jars per tray"},
		{"It takes 200 steps per turn.", "200 steps per turn", "steps, steps per turn"},
		{"It is dosed 3 times a day.", "3", "times, times per day"},
		{"One welder gives off 300 W.", "300 W", "one welder, one welder power"},
		{"Milk is warmed from 4 °C to 70 °C.; ΔT = 70 °C − 4 °C = 66 K", "70 °C", "final temperature"},
		{"P = 12 V × 2 A = 24 W", "2 A", "current"},
		{"Fan current: 1 A; P = 12 V × 2 A = 24 W", "2 A", ""},
		{"The lid measures 30 × 20 cm.", "20 cm", "lid width"},
		{"U = 96 cells × 3.5 V = 336 V", "96", "cells"},
		{"P = 6 W (pump) + 9 W = 15 W", "6 W", "pump"},
		{"F = m × a = 20 kg × 3 m/s² = 60 N", "20 kg", "m"},

		{"C = 22 nF  // snubber", "22 nF", "C, snubber"},
		{"t = 6 mm (web thickness)", "6 mm", "t, web thickness"},
		{"t = 6 mm (assumed)", "6 mm", "t"},
		{"t = 6 mm  # see the drawing", "6 mm", "t"},
		{"daily_total = 6 GB  # raw", "6 GB", "daily_total"},
		{`$$Q &= 3\,\text{kW} && \text{heat input}$$`, `3\,\text{kW`, "Q, heat input"},
		{"k = 8 N/mm; F = k × 2 mm = 16 N; where k is the spring rate.", "8 N/mm", "k, spring rate"},
		{"F = k × y = 8 × 2 = 16 N, where k is the spring rate and y the travel.", "2", "y, travel"},
		{"R^2 = 0.97 (fit quality)", "0.97", "R^2, fit quality"},
		{"Pumping for 6 hours per day fills it.; V = 2 m³/h × 6 h = 12 m³", "6 hours per day", "pumping time"},
		{"The fault happens at exactly 7 ms.", "7 ms", ""},
		{"The pin goes 5 V high. The rail is at 9 V, and sits near 8 V.", "8 V", ""},

		{"# Cart; ## Front axle; Load: 400 N; ## Rear axle; Load: 600 N", "600 N", "Rear axle: load"},
		{"# Cart; ## 2.1 Front axle; Wheel load: 400 N; ## 2.2 Rear axle; Wheel load: 400 N", "400 N", "Front axle: wheel load"},
		{"**Mast**; - Height: 4 m; **Boom**; - Height: 2 m", "2 m", "Boom: height"},
		{"**Mast.** Height: 4 m; **Boom.** Height: 2 m", "4 m", "Mast: height"},
		{"# Cart; ## Drawbar; Load: 400 N", "400 N", "load, drawbar load"},
		{"# Cart; ## Assumptions; Load: 400 N", "400 N", "load"},
	} {
		r := read(t, paragraphs(c.text))
		q := r.Quantities[r.stated(c.stated)]
		if got := strings.TrimPrefix(q.Instance+": "+strings.Join(q.Names, ", "), ": "); got != c.want {
			t.Errorf("%q: %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAResultHasItsOwnName(t *testing.T) {
	for text, want := range map[string]string{
		"Shaft torque:\n$$T = 4 \\times 2 = 8$$":              "T, shaft torque",
		"**Bending moment**; M = 4 × 2 = 8":                   "M, bending moment",
		"The heat flow is given by:; Q = 4 × 2 = 8":           "Q, heat flow",
		"Insertion loss: LOSS = 4 × 2 = 8":                    "LOSS, insertion loss",
		"That makes the cycle time 4 × 2 = 8":                 "cycle time",
		"**Front axle**; F = 4 × 2 = 8":                       "F",
		"Solution:; x = 4 × 2 = 8":                            "x",
		"Power:; U = 4 × 2 = 8; P = 9 × 3 = 27":               "U",
		"Power:; P = 9 × 3 = 27; It is small.; U = 4 × 2 = 8": "U",
		"From the wall thickness, σ = 4 × 2 = 8":              "σ",
	} {
		r := read(t, paragraphs(text))
		if got := strings.Join(r.Quantities[r.stated("8")].Names, ", "); got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestACommentGivesABareNumberItsUnit(t *testing.T) {
	for text, want := range map[string]string{"hold = 14 # days": "d", "t = 5 // gap [mm]": "mm", "n = 5 # min": "", "T = 25 # C": "", "n = 5 (m)": ""} {
		if got := read(t, text).Quantities[0].Statements[0].Unit; got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestTheConstantsOfAFormulaAreNoInputs(t *testing.T) {
	for text, want := range map[string]int{
		"d = 20 mm; A = π × 20² / 4 = 314 mm²":               2,
		"Load: 50 W; Loss: 8 %; P = 50 W × (1 − 8 %) = 46 W": 3,
		"Flow: 7200 L/h; Q = 7200 / 3600 = 2":                2,
		"Side: 3 m; Fence = 3 m × 4 = 12 m":                  3,
	} {
		if r := read(t, paragraphs(text)); len(r.Quantities) != want {
			t.Errorf("%q: %+v", text, r.Quantities)
		}
	}
}

func TestOnlyWholeWordsNameABound(t *testing.T) {
	for label, want := range map[struct{ phrase, symbol string }]bool{
		{"request rate", ""}: false, {"frequency", ""}: false, {"nominal voltage", ""}: false, {"operating point", ""}: false,
		{"required torque", ""}: true, {"speed limit", ""}: true, {"", "Tjmax"}: true,
	} {
		if l := (chain.Label{Phrase: label.phrase, Symbol: label.symbol, Written: label.symbol}); l.NamesBound() != want {
			t.Errorf("%v: want %t", label, want)
		}
	}
}

func TestARateKeepsWhatItCounts(t *testing.T) {
	for text, want := range map[string]string{"Traffic: 40 req/s": "req/s", "Output: 40 parts per hour": "parts/h", "Decay: 40 /s": "1/s"} {
		if got := read(t, text).Quantities[0].Statements[0].Unit; got != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestTheSymbolAIsNoArticle(t *testing.T) {
	r := read(t, "Overhang a = 1.4 m\n\nM = 2 kN × a = 2.8 kN·m")
	if names := r.Quantities[r.stated("1.4 m")].Names; !slices.Equal(names, []string{"a", "overhang"}) {
		t.Errorf("%q", names)
	}
}

func TestAnArrowIsNoPartOfAName(t *testing.T) {
	r := read(t, "**→ Total delay:**\n\nt = 2 ns + 3 ns = 5 ns")
	if names := r.Quantities[r.stated("5 ns")].Names; !slices.Contains(names, "total delay") {
		t.Errorf("%q", names)
	}
}

func TestANameBesideAnOperandKeepsItsAcronym(t *testing.T) {
	r := read(t, paragraphs("Total = 18 W (FET Loss) + 1.5 W = 19.5 W"))
	if got := r.Quantities[r.stated("18 W")].Names; !slices.Equal(got, []string{"FET loss"}) {
		t.Errorf("names: %q", got)
	}
}
