package xlsx

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

const (
	generalDigits = 7 // that a column of the usual width shows
	// mostTyped is how many digits people type. A number that has more is a result
	// that was pasted, or that a script worked out.
	mostTyped = 10
)

// write spells a number with the section's prefix and suffix, and every digit that it has. It
// has no digit grouping, and a minus sign if it is negative: "(1,850)" would read
// as something else.
func (s *section) write(n numeral) string {
	out := make([]byte, 0, 64)
	switch {
	case !n.negative:
		out = append(out, s.prefix...)
	case strings.ContainsFunc(s.prefix, unicode.IsLetter):
		out = append(append(out, s.prefix...), '-')
	default:
		out = append(append(out, '-'), s.prefix...)
	}
	return string(append(s.appendDigits(out, n.shifted(s.power())), s.suffix...))
}

// read is the reverse of write.
func (s *section) read(text string) (float64, bool) {
	digits := strings.TrimSuffix(strings.Replace(text, s.prefix, "", 1), s.suffix)
	value, err := strconv.ParseFloat(strings.Replace(digits, "−", "-", 1), 64)
	if err != nil || math.IsNaN(value-value) {
		return 0, false
	}
	return numeralOf(value).shifted(-s.power()).float()
}

// power is the power of ten between the stored number and the written one.
func (s *section) power() int {
	if s.percent {
		return 2
	}
	return 0
}

func (s *section) appendDigits(out []byte, n numeral) []byte {
	whole := s.whole
	if s.thousands > 0 {
		whole = 0
	}
	switch {
	case s.exponent > 0:
		power := s.exponentOf(n)
		return append(n.shifted(-power).appendTo(out, whole, s.decimals), fmt.Sprintf("E%+0*d", s.exponent+1, power)...)
	case n.power < -9 || n.power >= keptDigits:
		return append(n.shifted(-n.power).appendTo(out, 0, 0), fmt.Sprintf("E%+03d", n.power)...)
	}
	return n.appendTo(out, whole, s.decimals)
}

func (s *section) exponentOf(n numeral) int { return n.power - (n.power%s.period+s.period)%s.period }

// storedPlaces is how many decimal places of the stored number a fixed section shows.
func (s *section) storedPlaces() int { return s.places + s.power() - 3*s.thousands }

// round rounds a number as the section does, but to no fewer than two digits and
// no coarser than a whole number, so that the result still stands for it.
func (s *section) round(n numeral) numeral {
	places := s.storedPlaces()
	switch {
	case !s.fixed:
		places = max(generalDigits-1-n.power, 0)
	case s.exponent > 0:
		places = s.places - s.exponentOf(n)
	case n.power+places < -12:
		return numeral{} // what binary fractions leave of a difference that is zero
	default:
		places = max(places, 0)
	}
	return n.rounded(max(places, 1-n.power))
}
