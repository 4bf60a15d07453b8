package pdf

import (
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/layout"
)

// The subtypes of annotation that need telling apart: FPDF_ANNOT_*.
const (
	stickyNote = 1
	link       = 2
	freeText   = 3
	underline  = 10
	squiggly   = 11
	strikeOut  = 12
	stamp      = 13
	caret      = 14
	ink        = 15
	popup      = 16
	attachment = 17
	widget     = 20
	watermark  = 24
	redaction  = 28
)

// An annotation is something laid over a page: a note, a mark or a form field.
type annotation struct {
	layout.Box
	subtype uint64
	words   string       // its comment, or its field's value
	literal bool         // it is a field that shows its value as it is
	hidden  bool         // from someone who opens the file
	layered bool         // it is on a layer, which may be turned off
	marked  []layout.Box // the text that it strikes out or redacts
	strokes int          // of a pen
}

func (r *pageReader) annotations() []annotation {
	count := r.count("FPDFPage_GetAnnotCount", r.page)
	if count == 0 {
		return nil
	}
	// As in a viewer, this finds the fields that the file's form does not list, and
	// draws those that have no appearance.
	r.call("FORM_OnAfterLoadPage", r.page, r.form)
	defer r.call("FORM_OnBeforeClosePage", r.page, r.form)
	var all []annotation
	for i := range count {
		handle := r.pointer("FPDFPage_GetAnnot", r.page, i)
		if subtype := r.count("FPDFAnnot_GetSubtype", handle); handle != 0 && subtype != link && subtype != popup {
			all = append(all, r.annotation(handle, subtype))
		}
		r.call("FPDFPage_CloseAnnot", handle)
	}
	return all
}

func (r *pageReader) annotation(handle, subtype uint64) annotation {
	const hidden, noView = 1 << 1, 1 << 5 // FPDF_ANNOT_FLAG_*
	r.must("FPDFAnnot_GetRect", handle, r.out)
	a := annotation{Box: r.rectangle(), subtype: subtype}
	a.hidden = r.count("FPDFAnnot_GetFlags", handle)&(hidden|noView) != 0
	a.layered = r.has(handle, "OC")
	a.words = r.words("FPDFAnnot_GetStringValue", handle, r.key("Contents"))
	switch subtype {
	case widget:
		r.field(handle, &a)
	case strikeOut, redaction:
		a.marked = r.quadrilaterals(handle, a.Box)
	case ink:
		a.strokes = int(r.count("FPDFAnnot_GetInkListCount", handle))
	}
	a.words = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(a.words))
	if !a.drawn() {
		r.call("FPDFAnnot_SetFlags", handle, hidden) // in memory, for the renderings
	}
	return a
}

func (r *pageReader) has(annotation uint64, key string) bool {
	return r.count("FPDFAnnot_HasKey", annotation, r.key(key)) != 0
}

// quadrilaterals returns the boxes around the text that an annotation marks.
func (r *pageReader) quadrilaterals(handle uint64, whole layout.Box) []layout.Box {
	var boxes []layout.Box
	for i := range r.count("FPDFAnnot_CountAttachmentPoints", handle) {
		r.must("FPDFAnnot_GetAttachmentPoints", handle, i, r.out)
		// Writers disagree on the order of the corners.
		boxes = append(boxes, r.view.box(r.float(0), r.float(1), r.float(2), r.float(3)).Union(r.view.box(r.float(4), r.float(5), r.float(6), r.float(7))))
	}
	if len(boxes) == 0 {
		return []layout.Box{whole}
	}
	return boxes
}

// drawn reports whether the annotation can cover text. Icons and the marks of
// proofreading point at text that their reader is meant to see.
func (a annotation) drawn() bool {
	switch a.subtype {
	case stickyNote, attachment, caret, underline, squiggly, strikeOut:
		return false
	}
	return !a.hidden
}

// typed reports whether the annotation writes on the page, as against in a pop-up.
func (a annotation) typed() bool {
	switch a.subtype {
	case freeText, stamp, watermark:
		return true
	}
	return a.subtype == widget && a.words != ""
}

// mark strikes or hides the characters that the annotation marks.
func (a annotation) mark(chars []char) {
	for _, box := range a.marked {
		for i := range chars {
			switch c := &chars[i]; {
			case a.hidden || c.hidden || !box.Holds(c.Box()):
			case a.subtype == redaction:
				c.hidden, c.blacked = true, true
			default:
				c.Char = layout.Struck
			}
		}
	}
}

// annotate adds what annotations say to the page, or gaps for what they keep.
func (r *pageReader) annotate(page *layout.Page, index int, annotations []annotation) {
	const signature = 10 // strokes of a pen, at most
	var typed []annotation
	strokes := 0
	for _, a := range annotations {
		silent := a.words == ""
		switch {
		case a.hidden || !a.Meets(r.bounds) && a.typed():
			if !silent {
				page.AddGap(a.Box, hiddenText)
			}
			continue
		case a.subtype == attachment:
			page.AddGap(a.Box, attachedFile)
		case a.layered && (a.typed() || !silent):
			page.AddGap(a.Box, layeredNote)
		case a.typed():
			typed = append(typed, a)
		case !silent && a.subtype != redaction:
			page.AddComment(a.Box, a.words)
		}
		if strokes += a.strokes; strokes > signature {
			page.AddGap(a.Box, draft.Handwriting)
		}
	}
	if len(typed) > 0 {
		r.readTyped(page, index, typed)
	}
}
