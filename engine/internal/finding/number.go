package finding

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// defaultDigits is how many a value shows when no printed one sets the measure.
const defaultDigits = 4

// significant counts the digits of a value that is printed to a step.
func significant(value, step float64) int {
	if value == 0 || step <= 0 {
		return 1
	}
	return min(15, max(1, magnitude(value)-magnitude(step)+1))
}

// magnitude is the power of ten of a value's first digit.
func magnitude(value float64) int { return int(math.Floor(math.Log10(math.Abs(value)) + 1e-12)) }

// digitsBeside gives a computed value one digit more than a short printed one,
// so that the reader can see how it rounds.
func digitsBeside(printed, step float64) int {
	digits := significant(printed, step)
	return max(digits, min(defaultDigits, max(3, digits+1)))
}

// rounded writes a value to so many digits, less any trailing zeros.
func rounded(value float64, digits int) string {
	if value == 0 {
		return "0"
	}
	power := magnitude(value)
	if power < -7 || power > 14 {
		return strconv.FormatFloat(value, 'g', digits, 64)
	}
	text := strconv.FormatFloat(value, 'f', max(0, digits-power-1), 64)
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// stepped writes a value as it was printed, trailing zeros and all.
func stepped(value, step float64) string {
	if step <= 0 || step < 1e-12 || math.Abs(value) >= 1e15 {
		return strconv.FormatFloat(value, 'g', significant(value, step), 64)
	}
	return strconv.FormatFloat(value, 'f', max(0, -magnitude(step)), 64)
}

func withUnit(number, unit string) string {
	if unit != "" && strings.Contains("$€£¥", unit) {
		if dot := strings.IndexByte(number, '.'); dot >= 0 && dot == len(number)-2 {
			number += "0"
		}
		return unit + number
	}
	if unit == "°" {
		return number + unit
	}
	return strings.TrimSpace(number + " " + unit)
}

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
