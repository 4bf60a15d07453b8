package main

import (
	"math"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
)

func TestCalculate(t *testing.T) {
	for _, c := range []struct {
		formula, in string
		value       float64
		unit, says  string
	}{
		{formula: "400^2/330", value: 484.848485},
		{formula: "5 V / 330 ohm", value: 15.151515, unit: "mA"},
		{formula: "3 ft + 12 mm", value: 3.039370, unit: "ft"},
		{formula: "50 N * 0.3 m", value: 15, unit: "N·m"},
		{formula: "2 m * 3 m", value: 6, unit: "m²"},
		{formula: "2 kW * 3 h", in: "kWh", value: 6, unit: "kWh"},
		{formula: "100 °F", in: "°C", value: 37.777778, unit: "°C"},
		{formula: "25 °C + 3 °C/W * 10 W", in: "°F", value: 131, unit: "°F"},
		{formula: "80 °C - 25 °C", in: "°F", value: 99, unit: "°F", says: "a difference"},
		{formula: "20 °C + 5 K", in: "°F", value: 77, unit: "°F"},
		{formula: "1/(2*pi*10k*100nF)", value: 159.154943, unit: "Hz", says: "ohms"},
		{formula: "5 V / 10k", value: 500, unit: "µA", says: "ohms"},
		{formula: "25 ft·lb", in: "N·m", value: 33.895449, unit: "N·m"},
		{formula: "3 °C/W * 10 W", in: "°F", value: 54, unit: "°F"},
		{formula: "17 dBm + 3 dB", in: "mW", value: 100, unit: "mW"},
		{formula: "2 W", in: "dBm", value: 33.010300, unit: "dBm"},
		{formula: "200 W + 10 %", value: 220, unit: "W", says: "a share"},
		{formula: "sin(30)", value: 0.5, says: "degrees"},
		{formula: "5 V + 3 A", says: "different kinds"},
		{formula: "10 dBm + 10 dBm", says: "one power"},
		{formula: "5 kg", in: "m", says: "cannot be given in m"},
		{formula: "1/0", says: "no finite value"},
	} {
		got := calculate(wire.Derivation{Formula: c.formula, Unit: c.in}, 100)
		if math.Abs(got.Value-c.value) > 1e-6 || got.Unit != c.unit || got.Unread || !strings.Contains(got.Assumed+got.Error, c.says) || c.says == "" && got.Error != "" {
			t.Errorf("%s in %q = %+v, want %v %s and %q", c.formula, c.in, got, c.value, c.unit, c.says)
		}
	}
	if got := calculate(wire.Derivation{Formula: "the weather + 1"}, 100); !got.Unread {
		t.Errorf("words came to %+v", got)
	}
}
