package finding

import (
	"testing"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

func TestRespell(t *testing.T) {
	for _, c := range []struct {
		number               string
		printed, step, value float64
		want                 string
	}{
		{"6.91", 6.91, 0.01, 6.4933, "6.49"},
		{"6,91", 6.91, 0.01, 6.4933, "6,49"},
		{"2.5", 2.5, 0.1, 1.8693, "1.87"},
		{"1.08", 1.08, 0.01, 10.8, "10.8"},
		{"216.0", 216, 0.1, 2160, "2160"},
		{"9.50", 9.5, 0.01, 12, "12.00"},
		{"81", 81, 1, 85.44, "85.4"},
		{"0.0001233", 0.0001233, 1e-7, 6.1037e-5, "0.0000610"},
		{"186", 186, 1, 3.3112, "3.31"},
		{"350", 350, 1, 300, "300"},
		{"12,400", 12400, 1, 1240000.4, "1,240,000"},
		{"1.234,5", 1234.5, 0.1, 4321.26, "4.321,3"},
		{`4.7\times10^{-6}`, 4.7e-6, 1e-7, 6.8e-7, `0.68\times10^{-6}`},
		{"500 × 10³", 5e5, 1e3, 1.2e6, "1200 × 10³"},
		{"4.7k", 4700, 100, 5600, "5.6k"},
		{"4k7", 4700, 100, 5600, ""},
		{"7.5e-3", 0.0075, 0.0001, 0.0068, "6.8e-3"},
		{"750e-6", 750e-6, 1e-6, 820e-6, "820e-6"},
		{"3", 3, 1, -2, "-2"},
		{"−3", -3, 1, -4.5, "−4.5"},
		{"-3", -3, 1, 2, "2"},
	} {
		if got, ok := Respell(fact.Figure{Number: c.number, Value: c.printed, Step: c.step}, units.Style{}, c.value, ResultDigits); got != c.want || ok != (c.want != "") {
			t.Errorf("%s for %g: got %q, want %q", c.number, c.value, got, c.want)
		}
	}
}

func TestAWholeNumberGainsItsDocumentsDecimalMark(t *testing.T) {
	if got, _ := Respell(fact.Figure{Number: "2", Value: 2, Step: 1}, units.Style{DecimalComma: true}, 1.125, InputDigits); got != "1,125" {
		t.Errorf("got %s", got)
	}
}

func TestAComputedValueShowsHowItRounds(t *testing.T) {
	for _, c := range []struct {
		printed, step, computed float64
		want                    string
	}{
		{2.5, 0.1, 1.86934, "1.87"},
		{6.91, 0.01, 6.49329, "6.493"},
		{1234.56, 0.01, 1243.561, "1243.56"},
		{120, 1, 1234567.8, "1234568"},
		{0.0001233, 1e-7, 6.10368e-5, "0.00006104"},
		{1, 1, 1e-9, "1e-09"},
		{5, 1, -10, "-10"},
	} {
		if got := rounded(c.computed, digitsBeside(c.printed, c.step)); got != c.want {
			t.Errorf("%g beside %g: got %s, want %s", c.computed, c.printed, got, c.want)
		}
	}
}

func TestAnEquationIsQuotedLegibly(t *testing.T) {
	for latex, want := range map[string]string{
		`I_{coxa} = 0.33 \times 0.068^{2}`:                  "I_coxa = 0.33 × 0.068^2",
		`R=\frac{V_{in}-2}{\sqrt{10^{-3}}}\,\text{k}\Omega`: "R= ((V_in-2) / (√(10^(-3)))) kΩ",
		`x = 3\frac{1}{2}`:                                  "x = 3 (1 / 2)",
		`5\space\text{m} \times \eta = 3 \text{m`:           "5 m × η = 3 m",
		`C:\temp {a}`: `C:\temp {a}`,
	} {
		if got := legible(latex); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
