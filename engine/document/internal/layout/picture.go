package layout

import (
	"regexp"
	"slices"
	"strings"
)

var caption = regexp.MustCompile(`^(?i:fig(ure|\.)?|photo|image) ?\d`)

// pictured says why a page's pictures may hide a calculation, or returns "".
func pictured(p Page, spans []span) string {
	const (
		stamp    = 60        // glyphs, as many as a scanner's header has
		sheet    = 400 * 500 // square points, most of a page
		outlines = 200       // paths, as text turned into curves gives
	)
	area := 0.0
	for _, g := range p.Graphics {
		if g.Picture {
			area += g.width() * g.height()
		}
	}
	if len(p.Glyphs) == 0 && (area > 0 || len(p.Graphics) > outlines) || len(p.Glyphs) < stamp && area > sheet {
		return "the page is a scan or a picture, with no text to read"
	}
	for _, g := range p.Graphics {
		if g.Picture && inPlaceOfEquation(g.Box, spans) {
			return "a picture stands where an equation or a result would"
		}
	}
	return ""
}

// inPlaceOfEquation reports whether a picture follows an equals sign, or has the
// shape of a line or two of text, with text above it and no caption below.
func inPlaceOfEquation(picture Box, spans []span) bool {
	const shortest, tallest, narrowest = 8, 60, 2.5 // points, and width to height
	if picture.height() < shortest || picture.height() > tallest {
		return false
	}
	has := func(test func(span) bool) bool { return slices.ContainsFunc(spans, test) }
	return has(func(s span) bool {
		return strings.HasSuffix(s.text, "=") && picture.Top < s.baseline && s.Top < picture.Bottom && near(s.Right, picture.Left, 2*s.size)
	}) || picture.width() >= narrowest*picture.height() &&
		has(func(s span) bool { return near(s.Bottom, picture.Top, 3*s.size) && s.Bottom < picture.middle() }) &&
		!has(func(s span) bool { return near(s.Top, picture.Bottom, 3*s.size) && caption.MatchString(s.text) })
}
