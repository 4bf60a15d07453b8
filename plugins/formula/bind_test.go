package main

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/sdk"
)

// name returns the first name of a quantity or, if it has none, its first statement.
func (r reading) name(quantity int) string {
	q := r.Quantities[quantity]
	if len(q.Names) > 0 {
		return strings.TrimSpace(q.Instance + " " + q.Names[0])
	}
	return r.quote(q.Statements[0].At)
}

// bindings words those of a derivation. A number that is only itself has no more than its text.
func (r reading) bindings(d sdk.Derivation) string {
	var list []string
	for _, o := range d.Operands {
		text := r.quote(o.At)
		if o.By != sdk.ByPlace {
			text += " is " + r.name(o.Quantity) + " by " + o.By
		}
		for _, other := range o.Or {
			text += " or " + r.name(other)
		}
		list = append(list, text)
	}
	return strings.Join(list, "; ")
}

// In these cases a semicolon and a space separate paragraphs.
func paragraphs(text string) string { return strings.ReplaceAll(text, "; ", "\n\n") }

func TestBindings(t *testing.T) {
	const beam = "W = 384 N, L = 2.5 m, E = 2e11 Pa, J = 4e-8 m^4; "
	for _, c := range []struct{ name, text, want string }{
		{"a symbol", "U = 9 V; P = U × 2 A = 18 W", "U is U by name; 2 A"},
		{
			"a constant in its position", beam + "y = W × L^3 / (384 × E × J) = 384 × 2.5^3 / (384 × 2e11 × 4e-8) = 0.00195 m",
			"384 is W by position; 2.5 is L by position; 2e11 is E by position; 4e-8 is J by position",
		},
		{"a constant among symbols", beam + "y = W × L^3 / (384 × E × J) = 0.00195 m", "W is W by name; L is L by name; E is E by name; J is J by name"},
		{
			"a constant that only the units tell from an input", beam + "y = 384 × 2.5^3 / (384 × 2e11 × 4e-8) = 0.00195 m",
			"384 is W by unit; 2.5 is L by unit; 384; 2e11 is E by unit; 4e-8 is J by unit",
		},
		{"equal symbols", "a = 5 m; b = 5 m; A = b × a = 5 × 5 = 25 m²", "5 is b by position; 5 is a by position"},
		{"numbers in another order", "U = 9 V; I = 2 A; P = U × I = 2 × 9 = 18 W", "2 is I by position; 9 is U by position"},
		{"another prefix", "R = 4.7 kΩ; C = 10 µF; τ = R × C = 4700 × 10e-6 = 0.047 s", "4700 is R by position; 10e-6 is C by position"},
		{"a where clause", "P = U × I = 9 × 2 = 18 W, where U = 9 V and I = 2 A", "9 is U by position; 2 is I by position"},
		{"a formula with no result", "R = 2 kΩ; C = 30 µF; τ = R × C; t = 5 × τ = 5 × 0.06 = 0.3 s", "0.06 is τ by position"},
		{"a symbol that only workings give", "P = U × I = 9 × 2 = 18 W; R = U / I = 9 / 2 = 4.5 Ω", "9 is U by position; 2 is I by position"},
		{"an input among symbols", "U = 9 V; I = 3 A; P = U × 3 = 27 W", "U is U by name; 3 is I by unit"},
		{"a glyph", "C = 2 mF; U = 10 V; E = ½ × C × U² = 0.1 J", "C is C by name; U is U by name"},

		{"a noun", "# Pack; It has 96 cells and 96 screws.; # Voltage; U = 96 cells × 3.5 V = 336 V", "96 is cells by name; 3.5 V"},
		{"a remark", "Fan power: 6 W; Pump power: 6 W; P = 6 W (pump) + 9 W = 15 W", "6 W is pump power by name; 9 W"},
		{"a noun that differs", "The lid has 12 screws.; U = 12 cells × 3.5 V = 42 V", "12; 3.5 V"},

		{"a unit, anywhere", "# Data; Supply voltage: 0.23 kV; # Load; P = 230 V × 2 A = 460 W", "230 V is supply voltage by unit; 2 A"},
		{"another kind of unit", "Cable length: 230 m; P = 230 V × 2 A = 460 W", "230 V; 2 A"},
		{"two with one value", "R1 = 10 kΩ; R2 = 10 kΩ; τ = 10 kΩ × 1 µF = 10 ms", "10 kΩ or R2 or R1; 1 µF"},
		{"the one in the passage", "# Fan; U_f = 12 V; # Pump; U_p = 12 V; P = 12 V × 2 A = 24 W", "12 V is U_p by unit; 2 A"},
		{"one thing, said twice", "Load current: 4 A; The load current is 4 A.; P = 5 V × 4 A = 20 W", "5 V; 4 A is load current by unit"},
		{"a result that prose repeats", "P = 5 V × 7 A = 35 W; The power is 35 W.; E = 35 W × 2 h = 70 Wh", "35 W is P by unit; 2 h"},
		{"equal terms", "Lamp power: 60 W; P = 60 W + 2 × 60 W = 180 W", "60 W or lamp power; 2; 60 W or lamp power"},
		{"a divider", "R2 = 33 kΩ; k = 33 kΩ / (33 kΩ + 4.7 kΩ) = 0.875", "33 kΩ is R2 by unit; 33 kΩ is R2 by unit; 4.7 kΩ"},

		{"units that the result implies", "# Data; U = 48 V; R = 16 Ω; L = 48 mm; # Load; I = 48 / 16 = 3 A", "48 is U by unit; 16 is R by unit"},
		{"a unit that cannot be meant", "# Case; The lid is 48 mm wide.; # Load; I = 48 / 16 = 3 A", "48; 16"},
		{"a unit that could be meant elsewhere", "# Data; U = 48 V; # Load; I = 48 / 16 = 3 A", "48 or U; 16"},
		{"a unit that could be meant in the passage", "U = 48 V; I = 48 / 16 = 3 A", "48 is U by passage; 16"},
		{"a prefix that does not fit", "The pull-up is 1 kΩ.; U_be = 0.6 V; I = U_be / R_s = 0.6 / 1 = 0.6 A", "0.6 is U_be by position; 1"},

		{"a count", "There are 14 racks.; P = 14 × 8 kW = 112 kW", "14 is racks by passage; 8 kW"},
		{"a count, not millions", "Visits = 30 million. We run 30 workers.; r = 30 × 12 = 360", "30 is workers by passage; 12"},
		{"two counts", "There are 14 racks and 14 doors.; n = 14 × 3 = 42", "14 or doors or racks; 3"},
		{"a count in another section", "# Room; There are 14 racks.; # Cost; n = 14 × 3 = 42", "14 or racks; 3"},
		{"an index", "See figure 14.; n = 14 × 3 = 42", "14; 3"},
		{"one value for two numbers", "There are 14 racks.; n = 14 × 14 = 196", "14 or racks; 14 or racks"},

		{"minutes", "E = 60 Wh; There are 60 drones.; t = 60 Wh / 240 W × 60 = 15 min", "60 Wh is E by unit; 240 W"},
		{"minutes, all bare", "E = 60 Wh; P = 240 W; t = 60 / 240 × 60 = 15 min", "60 is E by unit; 240 is P by unit"},
		{"kilo", "There are 1000 homes.; E = 400 W × 5 h / 1000 = 2 kWh", "400 W; 5 h"},
		{"a thousand that converts nothing", "There are 1000 homes.; P = 400 W × 1000 = 400 kW", "400 W; 1000 is homes by passage"},
		{"per cent", "There are 100 samples.; e = 3 / 40 × 100 = 7.5 %", "3; 40"},
		{"a factor that may convert", "There are 60 jobs.; t = 7 / 2 × 60 = 210 min", "7; 2; 60 or jobs"},

		{"a quarter beside π", "There are 4 bolts. Bolt diameter is 12 mm.; Area per bolt = π × 12² / 4 = 113 mm²", "12 is bolt diameter by unit; 4 or bolts"},
		{"three phases beside a square", "There are 3 motors.; Motor loss = 3 × (30 A)² × 0.1 Ω = 270 W", "3 or motors; 30 A; 0.1 Ω"},
		{"a factor in a result for one", "There are 6 motors.; Cable per motor = 6 × 2.5 m = 15 m", "6 or motors; 2.5 m"},
		{"a factor in a unit for one", "There are 6 motors.; Cable = 6 × 2.5 m = 15 m per motor", "6 or motors; 2.5 m"},
		{"a count that shares out", "There are 4 bolts.; Load per bolt = 20 kN / 4 = 5 kN", "20 kN; 4 is bolts by passage"},
		{"a count times a figure for one", "There are 6 motors.; Cable = 2.5 m per motor × 6 = 15 m", "2.5 m per motor; 6 is motors by passage"},

		{"a factor in a result that may be for one", "It has 4 modules.; Module voltage = 4 × 3.7 V = 14.8 V", "4 or modules; 3.7 V"},
		{"a result for all, named like one", "It has 4 fans, and each fan draws 6 W.; Fan power = 4 × 6 W = 24 W", "4 is fans by passage; 6 W is each fan by unit"},
		{"a count twice over", "It has 4 modules.; U = 4 × 3.7 V = 14.8 V; Pack voltage = 4 × 14.8 V = 59.2 V", "4 or modules; 14.8 V is U by unit"},
		{"a distant count that a name confirms", "# Site; Racks: 2; Power per rack: 7 kW; # Load; P = 2 × 7 kW = 14 kW", "2 is racks by passage; 7 kW is power per rack by unit"},
		{"a distant input with no other use", "# Note; ## Inputs; Safety factor: 3; Pull: 7 kN; ## Rope; F = 3 × 7 kN = 21 kN", "3 is safety factor by passage; 7 kN is pull by unit"},
		{"a distant input for two numbers", "# Note; ## Inputs; Safety factor: 3; Pull: 7 kN; ## Rope; L = 3 × 5 m = 15 m; F = 3 × 7 kN = 21 kN", "3 or safety factor; 7 kN is pull by unit"},

		{"two sides of one size", "Length 6 m, width 6 m.; Area = 6 x 6 = 36 m2", "6 is length by unit; 6 is width by unit"},
		{"a side with no name", "The slab is 6 m by 6 m.; Area = 6 m × 6 m = 36 m²", "6 m is slab length by unit; 6 m is slab width by unit"},
		{"a size with one unit", "The slab is 6 x 6 m.; Area = 6 m × 6 m = 36 m²", "6 m is slab length by unit; 6 m is slab width by unit"},
		{"one side of a square", "The slab is 6 x 6 m.; Edge = 4 × 6 m = 24 m", "4; 6 m or slab width or slab length"},
		{"equal lengths of two things", "Beam length is 6 m. Wall height is 6 m.; k = 6 m × 6 m = 36 m²", "6 m or wall height or beam length; 6 m or wall height or beam length"},
		{"a rival in prose", "Cable length is 12 m.; The mast rises 12 m.; M = 500 N × 12 m = 6000 Nm", "500 N; 12 m or mast or cable length"},
		{"a rival with no name", "Axle load is 300 kg.; The ballast comes in at 300 kg.; W = 300 kg × 9.81 = 2943 N", "300 kg or 300 kg or axle load"},
		{"a mention under another heading", "# Data; Supply voltage: 12 V; # Load; It has a 12 V battery.; P = 12 V × 2 A = 24 W", "12 V or battery or supply voltage; 2 A"},
		{"a mention by name", "Supply voltage: 12 V; It has a 12 V supply.; P = 12 V × 2 A = 24 W", "12 V is supply voltage by unit; 2 A"},
		{"a mention as a condition", "Supply voltage: 12 V; The pump draws 2 A at 12 V.; P = 12 V × 2 A = 24 W", "12 V is supply voltage by unit; 2 A is pump by unit"},

		{"a unit that nothing confirms", "Wall area is 25 m².; Window loss = 1.4 × 4 × 25 = 140 W", "1.4; 4; 25 or wall area"},
		{"round numbers among unknown units", "Flow is 0.5 kg/s. The pipe run is 10 m.; Q = 0.5 × 4.18 × 10 = 20.9 kW", "0.5 or flow; 4.18; 10 or pipe run or flow"},
		{"a value that is also a difference", "Inlet is 20 °C and outlet is 45 °C. The pipe run is 25 m.; k = 25 × 3 = 75", "25 or pipe run or outlet or inlet; 3"},

		{"a ten that is squared", "Current is 10 A. Resistance is 0.2 Ω.; Loss = 10² × 0.2 = 20 W", "10 is current by unit; 0.2 is resistance by unit"},
		{"a ten in its position", "L = 10 m; w = 5 kN/m; M = w × L^2 / 8 = 5 × 10^2 / 8 = 62.5 kNm", "5 is w by position; 10 is L by position"},
		{
			"a factor before a ten that is squared", "Mass is 2 kg, speed is 10 m/s, ramp height is 0.5 m.; KE = 0.5 × 2 × 10² = 100 J",
			"2 is mass by unit; 10 is speed by unit",
		},
		{"a ten that may be squared", "Current is 10 A.; Loss = 10² × 0.2 = 20 W", "10² or current; 0.2"},
		{"a radius of ten", "Bore is 20 mm.; A = π × 10² = 314 mm²", "10 is bore by unit"},
		{"a power of ten", "U = 10 V; R = 2 kΩ; I = 10 / (2 × 10³) = 0.005 A", "10 is U by unit; 2 × 10³ is R by unit"},
		{"a power of ten beside a ten", "I = 10 A; R = 2 kΩ; U = 10 × 2 × 10³ = 20000 V", "10 is I by unit; 2 × 10³ is R by unit"},

		{"a radius for a diameter in use", "Pipe diameter is 100 mm.; C = π × 100 mm = 314 mm; A = π × 0.05² = 0.00785 m²", "0.05 is pipe diameter by unit"},
		{"a sum of figures in use", "R1 = 10 kΩ; R2 = 30 kΩ; k = R2 / R1 = 3; I = 5 V / 40 kΩ = 0.125 mA", "5 V; 40 kΩ or R1 or R2"},
		{"a bare sum of figures in use", "U = 5 V; R1 = 10 kΩ; R2 = 30 kΩ; k = R2 / R1 = 3; I = 5 / 40 = 0.125 mA", "5 or U; 40 or R1 or R2"},
		{"a product of figures in use", "U = 12 V; I = 5 A; R = U / I = 2.4 Ω; E = 60 W × 2 h = 120 Wh", "60 W or U or I; 2 h"},
		{"an open number that is also a difference", "Wall area is 25 m². Inside is 20 °C, outside is -5 °C.; Q = 1.4 × 4 × 25 = 140 W", "1.4; 4; 25 or wall area or outside or inside"},

		{"a thousand among factors", "Peak traffic is 1000 req/s.; Daily requests = 1000 × 3600 × 24 = 86.4M", "1000 is peak traffic by passage; 24"},

		{"numbered parts", "Stage 1 ratio is 5. Stage 2 ratio is 4.; Total ratio = 5 × 4 = 20", "5 is stage 1 ratio by passage; 4 is stage 2 ratio by passage"},
		{"a number at the end of a name", "Ratio of stage 1 is 5.; Total ratio = 5 × 4 = 20", "5 is ratio of stage 1 by passage; 4"},
		{"numbered parts with one value", "Pump 1 flow is 5 L/s. Pump 2 flow is 5 L/s.; V = 5 L/s × 9 s = 45 L", "5 L/s or pump 2 flow or pump 1 flow; 9 s"},
		{"a figure without its period", "Run time: 3 h per day; Daily energy = 600 W × 3 h = 1.8 kWh", "600 W; 3 h is run time by unit"},
		{"a result in another kind of unit", "P = 12 V × 2 A = 24 W; E = 24 W × 24 h = 576 Wh", "24 W is P by unit; 24 h"},
		{"a radius of one", "diameter = 2 m; height = 3 m; volume = 3.14 * 1^2 * 3 = 9.42 m3", "1 is diameter by unit; 3 is height by passage"},
		{"a factor of one", "Mass is 1 kg.; W = 1 × 9.81 = 9.81 N", "1 is mass by unit"},
		{"the one of a reciprocal", "Count = 1; T = 4 ms; f = 1 / 0.004 = 250 Hz", "1; 0.004 is T by unit"},

		{"a working that reads as one number", "Current is 10 A. Resistance is 0.2 Ω.; Loss = 0.2 × 10² = 20 W", "0.2 is resistance by unit; 10 is current by unit"},
		{"two digits among unknown units", "The pipe run is 12 m.; Q = 0.6 × 4.18 × 12 = 30.1 kW", "0.6; 4.18; 12 or pipe run"},
		{"two statements in a sentence", "Stage 1 ratio is 5 and stage 2 ratio is 4.; k = 5 × 4 = 20", "5 is stage 1 ratio by passage; 4 is stage 2 ratio by passage"},
	} {
		r := read(t, paragraphs(c.text))
		if len(r.Derivations) == 0 {
			t.Errorf("%s: %+v", c.name, r.Reading)
		} else if last := r.Derivations[len(r.Derivations)-1]; r.bindings(last) != c.want || last.Verdict != sdk.VerdictOK {
			t.Errorf("%s: %s, %q\nwant %q", c.name, last.Verdict, r.bindings(last), c.want)
		}
	}
}

func TestAnOpenBindingLeavesAnOverriddenResultUnchecked(t *testing.T) {
	text := paragraphs("R1 = 10 kΩ; R2 = 10 kΩ; τ = 10 kΩ × 1 µF = 10 ms; t = 3 × τ = 30 ms; I = 5 V / R1 = 0.5 mA")
	report, err := call(t, object{"documents": documents(t, text), "overrides": []object{{"input": review(t, text).Inputs[0].ID, "value": 20}}})
	if err != nil || len(report.Unchecked) != 2 || len(report.Results) != 1 || report.Results[0].Computed != 0.25 {
		t.Errorf("%v,%s", err, summary(report))
	}
}

func TestQuantities(t *testing.T) {
	for text, want := range map[string]string{
		"There are 6 crates, and each crate is 21 kg. See table 2.":                      "crates: 6; each crate, crate mass: 21 kg",
		"The trench is 3 m wide and 2 m deep. It has a 4 m long ramp.":                   "trench width: 3 m; depth: 2 m; long ramp: 4 m",
		"Each pod handles 50 kW. The ballast weighs 300 kg. The mast stands 12 m tall.":  "each pod, pod power: 50 kW; ballast weight: 300 kg; mast height: 12 m",
		"The motor is rated 5 kW. U-value is 3 W. We pay for them at 45 W each.":         "motor rating: 5 kW; U-value: 3 W",
		"The motor draws 4 A, and the pump has a mass of 3 kg.":                          "motor, motor current: 4 A; mass, pump mass: 3 kg",
		"Total mass 126 kg.; m = 6 × 21 kg = 126 kg":                                     ": 6; : 21 kg; m, total mass: 126 kg, 126 kg",
		"The tank volume is 2 m³.; The tank volume is 2000 L.":                           "tank volume: 2 m³, 2000 L",
		"C = 680 µF; τ = R·C = 470 × 750e-6 = 0.353 s":                                   "R: 470; C: 750 µF, 680 µF; τ: 0.353 s",
		"| FET | Loss (W) |\n|-|-|\n| Q1 | 2 |\n| Q2 | 3 |\n| Total | 5 |":               "Q1 loss: 2 W; Q2 loss: 3 W; Total, Total loss: 5 W",
		"| Parameter | Value |\n|-|-|\n| Span | 2 m |\n| Depth | 3 m |":                  "span: 2 m; depth: 3 m",
		"| | Plan A | Plan B |\n|-|-|-|\n| Span | 2 m | 3 m |\n| Load | 4 kN | 5 kN |":   "Plan A Span: 2 m; Plan B Span: 3 m; Plan A Load: 4 kN; Plan B Load: 5 kN",
		"| Probe | Level (V) |\n|-|-|\n" + strings.Repeat("| Left | 2.5 |\n", 101) + " ": "",
	} {
		var got []string
		for _, q := range read(t, paragraphs(text)).Quantities {
			var values []string
			for _, s := range q.Statements {
				values = append(values, strings.TrimSpace(strconv.FormatFloat(s.Value, 'g', -1, 64)+" "+s.Unit))
			}
			got = append(got, strings.TrimSpace(q.Instance+" "+strings.Join(q.Names, ", "))+": "+strings.Join(values, ", "))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%.80q: %q", text, strings.Join(got, "; "))
		}
	}
}

func TestOnlyAFactOfTheWholeDesignIsShared(t *testing.T) {
	for text, want := range map[string]bool{
		"The mass of the vehicle is 290 kg.":                                             true,
		"# Note; ## Bench test; The vehicle mass is 290 kg.":                             false,
		"# Note; ## Radio; The supply current is 120 mA.":                                false,
		"## Front; The spring rate is 35 N/mm.; ## Rear; The spring rate is 42 N/mm.":    false,
		"## Scope; The vehicle mass is 290 kg.; ## Braking; The vehicle mass is 318 kg.": true,
	} {
		if quantities := read(t, paragraphs(text)).Quantities; slices.ContainsFunc(quantities, func(q sdk.Quantity) bool { return q.Shared != "" }) != want {
			t.Errorf("%q: %+v", text, quantities)
		}
	}
}

func TestEitherStatementOfAConflictCanBeEvaluated(t *testing.T) {
	r := read(t, paragraphs("C = 0.68 mF; τ = R·C = 470 × 750e-6 = 0.353 s; Q = C × 10 V = 6.8 mC"))
	for value, want := range map[float64][]float64{0.68: {0.3196, 6.8}, 0.75: {0.3525, 7.5}} {
		if got := r.with(sdk.Value{Quantity: r.stated("750e-6"), Value: value}); !near(got[0].Computed, want[0]) || !near(got[1].Computed, want[1]) {
			t.Errorf("at %g mF: %+v", value, got)
		}
	}
}

func TestANumberPutInForAnotherIsASecondStatement(t *testing.T) {
	r := read(t, paragraphs("V = 24 V; P = V × I = 12 × 3 = 36 W"))
	supply := r.stated("24 V")
	if got := r.with(sdk.Value{Quantity: supply, Value: 24}); r.stated("12") != supply || got[0].Computed != 72 {
		t.Errorf("%+v comes to %+v", r.Quantities, got)
	}
}
