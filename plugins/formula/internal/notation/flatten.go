package notation

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

// A flattener rewrites markup as plain text and records where each byte came from.
type flattener struct {
	source  string
	pos     int
	math    bool // inside an equation, where ~ is a space and a line break is not one
	depth   int  // groups that may still be opened
	tooDeep bool

	text    []byte
	origins []origin
}

type origin struct{ start, end int32 }

func (f *flattener) flatten(source string, maxDepth int) {
	*f = flattener{source: source, depth: maxDepth, text: f.text[:0], origins: f.origins[:0]}
	for f.pos < len(source) {
		if f.copyWords(); f.pos < len(source) {
			f.next()
		}
	}
}

// copyWords copies a run of letters, digits and spaces, which is most of any text.
func (f *flattener) copyWords() {
	start, end, origins := f.pos, f.pos, f.origins
	for ; end < len(f.source); end++ {
		if c := f.source[end]; c != ' ' && !isLetter(c) && !isDigit(c) {
			break
		}
		origins = append(origins, origin{int32(end), int32(end + 1)})
	}
	f.text, f.origins, f.pos = append(f.text, f.source[start:end]...), origins, end
}

// emit writes text in place of the source from start to the current position.
func (f *flattener) emit(text string, start int) {
	f.text = append(f.text, text...)
	for range len(text) {
		f.origins = append(f.origins, origin{int32(start), int32(f.pos)})
	}
}

func (f *flattener) rest() string { return f.source[f.pos:] }

func (f *flattener) skip(prefix string) bool {
	if !strings.HasPrefix(f.rest(), prefix) {
		return false
	}
	f.pos += len(prefix)
	return true
}

func (f *flattener) next() {
	start := f.pos
	c := f.source[start]
	if c >= utf8.RuneSelf {
		f.unicode()
		return
	}
	f.pos++
	switch {
	case c == '\\':
		f.command(start)
	case c == '$':
		f.dollar(start)
	case c == '&':
		f.entity(start)
	case c == '^' && slices.ContainsFunc(raisedDegrees, f.skip):
		f.skip(" ")
		f.emit("°", start)
	case c == '{' && f.skip(",}"):
		f.emit(",", start)
	case c == '{' && f.skip("}"), c == '`', c == '\r':
	case c == '\t', f.math && (c == '~' || c == '\n'):
		f.emit(" ", start)
	default:
		f.emit(f.source[start:f.pos], start)
	}
}

// raisedDegrees are the ways to write a degree sign after ^.
var raisedDegrees = []string{`\circ`, `{\circ}`, "{∘}", "{°}", "{o}"}

func (f *flattener) dollar(start int) {
	if !f.math && units.IsDollar(f.source, start) {
		f.emit("$", start)
		return
	}
	display := f.skip("$")
	if !f.math && !display && !strings.Contains(f.rest()[:min(len(f.rest()), longestInlineEquation)], "$") {
		f.emit("$", start)
		return
	}
	f.math = !f.math
	if display && !f.math && strings.HasPrefix(strings.TrimLeft(f.rest(), " "), "$") {
		f.emit("\n", start)
	}
}

const longestInlineEquation = 4000

func (f *flattener) entity(start int) {
	name, _, ok := strings.Cut(f.rest()[:min(len(f.rest()), 8)], ";")
	if text, known := glyphNamed(name); ok && known {
		f.pos += len(name) + 1
		f.emit(text, start)
	} else if !f.math && !strings.HasPrefix(f.rest(), "=") {
		f.emit("&", start)
	}
}

func (f *flattener) unicode() {
	start := f.pos
	r, size := utf8.DecodeRuneInString(f.rest())
	if units.Superscript(r) != 0 {
		f.script("^{", units.Superscript)
		return
	}
	if subscript(r) != 0 {
		f.script("_{", subscript)
		return
	}
	f.pos += size
	if text := spelledOut(r); text != "" {
		f.emit(text, start)
	} else if folded := units.Fold(r); folded == r {
		f.emit(f.source[start:f.pos], start)
	} else if folded != units.Invisible {
		f.emit(string(folded), start)
	}
}

// script rewrites a run of raised or lowered characters as a braced group.
func (f *flattener) script(opening string, plain func(rune) byte) {
	start := f.pos
	f.emit(opening, start)
	for {
		r, size := utf8.DecodeRuneInString(f.rest())
		if plain(r) == 0 {
			f.emit("}", start)
			return
		}
		f.pos += size
		f.emit(string(rune(plain(r))), start)
	}
}

func subscript(r rune) byte {
	switch {
	case '₀' <= r && r <= '₉':
		return byte('0' + r - '₀')
	case 'ₐ' <= r && r <= 'ₜ':
		return "aeoxehklmnpst"[r-'ₐ']
	case r == 'ᵢ':
		return 'i'
	case r == 'ᵣ':
		return 'r'
	}
	return 0
}

func spelledOut(r rune) string {
	switch r {
	case '½':
		return "{1" + Bar + "2}"
	case '⅓':
		return "{1" + Bar + "3}"
	case '⅔':
		return "{2" + Bar + "3}"
	case '¼':
		return "{1" + Bar + "4}"
	case '¾':
		return "{3" + Bar + "4}"
	case '⅛':
		return "{1" + Bar + "8}"
	case '⌈':
		return " ceil("
	case '⌊':
		return " floor("
	case '⌉', '⌋':
		return ")"
	case '∛':
		return " cbrt "
	case '℃':
		return "°C"
	case '℉':
		return "°F"
	case '─':
		return "—" // keep drawn rules apart from Bar
	}
	return ""
}
