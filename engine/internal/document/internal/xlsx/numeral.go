package xlsx

import (
	"bytes"
	"math"
	"strconv"
)

// keptDigits is how many Excel keeps. Any more are the noise of binary fractions.
const keptDigits = 15

// A numeral is a number in decimal, which can be scaled and rounded without noise.
type numeral struct {
	negative bool
	digits   int64 // the last of which is no zero
	count    int   // of digits
	power    int   // of ten, that the first digit stands for
}

// numeralOf rounds a finite number to the digits that Excel keeps.
func numeralOf(value float64) numeral {
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(make([]byte, 0, 24), math.Abs(value), 'e', keptDigits-1, 64), []byte("e"))
	mantissa = bytes.TrimRight(mantissa, "0")
	n := numeral{negative: value < 0}
	for _, c := range mantissa {
		if c != '.' {
			n.digits, n.count = n.digits*10+int64(c-'0'), n.count+1
		}
	}
	n.power, _ = strconv.Atoi(string(exponent)) // a finite number always has one
	return n.trimmed()
}

func (n numeral) trimmed() numeral {
	if n.digits == 0 {
		return numeral{}
	}
	for n.digits%10 == 0 {
		n.digits, n.count = n.digits/10, n.count-1
	}
	return n
}

// shifted multiplies by a power of ten.
func (n numeral) shifted(by int) numeral {
	if n.digits != 0 {
		n.power += by
	}
	return n
}

// rounded rounds to some decimal places, which must keep a digit. Halves go away from zero.
func (n numeral) rounded(places int) numeral {
	kept := n.power + 1 + places
	if kept >= n.count {
		return n
	}
	unit := int64(math.Pow10(n.count - kept))
	if n.digits, n.count = (n.digits+unit/2)/unit, kept; n.digits == int64(math.Pow10(kept)) {
		n.count, n.power = n.count+1, n.power+1
	}
	return n.trimmed()
}

// appendTo writes it with no sign, and with at least some digits before and after the point.
func (n numeral) appendTo(out []byte, whole, decimals int) []byte {
	digits := strconv.AppendInt(make([]byte, 0, 20), n.digits, 10)
	for power := max(n.power, whole-1, 0); power >= min(n.power+1-n.count, -decimals); power-- {
		if power == -1 {
			out = append(out, '.')
		}
		if i := n.power - power; 0 <= i && i < n.count {
			out = append(out, digits[i])
		} else {
			out = append(out, '0')
		}
	}
	return out
}

// float returns the nearest float, and false if it is too large for one.
func (n numeral) float() (float64, bool) {
	value, err := strconv.ParseFloat(strconv.FormatInt(n.digits, 10)+"e"+strconv.Itoa(n.power+1-n.count), 64)
	if n.negative {
		value = -value
	}
	return value, err == nil
}
