package xlsx

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An operand is a reference, a name, a number or a function in a formula.
type operand struct {
	sheet  string // without quotes
	text   string
	start  int // of text
	called bool
}

// operands skips strings, and the columns of a structured reference.
func operands(formula string) iter.Seq[operand] {
	return func(yield func(operand) bool) {
		for start := 0; start < len(formula); {
			var o operand
			end := spanEnd(formula, start)
			switch formula[start] {
			case '"', '\'':
				end = quoteEnd(formula, start)
			case '[':
				end = bracketEnd(formula, start)
			default:
				o = operand{text: formula[start:end], start: start}
			}
			if after := end + len("!"); end > start && strings.HasPrefix(formula[end:], "!") && wordEnd(formula, after) > after {
				o.sheet = strings.ReplaceAll(strings.Trim(formula[start:end], "'"), "''", "'")
				end = spanEnd(formula, after)
				o.text, o.start = formula[after:end], after
			}
			if o.called = strings.HasPrefix(formula[end:], "("); o.text != "" && !yield(o) {
				return
			}
			start = max(end, start+1)
		}
	}
}

// spanEnd skips a word, or two that a colon joins.
func spanEnd(s string, start int) int {
	end := wordEnd(s, start)
	if end > start && strings.HasPrefix(s[end:], ":") {
		if second := wordEnd(s, end+1); second > end+1 {
			return second
		}
	}
	return end
}

func wordEnd(s string, at int) int {
	for at < len(s) {
		r, size := utf8.DecodeRuneInString(s[at:])
		if inWord := unicode.IsLetter(r) || unicode.IsNumber(r) || strings.ContainsRune(`$_.\?`, r); !inWord {
			break
		}
		at += size
	}
	return at
}

// quoteEnd skips a quotation, in which the mark itself is doubled.
func quoteEnd(s string, start int) int {
	end := start
	for end < len(s) && s[end] == s[start] {
		size := strings.IndexByte(s[end+1:], s[start])
		if size < 0 {
			return len(s)
		}
		end += size + len(`""`)
	}
	return end
}

// bracketEnd skips to the next bracket that no apostrophe escapes.
func bracketEnd(s string, start int) int {
	for at := start + 1; at < len(s); at++ {
		switch s[at] {
		case '\'':
			at++
		case '[', ']':
			return at
		}
	}
	return len(s)
}
