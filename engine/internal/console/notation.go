package console

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A piece is a part of a block as its author saw it. It keeps its place in the
// block's text, so that a mark or an excerpt can start anywhere, even within a fraction.
type piece struct {
	start, end int
	text       string
	// literal is set if text is the block's own, and so can be cut.
	literal bool
	// role says how inner is set. A fraction has two, one for each of its halves.
	role  string
	inner []piece
}

// piecesOf typesets a block. The cells of a row are set apart, so that two prices make no equation.
func piecesOf(b document.Block) (pieces []piece) {
	switch {
	case b.Kind == document.Code:
		return appendLiteral(nil, b.Text, 0, len(b.Text))
	case len(b.Cells) == 0:
		return typesetText(b.Text, 0, len(b.Text))
	}
	done := 0
	for _, c := range b.Cells {
		if pieces, done = appendLiteral(pieces, b.Text, done, c.Start), c.End; c.Shown != "" {
			pieces = append(pieces, piece{start: c.Start, end: c.End, text: c.Shown})
		} else {
			pieces = append(pieces, typesetText(b.Text, c.Start, c.End)...)
		}
	}
	return pieces
}

func appendLiteral(pieces []piece, text string, start, end int) []piece {
	if start >= end {
		return pieces
	}
	if last := len(pieces) - 1; last >= 0 && pieces[last].literal && pieces[last].end == start {
		pieces, start = pieces[:last], pieces[last].start
	}
	return append(pieces, piece{start: start, end: end, text: text[start:end], literal: true})
}

// enclosed gives pieces a role. It spans only what shows of them, as a mark on them does.
func enclosed(role string, inner []piece) []piece {
	if len(inner) == 0 || role == "" {
		return inner
	}
	return []piece{{start: inner[0].start, end: inner[len(inner)-1].end, role: role, inner: inner}}
}

// A typesetter sets the notation that package document writes: x_{sub}, x^{sup}
// and LaTeX between dollar signs. Whatever it does not know, it leaves as written.
type typesetter struct {
	text string
	// closers gives the place of the brace that closes each opening one.
	closers map[int]int
	depth   int
}

// deepest bounds the nesting that is set, which keeps a text of nothing but braces cheap.
const deepest = 24

var scripts = map[byte]string{'_': "below", '^': "above"}

func typesetText(text string, start, end int) []piece {
	if !strings.ContainsAny(text[start:end], "${") {
		return appendLiteral(nil, text, start, end)
	}
	t := typesetter{text: text, closers: map[int]int{}}
	var open []int
	for i := start; i < end; i++ {
		switch last := len(open) - 1; {
		case text[i] == '\\':
			i++
		case text[i] == '{':
			open = append(open, i)
		case text[i] == '}' && last >= 0:
			t.closers[open[last]], open = i, open[:last]
		}
	}
	return t.words(start, end)
}

// words sets text that is not an equation, though it may hold some.
func (t *typesetter) words(start, end int) (pieces []piece) {
	t.depth++
	defer func() { t.depth-- }()
	for at := start; at < end; {
		if from, to, next := t.equation(start, at, end); next > at {
			pieces, at = append(pieces, t.math(from, to)...), next
		} else if closer, found := t.group(at+1, end); found && scripts[t.text[at]] != "" {
			pieces, at = append(pieces, enclosed(scripts[t.text[at]], t.words(at+2, closer))...), closer+1
		} else {
			pieces, at = appendLiteral(pieces, t.text, at, at+1), at+1
		}
	}
	return pieces
}

// group returns the closer of a brace that opens at a place.
func (t *typesetter) group(at, end int) (closer int, found bool) {
	if at >= end || t.text[at] != '{' || t.depth > deepest {
		return 0, false
	}
	closer, found = t.closers[at]
	return closer, found && closer < end
}

// equation returns the body of one that opens at a place, and where the text goes on. That is 0 if none does.
func (t *typesetter) equation(start, at, end int) (from, to, next int) {
	before, rest := t.text[start:at], t.text[at:end]
	switch {
	case strings.HasSuffix(before, `\`):
	case strings.HasPrefix(rest, "$$"):
		if body, _, closed := strings.Cut(rest[2:], "$$"); closed && strings.Trim(body, "$ ") != "" {
			return at + 2, at + 2 + len(body), at + 4 + len(body)
		}
	case rest[0] == '$':
		if body := dollars.FindString(rest); body != "" && !arePrices(before, body[1:len(body)-1], rest[len(body):]) {
			return at + 1, at + len(body) - 1, at + len(body)
		}
	case before == "" || strings.HasSuffix(before, " "):
		if word, _, _ := strings.Cut(rest, " "); isLaTeX(word) {
			return at, at + len(word), at + len(word)
		}
	}
	return 0, 0, 0
}

var dollars = regexp.MustCompile(`(?s)^\$(?:[^$\\]|\\.)+\$`)

// arePrices tells "$5 and $6", "$5-$6" and "5$/6$" from an equation, which a reader writes with no space inside its signs.
func arePrices(before, body, after string) bool {
	const digits = "0123456789"
	preceding, _ := utf8.DecodeLastRuneInString(before)
	following, _ := utf8.DecodeRuneInString(after)
	switch {
	case strings.TrimSpace(body) != body:
		return true
	case strings.Contains(body, `\`):
		return false
	}
	touchesAmount := strings.ContainsRune(digits, following) || strings.ContainsRune(digits, preceding) && !strings.ContainsAny(body, "^_")
	return touchesAmount || strings.Contains(body, "\n") || strings.ContainsAny(body[len(body)-1:], "([/:")
}

var commandName = regexp.MustCompile(`\\([A-Za-z]+)`)

// isLaTeX recognises a word whose author left the dollar signs off. A file's path has other names, or no braces.
func isLaTeX(word string) bool {
	if !strings.Contains(word, `\`) || !strings.Contains(word, "{") || strings.Contains(word, "$") {
		return false
	}
	names := commandName.FindAllStringSubmatch(word, -1)
	for _, name := range names {
		if !isCommand(name[1]) {
			return false
		}
	}
	return len(names) > 0
}
