package notation

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (l *Lexer) word() {
	rest := l.text[l.pos:]
	size := letters(rest)
	stem := rest[:size]
	digitNext := size < len(rest) && (isDigit(rest[size]) || rest[size] == '(')
	switch {
	case strings.HasPrefix(rest[size:], "://"), stem == "www":
		size = run(rest, func(c byte) bool { return c > ' ' })
		l.add(Opaque, rest[:size], size)
		return
	case digitNext && stem[size-1]|0x20 == 'x' && l.endsOperand(stem):
		if size > 1 {
			l.add(kindOf(stem[:size-1]), stem[:size-1], size-1) // the V of 12Vx2A
		}
		l.add(Operator, "x", 1)
		return
	case digitNext && stem == "j" && l.last(1).Kind != Word: // 3 + j4.5
		l.add(Symbol, stem, size)
		return
	case digitNext && slices.Contains([]string{"ln", "sqrt", "sin", "cos", "tan"}, stem): // ln2
		l.add(Word, stem, size)
		return
	}
	size = l.compound(rest, size)
	text := rest[:size]
	if letter, ok := greek(text); ok && text != "psi" {
		text = letter
	}
	sub, subSize := subscriptAt(rest[size:])
	kind := kindOf(text)
	if subSize > 0 {
		kind, text, size = Symbol, text+sub, size+subSize
		if strings.HasPrefix(rest[size:], "%") {
			text, size = text+"%", size+1
		}
	}
	if IsFunction(text) {
		kind = Word
	}
	l.add(kind, text, size)
}

// endsOperand reports whether the x that ends stem can be a multiplication.
func (l *Lexer) endsOperand(stem string) bool {
	before := l.last(1)
	if len(stem) == 1 {
		return before.Kind == Number || before.Kind == Close || before.IsName() && l.last(2).Kind == Number
	}
	return before.Kind == Number && len(stem) <= 4 && !strings.EqualFold(stem, "max") && stem != "box"
}

// compound extends a word over digits, apostrophes and the hyphens of pre-charge and KS-4.
func (l *Lexer) compound(rest string, size int) int {
	for size < len(rest) {
		c, next := rest[size], l.at(l.pos+size+1)
		switch {
		case isDigit(c):
			size += run(rest[size:], func(c byte) bool { return isDigit(c) || isLetter(c) })
		case c == '\'' && isLetter(next),
			c == '-' && isLower(next) && isLower(l.at(l.pos+size+2)) && l.mayHyphenate(size):
			size += 1 + letters(rest[size+1:])
		case c == '-' && isDigit(next) && l.isCodePrefix(rest, size):
			size++
		default:
			return size
		}
	}
	return size
}

// mayHyphenate reports whether a dash after a word of this size can be a hyphen, and not a minus sign.
func (l *Lexer) mayHyphenate(size int) bool { return size > 1 && !l.inArithmetic() }

// isCodePrefix reports whether rest[:size] can be the KS of KS-4.
func (l *Lexer) isCodePrefix(rest string, size int) bool {
	return run(rest, isUpper) == size && l.last(1).Kind != Number && l.mayHyphenate(size)
}

func (l *Lexer) inArithmetic() bool {
	before := l.last(1)
	return before.Kind == Relation || before.Kind == Operator && (!l.spaced || !before.Is("-"))
}

func letters(s string) int {
	size := 0
	for size < len(s) {
		if isLetter(s[size]) {
			size++
			continue
		}
		r, n := utf8.DecodeRuneInString(s[size:])
		inWord := unicode.IsLetter(r) && r != 'π' || r == '°' && size == 0
		if r < utf8.RuneSelf || !inWord {
			break
		}
		size += n
	}
	return size
}

// subscriptAt reads _bus or _{pd, max}, and returns it without marks or spaces.
func subscriptAt(s string) (text string, size int) {
	for strings.HasPrefix(s[size:], "_") {
		rest := s[size+1:]
		var n int
		if strings.HasPrefix(rest, "{") {
			n = braced(rest[:min(len(rest), longestSubscript)])
		} else {
			n = letters(rest)
			n += run(rest[n:], func(c byte) bool { return isDigit(c) || isLetter(c) })
			numbered := n > 0 && n == run(rest, isDigit)
			if numbered && n+1 < len(rest) && rest[n] == '.' && isDigit(rest[n+1]) {
				n += 1 + run(rest[n+1:], isDigit) // t_99.9
			}
		}
		if n == 0 {
			break
		}
		size += 1 + n
	}
	if size == 0 {
		return "", 0
	}
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '{' || r == '}' || r == ' ' {
			return -1
		}
		return r
	}, s[:size]), size
}

const longestSubscript = 48

// braced returns the length of the group that s opens, or 0 if it does not close.
func braced(s string) int {
	open := 0
	for i := range len(s) {
		switch s[i] {
		case '{':
			open++
		case '}':
			if open--; open == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// Common returns a name without the capital that a word has at the start of a sentence.
func Common(t *Token) string {
	if t.Kind == Word && len(t.Text) > 3 && run(t.Text[1:], isLower) == len(t.Text)-1 {
		return strings.ToLower(t.Text)
	}
	return t.Text
}

// Normal returns the text of the token that a name becomes: "Vin" for V_{in}.
func Normal(name string) string {
	l := Lexer{MaxDepth: 1}
	if tokens, _ := l.Lex(name, 0); len(tokens) == 1 {
		return Common(&tokens[0])
	}
	return name
}

// kindOf tells by its shape whether text is likelier a variable than a word.
func kindOf(text string) Kind {
	if len(text) <= 2 {
		if isShortWord(text) {
			return Word
		}
		return Symbol
	}
	if run(text, isLower) == len(text) {
		return Word
	}
	for _, r := range text {
		if unicode.IsDigit(r) || 'Α' <= r && r <= 'ω' || r == 'µ' {
			return Symbol
		}
	}
	capitals := run(text, isUpper)
	switch tail := text[capitals:]; {
	case tail == "" || tail == "s" || strings.Contains(tail, "-"): // QPS, LEDs, Pre-charge
		return Word
	case strings.ToLower(tail) != tail: // CdA
		return Symbol
	case capitals == 1 && (!strings.ContainsAny(tail, "aeiouyäöüéèàåø") || isCommonSubscript(tail) || isUnsayable(text)): // Crr, Vout, Tsink
		return Symbol
	}
	return Word
}

// isUnsayable reports whether text opens with the letter of a quantity and a consonant that no word puts after it.
func isUnsayable(text string) bool {
	return strings.IndexByte("CFLPRTV", text[0]) >= 0 && strings.IndexByte("bcdfgkmnpstv", text[1]) >= 0
}

func isCommonSubscript(tail string) bool {
	switch tail {
	case "in", "out", "ref", "max", "min", "bat", "batt", "bus", "load", "peak", "avg", "be", "ce", "led", "nom", "tot":
		return true
	}
	return false
}

func isShortWord(text string) bool {
	switch text {
	case "a", "an", "as", "at", "be", "by", "do", "ea", "if", "in", "is", "it", "no", "of", "on", "or", "so", "to", "up", "we",
		"An", "As", "At", "By", "If", "In", "It", "No", "On", "So", "To", "We", "OK", "ok":
		return true
	}
	return false
}

// IsFunction reports whether name is a function that can be evaluated.
func IsFunction(name string) bool {
	switch name {
	case "ln", "log", "lg", "log10", "log2", "loge", "exp", "sqrt", "cbrt", "abs", "floor", "ceil", "round", "min", "max", "pow", "binom",
		"sin", "cos", "tan", "asin", "acos", "atan", "arcsin", "arccos", "arctan",
		"Ln", "LN", "Log", "LOG", "Log10", "LOG10", "EXP", "SQRT", "Sqrt", "Sin", "Cos", "Tan", "SIN", "COS", "TAN":
		return true
	}
	return false
}

func isGreek(name string) bool {
	_, ok := greek(name)
	return ok
}
