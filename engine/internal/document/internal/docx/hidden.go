package docx

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// shading returns the colour that a shd paints, or "" if it paints none.
func shading(shd *ooxml.Node) string {
	colour := ink.Unknown // of a pattern
	switch shd.Val() {
	case "nil":
		return ""
	case "", "clear":
		colour = shd.Attr("fill")
	case "solid":
		if colour = shd.Attr("color"); colour == "" || colour == "auto" {
			colour = ink.Black
		}
	}
	return strings.TrimPrefix(strings.ToUpper(colour), "AUTO")
}

// blendsIn reports whether text has the colour of what is behind it. Word turns
// automatic text white on dark shading, but not on a highlight.
func blendsIn(colour, highlight, ground string) bool {
	if colour == "AUTO" {
		colour = ""
	}
	if highlight != "" && highlight != "none" {
		return ink.Blends(cmp.Or(colour, ink.Black), ink.Parse(highlight))
	}
	return colour == noInk || ink.Blends(colour, ground)
}

// noInk is the colour of text that is wholly transparent.
const noInk = "none"

// unpainted reports whether the effect that fills or outlines text paints nothing.
// Unlike elsewhere in Office, its alpha is how transparent it is.
func unpainted(effect *ooxml.Node) bool {
	const transparent = 90_000
	return effect.Child("noFill") != nil || number(effect.Find("alpha").Val()) > transparent
}

// hiddenRuns records what kind of text a paragraph hides, and none of the text.
type hiddenRuns struct{ figure, sign, illegibleFigure bool }

func (h *hiddenRuns) add(text string, format runFormat) {
	figure := strings.ContainsFunc(text, unicode.IsDigit)
	h.figure, h.sign = h.figure || figure, h.sign || strings.ContainsAny(text, "=≈")
	h.illegibleFigure = h.illegibleFigure || figure && !format.hidden
}

// addAll records the text of a hidden drawing or note.
func (h *hiddenRuns) addAll(n *ooxml.Node) {
	for c := range n.All("") {
		if c.Name == "t" {
			h.add(c.Content(), runFormat{hidden: true})
		}
		h.addAll(c)
	}
}

// calculates reports whether the hidden text may be part of a calculation, and so needs a gap.
// The hidden instructions of a template need none.
func (h hiddenRuns) calculates(shown string) bool {
	return h.illegibleFigure || h.figure && (h.sign || strings.ContainsAny(shown, "=≈"))
}
