package card

import (
	"fmt"
	"strings"
	"unicode"
)

// Plural counts a regular noun: "1 limit", "2 limits".
func Plural(n int, noun string) string { return counted(n, noun, noun+"s") }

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

// Enumerate joins texts as "a, b and c", with any conjunction.
func Enumerate(conjunction string, texts []string) string {
	last := len(texts) - 1
	if last < 1 {
		return strings.Join(texts, "")
	}
	return strings.Join(texts[:last], ", ") + " " + conjunction + " " + texts[last]
}

// wrapped puts a text between two others, or returns "" if it is empty.
func wrapped(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

// Capital capitalizes a text, unless its first word may be a symbol, such as m_tot or vgs.
func Capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	word = strings.TrimRight(word, ":,")
	isOdd := func(r rune) bool { return r != '-' && (r > unicode.MaxASCII || !unicode.IsLower(r)) }
	if len(word) < 3 || strings.ContainsFunc(word, isOdd) || !strings.ContainsAny(word, "aeiouy") {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
