package layout

import (
	"regexp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/paper"
)

// A Picture is an image on the page.
type Picture struct {
	Box
	Look        paper.Look // if it may be writing
	Transcribed bool       // OCR has made text of it
}

// MayBeWriting reports whether the look of the picture decides if it is a gap.
func (p Picture) MayBeWriting(page Box) bool {
	return p.Area() > smallestScan*page.Area() || p.strip(page)
}

// smallestScan is the share of a page below which a lone picture is a logo.
const smallestScan = 0.1

// strip reports whether the picture has the shape and place of a few lines of text.
func (p Picture) strip(page Box) bool {
	const narrowest = 1.4 // width to height
	return paper.IsStrip(p.Width(), p.Height(), narrowest) && !page.inMargin(p.Box, bareMargin)
}

var (
	caption = regexp.MustCompile(`^(?i:fig(ure|\.)?|photo|image) ?\d`)
	leadIn  = regexp.MustCompile(`(?i)=$|\b(formula|equation)s?\b.{0,60}:$`)
)

// captioned reports whether a picture is a figure, and not one of a calculation.
func (p Picture) captioned(spans []span) bool {
	return slices.ContainsFunc(spans, func(s span) bool {
		return s.Top >= p.Bottom-s.size && s.Top-p.Bottom < 4*s.size && caption.MatchString(s.text) && !paper.MentionsCalculation(s.text)
	})
}

// markPictures flags the text that leads to each picture of an equation, so that
// the gap is reported at its place in the reading order.
func markPictures(page Page, spans []span) {
	const most = 200 // a page with more is a drawing
	for _, p := range page.Pictures[:min(len(page.Pictures), most)] {
		if i := p.introducer(page.Box, spans); i >= 0 {
			spans[i].pictured = true
		}
	}
}

// introducer returns the span that leads to a picture of an equation, or -1. Such
// a picture follows an equals sign, is announced as a formula, or has the shape of
// a few lines of text, with text beside or above it and no caption below.
func (p Picture) introducer(page Box, spans []span) int {
	const shortest = 8 // points
	if p.Height() < shortest || p.Transcribed || p.captioned(spans) {
		return -1
	}
	// Text over the picture is in its column. A short line further left may be.
	beside, over, aside, signed := -1, -1, -1, false
	lowest := func(i, j int) int {
		if i < 0 || spans[j].baseline > spans[i].baseline {
			return j
		}
		return i
	}
	for i, s := range spans {
		reach := 4 * s.size
		signed = signed || s.Top-p.Bottom < reach/2 && p.Top-s.Bottom < reach/2 && paper.IsSignatureLabel(s.text)
		switch {
		case p.Top < s.baseline && s.Top < p.Bottom:
			if near(s.Right, p.Left, 2*s.size) {
				beside = i
			}
		case s.baseline > p.Top || p.Top-s.Bottom > reach:
		case overlap(s.Box, p.Box) > 0:
			over = lowest(over, i)
		case s.Left < p.Left:
			aside = lowest(aside, i)
		}
	}
	for _, i := range []int{beside, over, aside} {
		if i < 0 {
			continue
		}
		text := spans[i].text
		announced := leadIn.MatchString(text) || paper.IntroducesCalculation(text) && p.Look != paper.Photo
		looksLikeEquation := p.strip(page) && !signed && p.Look.MayBeEquation(p.Width(), text)
		if announced || looksLikeEquation {
			return i
		}
	}
	return -1
}
