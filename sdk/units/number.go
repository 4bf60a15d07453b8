package units

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// A Figure is a number as a text prints it, with its unit if it has one.
type Figure struct {
	Value float64 // as printed, in Unit
	Unit  Unit
	Step  float64 // one unit in the last printed place, in Unit
	// The number is the bytes [Start, NumberEnd); with its unit, [Start, End).
	Start, NumberEnd, End int
	// Ambiguous marks a figure that may be one number with the figure before it.
	// "Use 2 100 µF capacitors" gives two figures, and the second is marked.
	Ambiguous bool
}

// SI returns the figure's value in SI units.
func (f Figure) SI() float64 { return f.Unit.ToSI(f.Value) }

// Number reads the unsigned number that starts at text[i]: 1,850, .40e-3,
// 4.7×10⁻³ or a component code such as 4k7, which brings its own unit. It stops
// at a plain space, which may part two numbers, unless 000 follows.
func Number(text string, i int, style Style) (Figure, bool) {
	return number(text, i, style, false)
}

// SpacedNumber is Number for a place where two numbers cannot stand side by
// side, such as a formula. It reads 4 700 and 1 250 000 whole.
func SpacedNumber(text string, i int, style Style) (Figure, bool) {
	return number(text, i, style, true)
}

func number(text string, i int, style Style, spaced bool) (Figure, bool) {
	var buf [40]byte
	digits, end := wholePart(buf[:0], text, i, style, spaced)
	places := 0
	if next := decimalMark(text, end, len(digits) > 0, style); next > end {
		for end = next; isDigit(text, end); end++ {
			digits = append(digits, text[end])
			places++
		}
	}
	if len(digits) == 0 {
		return Figure{}, false
	}
	unit := One()
	if places == 0 {
		if u, fraction, next := componentCode(text, end); next > end && len(digits) <= 3 {
			unit, digits, places, end = u, append(digits, fraction...), len(fraction), next
		}
	}
	power, end := powerOfTen(text, end)
	power -= places
	value, err := strconv.ParseFloat(string(strconv.AppendInt(append(digits, 'e'), int64(power), 10)), 64)
	return Figure{Value: value, Unit: unit, Step: math.Pow10(power), Start: i, NumberEnd: end, End: end}, err == nil
}

// longestSpaced is the number of digits past which more groups are a row of numbers.
const longestSpaced = 16

// wholePart appends the digits before the decimal mark, through thousands separators.
func wholePart(digits []byte, text string, i int, style Style, spaced bool) ([]byte, int) {
	for ; isDigit(text, i); i++ {
		digits = append(digits, text[i])
	}
	if len(digits) == 0 || len(digits) > 3 || digits[0] == '0' {
		return digits, i
	}
	for {
		next := groupMark(text, i, style)
		if spaced && byteAt(text, i) == ' ' && len(digits) < longestSpaced {
			next = i + 1
		}
		if next == i || digitRun(text, next) != 3 {
			return digits, i
		}
		digits, i = append(digits, text[next:next+3]...), next+3
	}
}

// groupMark returns the offset after a thousands separator at text[i], or i.
func groupMark(text string, i int, style Style) int {
	c, next := glyph(text, i)
	switch {
	case c == ',' && !style.DecimalComma, c == '.' && style.DecimalComma, c == '\'', c == '’', c == 'ʼ':
		return next
	case strings.HasPrefix(text[i:], "{,}") && !style.DecimalComma:
		return i + 3
	case c == ' ' && (next > i+1 || text[i] == ' ' && strings.HasPrefix(text[next:], "000")):
		return next
	}
	return i
}

// decimalMark returns the offset after a decimal mark at text[i], or i.
func decimalMark(text string, i int, afterDigits bool, style Style) int {
	next := i
	switch c := byteAt(text, i); {
	case c == '.', c == ',' && style.DecimalComma && afterDigits:
		next = i + 1
	case style.DecimalComma && afterDigits && strings.HasPrefix(text[i:], "{,}"):
		next = i + 3
	}
	if !isDigit(text, next) {
		return i
	}
	return next
}

// componentCode reads what follows the 4 of 4k7, 4R7, 4u7 or 3V3.
func componentCode(text string, i int) (u Unit, fraction string, end int) {
	letter, next := glyph(text, i)
	end = next + digitRun(text, next)
	after, _ := glyph(text, end)
	badFraction := end-next > 2 || end == next && letter != 'R'
	inName := unicode.IsLetter(after) && after != 'Ω' || after == '_'
	if badFraction || inName || after == '.' && isDigit(text, end+1) {
		return u, "", i
	}
	if after == 'Ω' {
		_, past := glyph(text, end)
		fraction, end = text[next:end], past
	} else {
		fraction = text[next:end]
	}
	switch letter {
	case 'R':
		u, _ = metric("Ω")
	case 'k', 'K', 'M':
		u, _ = Lookup(string(letter) + "Ω")
	case 'V':
		u, _ = metric("V")
	case 'u', 'µ', 'n', 'p':
		u = Unit{Symbol: string(letter), Scale: prefixFactor(letter)}
	default:
		return u, "", i
	}
	return u, fraction, end
}

// powerOfTen reads e-6 or ×10⁻⁶ at text[i]. If there is none, end is i.
func powerOfTen(text string, i int) (power, end int) {
	if c := byteAt(text, i); c == 'e' || c == 'E' {
		sign, from := glyph(text, i+1)
		if sign != '-' && sign != '+' {
			from = i + 1
		}
		n := digitRun(text, from)
		power, err := strconv.Atoi(text[from : from+n])
		if err != nil || n > 3 {
			return 0, i
		}
		if sign == '-' {
			power = -power
		}
		return power, from + n
	}
	rest := strings.TrimPrefix(text[i:], " ")
	for _, times := range [...]string{"×", "x", "X", "*", "·", `\times`, `\cdot`} {
		if after, ok := strings.CutPrefix(rest, times); ok {
			after, ok = strings.CutPrefix(strings.TrimPrefix(after, " "), "10")
			from := len(text) - len(after)
			if power, end := exponent(text, from); ok && end > from {
				return power, end
			}
		}
	}
	return 0, i
}

func digitRun(text string, i int) int {
	n := 0
	for isDigit(text, i+n) {
		n++
	}
	return n
}
