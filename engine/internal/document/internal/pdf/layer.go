package pdf

import (
	"cmp"
	"slices"
)

// renderDoubtful renders each doubtful text on a layer, and returns the same part of
// the page with no text. It returns nil if no text is in doubt.
func (r *pageReader) renderDoubtful() *canvas {
	const scale = 2
	doubtful := r.doubtfulTexts()
	if len(doubtful) == 0 {
		return nil
	}
	area := doubtful[0].Box
	for _, t := range doubtful {
		area = area.Union(t.Box)
	}
	area = area.Grow(1)
	r.showTexts(false)
	bare := r.newCanvas(area, scale)
	r.render(bare)
	for _, l := range layers(doubtful) {
		l.canvas = r.newCanvas(area, scale)
		r.renderLayer(l)
	}
	return &bare
}

// doubtfulTexts returns, in order, all but plain text on a pale ground.
func (r *pageReader) doubtfulTexts() []*text {
	const mostPairs = 1 << 24 // more take longer to compare than to render
	crowded := len(r.texts)*len(r.paints) > mostPairs
	var doubtful []*text
	for _, t := range r.texts {
		obscures := func(p paint) bool { return (p.order > t.order || !p.pale) && p.Meets(t.Box) }
		if t.Meets(r.bounds) && (!t.plain || crowded || slices.ContainsFunc(r.paints, obscures)) {
			doubtful = append(doubtful, t)
		}
	}
	slices.SortFunc(doubtful, func(a, b *text) int { return cmp.Compare(a.order, b.order) })
	return doubtful
}

// A layer is texts that can be rendered together, because none lies on another. A
// correction typed over a covered word must not make that word count as visible.
type layer struct {
	canvas
	texts []*text
}

func layers(texts []*text) []*layer {
	const most, recalled = 4, 4000 // bound the work for a page that is all overlaps
	var all []*layer
	for _, t := range texts {
		if t.invisible {
			continue
		}
		inner := t.Grow(-min(t.Width(), t.Height()) / 5) // neighbours touch
		i := slices.IndexFunc(all, func(l *layer) bool {
			return !slices.ContainsFunc(l.texts[max(len(l.texts)-recalled, 0):], func(o *text) bool { return o.Meets(inner) })
		})
		if i < 0 {
			if len(all) < most {
				all = append(all, &layer{})
			}
			i = len(all) - 1
		}
		t.layer, all[i].texts = all[i], append(all[i].texts, t)
	}
	return all
}

func (r *pageReader) renderLayer(l *layer) {
	for _, t := range l.texts {
		r.show(t.handle, true)
		defer r.show(t.handle, false)
	}
	r.render(l.canvas)
}

// showTexts sets whether the texts are rendered and read.
func (r *pageReader) showTexts(shown bool) {
	if r.textsHidden == shown {
		for handle := range r.texts {
			r.show(handle, shown)
		}
	}
	r.textsHidden = !shown
}
