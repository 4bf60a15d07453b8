package pdf

import (
	"encoding/binary"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/tetratelabs/wazero/api"

	"github.com/threadrev/threadrev/engine/document/internal/layout"
	"github.com/threadrev/threadrev/engine/document/internal/symbol"
)

// A style is what glyphs of one height on one baseline have in common.
type style struct {
	top, bottom float64
	baseline    float64
	size        float64
	font        string
	bold, level bool
}

// glyphs reads the characters of a page in the order in which they are drawn.
func (r *pageReader) glyphs(page uint64) {
	text := r.must("FPDFText_LoadPage", page)
	defer r.call("FPDFText_ClosePage", text)
	var (
		current  style
		previous rune
		sideways int
	)
	chars := r.characters(text)
	r.page.Glyphs = make([]layout.Glyph, 0, len(chars))
	for i, char := range chars {
		if pair := utf16.DecodeRune(previous, char); pair != unicode.ReplacementChar {
			char = pair
		}
		// Spaces are only a hint: writers add them inside numbers and leave them out
		// between words.
		spaced := previous == ' '
		if previous = char; unicode.IsSpace(char) || unicode.Is(unicode.Cf, char) && char != softHyphen || utf16.IsSurrogate(char) {
			continue
		}
		glyph := r.glyph(text, uint64(i), char, &current)
		if glyph.Spaced = spaced; current.level {
			r.page.Glyphs = append(r.page.Glyphs, glyph)
		} else {
			sideways++
		}
	}
	const axisLabels = 200 // as many sideways characters as a page of charts has
	if sideways > min(axisLabels, len(r.page.Glyphs)) {
		r.page.Fault = "text that runs sideways is not read"
	}
}

// characters returns the code at each of a page's character indexes.
func (r *pageReader) characters(text uint64) []rune {
	count := r.count("FPDFText_CountChars", text)
	buffer := r.allocate(2*count + 2)
	defer r.call("free", buffer)
	// One call gives the whole text, but leaves out characters with no meaning and
	// splits rare ones in two. It serves where neither has shifted the indexes.
	chars := make([]rune, count)
	if r.count("FPDFText_GetText", text, 0, count, buffer) == count+1 {
		units := r.bytes(buffer, 2*count)
		for i := range chars {
			chars[i] = rune(binary.LittleEndian.Uint16(units[2*i:]))
		}
		if slices.ContainsFunc(chars, utf16.IsSurrogate) {
			clear(chars)
		}
	}
	for i, char := range chars {
		if char < ' ' || char > '~' {
			chars[i] = rune(r.call("FPDFText_GetUnicode", text, uint64(i)))
		}
	}
	return chars
}

func (r *pageReader) glyph(text, i uint64, char rune, s *style) layout.Glyph {
	r.must("FPDFText_GetLooseCharBox", text, i, r.out)
	box := r.view.box(r.float(0), r.float(3), r.float(2), r.float(1))
	// Each question is a call into WebAssembly, so most glyphs inherit the answers.
	if box.Top != s.top || box.Bottom != s.bottom {
		*s = r.style(text, i)
		s.top, s.bottom = box.Top, box.Bottom
	}
	g := layout.Glyph{Char: decode(char, s.font), Left: box.Left, Right: box.Right, Baseline: s.baseline, Size: s.size, Bold: s.bold}
	if strings.ContainsRune("()[]", g.Char) {
		r.must("FPDFText_GetCharBox", text, i, r.out, r.out+8, r.out+16, r.out+24)
		g.Ink = r.view.box(r.double(0), r.double(2), r.double(1), r.double(3))
	}
	return g
}

var boldFont = regexp.MustCompile(`(?i)bold|black|heavy|cmbx|sfbx|-medi`)

func (r *pageReader) style(text, i uint64) style {
	r.must("FPDFText_GetMatrix", text, i, r.out)
	m := r.view.after(r.matrix())
	size := api.DecodeF64(r.call("FPDFText_GetFontSize", text, i))
	s := style{size: math.Abs(size * m.d), level: math.Abs(m.b) < m.a/20}
	r.must("FPDFText_GetCharOrigin", text, i, r.out, r.out+8)
	_, s.baseline = r.view.point(r.double(0), r.double(1))
	// A font drawn in the file itself has no name.
	if n := r.count("FPDFText_GetFontInfo", text, i, r.out, outSize, 0); 0 < n && n <= outSize {
		s.font = string(r.bytes(r.out, n-1))
	}
	bold, known := r.bold[s.font]
	if !known {
		bold = boldFont.MatchString(s.font)
		r.bold[s.font] = bold
	}
	s.bold = bold
	return s
}

const (
	softHyphen    = '\u00AD'
	lineEndHyphen = '\x02' // as PDFium reports it
)

// tallBrackets are the codes of TeX's extension font, which often maps to no text.
var tallBrackets = map[rune]rune{0: '(', 1: ')', 2: '[', 3: ']', 16: '(', 17: ')', 18: '(', 19: ')', 20: '[', 21: ']'}

func decode(char rune, font string) rune {
	switch {
	case tallBrackets[char] != 0 && strings.Contains(font, "CMEX"):
		return tallBrackets[char]
	case char == lineEndHyphen || char == softHyphen:
		return '-'
	case symbol.Private(char) && strings.Contains(font, "Symbol"):
		return symbol.Decode(char)
	case symbol.Private(char):
		return symbol.Dingbat(char)
	case unicode.IsControl(char) || unicode.Is(unicode.Co, char):
		return unicode.ReplacementChar
	}
	return char
}
