package main

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// In these cases a form feed separates the documents of one review.

func TestConflicts(t *testing.T) {
	for text, want := range map[string]string{
		"The bus capacitance is 680 µF.\n\nThe drawing shows a bus capacitance of 750 µF.":                           "bus capacitance: 680 µF, 750 µF",
		"# Scope\n\nThe tank volume is 1.2 m³.\n\n# Pump\n\nThe volume of the tank is 1500 L.":                       "tank volume: 1.2 m³, 1500 L",
		"| Parameter | Value |\n|-|-|\n| Vehicle mass | 290 kg |\n\n## Braking\n\nThe vehicle mass is 318 kg.":       "vehicle mass: 290 kg, 318 kg",
		"## Inputs\n\n- Load current: 4 A\n\n## Thermal\n\nThe load current is 5 A.":                                 "load current: 4 A, 5 A",
		"# Pump note\n\nThe flow rate is 12 L/min.\f# Piping\n\nThe flow rate is 15 L/min.":                          "flow rate: 12 L/min, 15 L/min",
		"# Spec\n\n- Beam span: 6.0 m\n- Dead load: 4 kN/m\f# Calcs\n\n- Beam span: 6.5 m\n- Dead load: 4 kN/m":      "beam span: 6.0 m, 6.5 m",
		"## Scope\n\nC_bus = 680 µF\n\n## Timing\n\nC_bus = 750 µF\n\nτ = 470 Ω × C_bus = 0.35 s":                    "C_bus: 680 µF, 750 µF",
		"C = 680 µF\n\nτ = R·C = 470 × 750e-6 = 0.353 s":                                                             "C: 680 µF, 750e-6",
		"## Motor\n\nThe vehicle mass is 290 kg.\n\n## Brakes\n\nThe vehicle mass is 318 kg.":                        "vehicle mass: 290 kg, 318 kg",
		"The coil resistance is 12 Ω.\n\nWith a coil resistance of 15 Ω, I = 24 / 15 = 1.6 A.":                       "coil resistance: 12 Ω, 15 Ω",
		"The design pressure is 16 bar.\n\nWall thickness follows from the design pressure of 10 bar.":               "design pressure: 16 bar, 10 bar",
		"## Summary\n\nThe payload is 25 kg.\n\n## Arm\n\nThe arm is sized for a payload of 20 kg.":                  "payload: 25 kg, 20 kg",
		"## Overview\n\nBattery capacity: 5000 mAh\n\n## Runtime\n\nBattery capacity: 4400 mAh\n\n4400 / 200 = 22 h": "battery capacity: 5000 mAh, 4400 mAh",
		"V = 24 V\n\nP = V × I = 12 × 3 = 36 W":                                                                      "V: 24 V, 12",
		"U = 48 V\n\nI = 2 A\n\nP = U × I = 24 × 2 = 48 W":                                                           "U: 48 V, 24",
		"## Inputs\n\nm = 80 kg\n\na = 3 m/s²\n\n## Force\n\nF = m × a = 250 kg × 3 m/s² = 750 N":                    "m: 80 kg, 250 kg",
		"## One\n\nU = 48 V\n\nI = 2 A\n\nP = U × I = 12 × 2 = 24 W\n\n## Two\n\nU = 5 V":                            "U: 48 V, 12",
		"We ship 6 crates. Each crate is 21 kg, so the load is 150 kg.\n\n6 × 25 kg = 150 kg":                        "each crate: 21 kg, 25 kg",
	} {
		texts := strings.Split(text, "\f")
		var got []string
		for _, c := range review(t, texts...).Conflicts {
			var values []string
			for _, at := range c.At {
				values = append(values, quote(t, at, texts...))
			}
			got = append(got, c.Name+": "+strings.Join(values, ", "))
		}
		if len(got) != 1 || got[0] != want {
			t.Errorf("%q: %q, want %q", text, got, want)
		}
	}
}

func TestWhatIsNotAConflict(t *testing.T) {
	for _, text := range []string{
		"The bus capacitance is 820 µF. The bus capacitance is 0.82 mF.",
		"The cable length is 12.4 m. The cable length is about 12 m.",
		"The cable length is 12.4 m. The cable length is about 10 m.",
		"The bus capacitance is 2200 µF.\n\n## Bench test\n\nThe bus capacitance is 470 µF.",
		"Car:\n\n- Bus capacitance: 2200 µF\n\nBench:\n\n- Bus capacitance: 470 µF",
		"## 5 V rail\n\nThe fuse rating is 2 A.\n\n## 12 V rail\n\nThe fuse rating is 5 A.",
		"## Front\n\nThe spring rate is 35 N/mm.\n\n## Rear\n\nThe spring rate is 42 N/mm.",
		"## Radio\n\nThe supply current is 120 mA.\n\n## Display\n\nThe supply current is 30 mA.",
		"## Shoulder\n\nThe link length is 300 mm.\n\n## Elbow\n\nThe link length is 220 mm.",
		"## Steel\n\nThe frame mass is 9 kg.\n\n## Aluminium\n\nThe frame mass is 6 kg.",
		"The pack voltage is 120 V at full charge. The pack voltage is 96 V.",
		"The vehicle mass was 290 kg. The vehicle mass is 318 kg.",
		"The wheel load is 300 N. If we add ballast, the wheel load is 340 N.",
		"The front wheel load is 300 N. The rear wheel load is 340 N.",
		"A wall thickness of 2 mm is too thin. A wall thickness of 3 mm holds.",
		"For the small pump the flow rate is 12 L/min. For the large pump the flow rate is 30 L/min.",
		"The fan has a rated power of 5 W. The pump has a rated power of 40 W.",
		"The fan has a shaft speed of 900 rpm. The pump has a shaft speed of 1400 rpm.",
		"## Small\n\nR_load = 10 Ω\n\nI = 5 V / R_load = 0.5 A\n\n## Large\n\nR_load = 2 Ω\n\nI = 5 V / R_load = 2.5 A",
		"## Motor 1\n\n- Shaft speed: 900 rpm\n\n## Motor 2\n\n- Shaft speed: 1400 rpm",
		"## Walls\n\nΔT = 13 K\n\n## Air\n\nm = P / ΔT = 660 / 11 = 60",
		"d = 40 mm\n\nA = π·d² = π × 20² = 1257 mm²",
		"U = 47.6 V\n\nI = 2 A\n\nP = U × I = 48 × 2 = 96 W",
		"P = 50 W\n\nt = 30 min\n\nE = P × t = 50 × 0.5 = 25 Wh",
		"F = 50 N\n\nL = 120 mm\n\nM = F × L = 50 × 12 = 600 N·cm",
		"m = 20 kg\n\nv = 72 km/h\n\np = m × v = 20 × 20 = 400",
		"n = 3\n\nT = 25 °C\n\nx = n × T = 3 × 298 = 894",
		"P = 50 W\n\nη = 80 %\n\nQ = P × η = 50 × 0.8 = 40 W",
		"U = 24 V\n\nI = 3 A\n\nP = U × I = 24 × 3 = 72 W\n\nP_idle = U × I = 24 × 0.1 = 2.4 W",
		"U = 24 V\n\nI = 3 A\n\nAt 12 V, P = U × I = 12 × 3 = 36 W",
		"U = 24 V\n\nI = 3 A\n\nFor the small pump, P = U × I = 6 × 3 = 18 W",
		"## One\n\nU = 24 V\n\nI = 3 A\n\nP = U × I = 24 × 3 = 72 W\n\n## Two\n\nU = 12 V\n\nP = U × I = 12 × 3 = 36 W",
		"The supply is 12 V at 20 mA, so the resistor burns 0.2 W.\n\nP = 10 V × 20 mA = 0.2 W",
		"We ship 6 crates. Each crate is 21 kg and its lid 4 kg, so the load is 150 kg.\n\n6 × 25 kg = 150 kg",
		"The heater takes 5 A at 24 V, so it gives 120 W.\n\nP_fan = 24 V × 1 A = 24 W",
		"# Option A\n\nThe pack voltage is 48 V.\f# Option B\n\nThe pack voltage is 72 V.",
		"- Beam span: 6 m\n- Beam depth: 300 mm\n- Dead load: 4 kN/m\f- Beam span: 9 m\n- Beam depth: 450 mm\n- Dead load: 7 kN/m",
	} {
		if report := review(t, strings.Split(text, "\f")...); isFlagged(report) {
			t.Errorf("%q:%s", text, summary(report))
		}
	}
}

func TestAWorkingThatPassesOverAStatedFigureIsListed(t *testing.T) {
	const supply = "Supply voltage is 24 V. "
	for text, want := range map[string]int{
		"Load current is 9 A.; Power = 24 V × 3 A = 72 W":                       1,
		"Load current is 9 A.; P = 24 V × 3 = 72 W":                             1,
		"Gap length is 4 mm.; Field = 24 V / 3 mm = 8 V/mm":                     1,
		"Load current is 4 A.; Standby power = 24 V × 0.1 A = 2.4 W":            0,
		"Load current is 4 A.; Power = 12 V × 3 A = 36 W":                       0,
		"Load current is 4 A.; Power = 24 V × 3 A = 72 W; R = 24 V / 4 A = 6 Ω": 0,
		"Load current is 4 A.; If it idles, P = 24 V × 3 A = 72 W":              0,
		"Pump current is 4 A. Fan current is 2.1 A.; Power = 24 V × 3 A = 72 W": 0,
		"The fuse rating is 4 A.; Power = 24 V × 3 A = 72 W":                    0,
		"It has a 4 A fuse.; Power = 24 V × 3 A = 72 W":                         0,
	} {
		if r := read(t, paragraphs(supply+text)); len(r.Unchecked) != want || slices.ContainsFunc(r.Quantities, func(q sdk.Quantity) bool { return len(q.Statements) > 1 }) {
			t.Errorf("%q: %+v", text, r.Unchecked)
		}
	}
}

func TestADoubtNamesBothNumbers(t *testing.T) {
	r := read(t, paragraphs("Supply voltage is 24 V. Load current is 9 A.; Power = 24 V × 3 A = 72 W"))
	if len(r.Unchecked) != 1 || !r.Unchecked[0].Doubt || !strings.HasSuffix(r.Unchecked[0].Reason, "it has 3 A where the text may mean 9 A") {
		t.Errorf("%+v", r.Unchecked)
	}
}

func TestASecondMentionOfAValueInUseIsNotPassedOver(t *testing.T) {
	for _, text := range []string{
		"# Sensor board 3V3 rail; Vout is 3.3 V.; LED current = (3.3 V - 2.0 V) / 330 ohm = 3.94 mA",
		"# Fan board 12 V rail; Vin is 12 V and Vaux is 24 V.; P = 12 V × 2 A = 24 W; Zener current = (24 V - 7.5 V) / 330 ohm = 50 mA",
		"Vout is 5 V. The voltage is 5 V.; LED current = (5 V - 3.0 V) / 200 ohm = 10 mA",
	} {
		if r := read(t, paragraphs(text)); len(r.Unchecked) != 0 {
			t.Errorf("%q: %+v", text, r.Unchecked)
		}
	}
}

// The notes are synthetic and model-labelled. A key gives the two figures of the one conflict, and is empty if there is none.
// It is "listed" for a conflict whose evidence is too weak to raise it, and "missed" for one that is not yet seen.
func TestOneQuantityWithTwoValues(t *testing.T) {
	check := func(r reading, key string) {
		var got, want []string
		if key = strings.TrimSpace(key); key == "listed" {
			if len(r.Unchecked) != 1 {
				r.t.Errorf("listed: %+v", r.Unchecked)
			}
		} else if key != "" && key != "missed" {
			want = strings.Split(key, ", ")
		}
		for _, q := range r.Quantities {
			si := func(s sdk.Statement) float64 {
				u, _ := units.Parse(s.Unit)
				return u.ToSI(s.Value)
			}
			if slices.ContainsFunc(q.Statements, func(s sdk.Statement) bool { return !near(si(s), si(q.Statements[0])) }) {
				for _, s := range q.Statements {
					got = append(got, r.quote(s.At))
				}
			}
		}
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(slices.Compact(got), want) {
			r.t.Errorf("%q, want %q", got, want)
		}
	}
	files, _ := filepath.Glob("testdata/conflicts/*.txt")
	for _, file := range files {
		forEachNote(t, file, check)
	}
}

func TestEitherValueOfAnOperandInAnInputsPlaceCanBeEvaluated(t *testing.T) {
	for _, c := range []struct {
		text, stated, unit  string
		worked, value, want float64
	}{
		{"Load: 40 kW; Margin: 25 %; Size = 40 × 1.2 = 48 kW", "25 %", "%", 20, 25, 50},
		{"Load: 40 kW; Margin: 125 %; Size = 40 × 1.2 = 48 kW", "125 %", "%", 120, 125, 50},
		{"Weight: 100 N; Slope: 30°; F = 100 × sin(0.4) = 38.9 N", "30°", "rad", 0.4, math.Pi / 6, 50},
		{"Daily use: 60 L; Days of reserve: 3; V = 60 L × 2 days = 120 L", "3", "d", 2, 3, 180},
		{"At 9 V and 2 A the pass device drops 6 V and so sheds 6 × 9 = 54 W.", "2 A", "A", 9, 2, 12},
	} {
		r := read(t, paragraphs(c.text))
		q := r.stated(c.stated)
		first, got := r.Quantities[q].Statements[0], r.with(sdk.Value{Quantity: q, Value: c.value})
		if !near(first.Value, c.worked) || first.Unit != c.unit || !near(got[0].Computed, c.want) {
			t.Errorf("%q: %+v comes to %+v", c.text, r.Quantities[q], got)
		}
	}
}

func TestAnAllowanceInPassingIsNotNamedForWhatItScales(t *testing.T) {
	r := read(t, paragraphs("The output is derated by 12 %.; Output after derating = 200 kW × 0.92 = 184 kW"))
	if q := r.Quantities[r.stated("12 %")]; len(q.Statements) != 2 || !slices.Equal(q.Names, []string{"derating"}) {
		t.Errorf("%+v", q)
	}
}

func TestSheetsWithTheSameRowsAreTwoThingsUnlessOneSumsUp(t *testing.T) {
	for second, want := range map[string]int{"Starboard": 1, "Summary": 2} {
		var blocks []sdk.Block
		for i, name := range []string{"Port", second} {
			rows, _ := sheet("Item|Value", "Shaft length|4 m", "Seal friction|"+[]string{"30 N", "35 N"}[i])[0]["blocks"].([]sdk.Block)
			for _, row := range rows {
				row.Table, row.Locator.Sheet = i+1, name
				blocks = append(blocks, row)
			}
		}
		if r := readBlocks(t, blocks); len(r.Quantities[r.stated("30 N")].Statements) != want {
			t.Errorf("%s: %+v", second, r.Quantities)
		}
	}
}
