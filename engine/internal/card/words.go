package card

import (
	"fmt"
	"strings"
	"unicode"
)

func plural(n int, noun string) string { return counted(n, noun, noun+"s") }

// counted counts something, with the words that follow one or those that follow more.
func counted(n int, one, more string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", more)
}

// countedIfAny is counted, or nothing if n is zero.
func countedIfAny(n int, one, more string) string {
	if n == 0 {
		return ""
	}
	return counted(n, one, more)
}

// join leaves out the texts that are empty.
func join(separator string, texts ...string) string {
	return strings.Join(filter(texts, func(s string) bool { return s != "" }), separator)
}

// wrapped returns nothing for an empty text.
func wrapped(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

// Capital starts a text with one, unless its first word may be a symbol, such as m_tot or vgs.
func Capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	word = strings.TrimRight(word, ":,")
	isOdd := func(r rune) bool { return r != '-' && (r > unicode.MaxASCII || !unicode.IsLower(r)) }
	if len(word) < 3 || strings.ContainsFunc(word, isOdd) || !strings.ContainsAny(word, "aeiouy") {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
