package function

import (
	"math"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var bases = family{
	"BIN2DEC": rebase(2, 10), "BIN2OCT": rebase(2, 8), "BIN2HEX": rebase(2, 16),
	"OCT2DEC": rebase(8, 10), "OCT2BIN": rebase(8, 2), "OCT2HEX": rebase(8, 16),
	"HEX2DEC": rebase(16, 10), "HEX2BIN": rebase(16, 2), "HEX2OCT": rebase(16, 8),
	"DEC2BIN": rebase(10, 2), "DEC2OCT": rebase(10, 8), "DEC2HEX": rebase(10, 16),

	"BASE":    scalar("nn?n", toBase),
	"DECIMAL": scalar("tn", fromBase),
}

// baseDigits is the width of the two's complement in which the likes of DEC2BIN write negative numbers.
const baseDigits = 10

func modulus(base int) int64 { return int64(math.Pow(float64(base), baseDigits)) }

func rebase(from, to int) *Function {
	signature := "v?N"
	if to == 10 {
		signature = "v"
	}
	return scalar(signature, func(c *Call) value.Value {
		n := readDigits(c.Args[0].Value, from)
		if n.Failed() || to == 10 {
			return n
		}
		if half := float64(modulus(to) / 2); n.Number < -half || n.Number >= half {
			return value.ErrNum
		} else if n.Number < 0 {
			return padded(int64(n.Number)+modulus(to), to, 0)
		}
		text := padded(int64(n.Number), to, min(c.option(1, 0), baseDigits))
		if c.has(1) && c.whole(1) != len(text.Text) {
			return value.ErrNum
		}
		return text
	})
}

func readDigits(v value.Value, base int) value.Value {
	if v.Kind == value.Logical {
		return value.ErrValue
	} else if base == 10 {
		v = v.ToNumber()
		v.Number = math.Trunc(v.Number)
		return v
	}
	n, err := strconv.ParseInt("0"+v.String(), base, 64)
	if n >= modulus(base)/2 {
		n -= modulus(base)
	}
	return within(err == nil && len(v.String()) <= baseDigits, float64(n))
}

func padded(n int64, base, width int) value.Value {
	digits := strings.ToUpper(strconv.FormatInt(n, base))
	return value.Str(strings.Repeat("0", max(width-len(digits), 0)) + digits)
}

func toBase(c *Call) value.Value {
	base, width := c.whole(1), c.wholeOr(2, 0)
	if c.number(0) < 0 || c.number(0) >= 1<<53 || !between(base, 2, 36) || !between(width, 0, 255) {
		return value.ErrNum
	}
	return padded(int64(c.number(0)), base, width)
}

func fromBase(c *Call) value.Value {
	if !between(c.whole(1), 2, 36) {
		return value.ErrNum
	}
	n, err := strconv.ParseInt("0"+c.text(0), c.whole(1), 64)
	if n >= 1<<53 || err != nil && strings.ContainsAny(c.text(0), " xXhHbB") { // Excel may allow 0xFF or FFh.
		return value.Unsure
	}
	return within(err == nil, float64(n))
}
