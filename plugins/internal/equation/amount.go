package equation

import (
	"errors"
	"math"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// An amount is a value with its kind.
type amount struct {
	si        float64
	dimension units.Dimension
	// zeros counts how often it includes the arbitrary zero of its scale: once for
	// a temperature or a level such as dBm, and never for a difference of two.
	zeros float64
	// turns counts how often it is a number of turns, as a speed in rpm is once. A turn is one cycle but 2π radians.
	turns float64
	// constant is set if it is written out in numbers.
	constant bool
	// kindUnknown is set if its kind is unknown, because of a fault that has been reported.
	kindUnknown bool
	// err says why it has no value.
	err error
}

var (
	kelvin, _  = units.Lookup("K")
	decibel, _ = units.Lookup("dB")
)

func amountIn(value float64, u units.Unit) amount {
	a := amount{si: u.ToSI(value), dimension: u.Difference().Dimension, constant: true}
	if u.Offset != 0 || a.dimension != u.Dimension {
		a.zeros = 1
	}
	if above, below, _ := strings.Cut(u.Symbol, "/"); strings.Contains(above, "rpm") {
		a.turns = 1
	} else if strings.Contains(below, "rpm") {
		a.turns = -1
	}
	return a
}

// with returns the result of an operation on a and b: the value si in a's kind, with any error of either.
func (a amount) with(si float64, b amount) amount {
	known := !math.IsNaN(a.si) && !math.IsNaN(b.si)
	a.si, a.constant, a.kindUnknown = si, a.constant && b.constant, a.kindUnknown || b.kindUnknown
	switch {
	case a.err != nil:
	case b.err != nil:
		a.err = b.err
	case known && math.IsNaN(si):
		a.err = errors.New("it takes the root, the logarithm or the like of a value that has none")
	case math.IsInf(si, 0):
		a.err = errors.New("it divides by zero, or is too large")
	}
	if !known || a.err != nil {
		a.si = math.NaN()
	}
	return a
}

// unlike returns "" if two amounts are of one kind, and otherwise the end of a sentence that says so.
func (a amount) unlike(b amount) string {
	switch {
	case a.kindUnknown || b.kindUnknown, a.dimension == b.dimension && a.turns == b.turns && math.Abs(a.zeros-b.zeros) < 1e-9:
		return ""
	case a.dimension != b.dimension:
		return "."
	case a.turns != b.turns:
		return ". A speed in rpm counts turns. Divide it by turn for a frequency, and multiply that by 2 * pi for radians."
	case a.dimension == decibel.Dimension:
		return ". A level is in dBm, and a gain or a loss is in dB."
	}
	return ". A temperature is in °C or °F, and a rise or any other difference is in K."
}

// kind describes the amount for a message: "a temperature", "a value in W".
func (a amount) kind() string {
	noun := map[bool]string{true: "level", false: "temperature"}[a.dimension == decibel.Dimension]
	switch {
	case a.turns != 0:
		return "a value that counts turns"
	case a.dimension.IsZero():
		return "a plain number"
	case a.dimension != kelvin.Dimension && a.dimension != decibel.Dimension:
		return "a value in " + symbolOf(a.dimension)
	case a.zeros == 0:
		return "a difference of " + noun + "s"
	case a.zeros == 1:
		return "a " + noun
	}
	return "a sum or a share of " + noun + "s"
}

func (a amount) isPlain() bool { return a.dimension.IsZero() && a.turns == 0 }

func (a amount) kindIn(u units.Unit) string {
	if a.dimension.IsZero() || a.dimension == kelvin.Dimension || a.dimension == decibel.Dimension {
		return a.kind()
	}
	return "in " + u.Symbol
}

// symbolOf spells a dimension as the shortest product or quotient of two common units, if it is one.
func symbolOf(d units.Dimension) string {
	best := strings.ReplaceAll(d.Symbol(), ".", "·")
	common := []string{"1", "K", "m", "m²", "m³", "s", "kg", "A", "V", "W", "N", "Ω", "Pa", "J"}
	for _, first := range common {
		for _, second := range common {
			for _, symbol := range []string{first, first + "·" + second, first + "/" + second} {
				if u, err := units.Parse(symbol); err == nil && u.Dimension == d && len([]rune(symbol)) < len([]rune(best)) {
					best = symbol
				}
			}
		}
	}
	return best
}

// power returns the dimension of a power, and false if it has none.
func power(d units.Dimension, exponent float64) (units.Dimension, bool) {
	const most = 12
	for root := 1.0; root <= 6; root++ {
		if n := math.Round(exponent * root); math.Abs(exponent*root-n) < 1e-9 && math.Abs(n) <= most {
			return d.Pow(int8(n)).Root(int8(root))
		}
	}
	return d, d.IsZero()
}
