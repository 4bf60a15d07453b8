package fact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	word tokenKind = iota
	number
	punctuation
)

type token struct {
	*entry
	text, raw  string // text is normalized; both are empty for a number
	start, end int
	kind       tokenKind
	joined     bool // it is part of one name with the word before: C_bus, busCap
	fresh      bool // it starts a line with a capital letter
}

// isBaseForm reports whether a word is written with no plural or possessive ending.
func (t token) isBaseForm() bool { return strings.EqualFold(t.raw, t.text) }

// signs maps the punctuation that matters to one spelling of each.
var signs = map[string]string{
	",": ",", ";": ";", ":": ":", ".": ".", "!": ".", "?": "?", "(": "(", ")": ")", "[": "(", "]": ")", "|": "|", "@": "@",
	"=": "=", "≈": "=", "≃": "=", `\approx`: "=", "~": "~", `\sim`: "~", `\thicksim`: "~", "±": "±", `\pm`: "±",
	"→": "→", "⇒": "→", "⟶": "→", "➡": "→", "➜": "→", "->": "→", "-->": "→", "=>": "→", `\to`: "→", `\rightarrow`: "→", ":arrow_right:": "→",
	"<": "<", "≤": "<", "<=": "<", `\le`: "<", `\leq`: "<", `\leqslant`: "<",
	">": ">", "≥": ">", ">=": ">", `\ge`: ">", `\geq`: ">", `\geqslant`: ">",
	"×": "×", "*": "×", "·": "×", "⋅": "×", `\times`: "×", `\cdot`: "×",
	"/": "/", "÷": "/", `\over`: "/", `\frac`: "/", "+": "+", "^": "^", "²": "^",
	"-": "-", "−": "-", "–": "-", "—": ";", "--": ";", "…": ";", "•": ";", `\\`: ";",
}

// tokenize splits text around figures, which must be in order.
func (r *Reader) tokenize(text string, figures []scanned) []token {
	return r.tokenizeInto(make([]token, 0, len(text)/4+1), text, figures)
}

// tokenizeInto is tokenize, reusing a buffer.
func (r *Reader) tokenizeInto(buffer []token, text string, figures []scanned) []token {
	tokens := buffer[:0]
	joined, newline := false, false
	for i := 0; i < len(text); {
		limit := len(text)
		if len(figures) > 0 {
			limit = figures[0].Start
		}
		if text[i] == ' ' && i < limit {
			i, joined = i+1, false
			continue
		}
		c, size := utf8.DecodeRuneInString(text[i:])
		t := token{start: i, end: i + size, kind: punctuation}
		switch {
		case i >= limit:
			t.kind, t.end, figures = number, max(i, figures[0].End), figures[1:]
		case inWord(c):
			t.kind, t.end, t.joined, t.fresh = word, wordEnd(text[:limit], i), joined, newline && unicode.IsUpper(c)
			if t.text = normalize(text[i:t.end]); t.text == "x" && len(tokens) > 0 && tokens[len(tokens)-1].kind == number {
				t.kind, t.text = punctuation, "×"
			}
		case c == '\n' && endsItem(text, i):
			t.text, newline = ";", true
		case c == '_' || c == '\n':
			newline = newline || c == '\n'
		default:
			t.end = signEnd(text[:limit], i, t.end)
			if t.text = sign(text, i, t.end); text[i:t.end] == `\tau` {
				t.kind, t.text = word, "τ"
			}
		}
		// The braces of C_{bus} leave the join as it is.
		if c != '{' {
			joined = t.kind == word || c == '_' && len(tokens) > 0 && tokens[len(tokens)-1].end == i
			joined = joined && (c == '_' || t.end < limit && isUpper(text[t.end]))
		}
		if t.text != "" || t.kind == number {
			if t.entry, newline = r.lookup(t.text), c == '\n'; t.kind != number {
				t.raw = text[i:t.end]
			}
			tokens = append(tokens, t)
		}
		i = t.end
	}
	return tokens
}

// endsItem reports whether the line break at i parts two notes, and does not
// only wrap a sentence: the line is short, and words stand on both sides.
func endsItem(text string, i int) bool {
	const wrapped = 50
	line := text[strings.LastIndexByte(text[:i], '\n')+1 : i]
	last, _ := utf8.DecodeLastRuneInString(line)
	next, _ := utf8.DecodeRuneInString(text[i+1:])
	return len(line) < wrapped && (inWord(last) || last == '%') && unicode.IsLetter(next)
}

func inWord(r rune) bool   { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// wordEnd also parts packEnergy, but not kWh or CdA.
func wordEnd(text string, start int) int {
	i := start
	for i < len(text) {
		if isLower(text[i]) {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if apostrophe := r == '\'' || r == '’'; !inWord(r) && (!apostrophe || !insideWord(text, i, i+size)) {
			break
		}
		if i-start >= 3 && startsHump(text, i) {
			break
		}
		i += size
	}
	return i
}

// startsHump reports whether text[i] is a capital between two small letters.
func startsHump(text string, i int) bool {
	return isUpper(text[i]) && isLower(text[i-1]) && i+1 < len(text) && isLower(text[i+1])
}

// signEnd extends a sign over a LaTeX command, a longer operator, a row of dots, an :emoji: or an @name.
func signEnd(text string, start, end int) int {
	for size := 2; size <= 3 && start+size <= len(text); size++ {
		if signs[text[start:start+size]] != "" {
			end = start + size
		}
	}
	if text[start] == '.' {
		return len(text) - len(strings.TrimLeft(text[start:], "."))
	}
	letters := end
	for letters < len(text) && (isLetter(text[letters]) || text[start] == ':' && strings.IndexByte("_+-1", text[letters]) >= 0) {
		letters++
	}
	switch text[start:end] {
	case `\`, "@":
		return letters
	case ":":
		if letters > end && letters < len(text) && text[letters] == ':' {
			return letters + 1
		}
	}
	return end
}

// sign returns what the punctuation at text[start:end] stands for, if anything.
func sign(text string, start, end int) string {
	written, before, after := text[start:end], strings.TrimRight(text[:start], " "), strings.TrimLeft(text[end:], " ")
	spaced := len(before) < start && before != "" && after != ""
	switch meant := signs[written]; {
	case strings.HasPrefix(written, ".."):
		// Spaced dots lead from a label to its value.
		if len(before) < start && after != "" && isDigit(after[0]) {
			return ":"
		}
		return ";"
	case written[0] == ':' && meant == "":
		return ";" // an emoji ends a thought
	case written == "*" && (after == "" || before == "" && text[end] != ' '):
		return "*" // chat's mark of a correction
	case written == "*" && before == "", insideWord(text, start, end):
		return ""
	case spaced && (meant == "-" || written == "—"):
		// A spaced dash leads from a label to its value, or parts two clauses.
		if isDigit(after[0]) && endsInWord(before) {
			return ":"
		} else if len(after) > 1 && isLower(after[1]) {
			return ";"
		}
		return meant
	default:
		return meant
	}
}

// endsInWord reports whether text ends in a word of small letters that is too long for a unit.
func endsInWord(text string) bool {
	n := len(text)
	return n > 3 && isLower(text[n-1]) && isLower(text[n-3]) && isLower(text[n-4])
}

// insideWord reports whether text[start:end] is the hyphen of "re-weigh", the
// dot of "v2.1" or an apostrophe.
func insideWord(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	if text[start:end] == "-" && unicode.IsDigit(after) && !unicode.IsUpper(before) {
		return false // a range, as in 10V-12V
	}
	return strings.Contains("-.'’", text[start:end]) && inWord(before) && inWord(after)
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

// normalize folds case, possessives and plurals.
func normalize(w string) string {
	w = strings.ToLower(w)
	if strings.IndexByte(w, '\'') >= 0 || strings.Contains(w, "’") {
		w = apostrophes.Replace(strings.TrimSuffix(strings.TrimSuffix(w, "'s"), "’s"))
	}
	if len(w) > 3 && w[len(w)-1] == 's' && w[len(w)-2] != 's' && w[len(w)-2] != 'u' {
		return w[:len(w)-1]
	}
	return w
}

// maxTokens is longer than any sentence. Cutting there keeps reading linear.
const maxTokens = 160

// splitSentences cuts tokens after each full stop or question mark.
func splitSentences(text string, tokens []token) [][]token {
	var sentences [][]token
	start := 0
	for i, t := range tokens {
		last := i == len(tokens)-1 || i-start == maxTokens
		if last || t.text == "?" || t.text == "." && !abbreviates(text, tokens, i) {
			sentences, start = append(sentences, tokens[start:i+1]), i+1
		}
	}
	return sentences
}

// abbreviates reports whether the dot at i, which is not last, ends a short
// form such as "approx." or "e.g." and not a sentence.
func abbreviates(text string, tokens []token, i int) bool {
	if i == 0 || tokens[i-1].kind != word {
		return false
	}
	return tokens[i-1].abbreviation || len(tokens[i-1].text) == 1 && i > 1 && text[tokens[i-1].start-1] == '.'
}
