package finding

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// The digits that a respelled number may take, beyond those that are printed.
const (
	ResultDigits = 3
	InputDigits  = 9
)

// decimal matches a number with any exponent or prefix after it. In a code such as 4k7, digits follow the prefix.
var decimal = regexp.MustCompile(`^([-−+]?)([\d.,]+)((?:[eE][-−+]?\d+|\D.*10[\^⁻⁰¹²³⁴-⁹].*|\D*))$`)

// Respell writes value in the manner of a printed figure: with its decimal mark, its grouping, its exponent
// and its decimals, and with more of those where it takes them to have so many digits. It reports false if it cannot.
func Respell(printed fact.Figure, style units.Style, value float64, digits int) (string, bool) {
	parts := decimal.FindStringSubmatch(printed.Number)
	if parts == nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return "", false
	}
	sign, whole, suffix := parts[1], parts[2], parts[3]
	mark, group := ".", ""
	if style.DecimalComma {
		mark = ","
	}
	if i := strings.LastIndexAny(whole, ".,"); i >= 0 && (printed.Step < 1 || suffix != "") {
		mark, whole = whole[i:i+1], whole[:i]
	}
	if i := strings.IndexAny(whole, ".,"); i >= 0 {
		group = whole[i : i+1]
		mark = map[string]string{".": ",", ",": "."}[group]
	}
	places, scale := max(0, len(parts[2])-len(whole)-1), 1.0
	if suffix != "" {
		scale = printed.Step * math.Pow10(places)
	}
	if (value < 0) != (printed.Value < 0) {
		if sign = ""; value < 0 {
			sign = "-"
		}
	}
	whole, fraction := decimals(math.Abs(printed.Value/scale), places, math.Abs(value/scale), digits)
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + group + whole[i:]
	}
	return strings.TrimSuffix(sign+whole+mark+fraction, mark) + suffix, scale > 0
}

// decimals splits a value at its decimal mark. It has the printed number's trailing zeros,
// unless it is so much larger that they would claim a precision which nobody printed.
func decimals(printed float64, kept int, value float64, digits int) (whole, fraction string) {
	most := 0
	if value > 0 {
		most = digits - magnitude(value) - 1
	}
	whole, fraction, _ = strings.Cut(strconv.FormatFloat(value, 'f', max(kept, most), 64), ".")
	if value >= 5*printed {
		kept = 0
	}
	return whole, fraction[:max(kept, len(strings.TrimRight(fraction, "0")))]
}
