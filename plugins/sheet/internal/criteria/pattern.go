package criteria

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Pattern matches text in any case. In its source, * stands for any text, ? for any character,
// and ~ escapes either or itself.
type Pattern []rune

const (
	anyText rune = -1 - iota
	anyCharacter
)

// Wildcards returns the pattern of a text, or nil if it is plain text.
func Wildcards(text string) Pattern {
	if !strings.ContainsAny(text, "*?~") {
		return nil
	}
	return Compile(text)
}

// Compile returns the pattern of a text.
func Compile(text string) Pattern {
	source := []rune(text)
	p := make(Pattern, 0, len(source))
	for i := 0; i < len(source); i++ {
		switch r := source[i]; {
		case r == '*':
			p = append(p, anyText)
		case r == '?':
			p = append(p, anyCharacter)
		case r == '~' && i+1 < len(source) && strings.ContainsRune("*?~", source[i+1]):
			i++
			p = append(p, source[i])
		default:
			p = append(p, unicode.ToLower(r))
		}
	}
	return p
}

// Steps bounds the work of matching a text.
func (p Pattern) Steps(text string) int { return len(p) * len(text) / 4 }

// Matches reports whether the pattern matches a whole text.
func (p Pattern) Matches(text string) bool { return p.match(text, false) }

// Find returns the offset in bytes of the pattern's first match within a text, or -1.
func (p Pattern) Find(text string) int {
	// What precedes the first star fixes the start. If the rest fails from there, it fails from later too.
	head := p
	if star := slices.Index(p, anyText); star >= 0 {
		head = p[:star]
	}
	for start := range text + " " {
		if head.match(text[start:], true) {
			if p.match(text[start:], true) {
				return start
			}
			break
		}
	}
	return -1
}

// match goes back only to the latest star, so it is never exponential.
func (p Pattern) match(text string, prefix bool) bool {
	at, star, afterStar := 0, -1, ""
	for {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case at == len(p) && (prefix || text == ""):
			return true
		case at < len(p) && p[at] == anyText:
			at, star, afterStar = at+1, at, text
		case at < len(p) && text != "" && (p[at] == anyCharacter || p[at] == unicode.ToLower(r)):
			at, text = at+1, text[size:]
		case star >= 0 && afterStar != "":
			_, size = utf8.DecodeRuneInString(afterStar)
			at, afterStar = star+1, afterStar[size:]
			text = afterStar
		default:
			return false
		}
	}
}
