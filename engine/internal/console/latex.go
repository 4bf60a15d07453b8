package console

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	command = regexp.MustCompile(`(?s)^\\(?:[A-Za-z]+\*?|.)`)
	// lineGap is the room that a line break asks for.
	lineGap = regexp.MustCompile(`^\[[\d.]+(?:pt|em|ex|mm)\]`)
	// exponent is more than LaTeX raises without braces, but it is what the author of 10^-6 means.
	exponent  = regexp.MustCompile(`^[-−+]?\d+`)
	degree    = regexp.MustCompile(`^\^(?:\\circ\b ?|\{\\circ\})`)
	rootIndex = regexp.MustCompile(`^\[\w{1,9}\]`)
)

const blanks = " \t\r\n"

// math sets the body of an equation, or of a group in one.
func (t *typesetter) math(start, end int) (pieces []piece) {
	t.depth++
	defer func() { t.depth-- }()
	for at := start; at < end; {
		if t.text[at] == '\\' && t.depth <= deepest && command.FindString(t.text[at:end]) == `\over` {
			if last := len(pieces) - 1; last >= 0 && pieces[last].text == " " {
				pieces = pieces[:last]
			}
			return fraction(pieces, t.math(t.skipBlanks(at+len(`\over`), end), end))
		}
		set, next := t.token(at, end)
		if len(set) == 1 && set[0].literal {
			pieces = appendLiteral(pieces, t.text, set[0].start, set[0].end)
		} else {
			pieces = append(pieces, set...)
		}
		at = next
	}
	return pieces
}

func fraction(over, under []piece) []piece {
	return enclosed("fraction", append(enclosed("numerator", over), enclosed("denominator", under)...))
}

// token sets one character, group, script or command, and returns where the next starts.
func (t *typesetter) token(at, end int) (pieces []piece, next int) {
	rest := t.text[at:end]
	switch c := rest[0]; {
	case c == '\\':
		return t.command(at, end)
	case c == '{':
		if closer, found := t.group(at, end); found {
			return t.math(at+1, closer), closer + 1
		}
	case c == '^' && degree.MatchString(rest):
		return standIn("°", at, at+len(degree.FindString(rest)))
	case scripts[c] != "":
		if digits := exponent.FindString(rest[1:]); digits != "" {
			return enclosed(scripts[c], appendLiteral(nil, t.text, at+1, at+1+len(digits))), at + 1 + len(digits)
		}
		if script, next, found := t.argument(at+1, end, t.math); found {
			return enclosed(scripts[c], script), next
		}
	case strings.IndexByte(blanks+"&~", c) >= 0:
		return standIn(" ", at, end-len(strings.TrimLeft(rest, blanks+"&~")))
	}
	_, size := utf8.DecodeRuneInString(rest)
	return appendLiteral(nil, t.text, at, at+size), at + size
}

// standIn shows text in place of a part of the block.
func standIn(text string, start, end int) (pieces []piece, next int) {
	if text == "" {
		return nil, end
	}
	return []piece{{start: start, end: end, text: text}}, end
}

func (t *typesetter) skipBlanks(at, end int) int {
	return end - len(strings.TrimLeft(t.text[at:end], blanks))
}

// argument sets a group, or else one letter, digit or command.
func (t *typesetter) argument(at, end int, set func(start, end int) []piece) (pieces []piece, next int, found bool) {
	at = t.skipBlanks(at, end)
	if closer, found := t.group(at, end); found {
		return set(at+1, closer), closer + 1, true
	}
	first, _ := utf8.DecodeRuneInString(t.text[at:end])
	if t.depth > deepest || first != '\\' && first != '*' && !unicode.In(first, unicode.Letter, unicode.Digit) {
		return nil, at, false
	}
	t.depth++
	defer func() { t.depth-- }()
	pieces, next = t.token(at, end)
	return pieces, next, true
}

// command sets one with its arguments. One that is unknown, or lacks them, keeps its braces.
func (t *typesetter) command(at, end int) (pieces []piece, next int) {
	written := command.FindString(t.text[at:end])
	name, after := strings.TrimSuffix(strings.TrimPrefix(written, `\`), "*"), at+max(len(written), 1)
	if symbol, known := symbols[name]; known && written != "" {
		return t.symbol(name, symbol, at, after, end)
	}
	if pieces, next, found := t.structure(name, at, after, end); found {
		return pieces, next
	}
	pieces = appendLiteral(nil, t.text, at, after)
	for closer, found := t.group(after, end); found; closer, found = t.group(after, end) {
		pieces = append(appendLiteral(pieces, t.text, after, after+1), t.math(after+1, closer)...)
		pieces, after = appendLiteral(pieces, t.text, closer, closer+1), closer+1
	}
	return pieces, after
}

func (t *typesetter) symbol(name, symbol string, at, after, end int) (pieces []piece, next int) {
	word := t.skipBlanks(after, end)
	following, _ := utf8.DecodeRuneInString(t.text[word:end])
	shown, _ := utf8.DecodeRuneInString(symbol)
	switch {
	case symbol == name && len(name) > 1: // a function
		if !strings.ContainsRune("(_^", following) {
			symbol += " "
		}
		after = word
	case name == `\`:
		after = t.skipBlanks(after+len(lineGap.FindString(t.text[after:end])), end)
	case (name == "left" || name == "right") && following == '.':
		after = word + 1
	case unicode.IsLetter(shown) && unicode.IsLetter(following): // the space in \mu F only ends the name
		after = word
	}
	return standIn(symbol, at, after)
}

// structure sets a command that takes arguments.
func (t *typesetter) structure(name string, at, after, end int) (pieces []piece, next int, found bool) {
	set, takes := t.math, structures[name]
	switch takes {
	case "":
		return nil, 0, false
	case "words":
		set = t.upright
	case "root":
		if index := rootIndex.FindString(t.text[after:end]); index != "" {
			pieces, after = enclosed("above", t.math(after+1, after+len(index)-1)), after+len(index)
		}
	}
	first, next, found := t.argument(after, end, set)
	if !found {
		return nil, 0, false
	}
	switch takes {
	case "words", "style":
		return first, next, true
	case "unseen":
		if closer, found := t.group(next, end); found && t.text[after:next] == "{array}" {
			next = closer + 1 // its columns' alignment
		}
		return nil, next, true
	case "accent":
		return append(first, piece{start: next - 1, end: next, text: accents[name]}), next, true
	case "fraction", "quantity":
		second, last, found := t.argument(next, end, t.math)
		switch {
		case !found: // what has been set is kept, since to set it again at each depth would take exponential time
			pieces = append(appendLiteral(nil, t.text, at, after), standAround(first, after, next)...)
			return pieces, next, true
		case takes == "fraction":
			return fraction(first, second), last, true
		}
		return append(append(first, piece{start: next - 1, end: next, text: " "}), second...), last, true
	}
	return append(pieces, enclosed(takes, first)...), next, true
}

// standAround puts braces back around an argument.
func standAround(argument []piece, start, end int) []piece {
	pieces := append([]piece{{start: start, end: start + 1, text: "{"}}, argument...)
	return append(pieces, piece{start: end - 1, end: end, text: "}"})
}

// upright sets the words in an equation, in which only commands mean anything.
func (t *typesetter) upright(start, end int) (pieces []piece) {
	t.depth++
	defer func() { t.depth-- }()
	for at := start; at < end; {
		if c := t.text[at]; c == '\\' || c == '{' || c == '~' {
			set, next := t.token(at, end)
			pieces, at = append(pieces, set...), next
		} else {
			pieces, at = appendLiteral(pieces, t.text, at, at+1), at+1
		}
	}
	return pieces
}
