package syntax

import (
	"strings"
	"unicode/utf8"
)

// A scanner is a position in a formula.
type scanner struct {
	text   string
	at     int
	failed bool
}

// peek returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.at < len(s.text) {
		return s.text[s.at]
	}
	return 0
}

func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

func (s *scanner) takeWord(word string) bool {
	if !strings.HasPrefix(s.text[s.at:], word) {
		return false
	}
	s.at += len(word)
	return true
}

func (s *scanner) expect(c byte) {
	if !s.take(c) {
		s.stop()
	}
}

func (s *scanner) stop() { s.at, s.failed = len(s.text), true }

func (s *scanner) skipSpace() (skipped bool) {
	for c := s.peek(); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = s.peek() {
		s.at++
		skipped = true
	}
	return skipped
}

func (s *scanner) digits() {
	for isDigit(s.peek()) {
		s.at++
	}
}

func (s *scanner) word() string {
	start := s.at
	for inWord(s.peek()) {
		s.at++
	}
	return s.text[start:s.at]
}

// quoted reads text between quotes, in which a doubled quote stands for one.
func (s *scanner) quoted(quote byte) string {
	start := s.at + 1
	for s.take(quote) {
		length := strings.IndexByte(s.text[s.at:], quote)
		if length < 0 {
			s.stop()
			return ""
		}
		s.at += length + 1
	}
	one := s.text[start-1 : start]
	return strings.ReplaceAll(s.text[start:s.at-1], one+one, one)
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func inWord(c byte) bool {
	isMark := c == '_' || c == '.' || c == '\\' || c == '?'
	return isLetter(c) || isDigit(c) || isMark || c >= utf8.RuneSelf
}
