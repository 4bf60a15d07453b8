package main

import (
	"strings"
	"testing"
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
		"# Option A\n\nThe pack voltage is 48 V.\f# Option B\n\nThe pack voltage is 72 V.",
		"- Beam span: 6 m\n- Beam depth: 300 mm\n- Dead load: 4 kN/m\f- Beam span: 9 m\n- Beam depth: 450 mm\n- Dead load: 7 kN/m",
	} {
		if report := review(t, strings.Split(text, "\f")...); isFlagged(report) {
			t.Errorf("%q:%s", text, summary(report))
		}
	}
}
