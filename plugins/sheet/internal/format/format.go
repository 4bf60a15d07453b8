// Package format writes numbers as TEXT does, in the English locale.
// It declines any format that it does not fully understand.
package format

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calendar"
)

// A token is a character of a format that has a meaning, or else text to copy.
type token struct {
	code    byte // In lower case, or 0 for text.
	count   int  // How often a letter repeats.
	literal string
}

const (
	halfDay = 'p' // the code of AM/PM
	elapsed = '[' // the code of [h]
)

// Number formats a number. It reports false if it does not know the format.
func Number(x float64, format string, dates calendar.System) (string, bool) {
	sections, ok := split(format)
	if !ok {
		return "", false
	}
	section := sections[0]
	if x < 0 && len(sections) > 1 {
		section, x = sections[1], -x
	} else if x == 0 && len(sections) > 2 {
		section = sections[2]
	}
	if has(section, "ymdhsp[") {
		return date(x, section, dates)
	}
	text, ok := digits(math.Abs(x), section)
	if x < 0 && !strings.ContainsAny(text, "123456789") {
		// Programs differ on the sign of a number that rounds to 0, unless it stands alone.
		return text, ok && strings.Trim(text, "0.") == ""
	} else if x < 0 {
		text = "-" + text
	}
	return text, ok
}

func has(tokens []token, codes string) bool { return slices.ContainsFunc(tokens, isAny(codes)) }

func isAny(codes string) func(token) bool {
	return func(t token) bool { return strings.IndexByte(codes, t.code) >= 0 }
}

// split reads a format's sections, which are for positive numbers, negative ones and zero.
func split(format string) (sections [][]token, ok bool) {
	sections = [][]token{nil}
	for format != "" {
		t, length := next(format)
		if format = format[length:]; length == 0 {
			return nil, false
		} else if t.code == ';' {
			sections = append(sections, nil)
		} else {
			sections[len(sections)-1] = append(sections[len(sections)-1], t)
		}
	}
	return sections, len(sections) <= 3
}

// next reads a token. Its length is 0 if it is not known.
func next(format string) (t token, length int) {
	switch c := format[0]; {
	case c == '"':
		if text, _, closed := strings.Cut(format[1:], `"`); closed {
			return token{literal: text}, len(text) + 2
		}
	case c == '\\' && len(format) > 1:
		return token{literal: format[1:2]}, 2
	case strings.HasPrefix(format, "AM/PM"):
		return token{code: halfDay}, len("AM/PM")
	case strings.HasPrefix(format, "[h]"):
		return token{code: elapsed, count: 1}, len("[h]")
	case strings.HasPrefix(format, "E+"):
		return token{code: 'e'}, len("E+")
	case strings.IndexByte("0#.,%;/", c) >= 0:
		return token{code: c, literal: format[:1]}, 1
	case strings.IndexByte("ymdhsYMDHS", c) >= 0:
		for length < len(format) && format[length]|0x20 == c|0x20 {
			length++
		}
		return token{code: c | 0x20, count: length}, length
	case strings.IndexByte(" $-+():", c) >= 0 || c >= 0x80:
		return token{literal: format[:1]}, 1
	}
	return token{}, 0
}
