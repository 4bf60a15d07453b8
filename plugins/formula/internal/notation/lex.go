package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

// A Lexer splits text into tokens. It reuses its memory from call to call.
type Lexer struct {
	Style    units.Style
	MaxDepth int

	flat   flattener
	text   string
	pos    int
	spaced bool
	offset int
	tokens Tokens
	spare  Tokens
	quoted bool  // a straight quotation mark is open
	open   []int // the unclosed brackets
}

// Lex returns the tokens of text, placed as if it began at offset. They are
// valid until the next call. It returns false if text nests past MaxDepth.
func (l *Lexer) Lex(text string, offset int) (Tokens, bool) {
	l.flat.flatten(text, l.MaxDepth)
	l.text, l.pos, l.spaced, l.offset = string(l.flat.text), 0, true, offset
	l.tokens, l.open, l.quoted = l.tokens[:0], l.open[:0], false
	for l.pos < len(l.text) {
		l.next()
	}
	l.tokens, l.spare = readContext(l.spare[:0], l.tokens), l.tokens
	return l.tokens, l.matchBrackets() && !l.flat.tooDeep
}

// add makes a token of the next size bytes.
func (l *Lexer) add(kind Kind, text string, size int) {
	start, end := l.flat.origins[l.pos].start, l.flat.origins[l.pos+size-1].end
	l.tokens = append(l.tokens, Token{
		Kind: kind, Text: text, Spaced: l.spaced,
		Start: l.offset + int(start), End: l.offset + int(end),
	})
	l.pos, l.spaced = l.pos+size, text == "\n"
}

func (l *Lexer) last(back int) *Token { return l.tokens.At(len(l.tokens) - back) }

func (l *Lexer) at(i int) byte {
	if i < 0 || i >= len(l.text) {
		return 0
	}
	return l.text[i]
}

func (l *Lexer) next() {
	rest := l.text[l.pos:]
	if n := run(rest, isLower); n < len(rest) && rest[n] == ' ' && l.last(1).Kind == Word && isPlainWord(rest[:n]) {
		l.add(Word, rest[:n], n) // plain prose needs none of the tests below
		l.pos, l.spaced = l.pos+1, true
		return
	}
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == ' ':
		l.pos, l.spaced = l.pos+1, true
	case isDigit(rest[0]), r == '.' && l.pointOpensNumber():
		l.number()
	case r == 'π', r == '%', r == '$', r == '€', r == '£':
		l.add(Symbol, rest[:size], size)
	case unicode.IsLetter(r), r == '°':
		l.word()
	default:
		l.sign(rest, r, size)
	}
}

// isPlainWord reports whether a run of lower-case letters can be no symbol.
func isPlainWord(s string) bool { return len(s) > 1 && (len(s) > 2 || isShortWord(s)) && !isGreek(s) }

// pointOpensNumber tells the point of ".5" from that of "Fig.5".
func (l *Lexer) pointOpensNumber() bool {
	return isDigit(l.at(l.pos+1)) && (l.spaced || l.last(1).Kind != Number && !l.last(1).IsName())
}

var digraphs = [...]struct {
	spelling string
	kind     Kind
	text     string
}{
	{"-->", Relation, Leads}, {"==>", Relation, Leads}, {"->", Relation, Leads}, {"=>", Relation, Leads},
	{"~=", Relation, About}, {"=~", Relation, About}, {"<=", Relation, Bounds}, {">=", Relation, Bounds},
	{":=", Relation, Equals}, {"==", Punct, "=="}, {"!=", Punct, "!="}, {"+=", Punct, "+="},
	{"-=", Punct, "-="}, {"*=", Punct, "*="}, {"/=", Punct, "/="}, {"<<", Opaque, "<<"}, {">>", Opaque, ">>"},
	{"+/-", Opaque, "±"}, {"||", Operator, Parallel}, {"//", Operator, "//"}, {"/*", Punct, ";"}, {"*/", Punct, ";"},
	{"...", Opaque, "…"},
}

func (l *Lexer) sign(rest string, r rune, size int) {
	for i := 0; i < len(digraphs) && l.at(l.pos+1) != ' '; i++ {
		if d := &digraphs[i]; d.spelling[0] == rest[0] && strings.HasPrefix(rest, d.spelling) {
			l.add(d.kind, d.text, len(d.spelling))
			return
		}
	}
	if strings.HasPrefix(rest, "---") {
		l.add(Punct, "—", run(rest, func(c byte) bool { return c == '-' })) // a drawn rule
		return
	}
	if strings.HasPrefix(rest, "**") {
		l.doubleStar()
		return
	}
	kind, text := Punct, rest[:size]
	switch r {
	case '+', '-', '*', '/', '^', '·', '─', '√', '∥':
		kind = Operator
	case '×', '✕', '⨯', '✖':
		kind, text = Operator, "*"
	case '•':
		kind, text = Operator, "·"
	case '÷':
		kind, text = Operator, "/"
	case '–':
		kind, text = Operator, "-"
	case '‖':
		kind, text = Operator, Parallel
	case '(', '[', '{':
		kind = Open
	case ')', ']', '}':
		kind = Close
	case '=':
		kind = Relation
	case '≈', '≃', '≅', '≒':
		kind, text = Relation, About
	case '~', '∼':
		kind, text = Relation, Tilde
	case '→', '⇒', '⟶', '⟹', '➔':
		kind, text = Relation, Leads
	case '<', '>', '≤', '≥', '⩽', '⩾', '≠', '≪', '≫':
		kind, text = Relation, Bounds
	case '"', '″', '”', '“':
		if l.last(1).Kind == Number && !l.spaced && !l.quoted {
			kind, text = Word, "inch"
		} else {
			l.quoted = !l.quoted
		}
	case '±', '∓', '∫', '∑', '∏', '∠', '∞', '▦', '…', '@', '&', '\ufffd':
		kind = Opaque
	}
	l.add(kind, text, size)
}

// doubleStar tells Python's power from Markdown's bold.
func (l *Lexer) doubleStar() {
	before, after := l.last(1), l.at(l.pos+2)
	if l.spaced && after == ' ' {
		after = l.at(l.pos + 3)
	} else if l.spaced {
		after = 0
	}
	if before.mayEndOperand() && (isDigit(after) || after == '(' || after == '-') {
		l.add(Operator, "^", 2)
		return
	}
	l.pos += 2
}

func (l *Lexer) matchBrackets() (shallow bool) {
	heights := make([]int, 0, 16) // of what each unclosed bracket holds
	for i := range l.tokens {
		switch t := &l.tokens[i]; {
		case t.Kind == Open:
			l.open, heights = append(l.open, i), append(heights, 0)
		case t.Kind == Close && len(l.open) > 0:
			top := len(l.open) - 1
			l.tokens[l.open[top]].Span = i - l.open[top]
			height := heights[top] + 1
			if height > l.MaxDepth {
				return false
			}
			if l.open, heights = l.open[:top], heights[:top]; top > 0 {
				heights[top-1] = max(heights[top-1], height)
			}
		case t.Is("\n"):
			l.open, heights = l.open[:0], heights[:0]
		}
	}
	return true
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
