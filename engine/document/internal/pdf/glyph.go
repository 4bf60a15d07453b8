package pdf

import (
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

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
func (r *pageReader) glyphs(page requests.Page) error {
	loaded, err := r.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return err
	}
	text := loaded.TextPage
	defer func() { _, _ = r.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text}) }()
	count, err := r.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text})
	if err != nil {
		return err
	}
	var (
		current  style
		previous rune
		sideways int
	)
	for i := range count.Count {
		code, err := r.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: i})
		if err != nil {
			return err
		}
		char := rune(code.Unicode)
		if pair := utf16.DecodeRune(previous, char); pair != unicode.ReplacementChar {
			char = pair
		}
		// Spaces are only a hint: writers add them inside numbers and leave them out
		// between words.
		spaced := previous == ' '
		if previous = char; unicode.IsSpace(char) || unicode.Is(unicode.Cf, char) && char != softHyphen || utf16.IsSurrogate(char) {
			continue
		}
		glyph, err := r.glyph(text, i, char, &current)
		if err != nil {
			return err
		}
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
	return nil
}

func (r *pageReader) glyph(text references.FPDF_TEXTPAGE, i int, char rune, s *style) (layout.Glyph, error) {
	loose, err := r.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: i})
	if err != nil {
		return layout.Glyph{}, err
	}
	box := r.view.box(float64(loose.Rect.Left), float64(loose.Rect.Bottom), float64(loose.Rect.Right), float64(loose.Rect.Top))
	// Each question is a call into WebAssembly, so most glyphs inherit the answers.
	if box.Top != s.top || box.Bottom != s.bottom {
		if *s, err = r.style(text, i); err != nil {
			return layout.Glyph{}, err
		}
		s.top, s.bottom = box.Top, box.Bottom
	}
	g := layout.Glyph{Char: decode(char, s.font), Left: box.Left, Right: box.Right, Baseline: s.baseline, Size: s.size, Bold: s.bold}
	if strings.ContainsRune("()[]", g.Char) {
		ink, err := r.FPDFText_GetCharBox(&requests.FPDFText_GetCharBox{TextPage: text, Index: i})
		if err != nil {
			return g, err
		}
		g.Ink = r.view.box(ink.Left, ink.Bottom, ink.Right, ink.Top)
	}
	return g, nil
}

var boldFont = regexp.MustCompile(`(?i)bold|black|heavy|cmbx|sfbx|-medi`)

func (r *pageReader) style(text references.FPDF_TEXTPAGE, i int) (style, error) {
	origin, err := r.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: text, Index: i})
	if err != nil {
		return style{}, err
	}
	size, err := r.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: text, Index: i})
	if err != nil {
		return style{}, err
	}
	own, err := r.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: text, Index: i})
	if err != nil {
		return style{}, err
	}
	m := r.view.after(own.Matrix)
	s := style{size: math.Abs(size.FontSize * m.d), level: math.Abs(m.b) < m.a/20}
	_, s.baseline = r.view.point(origin.X, origin.Y)
	// A font drawn in the file itself has no name.
	if font, err := r.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: text, Index: i}); err == nil {
		s.font, s.bold = font.FontName, boldFont.MatchString(font.FontName)
	}
	return s, nil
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
		return '•'
	case unicode.IsControl(char) || unicode.Is(unicode.Co, char):
		return unicode.ReplacementChar
	}
	return char
}
