package layout

import (
	"cmp"
	"slices"
	"strings"
)

// stack replaces what is set above and below a bar, or under a root's, with one
// span of LaTeX on the baseline of the text around it.
func (r rules) stack(spans []span) []span {
	for _, bar := range r.across {
		if r.borders(bar) {
			continue
		}
		above, below := touching(spans, bar)
		if len(below) == 0 {
			continue
		}
		whole, parts := root(spans, bar, below)
		if parts == nil && len(above) > 0 {
			whole, parts = fraction(spans, bar, above, below)
		}
		if parts != nil {
			spans = append(slices.DeleteFunc(spans, func(s span) bool { return slices.Contains(parts, s) }), whole)
		}
	}
	return spans
}

// touching returns the spans within the width of bar that sit on it or hang from it.
func touching(spans []span, bar Box) (above, below []span) {
	for _, s := range spans {
		slack := s.size / 4
		switch y := bar.middle(); {
		case s.Left < bar.Left-slack || s.Right > bar.Right+slack:
		case s.baseline < y && y-s.Bottom < 0.7*s.size:
			above = append(above, s)
		case s.baseline > y && s.Top > y-slack && s.Top-y < 0.7*s.size:
			below = append(below, s)
		}
	}
	return above, below
}

func root(spans []span, bar Box, below []span) (whole span, parts []span) {
	i := slices.IndexFunc(spans, func(s span) bool {
		return s.text == "√" && near(s.Right, bar.Left, s.size/3) && near(s.baseline, bar.middle()+s.size, 1.5*s.size)
	})
	if i < 0 {
		return span{}, nil
	}
	whole = merge(below)
	whole.text = `$\sqrt{` + latex(whole) + `}$`
	whole.Left, whole.Top = spans[i].Left, bar.Top
	return whole, append(below, spans[i])
}

func fraction(spans []span, bar Box, above, below []span) (whole span, parts []span) {
	top, bottom := merge(above), merge(below)
	em := max(top.size, bottom.size)
	// A bar is as wide as the wider of its two centred parts. An underline or a
	// table's rule seldom is, and has no text level with it.
	if !near(top.centre(), bar.centre(), em/2) || !near(bottom.centre(), bar.centre(), em/2) || bar.width()-max(top.width(), bottom.width()) > em {
		return span{}, nil
	}
	whole = span{
		Box: bar.union(top.Box).union(bottom.Box), baseline: bar.middle() + em/4, size: em, order: top.order,
		text: `$\frac{` + latex(top) + `}{` + latex(bottom) + `}$`,
	}
	parts = append(above, below...)
	for _, s := range spans {
		if near(s.baseline, bar.middle()+s.size/4, s.size/5) && min(bar.Left-s.Right, s.Left-bar.Right) < 0 &&
			max(bar.Left-s.Right, s.Left-bar.Right) < 2*em && !slices.Contains(parts, s) {
			whole.baseline, whole.size = s.baseline, s.size
			return whole, parts
		}
	}
	if top.Bottom > bar.middle()-em/20 || len(above) > 1 && top.width() > 20*em {
		return span{}, nil
	}
	return whole, parts
}

func latex(s span) string { return strings.ReplaceAll(s.text, "$", "") }

// merge joins spans from left to right. The longest sets the baseline and size.
func merge(spans []span) span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.Left, b.Left) })
	whole, widest := spans[0], spans[0]
	var text strings.Builder
	for i, s := range spans {
		if i > 0 && (s.Left-whole.Right > wordGap*s.size || strings.HasSuffix(text.String(), "$") && s.text[0] == '$') {
			text.WriteByte(' ')
		}
		text.WriteString(s.text)
		if s.width() > widest.width() {
			widest = s
		}
		whole.Box, whole.bold = whole.union(s.Box), whole.bold && s.bold
	}
	whole.text, whole.baseline, whole.size = text.String(), widest.baseline, widest.size
	return whole
}
