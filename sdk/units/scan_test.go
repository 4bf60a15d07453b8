package units_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk/units"
)

func TestScan(t *testing.T) {
	for text, want := range map[string]string{
		"bus is 820 uF, not 680uf":                "820 µF; 680 µF",
		"a 470-ohm part at 12\u202fv":             "470 Ω; 12 V",
		`$2000\mu F$ and $166.7\,\Omega$`:         "2000 µF; 166.7 Ω",
		`4.8~\text{kB/s}, 5\,\mathrm{k\Omega}`:    "4.8 kB/s; 5 kΩ",
		`250^\circ C or 80 degrees C`:             "250 °C; 80 °C",
		"4k7, 220R and 3V3":                       "4.7 kΩ; 220 Ω; 3.3 V",
		"4.7×10⁻³ F, .40e-3A, 1,850 Kg":           "0.0047 F; 0.0004 A; 1850 kg",
		"0.32m\u0391 at 5\u2164":                  "0.32 mA; 5 V",
		"R46 on KS-4 v2-1, 2025-03-14 10:30":      "",
		"1.2.3 at https://x.test/a/12?b=3 16s6p":  "",
		"680 in the doc, 3 a day, at 9 am":        "680; 3; 9",
		"10-22 µF, 5 V-9 V, down to -40 °C":       "10; 22 µF; 5 V; 9 V; -40 °C",
		"2x15W costs $52.91 or $60":               "2; 15 W; 52.91 $; 60 $",
		"1.2 kg/m³, 0.14 m2, 9.81 m/s^{2}, 95 %":  "1.2 kg/m³; 0.14 m²; 9.81 m/s²; 95 %",
		"10k pull-up, 4.7 k ohm, 55 miles per hr": "10 k; 4.7 kΩ; 55 mi/h",
		"€110/h, 46 cSt, 1.2 cP, 30 arcsec":       "110 €/h; 46 cSt; 1.2 cP; 30 arcsec",
		"$0.12/kWh, $5/$6 or £3/unit":             "0.12 $/kWh; 5 $; 6 $; 3 £",
		"x_{2} is 5 V/3 A":                        "5 V; 3 A",
	} {
		var got []string
		for _, f := range units.Scan(text, units.Style{}) {
			got = append(got, strings.TrimSpace(fmt.Sprint(f.Value, " ", f.Unit.Symbol)))
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("Scan(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestScanPlacesAndPrecision(t *testing.T) {
	const text = "so t = 2.435 ms."
	f := units.Scan(text, units.Style{})[0]
	if text[f.Start:f.NumberEnd] != "2.435" || text[f.Start:f.End] != "2.435 ms" || f.Step != 0.001 {
		t.Errorf("got %+v", f)
	}
	if f := units.Scan("750e-6", units.Style{})[0]; f.Step != 1e-6 {
		t.Errorf("step of 750e-6 is %v", f.Step)
	}
	if f := units.Scan("820 µF", units.Style{})[0]; f.SI() != 0.00082 {
		t.Errorf("820 µF is %v F", f.SI())
	}
}

func TestDetectStyle(t *testing.T) {
	for text, comma := range map[string]bool{
		"13,8 V und 4.096 Schritte": true,
		"0,125 A":                   true,
		"1.234,5 kg":                true,
		"1,850 kg":                  false,
		"1,234.5 kg":                false,
		"pins 3,4 and point (1,2)":  false,
		"1,2,3":                     false,
	} {
		if got := units.DetectStyle(text).DecimalComma; got != comma {
			t.Errorf("DetectStyle(%q).DecimalComma = %v", text, got)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add(`-4k7 at 1,850.5e-3\,\text{kg/m}^{3}, $5 on 2025-03-14`, false)
	f.Fuzz(func(t *testing.T, text string, comma bool) {
		end := 0
		for _, f := range units.Scan(text, units.Style{DecimalComma: comma}) {
			if f.Start < end || f.Start >= f.NumberEnd || f.NumberEnd > f.End || f.End > len(text) {
				t.Fatalf("misplaced figure %+v", f)
			}
			end = f.End
		}
	})
}

func BenchmarkScan(b *testing.B) {
	for b.Loop() {
		units.Scan("Bus is 820 uF now, not 680 uF, so with R46 at 470 ohm we need 1.2 s before 10:30.", units.Style{})
	}
}
