package pdf

import (
	"iter"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/layout"
	"github.com/threadrev/threadrev/engine/internal/document/internal/paper"
)

// revealTranscripts reveals the words that draw nothing themselves, but spell out what
// the page shows in their place: the result of OCR, and a stencil that is painted
// through. Bare is the page without text.
func (r *pageReader) revealTranscripts(chars []char, bare canvas) {
	for word := range hiddenWords(chars) {
		t, box := word[0].owner, word[0].Box().Union(word[len(word)-1].Box())
		if scan := r.scanOf(t, box); scan != nil && (inked(word, bare) || t.invisible && r.tooCoarse(*scan, box)) {
			scan.Transcribed = true
		} else if !t.stencil || !r.paintedOver(box, t.order) || !inked(word, bare) {
			continue
		}
		for i := range word {
			word[i].hidden = false
		}
	}
}

func hiddenWords(chars []char) iter.Seq[[]char] {
	return func(yield func([]char) bool) {
		for len(chars) > 0 {
			first, n := chars[0], 1
			for n < len(chars) && !chars[n].Spaced && chars[n].Baseline == first.Baseline && chars[n].hidden == first.hidden {
				n++
			}
			if first.hidden && first.owner != nil && !yield(chars[:n]) {
				return
			}
			chars = chars[n:]
		}
	}
}

// scanOf returns the picture that t may transcribe at box, or nil. OCR writes with
// no ink over its scan, or with ordinary ink under it.
func (r *pageReader) scanOf(t *text, box layout.Box) *picture {
	for i, p := range r.pictures {
		underWholePage := p.order > t.order && r.bounds.MostlyIs(p.Box)
		if p.Holds(box) && p.Look != paper.Photo && (t.invisible || underWholePage) {
			return &r.pictures[i]
		}
	}
	return nil
}

func (r *pageReader) paintedOver(box layout.Box, order int) bool {
	return slices.ContainsFunc(r.paints, func(p paint) bool { return p.order > order && p.Meets(box) })
}

// inked reports whether something is written where a word is. A word that was
// blacked out or erased, on the scan or over it, has an even tone. OCR places
// single letters too loosely to ask about each.
func inked(word []char, bare canvas) bool {
	const contrast = 48
	marked := 0
	for _, c := range word {
		if darkest, lightest := bare.tones(c.Box().Grow(-c.Size / 20)); lightest-darkest >= contrast {
			marked++
		}
	}
	return 2*marked > len(word)
}

// tooCoarse reports whether a scan, with nothing else on it at box, has too few
// pixels to confirm a word or to have had one erased.
func (r *pageReader) tooCoarse(p picture, box layout.Box) bool {
	r.must("FPDFImageObj_GetImagePixelSize", p.handle, r.out, r.out+4)
	return r.bounds.MostlyIs(p.Box) && p.Height() > box.Height()*float64(r.integer(1)) && !r.paintedOver(box, p.order)
}
