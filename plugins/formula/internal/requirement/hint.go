package requirement

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
)

// MayBound reports whether text has a sign or a word that some limit has. Most text has none, and is not lexed.
func MayBound(text string) bool {
	var word [16]byte
	for i, n := 0, 0; i <= len(text); i++ {
		c := byte(' ')
		if i < len(text) {
			c = text[i]
		}
		if isLetter(c) {
			word[min(n, len(word)-1)], n = c|0x20, n+1
			continue
		}
		if n > 1 && n <= len(word) && hintsAtBound(string(word[:n]), text[i:]) && !naming.EndsInMinutes(text[:i]) {
			return true
		}
		if c == '<' || c == '>' || c == '+' && strings.HasPrefix(text[i:], "+/-") {
			return true
		}
		if n = 0; c >= 0xc2 && strings.ContainsAny(text[i:min(i+3, len(text))], "≤≥⩽⩾±") {
			return true
		}
	}
	return false
}

// withoutPlainEnd drops the last sentences of text if they have only words, and so no bound.
func withoutPlainEnd(text string) string {
	end := len(text)
	for i := end - 1; i > 0; i-- {
		switch c := text[i]; {
		case c == ' ' && text[i-1] == '.' && i+1 < len(text) && isUpper(text[i+1]):
			end = i
		case isUpper(c) && (i < 2 || text[i-2] != '.'), !isLetter(c) && c != ' ' && c != ',' && c != '.':
			return text[:end] // a figure, a sign or a symbol
		}
	}
	return text[:end]
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isProgram(text string) bool {
	return strings.Contains(text, "++)") || strings.Contains(text, " && ") || strings.HasSuffix(text, ");")
}

// hintsAtBound reports whether word, followed by rest, may be part of a limit. Every limit without a sign has such a word.
func hintsAtBound(word, rest string) bool {
	switch word {
	case "the", "of", "and", "in", "to", "is", "it", "with", "from", "this", "that", "for":
		return false // a third of all words, which are spared the other lists
	case "can":
		next, _, _ := strings.Cut(strings.TrimPrefix(rest, " "), " ")
		contracted := strings.HasPrefix(rest, "'") || strings.HasPrefix(rest, "’")
		return endures(next) || next == "not" || next == "never" || contracted
	case "go", "going", "went":
		return strings.HasPrefix(rest, " with") || strings.HasPrefix(rest, " for")
	case "has", "have", "up":
		return strings.HasPrefix(rest, " to ")
	case "so":
		return strings.HasPrefix(rest, " a")
	case "le", "leq", "leqslant", "ge", "geq", "geqslant", "lt", "gt", "pm", "than", "least", "most", "below", "above", "under", "over", "within", "inside", "beyond",
		"exceed", "exceeds", "exceeding", "less", "more", "higher", "tops", "ought", "excess", "keep", "between", "range", "better", "plus", "sized", "say", "next", "round", "rounded", "rounding", "needed", "necessary":
		return true
	}
	return callsForBound(word) || chooses(word) || isPlainDemand(word)
}
