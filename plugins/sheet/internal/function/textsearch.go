package function

import (
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/sheet/internal/criteria"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

var textSearch = family{
	"FIND":       locate(func(c *Call, text string) int { return strings.Index(text, c.text(0)) }),
	"SEARCH":     locate(search),
	"SUBSTITUTE": scalar("ttt?n", substitute),
	"TEXTBEFORE": around(func(before, _ string) string { return before }),
	"TEXTAFTER":  around(func(_, after string) string { return after }),
}

// locate declares FIND or SEARCH, from a function that returns an offset in bytes.
func locate(offsetIn func(c *Call, text string) int) *Function {
	return scalar("tt?n", func(c *Call) value.Value {
		characters, start := []rune(c.text(1)), c.wholeOr(2, 1)
		if strings.ContainsFunc(c.text(1), isWide) {
			return value.Unsure
		} else if start < 1 || start > len(characters)+1 {
			return value.ErrValue
		}
		text := string(characters[start-1:])
		offset := offsetIn(c, text)
		if offset < 0 {
			return value.ErrValue
		}
		return value.Int(start + utf8.RuneCountInString(text[:offset]))
	})
}

func search(c *Call, text string) int {
	pattern := criteria.Compile(c.text(0))
	if !c.Spend(pattern.Steps(text)) {
		return -1
	}
	return pattern.Find(text)
}

func substitute(c *Call) value.Value {
	text, old, replacement := c.text(0), c.text(1), c.text(2)
	count := strings.Count(text, old)
	switch nth := c.wholeOr(3, 1); {
	case nth < 1 || !c.Spend(count*len(replacement)):
		return value.ErrValue
	case old == "" || nth > count:
		return value.Str(text)
	case len(c.Args) == 4:
		before, after := cutAt(text, old, nth)
		return limited(before + replacement + after)
	}
	return limited(strings.ReplaceAll(text, old, replacement))
}

// cutAt cuts a text around an occurrence of a separator, which counts from 1.
func cutAt(text, separator string, nth int) (before, after string) {
	after = strings.SplitN(text, separator, nth+1)[nth]
	return text[:len(text)-len(after)-len(separator)], after
}

func around(side func(before, after string) string) *Function {
	return scalar("tr?n", func(c *Call) value.Value {
		separator, nth := only(c.Args[1]).ToText(), c.option(2, 1)
		if separator.Failed() {
			return separator
		}
		count := strings.Count(c.text(0), separator.Text)
		switch size := max(nth, -nth); {
		case separator.Text == "" || size == 0 || size > len(c.text(0)):
			return value.Unsure
		case size > count:
			return value.ErrNA
		case nth < 0:
			nth += count + 1
		}
		return value.Str(side(cutAt(c.text(0), separator.Text, nth)))
	})
}
