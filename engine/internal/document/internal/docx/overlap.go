package docx

import (
	"cmp"
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
)

// An overlap is the effect on a paragraph or a text box of the shapes over it and behind it.
type overlap struct {
	covered bool
	ground  string // the colour of the shape behind it, if there is one
}

// overlaps returns the overlap of each text that has one, by its ID.
func (g *galley) overlaps(ctx context.Context) map[int]overlap {
	slices.SortStableFunc(g.shapes, func(a, b shape) int { return cmp.Compare(a.level, b.level) })
	// Comparing only what lies in nearby bands keeps the work linear.
	band := func(y float64) int { return int(y / g.paper.Height()) }
	const reach = 2 // bands, which are a page high
	banded := map[int][]shape{}
	for _, s := range g.shapes {
		for i := band(s.Top) - reach; i <= band(s.Top)+reach; i++ {
			banded[i] = append(banded[i], s)
		}
	}
	overlaps := map[int]overlap{}
	for _, text := range g.texts {
		if ctx.Err() != nil {
			break
		}
		o := overlaps[text.id]
		for _, s := range banded[band(text.Top)] {
			o = s.applyTo(text, o)
		}
		if o != (overlap{}) {
			overlaps[text.id] = o
		}
	}
	return overlaps
}

// applyTo adds the shape's effect on a text to o.
func (s shape) applyTo(text placed, o overlap) overlap {
	const letter = 5 // points; a box that overlaps by less leaves the text legible
	near := s.Box
	near.Top, near.Bottom = near.Top-s.doubt, near.Bottom+s.doubt
	common := near.Intersect(text.Box)
	switch {
	case s.id == text.id || min(common.Width(), common.Height(), s.Height()) < letter:
	case s.level > text.level:
		// The boxes of a diagram often overlap at their edges.
		o.covered = o.covered || s.Covers && (text.level == 0 || common.Area() > text.Area()/2)
	case s.level == text.level:
	case ink.Blends(s.Colour, ink.White) || s.Grow(-s.doubt).Holds(text.Box):
		o.ground = s.Colour
	default:
		o.ground = ink.Unknown
	}
	return o
}
