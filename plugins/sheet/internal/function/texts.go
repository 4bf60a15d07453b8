package function

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var texts = family{
	"LEN":         ofCharacters("t", func(_ *Call, text []rune) value.Value { return value.Int(len(text)) }),
	"LEFT":        ofCharacters("t?n", func(c *Call, text []rune) value.Value { return slice(text, 0, c.wholeOr(1, 1)) }),
	"RIGHT":       ofCharacters("t?n", right),
	"MID":         ofCharacters("tnn", func(c *Call, text []rune) value.Value { return slice(text, c.whole(1)-1, c.whole(2)) }),
	"REPLACE":     ofCharacters("tnnt", replace),
	"LOWER":       recase(strings.ToLower),
	"UPPER":       recase(strings.ToUpper),
	"PROPER":      recase(proper),
	"TRIM":        rewrite(trim),
	"CLEAN":       rewrite(clean),
	"EXACT":       scalar("tt", func(c *Call) value.Value { return value.Bool(c.text(0) == c.text(1)) }),
	"REPT":        scalar("tn", repeat),
	"CONCATENATE": scalar("t*t", func(c *Call) value.Value { return c.join("", true) }),
	"CONCAT":      scalar("r*r", func(c *Call) value.Value { return c.join("", true) }),
	"TEXTJOIN":    scalar("rlr*r", textJoin),
}

// ofCharacters declares a function that counts a text's characters.
// Versions of Excel differ on whether an emoji is one or two.
func ofCharacters(signature string, f func(*Call, []rune) value.Value) *Function {
	return scalar(signature, func(c *Call) value.Value {
		if strings.ContainsFunc(c.text(0), isWide) {
			return value.Unsure
		}
		return f(c, []rune(c.text(0)))
	})
}

func isWide(r rune) bool { return r > 0xFFFF }

func slice(text []rune, start, count int) value.Value {
	if start < 0 || count < 0 {
		return value.ErrValue
	}
	return value.Str(string(text[min(start, len(text)):min(start+count, len(text))]))
}

func right(c *Call, text []rune) value.Value {
	count := c.wholeOr(1, 1)
	return slice(text, max(len(text)-count, 0), count)
}

func replace(c *Call, text []rune) value.Value {
	start, count := c.whole(1)-1, c.whole(2)
	if start < 0 || count < 0 {
		return value.ErrValue
	}
	return limited(slice(text, 0, start).Text + c.text(3) + slice(text, start+count, len(text)).Text)
}

// limited returns a text, or #VALUE! if no cell could hold it.
func limited(text string) value.Value {
	if len(text) > value.MaxText && utf8.RuneCountInString(text) > value.MaxText {
		return value.ErrValue
	}
	return value.Str(text)
}

func rewrite(f func(string) string) *Function {
	return scalar("t", func(c *Call) value.Value { return value.Str(f(c.text(0))) })
}

// recase declares a function that changes case. Programs differ on a few letters, the micro sign among them.
func recase(f func(string) string) *Function {
	return scalar("t", func(c *Call) value.Value {
		if strings.ContainsAny(c.text(0), "µßİıΣς\u2126") {
			return value.Unsure
		}
		return value.Str(f(c.text(0)))
	})
}

func proper(text string) string {
	inWord := false
	return strings.Map(func(r rune) rune {
		first := !inWord
		if inWord = unicode.IsLetter(r); first {
			return unicode.ToUpper(r)
		}
		return unicode.ToLower(r)
	}, text)
}

func trim(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' }), " ")
}

func clean(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < ' ' }), "")
}

func repeat(c *Call) value.Value {
	if c.number(1) < 0 || float64(utf8.RuneCountInString(c.text(0)))*float64(c.whole(1)) > value.MaxText {
		return value.ErrValue
	}
	if !c.Spend(len(c.text(0)) * c.whole(1)) {
		return value.Unsure
	}
	return value.Str(strings.Repeat(c.text(0), c.whole(1)))
}

func textJoin(c *Call) value.Value {
	separator := only(c.Args[0]).ToText()
	if separator.Failed() {
		return separator
	}
	return c.only(2, len(c.Args)).join(separator.Text, c.flag(1))
}

func (c *Call) join(separator string, skipEmpty bool) value.Value {
	var parts []string
	for v := range c.values(!skipEmpty && separator != "") {
		if v = v.ToText(); v.Failed() {
			return v
		} else if (v.Text != "" || !skipEmpty) && c.Spend(16+len(separator)+len(v.Text)) {
			parts = append(parts, v.Text)
		}
	}
	return limited(strings.Join(parts, separator))
}
