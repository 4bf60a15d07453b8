package shape

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const maxDepth = 100

// A scanner reads the tokens of a JSON text.
type scanner struct {
	text  string
	pos   int
	depth int
}

func (s *scanner) invalid() *fault {
	if s.pos >= len(s.text) {
		return newFault("invalid JSON: it ends too soon")
	}
	return newFault("invalid JSON at byte ", strconv.Itoa(s.pos))
}

// peek skips white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.pos < len(s.text); s.pos++ {
		if c := s.text[s.pos]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// take consumes c if it comes next.
func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// word consumes w if it comes next.
func (s *scanner) word(w string) bool {
	if s.peek() != w[0] || !strings.HasPrefix(s.text[s.pos:], w) {
		return false
	}
	s.pos += len(w)
	return true
}

// items calls each for every item of the array or object that is open.
func (s *scanner) items(closer byte, each func(i int) *fault) *fault {
	if s.depth++; s.depth > maxDepth {
		return newFault("is nested more than ", strconv.Itoa(maxDepth), " deep")
	}
	for i := 0; !s.take(closer); i++ {
		if i > 0 && !s.take(',') {
			return s.invalid()
		}
		if f := each(i); f != nil {
			return f
		}
	}
	s.depth--
	return nil
}

// key reads the name of a member and its colon.
func (s *scanner) key() (string, *fault) {
	if !s.take('"') {
		return "", s.invalid()
	}
	name, f := s.quoted()
	if f == nil && !s.take(':') {
		f = s.invalid()
	}
	return name, f
}

// number reads a number, or returns "" if none comes next.
func (s *scanner) number() string {
	s.peek()
	text, i := s.text[s.pos:], 0
	one := func(a, b byte) bool {
		ok := i < len(text) && (text[i] == a || text[i] == b)
		if ok {
			i++
		}
		return ok
	}
	digits := func() bool {
		start := i
		for i < len(text) && text[i]-'0' <= 9 {
			i++
		}
		return i > start
	}
	one('-', '-')
	if !one('0', '0') && !digits() || one('.', '.') && !digits() {
		return ""
	}
	if one('e', 'E') {
		if one('+', '-'); !digits() {
			return ""
		}
	}
	s.pos += i
	return text[:i]
}

// quoted reads the rest of a string. Without escapes it is a slice of the text.
func (s *scanner) quoted() (string, *fault) {
	var buf []byte
	for text := s.text; ; {
		start, i := s.pos, s.pos
		for i < len(text) && plain[text[i]] {
			i++
		}
		if s.pos = i; i == len(text) || text[i] < ' ' {
			return "", s.invalid()
		}
		s.pos++
		switch {
		case text[i] == '"' && buf == nil:
			return text[start:i], nil
		case text[i] == '"':
			return string(append(buf, text[start:i]...)), nil
		}
		r, ok := s.escape()
		if !ok {
			return "", s.invalid()
		}
		buf = utf8.AppendRune(append(buf, text[start:i]...), r)
	}
}

// plain marks the bytes that stand for themselves in a string.
var plain = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= ' ' && c != '"' && c != '\\'
	}
	return table
}()

// escape reads what follows a backslash.
func (s *scanner) escape() (rune, bool) {
	rest := s.text[s.pos:]
	if rest == "" {
		return 0, false
	}
	if i := strings.IndexByte(`"\/bfnrt`, rest[0]); i >= 0 {
		s.pos++
		return rune("\"\\/\b\f\n\r\t"[i]), true
	}
	r, ok := codeUnit(rest, "u")
	if !ok {
		return 0, false
	}
	s.pos += len("u0000")
	if low, ok := codeUnit(s.text[s.pos:], `\u`); ok {
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			s.pos += len(`\u0000`)
			return pair, true
		}
	}
	return r, true
}

func codeUnit(text, prefix string) (rune, bool) {
	text, ok := strings.CutPrefix(text, prefix)
	if !ok || len(text) < 4 {
		return 0, false
	}
	n, err := strconv.ParseUint(text[:4], 16, 16)
	return rune(n), err == nil
}
