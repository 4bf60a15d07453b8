package format

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// digits writes a number that is not negative, in a format with one run of placeholders between texts.
func digits(x float64, tokens []token) (string, bool) {
	var before, picture, after string
	for _, t := range tokens {
		if t.code == '%' {
			x *= 100
		}
		switch isText := t.code == 0 || t.code == '%'; {
		case isText && picture == "":
			before += t.literal
		case isText:
			after += t.literal
		case after != "" || t.code == '/':
			return "", false
		default:
			picture += string(rune(t.code))
		}
	}
	if picture == "" || math.IsInf(x, 0) {
		return before, picture == ""
	}
	mantissa, exponent, scientific := strings.Cut(picture, "e")
	if !scientific {
		text, ok := fixed(x, picture)
		return before + text + after, ok
	}
	text, ok := exponential(x, mantissa, exponent)
	return before + text + after, ok
}

// fixed writes a number in a picture such as #,##0.0#. Each comma at its end divides by a thousand.
func fixed(x float64, picture string) (string, bool) {
	for ; strings.HasSuffix(picture, ","); picture = picture[:len(picture)-1] {
		x /= 1000
	}
	whole, fraction, point := strings.Cut(picture, ".")
	zeros := strings.TrimLeft(strings.ReplaceAll(whole, ",", ""), "#")
	least := strings.TrimRight(fraction, "#")
	if whole+fraction == "" || strings.Trim(zeros+least, "0") != "" || strings.HasPrefix(whole, ",") || strings.HasSuffix(whole, ",") {
		return "", false
	}
	left, right := Decimal(x, len(fraction))
	left = pad(strings.TrimLeft(left, "0"), len(zeros))
	if strings.Contains(whole, ",") {
		left = Group(left)
	}
	if point {
		left += "." + right[:len(least)] + strings.TrimRight(right[len(least):], "0")
	}
	return left, true
}

// exponential writes 0.00E+00, or ##0.0E+0, whose exponents are multiples of three.
func exponential(x float64, mantissa, exponent string) (string, bool) {
	whole, fraction, _ := strings.Cut(mantissa, ".")
	knownMantissa := whole == "0" || whole == "##0" && x != 0
	if !knownMantissa || exponent == "" || strings.Trim(exponent, "0") != "" {
		return "", false
	}
	step := len(whole)
	_, power := significant(x)
	power -= (power%step + step) % step
	if value.Round(x/math.Pow10(power), len(fraction), math.Round) >= math.Pow10(step) {
		power += step
	}
	text, ok := fixed(x/math.Pow10(power), mantissa)
	sign := "E+"
	if power < 0 {
		sign, power = "E-", -power
	}
	return text + sign + pad(strconv.Itoa(power), len(exponent)), ok
}

// significant returns a number's 15 digits, and the power of ten of the first.
func significant(x float64) (digits string, power int) {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', 14, 64), "e")
	power, _ = strconv.Atoi(exponent)
	return strings.Replace(digits, ".", "", 1), power
}

// Decimal rounds a number that is not negative, and returns the digits on each side of its point.
// Those after the fifteenth are zeros.
func Decimal(x float64, places int) (whole, fraction string) {
	text := strconv.FormatFloat(value.Round15(value.Round(x, places, math.Round)), 'f', -1, 64)
	whole, fraction, _ = strings.Cut(text, ".")
	places = max(places, 0)
	return whole, (fraction + strings.Repeat("0", places))[:places]
}

// Group puts commas between thousands.
func Group(digits string) string {
	text := []byte(digits)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = slices.Insert(text, i, ',')
	}
	return string(text)
}

func pad(digits string, width int) string {
	return strings.Repeat("0", max(width-len(digits), 0)) + digits
}
