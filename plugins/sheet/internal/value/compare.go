package value

import (
	"cmp"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Equal reports whether two values are equal as = has it: in 15 digits, and in any case.
func Equal(a, b Value) bool {
	switch a, b = fillBlank(a, b), fillBlank(b, a); {
	case a.Kind != b.Kind:
		return false
	case a.Kind == Number || a.Kind == Logical:
		return compareNumbers(a.Number, b.Number) == 0
	}
	return strings.EqualFold(a.Text, b.Text)
}

// Compare orders two values as < does: numbers, then texts, then FALSE and TRUE.
// It is not sure of texts whose order depends on the user's language.
func Compare(a, b Value) (order int, sure bool) {
	switch a, b = fillBlank(a, b), fillBlank(b, a); {
	case a.Kind != b.Kind:
		return cmp.Compare(a.Kind, b.Kind), true
	case a.Kind == Text:
		return compareTexts(a.Text, b.Text)
	}
	return compareNumbers(a.Number, b.Number), true
}

// fillBlank turns a blank into the 0, "" or FALSE that suits the other value.
func fillBlank(v, other Value) Value {
	if v.Kind == Blank {
		v.Kind = other.Kind
	}
	return v
}

func compareNumbers(a, b float64) int {
	if a != b && math.Abs(a-b) < 2e-14*math.Abs(a) {
		a, b = Round15(a), Round15(b)
	}
	return cmp.Compare(a, b)
}

// collation is the order in which Excel sorts. It passes over hyphens and apostrophes, but other programs do not.
const collation = " !\"#$%&()*,./:;?@[\\]^_`{|}~+<=>0123456789abcdefghijklmnopqrstuvwxyz"

func compareTexts(a, b string) (order int, sure bool) {
	for a != "" && b != "" {
		x, xSize := utf8.DecodeRuneInString(a)
		y, ySize := utf8.DecodeRuneInString(b)
		if x, y = unicode.ToLower(x), unicode.ToLower(y); x != y {
			i, j := strings.IndexRune(collation, x), strings.IndexRune(collation, y)
			return cmp.Compare(i, j), i >= 0 && j >= 0
		}
		a, b = a[xSize:], b[ySize:]
	}
	return cmp.Compare(len(a), len(b)), true
}
