package pdf

import (
	"github.com/threadrev/threadrev/engine/internal/document/internal/layout"
)

// read returns the characters of the walked objects, and marks those that someone
// who opens the page does not see.
//
// PDF has too many ways to hide text to list them. So where there is any doubt the
// page is rendered with the text and without, and a character that makes no
// difference is hidden.
func (r *pageReader) read() []char {
	const copies = 3 // of a text in one place: its shadow, its outline and itself
	bare := r.renderDoubtful()
	chars := r.conceal(bare)
	// Of two equal characters in one place PDFium reads only the first, which may be
	// the hidden one: the point of a figure under its correction.
	latest := chars
	for range copies - 1 {
		if !r.withdrawHidden(latest) {
			break
		}
		latest = r.conceal(bare)
		chars = mergeReadings(chars, latest)
	}
	return withoutHiddenCopies(chars)
}

// conceal reads the characters of the texts that remain, and marks the hidden ones.
func (r *pageReader) conceal(bare *canvas) []char {
	const smallest, black = 1.05, 64 // points, and lightness
	r.showTexts(true)
	chars := r.chars()
	for i := range chars {
		c := &chars[i]
		if c.hidden = !r.bounds.Holds(c.Box()) || max(c.Size, c.Right-c.Left) < smallest; c.hidden || bare == nil {
			continue
		}
		if c.owner = r.textOf(*c); c.owner == nil || !c.owner.invisible && c.owner.layer == nil {
			continue
		}
		core := r.core(*c)
		if c.hidden = c.owner.invisible || !c.owner.layer.differs(*bare, core); c.hidden {
			_, lightest := bare.tones(core)
			c.blacked = lightest < black
		}
	}
	if bare != nil {
		r.revealTranscripts(chars, *bare)
	}
	return chars
}

// core returns the part of a character that must show for it to be read. A box
// that covers all but the tips of the letters has covered them.
func (r *pageReader) core(c char) layout.Box {
	ink := r.ink(c.index)
	if c.meaningful() && c.level {
		ink.Top, ink.Bottom = ink.Top+ink.Height()/3, ink.Bottom-ink.Height()/3
	}
	return ink
}
