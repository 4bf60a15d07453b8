package layout

import "regexp"

var (
	caption = regexp.MustCompile(`^(?i:fig(ure|\.)?|photo|image) ?\d`)
	leadIn  = regexp.MustCompile(`(?i)=$|\b(formula|equation)s?\b.{0,60}:$`)
)

// scanned reports whether a page shows its text only as pictures or outlines.
func scanned(p Page) bool {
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
	return len(p.Glyphs) == 0 && (area > 0 || len(p.Graphics) > outlines) || len(p.Glyphs) < stamp && area > sheet
}

// markPictures flags the text that leads to each picture of an equation, so that
// the gap is reported at its place in the reading order.
func markPictures(graphics []Graphic, spans []span) {
	const most = 200 // a page with more is a drawing
	seen := 0
	for _, g := range graphics {
		if !g.Picture {
			continue
		}
		if seen++; seen > most {
			return
		}
		if i := introducer(g.Box, spans); i >= 0 {
			spans[i].pictured = true
		}
	}
}

// introducer returns the span that leads to a picture of an equation, or -1. Such
// a picture follows an equals sign, is announced as a formula, or has the shape of
// a few lines of text, with text beside or above it and no caption below.
func introducer(picture Box, spans []span) int {
	const shortest, tallest, narrowest = 8, 72, 1.4 // points, and width to height
	if picture.height() < shortest {
		return -1
	}
	// Text over the picture is in its column. A short line further left may be.
	beside, over, aside := -1, -1, -1
	lowest := func(i, j int) int {
		if i < 0 || spans[j].baseline > spans[i].baseline {
			return j
		}
		return i
	}
	for i, s := range spans {
		reach := 4 * s.size
		switch {
		case picture.Top < s.baseline && s.Top < picture.Bottom:
			if near(s.Right, picture.Left, 2*s.size) {
				beside = i
			}
		case s.baseline > picture.Top:
			if s.Top-picture.Bottom < reach && caption.MatchString(s.text) {
				return -1
			}
		case picture.Top-s.Bottom > reach:
		case overlap(s.Box, picture) > 0:
			over = lowest(over, i)
		case s.Left < picture.Left:
			aside = lowest(aside, i)
		}
	}
	strip := picture.height() <= tallest && picture.width() >= narrowest*picture.height()
	for _, i := range []int{beside, over, aside} {
		if i >= 0 && (strip || leadIn.MatchString(spans[i].text)) {
			return i
		}
	}
	return -1
}
