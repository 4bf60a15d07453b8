package units_test

import (
	"math"
	"testing"

	"github.com/threadrev/threadrev/sdk/units"
)

func TestParse(t *testing.T) {
	tests := []struct {
		text, symbol, dimension string
		one                     float64
	}{
		{"", "", "", 1},
		{"-", "", "", 1},
		{"uF", "µF", "m-2.kg-1.s4.A2", 1e-6},
		{"microfarads", "µF", "m-2.kg-1.s4.A2", 1e-6},
		{"kOhm", "kΩ", "m2.kg.s-3.A-2", 1e3},
		{`k\Omega`, "kΩ", "m2.kg.s-3.A-2", 1e3},
		{"m^2", "m²", "m2", 1},
		{"m^{2}", "m²", "m2", 1},
		{"mm2", "mm²", "m2", 1e-6},
		{"kg/m³", "kg/m³", "m-3.kg", 1},
		{"kph", "km/h", "m.s-1", 1 / 3.6},
		{"mph", "mph", "m.s-1", 0.44704},
		{"kWh", "kWh", "m2.kg.s-2", 3.6e6},
		{"lbs", "lb", "kg", 0.45359237},
		{"percent", "%", "", 0.01},
		{"seconds", "s", "s", 1},
		{"°C", "°C", "K", 274.15},
		{"N m", "N·m", "m2.kg.s-2", 1},
		{"W/(m·K)", "W/(m·K)", "m.kg.s-3.K-1", 1},
		{"1/s", "1/s", "s-1", 1},
		{"req/min", "req/min", "s-1", 1.0 / 60},
		{"KiB", "KiB", "bit", 8192},
		{"USD", "$", "¤", 1},
	}
	for _, tt := range tests {
		u, err := units.Parse(tt.text)
		if err != nil || u.Symbol != tt.symbol || u.Dimension.String() != tt.dimension || math.Abs(u.ToSI(1)/tt.one-1) > 1e-12 {
			t.Errorf("Parse(%q) = %+v, %v", tt.text, u, err)
		}
		if back := u.FromSI(u.ToSI(7)); math.Abs(back-7) > 1e-9 {
			t.Errorf("7 %s came back as %v", tt.text, back)
		}
	}
	for _, text := range []string{"am", "pm", "furlong", "m/", "V 5"} {
		if u, err := units.Parse(text); err == nil {
			t.Errorf("Parse(%q) = %+v, want an error", text, u)
		}
	}
}

func TestAgrees(t *testing.T) {
	tests := []struct {
		computed, printed, step float64
		want                    bool
	}{
		{6.4933, 6.49, 0.01, true},
		{6.4987, 6.49, 0.01, true},
		{6.4987, 6.50, 0.01, true},
		{6.4933, 6.50, 0.01, false},
		{2.675, 2.68, 0.01, true},
		{0.3 / 0.1, 2, 1, false},
		{-6.4987, -6.49, 0.01, true},
		{-6.49, 6.49, 0.01, false},
		{math.NaN(), 1, 1, false},
	}
	for _, tt := range tests {
		if got := units.Agrees(tt.computed, tt.printed, tt.step); got != tt.want {
			t.Errorf("Agrees(%v, %v, %v) = %v", tt.computed, tt.printed, tt.step, got)
		}
	}
}

func TestATieAmongTrailingZerosAgrees(t *testing.T) {
	if got := (units.Result{Value: 1146300, Step: 1}).Agreement(1146350.0000000002, units.Spread{}); got != units.Exactly {
		t.Errorf("agreement %d", got)
	}
}

func TestDifference(t *testing.T) {
	for symbol, want := range map[string]string{"dBm": "dB", "dBW": "dB", "dB": "dB", "°C": "°C", "mW": "mW"} {
		u, _ := units.Lookup(symbol)
		if got := u.Difference(); got.Symbol != want || got.Offset != 0 {
			t.Errorf("a difference in %s is in %+v", symbol, got)
		}
	}
}
