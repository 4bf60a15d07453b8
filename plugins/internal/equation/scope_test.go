package equation

import (
	"math"
	"strings"
	"testing"
)

func scope(t testing.TB, known bool) *Scope {
	s := new(Scope)
	for _, v := range []struct {
		name  string
		value float64
		unit  string
	}{{"Ta", 45, "°C"}, {"P", 2, "W"}, {"L", 600, "mm"}, {"m", 3, "kg"}, {"n", 2, ""}, {"tx", 20, "dBm"}, {"rise", 10, "K"}} {
		if !known {
			v.value = math.NaN()
		}
		if err := s.Set(v.name, v.value, v.unit); err != nil {
			t.Fatal(err)
		}
	}
	for _, between := range betweenModes {
		if err := s.AddTable(between+"_", [][]string{{"1000 mm", "100 A"}, {"0.1 m", "1 A"}}, between); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		formula, unit string
		want          float64
	}{
		{"Ta + P * 20 °C/W", "°C", 85},
		{"Ta + rise", "°F", 131},
		{"10 N·m * 2 * pi * 60 rpm / turn / pi", "W", 20},
		{"turn * 3 m/s / L", "rpm", 300},
		{"(3000 rpm / 1500 rpm)^2", "", 4},
		{"Ta - -40 °C", "K", 85},
		{"(Ta + 55 °C) / 2", "°C", 50},
		{"kelvin(Ta)", "K", 318.15},
		{"1 + 0.004 * (Ta - 20 °C) / 1 K", "", 1.1},
		{"tx + 3 dB - 23 dB", "dBm", 0},
		{"tx - -90 dBm", "dB", 110},
		{"L^3 / (48 * L²)", "mm", 12.5},
		{"sqrt(L * L * 4)", "mm", 1200},
		{"(L^3)^(1/3)", "mm", 600},
		{"-2^2 + 2^3^2 + 2^-1", "", 508.5},
		{"8 / 4 / 2 - 1 - 1", "", -1},
		{"m × 9.81 m/s² ÷ 1e3", "N", 0.02943},
		{"80 % * 1.5e-3 A", "mA", 1.2},
		{"sin(30°) + cos(pi)", "", -0.5},
		{"atan(1)", "°", 45},
		{"ceil(0.1 * 3 * 10) + floor(2.9)", "", 5},
		{"min(L, 2 ft, 1 km)", "mm", 600},
		{"max(Ta, 25 °C)", "°C", 45},
		{"if(L >= 60 cm, P, P / 0)", "W", 2},
		{"if(L > 60 cm, 1, 2) * n^n", "", 8},
		{"linear_(L)", "A", 56},
		{"log_(L)", "A", 36},
		{"below_(L) + above_(L)", "A", 101},
		{"none_(10 cm)", "A", 1},
	} {
		if out, fault := scope(t, true).Define("", c.formula, &c.unit); fault != nil || out.Err != nil || out.Value != c.want {
			t.Errorf("%s = %v %s (%v, %v), want %v", c.formula, out.Value, c.unit, fault, out.Err, c.want)
		}
		if out, fault := scope(t, false).Define("", c.formula, &c.unit); fault != nil || out.Err != nil && !strings.Contains(c.formula, "/ 0") {
			t.Errorf("%s is refused before its values are known: %v, %v", c.formula, fault, out.Err)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ formula, unit, at, want string }{
		{"Ta + P", "°C", "P", "“P” is a value in W, but “Ta” is a temperature"},
		{"Ta + 10 °C", "°C", "Ta + 10 °C", "a rise or any other difference is in K"},
		{"0.8 * Ta", "°C", "0.8 * Ta", "a share of temperatures"},
		{"Ta - 10 °C", "°C", "Ta - 10 °C", "a difference of temperatures, but must be a temperature"},
		{"P * Ta", "", "Ta", "kelvin("},
		{"Ta^4", "", "Ta", "kelvin("},
		{"tx * n", "dBm", "tx", "is a level"},
		{"P / L", "W", "P / L", "a value in W/m, but must be in W"},
		{"L^0.44", "m", "L", "no such power"},
		{"L^n", "m²", "L", "no such power"},
		{"2^L", "", "L", "an exponent"},
		{"ln(L)", "", "L", "takes a plain number"},
		{"0.5 m * n", "kg", "0.5 m", "could be the unit or the value"},
		{"2 P", "W", "P", "Write * to multiply"},
		{"P n", "W", "n", "an operator"},
		{"1,5 * P", "W", "1,5", "decimal point"},
		{"P * (n + 1", "W", "1", "“)” should follow"},
		{"P * Rth", "K", "Rth", "nothing called"},
		{"min(P, L)", "W", "L", "but “P”"},
		{"if(P < L, 1, 2)", "", "L", "but “P”"},
		{"if(n < 1, P, L)", "W", "L", "but “P”"},
		{"linear_(P)", "A", "P", "takes a value in m"},
		{"sqrt(1, 2)", "", "sqrt(1, 2)", "one value"},
		{"", "", "", "a value should follow"},
	} {
		_, fault := scope(t, false).Define("", c.formula, &c.unit)
		if fault == nil || c.formula[fault.Start:fault.End] != c.at || !strings.Contains(fault.Reason, c.want) {
			t.Errorf("%s: got %+v, want %q at %q", c.formula, fault, c.want, c.at)
		}
	}
}

func TestASoundFormulaMayHaveNoValue(t *testing.T) {
	for formula, want := range map[string]string{
		"n / (n - 2)":           "divides by zero",
		"1 / (1 / (n - 2))":     "divides by zero",
		"0 * ln(-n)":            "logarithm",
		"linear_(2 * L) / 1 A":  "1.2 m is outside the table linear_, which runs from 0.1 m to 1000 mm",
		"none_(L) / 1 A":        "has no row for 0.6 m",
		"if(ln(-n) < 1, 1, 2)":  "logarithm",
		"min(1, sqrt(1 - n))^0": "root",
	} {
		if out, fault := scope(t, true).Define("", formula, new("")); fault != nil || out.Err == nil || !strings.Contains(out.Err.Error(), want) {
			t.Errorf("%s: got %v, %v, want %q", formula, out, fault, want)
		}
	}
}

func TestTableFaults(t *testing.T) {
	for want, rows := range map[Fault][][]string{
		{Row: 1, Column: 0}: {{"1 m", "1 A"}, {"100 cm", "2 A"}},
		{Row: 1, Column: 1}: {{"1 m", "1 A"}, {"2 m", "2 V"}},
		{Row: 0, Column: 1}: {{"1 m", "0 A"}, {"2 m", "2 A"}},
	} {
		if got := new(Scope).AddTable("t", rows, "log"); got == nil || got.Row != want.Row || got.Column != want.Column {
			t.Errorf("%v: got %v", rows, got)
		}
	}
}

// Whatever the values, a formula has the fault that the loader finds, and otherwise a value or a reason for none.
func FuzzDefine(f *testing.F) {
	for _, seed := range []string{"Ta + P * 20 °C/W", "if(L > 1 ft, linear_(L), -3 A)^2", "((((1e999", "-5 dBm - tx"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, formula string) {
		_, early := scope(t, false).Define("", formula, nil)
		out, late := scope(t, true).Define("", formula, nil)
		switch {
		case (early == nil) != (late == nil):
			t.Errorf("the loader finds %v, and a run %v", early, late)
		case late != nil && (late.Start > late.End || late.End > len(formula)):
			t.Errorf("the fault is at %d to %d", late.Start, late.End)
		case late == nil && out.Err == nil && (math.IsNaN(out.Value) || math.IsInf(out.Value, 0)):
			t.Errorf("it comes to %v", out.Value)
		}
	})
}
