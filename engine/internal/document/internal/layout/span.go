package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/threadrev/threadrev/engine/internal/document/internal/symbol"
)

// A span is text on one baseline, with its scripts, that has no wide gap in it.
type span struct {
	Box
	text           string
	baseline, size float64
	bold           bool
	order          int  // of drawing
	pictured       bool // a picture of an equation follows it
}

// Gaps between glyphs, in ems.
const (
	wordGap   = 0.14
	numberGap = 0.3 // around a decimal point, which some writers set loosely
	cellGap   = 1.0
)

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// levelBrackets sets a stretched bracket as ordinary text. It has a size and a
// baseline of its own, but is centred on the axis of its line.
func levelBrackets(glyphs []Glyph, em float64) {
	for i, g := range glyphs {
		inText := slices.ContainsFunc(glyphs[max(i-1, 0):min(i+2, len(glyphs))], func(o Glyph) bool {
			return o.Ink == Box{} && o.Size == g.Size && o.Baseline == g.Baseline
		})
		if g.Ink.Height() > 1.15*em && !inText {
			glyphs[i].Size, glyphs[i].Baseline = em, g.Ink.Middle()+em/4
		}
	}
}

// byBaseline sorts spans from the top down, and returns them.
func byBaseline(spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.baseline, b.baseline) })
	return spans
}

func spansOf(glyphs []Glyph, rules rules) []span {
	var spans []span
	for len(glyphs) > 0 {
		s, taken := nextSpan(glyphs, rules)
		s.order = len(spans)
		spans, glyphs = append(spans, s), glyphs[taken:]
	}
	return spans
}

func nextSpan(glyphs []Glyph, rules rules) (span, int) {
	first := glyphs[0]
	s := span{baseline: first.Baseline, size: first.Size, bold: true}
	s.Box = first.Box()
	s.Right = s.Left
	var text strings.Builder
	open, n := "", 0
	for ; n < len(glyphs); n++ {
		g := glyphs[n]
		script, ok := s.place(g, open, rules)
		if n > 0 && (!ok || g.Char == '√' || glyphs[n-1].Char == '√') {
			break
		}
		if script != open && open != "" {
			text.WriteByte('}')
		}
		if script != open && script != "" {
			text.WriteString(script)
		} else if n > 0 && (script == "" || !unicode.IsDigit(g.Char)) && g.Left-s.Right > spaceBefore(glyphs, n)*s.size {
			text.WriteByte(rules.between(s, g))
		}
		text.WriteString(plain(g.Char))
		open, s.Right = script, max(s.Right, g.Right)
		s.bold = s.bold && (g.Bold || !unicode.IsLetter(g.Char))
	}
	if open != "" {
		text.WriteByte('}')
	}
	s.text = scriptRepairs.Replace(text.String())
	return s, n
}

// scriptRepairs mends scripts that were switched off a character early or late, and a
// raised ring that stands for a degree sign.
var scriptRepairs = strings.NewReplacer(" =}", "} =", "},_{", ",", "^{∘}", "°", "^{◦}", "°")

// place reports whether g continues the span, and as which script if any.
func (s span) place(g Glyph, open string, rules rules) (script string, ok bool) {
	gap, drop := (g.Left-s.Right)/s.size, (g.Baseline-s.baseline)/s.size
	switch small := g.Size < 0.9*s.size; {
	case g.Left < s.Left || gap > cellGap || gap > wordGap && rules.divides(s.Right, g.Left, s.baseline-s.size/3):
		return "", false
	case small && -0.75 < drop && drop < -0.15:
		// The numerator of a small fraction is raised too, but has a bar below it.
		return "^{", (gap < numberGap || open == "^{") && !rules.underlines(g, s.baseline)
	case small && 0.06 < drop && drop < 0.5:
		return "_{", gap < numberGap || open == "_{"
	}
	return "", math.Abs(drop) < 0.2 && gap > -1 && g.Size < 1.25*s.size
}

// spaceBefore returns how wide a gap before glyphs[i] must be to be a space.
func spaceBefore(glyphs []Glyph, i int) float64 {
	digit := func(i int) bool { return 0 <= i && i < len(glyphs) && unicode.IsDigit(glyphs[i].Char) }
	switch {
	case glyphs[i].Spaced && unicode.IsLetter(glyphs[i].Char) && unicode.IsLetter(glyphs[i-1].Char):
		return -1 // a slanted letter leans over the gap
	case glyphs[i].Char == '.' && digit(i-1) && digit(i+1):
		return numberGap
	case glyphs[i-1].Char == '.' && digit(i-2) && digit(i):
		return 0.2 // narrower than the space after a sentence that ends in a number
	}
	return wordGap
}

// plain spells out ligatures and mathematical letters, and leaves ² and µ alone.
func plain(r rune) string {
	if 0xFB00 <= r && r <= 0xFB06 {
		return norm.NFKC.String(string(r))
	}
	return string(symbol.Upright(r))
}
