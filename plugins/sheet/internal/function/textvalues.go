package function

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/sheet/internal/format"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var textValues = family{
	"TEXT":        scalar("vt", formatted),
	"FIXED":       scalar("n?nl", fixed),
	"VALUE":       scalar("N", func(c *Call) value.Value { return c.Args[0].Value }),
	"NUMBERVALUE": scalar("t?tt", numberValue),
	"CHAR":        character(255, unicode.MaxASCII),
	"UNICHAR":     character(unicode.MaxRune, 0xD7FF),
	"CODE":        code(unicode.MaxASCII),
	"UNICODE":     code(unicode.MaxRune),
}

func formatted(c *Call) value.Value {
	v, layout := c.Args[0].Value, c.text(1)
	x := v.ToNumber()
	switch {
	case layout == "@" && v.Kind != value.Blank:
		return v.ToText()
	case x.Kind == value.Unknown || len(layout) > 255 || !c.Spend(32*len(layout)):
		return value.Unsure
	}
	text, ok := format.Number(x.Number, layout, c.Dates())
	if !ok {
		return value.Unsure
	} else if x.Failed() || v.Kind == value.Logical {
		return v.ToText()
	}
	return value.Str(text)
}

func fixed(c *Call) value.Value {
	x, places := c.number(0), c.option(1, 2)
	if places > 127 {
		return value.ErrValue
	}
	text, fraction := format.Decimal(math.Abs(x), places)
	if !c.flag(2) {
		text = format.Group(text)
	}
	if places > 0 {
		text += "." + fraction
	}
	if x < 0 && strings.Trim(text, "0.") == "" {
		return value.Unsure
	} else if x < 0 {
		text = "-" + text
	}
	return value.Str(text)
}

func numberValue(c *Call) value.Value {
	text := strings.ReplaceAll(c.text(0), " ", "")
	if text == "" {
		return value.Int(0)
	}
	if c.has(1) && len(c.text(1)) == 1 {
		whole, fraction, point := strings.Cut(text, c.text(1))
		if c.has(2) && len(c.text(2)) == 1 && c.text(2) != c.text(1) {
			whole = strings.ReplaceAll(whole, c.text(2), "")
		}
		if text = whole; strings.Contains(whole, ".") {
			return value.Unsure
		} else if point {
			text += "." + fraction
		}
	}
	return value.Str(text).ToNumber()
}

// character declares CHAR or UNICHAR. Between sure and last, the result depends on the system.
func character(last, sure int) *Function {
	return scalar("n", func(c *Call) value.Value {
		switch n := c.whole(0); {
		case n < 1 || n > last:
			return value.ErrValue
		case n > sure:
			return value.Unsure
		default:
			return value.Str(string(rune(n)))
		}
	})
}

func code(sure rune) *Function {
	return scalar("t", func(c *Call) value.Value {
		switch r, size := utf8.DecodeRuneInString(c.text(0)); {
		case size == 0:
			return value.ErrValue
		case r > sure:
			return value.Unsure
		default:
			return value.Int(int(r))
		}
	})
}
