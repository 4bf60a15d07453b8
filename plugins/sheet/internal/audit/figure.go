package audit

import (
	"math"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
)

// scaleOf returns the factor from a cell's stored number to the one that it shows: 100 for a percentage.
func scaleOf(c *calc.Cell) float64 {
	if strings.Contains(c.Strip.Unit, "%") {
		return 100
	}
	return 1
}

func asShown(c *calc.Cell, number float64) float64 { return tidy(number * scaleOf(c)) }

// tidy drops what is past the fifteen digits that a spreadsheet keeps.
func tidy(number float64) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64)
	if err != nil || math.IsInf(rounded, 0) {
		return math.Copysign(math.MaxFloat64, number)
	}
	return rounded
}

// stepOf returns one unit in the last place that a card should show of a stored result.
// That is the cell's own, unless it takes more to tell the result from another.
func stepOf(c *calc.Cell, stored, computed float64) float64 {
	const fewest, usual, most = 2, 5, 12 // digits
	if stored == 0 {
		return 1
	}
	magnitude := int(math.Floor(math.Log10(math.Abs(stored))))
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(stored), 'e', usual-1, 64), "e")
	places := max(0, len(strings.TrimRight(mantissa, "0"))-len("0.")-magnitude)
	if c.Strip.Decimals != nil {
		places = max(*c.Strip.Decimals-int(math.Log10(scaleOf(c))), min(places, fewest-1-magnitude), 0)
	}
	for ; c.Verdict == calc.Differs && places+magnitude < most && math.Abs(stored-computed) < math.Pow10(-places); places++ {
	}
	return max(math.Pow10(-places), math.SmallestNonzeroFloat64)
}
