package value

import (
	"math"
	"strconv"
	"strings"
)

// Round15 rounds to the 15 significant digits that Excel shows and compares.
func Round15(x float64) float64 {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return x
	}
	var buffer [32]byte
	rounded, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', 14, 64)), 64)
	if err != nil {
		return x
	}
	return rounded
}

// Round rounds to decimal places, which may be negative, with math.Round or a function like it.
// It goes by the 15 digits that show, so 2.675 rounds up although its binary value is just below.
func Round(x float64, places int, whole func(float64) float64) float64 {
	places = min(max(places, -308), 308)
	scale := math.Pow10(max(places, -places))
	scaled := x * scale
	if places < 0 {
		scaled = x / scale
	}
	if math.Abs(scaled) >= 1e15 {
		return x
	}
	// Round15 is slow, and matters only next to a whole number or a half.
	if math.Abs(2*scaled-math.Round(2*scaled)) < 1e-13*math.Abs(scaled) {
		scaled = Round15(scaled)
	}
	if places < 0 {
		return whole(scaled) * scale
	}
	return whole(scaled) / scale
}

// numeral writes up to 15 digits, with an exponent if they would take more than 20 characters.
func numeral(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	x = Round15(x)
	if plain := strconv.FormatFloat(x, 'f', -1, 64); len(strings.TrimPrefix(plain, "-")) <= 20 {
		return plain
	}
	return strconv.FormatFloat(x, 'E', -1, 64)
}
