package finding

import (
	"math"
	"strconv"
	"strings"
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
	if step < 1e-12 || math.Abs(value) >= 1e15 {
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
