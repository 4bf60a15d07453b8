package calc

import (
	"math"
	"math/cmplx"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// mayBothBeRight reports whether a formula's value and its stored one, which do not agree,
// are still what two correct programs might give.
func (b *Book) mayBothBeRight(c *Cell, stored Value) bool {
	switch got := c.Value; {
	case got.Kind == Error: // Programs differ on which error some faults give.
		return stored.Kind == Error
	case got.Kind == Text:
		return stored.Kind == Text && (sameComplex(got.Text, stored.Text) || sameButForDigits(got.Text, stored.Text))
	case got.Kind != stored.Kind: // In LibreOffice, TRUE is a way to show 1.
		return (stored.Kind == Number || stored.Kind == Logical) && got.Number == stored.Number
	case got.Kind == Number && c.Formula != nil:
		return math.Abs(got.Number-stored.Number) <= b.noise(c)
	}
	return false
}

// sameComplex compares complex numbers, which are texts with 15 digits in each part.
func sameComplex(a, b string) bool {
	z, zSuffix, zOK := function.ParseComplex(a)
	w, wSuffix, wOK := function.ParseComplex(b)
	return zOK && wOK && zSuffix+wSuffix != "" && cmplx.Abs(z-w) <= tolerance*cmplx.Abs(z)
}

// sameButForDigits reports whether two texts differ only in how they write numbers in full:
// in the last of many decimals, or in using an exponent.
func sameButForDigits(a, b string) bool {
	for a != b {
		aText, aNumeral, aRest := cutNumeral(a)
		bText, bNumeral, bRest := cutNumeral(b)
		x, xErr := strconv.ParseFloat(aNumeral, 64)
		y, yErr := strconv.ParseFloat(bNumeral, 64)
		agree := xErr == nil && yErr == nil && Agree(value.Num(x), value.Num(y))
		near := agree && (isFullPrecision(aNumeral) || isFullPrecision(bNumeral))
		if aText != bText || aNumeral != bNumeral && !near {
			return false
		}
		a, b = aRest, bRest
	}
	return true
}

func isFullPrecision(numeral string) bool {
	_, decimals, _ := strings.Cut(numeral, ".")
	return len(decimals) >= 9 || strings.ContainsAny(numeral, "Ee")
}

// cutNumeral cuts a text around its first number.
func cutNumeral(text string) (before, numeral, after string) {
	const digits = "0123456789"
	start := strings.IndexAny(text, digits)
	if start < 0 {
		return text, "", ""
	}
	after = strings.TrimLeft(text[start:], digits)
	for _, mark := range [...]string{".", "E+", "E-", "e+", "e-"} {
		if rest, ok := strings.CutPrefix(after, mark); ok && strings.IndexAny(rest, digits) == 0 {
			after = strings.TrimLeft(rest, digits)
		}
	}
	return text[:start], text[start : len(text)-len(after)], after
}
