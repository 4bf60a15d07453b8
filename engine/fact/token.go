package fact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

type tokenKind uint8

const (
	word tokenKind = iota
	number
	punctuation
)

type token struct {
	kind       tokenKind
	text       string // normalized, and empty for a number
	start, end int
	figure     int  // a number's index among the figures
	joined     bool // an underscore ties it to the word before, as in C_bus
	fresh      bool // it starts a line with a capital letter
}

// signs maps the punctuation that matters to one spelling of each.
var signs = map[string]string{
	",": ",", ";": ";", ":": ":", ".": ".", "!": ".", "?": "?", "(": "(", ")": ")", "[": "(", "]": ")", "|": "|",
	"=": "=", "≈": "=", "≃": "=", `\approx`: "=", "~": "~", `\sim`: "~", `\thicksim`: "~", "±": "±", `\pm`: "±",
	"→": "→", "⇒": "→", "->": "→", "=>": "→", `\to`: "→", `\rightarrow`: "→",
	"<": "<", "≤": "<", "<=": "<", `\le`: "<", `\leq`: "<", `\leqslant`: "<",
	">": ">", "≥": ">", ">=": ">", `\ge`: ">", `\geq`: ">", `\geqslant`: ">",
	"×": "×", "*": "×", "·": "×", "⋅": "×", `\times`: "×", `\cdot`: "×",
	"/": "/", "÷": "/", `\over`: "/", `\frac`: "/", "+": "+", "^": "^", "²": "^",
	"-": "-", "−": "-", "–": "-", "—": ";", `\\`: ";",
}

// tokenize splits text around figures, which must be in order.
func tokenize(text string, figures []units.Figure) []token {
	tokens := make([]token, 0, len(text)/4+1)
	next, joined, newline := 0, false, false
	for i := 0; i < len(text); {
		if next < len(figures) && i >= figures[next].Start {
			tokens = append(tokens, token{kind: number, start: figures[next].Start, end: figures[next].End, figure: next})
			i, next, joined, newline = max(i, figures[next].End), next+1, false, false
			continue
		}
		limit := len(text)
		if next < len(figures) {
			limit = figures[next].Start
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		end := i + size
		switch {
		case inWord(r):
			end = wordEnd(text[:limit], i)
			t := token{kind: word, text: normalize(text[i:end]), start: i, end: end, joined: joined, fresh: newline && unicode.IsUpper(r)}
			if t.text == "x" && len(tokens) > 0 && tokens[len(tokens)-1].kind == number {
				t.kind, t.text = punctuation, "×"
			}
			tokens, joined, newline = append(tokens, t), false, false
		case r == '_':
			joined = len(tokens) > 0 && tokens[len(tokens)-1].end == i
		case r == '\n':
			newline = true
		default:
			end = signEnd(text[:limit], i, end)
			if sign, ok := signs[text[i:end]]; ok && !insideWord(text, i, end) {
				tokens = append(tokens, token{kind: punctuation, text: sign, start: i, end: end})
			} else if text[i:end] == `\tau` {
				tokens = append(tokens, token{kind: word, text: "τ", start: i, end: end})
			}
		}
		i = end
	}
	return tokens
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func wordEnd(text string, i int) int {
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if apostrophe := r == '\'' || r == '’'; !inWord(r) && (!apostrophe || !insideWord(text, i, i+size)) {
			break
		}
		i += size
	}
	return i
}

// signEnd extends a sign over a LaTeX command or a two-character operator.
func signEnd(text string, start, end int) int {
	if start+2 <= len(text) && signs[text[start:start+2]] != "" {
		end = start + 2
	}
	if text[start] == '\\' && text[start:end] != `\\` {
		for end < len(text) && text[end] < utf8.RuneSelf && unicode.IsLetter(rune(text[end])) {
			end++
		}
	}
	return end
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
	if strings.ContainsAny(w, "'’") {
		w = apostrophes.Replace(strings.TrimSuffix(strings.TrimSuffix(w, "'s"), "’s"))
	}
	if len(w) > 3 && w[len(w)-1] == 's' && w[len(w)-2] != 's' && w[len(w)-2] != 'u' {
		return w[:len(w)-1]
	}
	return w
}

// splitSentences cuts tokens after each full stop or question mark.
func splitSentences(text string, tokens []token) [][]token {
	var sentences [][]token
	start := 0
	for i, t := range tokens {
		last := i == len(tokens)-1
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
	return shortForms[tokens[i-1].text] || len(tokens[i-1].text) == 1 && i > 1 && text[tokens[i-1].start-1] == '.'
}

var shortForms = map[string]bool{
	"approx": true, "ca": true, "cf": true, "eg": true, "fig": true, "ie": true, "incl": true, "max": true,
	"min": true, "nom": true, "rev": true, "typ": true, "vs": true, "coeff": true,
}
