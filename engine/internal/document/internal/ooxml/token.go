package ooxml

import (
	"encoding/xml"
	"errors"
	"strings"
	"unicode/utf8"
)

// A tokenizer splits XML as encoding/xml does, but several times as fast. It reads
// only the plain tags and text that Office files are made of, without copying
// them. Every other token, and so every error, it leaves to encoding/xml.
type tokenizer struct {
	src string
	at  int

	// The last token, whose attributes the next one overwrites.
	kind  kind
	text  string // a tag's local name, or decoded text
	attrs []attribute
}

type kind uint8

const (
	ignored kind = iota // a comment, a directive or a processing instruction
	startTag
	emptyTag
	endTag
	characters
)

type attribute struct{ name, value string }

// next reads a token. There must be some source left.
func (t *tokenizer) next() error {
	rest, size := t.src[t.at:], 0
	if rest[0] == '<' {
		size = t.plainTag(rest)
	} else if n := plainRun(rest, '<'); n == len(rest) || rest[n] == '<' {
		t.kind, t.text, size = characters, rest[:n], n
	}
	if size == 0 {
		return t.decode()
	}
	t.at += size
	return nil
}

// plainTag reads the tag that opens s and returns its size, or 0 if it is not plain.
func (t *tokenizer) plainTag(s string) int {
	i := len("<")
	if t.kind, t.attrs = startTag, t.attrs[:0]; strings.HasPrefix(s, "</") {
		t.kind, i = endTag, len("</")
	}
	if t.text, i = plainName(s, i); t.text == "" {
		return 0
	}
	for i < len(s) {
		switch {
		case s[i] == '>':
			return i + len(">")
		case t.kind == endTag:
			return 0
		case strings.HasPrefix(s[i:], "/>"):
			t.kind = emptyTag
			return i + len("/>")
		case s[i] == ' ':
			i++
			continue
		}
		name, end := plainName(s, i)
		if name == "" || !strings.HasPrefix(s[end:], `="`) {
			return 0
		}
		start := end + len(`="`)
		if end = start + plainRun(s[start:], '"'); !strings.HasPrefix(s[end:], `"`) {
			return 0
		}
		t.attrs, i = append(t.attrs, attribute{name, s[start:end]}), end+len(`"`)
	}
	return 0
}

// plainName returns the local part of the ASCII name at an offset, or "", and where it ends.
func plainName(s string, at int) (local string, end int) {
	for prefixed := false; at < len(s) && classes[s[at]]&opensName != 0; prefixed, at = true, end+len(":") {
		for end = at + 1; end < len(s) && classes[s[end]]&inName != 0; end++ {
		}
		if end < len(s) && s[end] != ':' && s[end] < utf8.RuneSelf {
			return s[at:end], end
		}
		if prefixed || end == len(s) || s[end] != ':' {
			break
		}
	}
	return "", at
}

// plainRun counts the bytes before a delimiter, or before the first character that needs decoding or is illegal.
func plainRun(s string, delimiter byte) (n int) {
	for n < len(s) && s[n] != delimiter {
		if classes[s[n]]&literal != 0 {
			n++
		} else if r, size := utf8.DecodeRuneInString(s[n:]); size > 1 && r != 0xFFFE && r != 0xFFFF {
			n += size
		} else {
			break
		}
	}
	return n
}

// The classes of an ASCII character.
const (
	opensName = 1 << iota
	inName
	literal
)

var classes = func() (classes [256]uint8) {
	for c := range byte(utf8.RuneSelf) {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_':
			classes[c] = opensName | inName | literal
		case '0' <= c && c <= '9' || c == '.' || c == '-':
			classes[c] = inName | literal
		case c == '&' || c == '<' || c == '>': // markup, which has no class
		case c >= ' ' || c == '\t' || c == '\n':
			classes[c] = literal
		}
	}
	return classes
}()

// decode has encoding/xml read one token.
func (t *tokenizer) decode() error {
	decoder := xml.NewDecoder(strings.NewReader(t.src[t.at:]))
	token, err := decoder.RawToken()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		syntax.Line += strings.Count(t.src[:t.at], "\n")
	}
	t.at += int(decoder.InputOffset())
	switch token := token.(type) {
	case xml.StartElement:
		if t.kind, t.text, t.attrs = startTag, token.Name.Local, t.attrs[:0]; strings.HasSuffix(t.src[:t.at], "/>") {
			t.kind = emptyTag
		}
		for _, a := range token.Attr {
			t.attrs = append(t.attrs, attribute{a.Name.Local, a.Value})
		}
	case xml.EndElement:
		t.kind, t.text = endTag, token.Name.Local
	case xml.CharData:
		t.kind, t.text = characters, string(token)
	default:
		t.kind = ignored
	}
	return err
}
