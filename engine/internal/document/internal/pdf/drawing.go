package pdf

import "github.com/threadrev/threadrev/engine/internal/document/internal/layout"

// A drawing is the objects of a page, by the part that each plays.
type drawing struct {
	objects  int // how many there are; each has its place in that order
	texts    map[uint64]*text
	paints   []paint
	lines    []line
	pictures []picture
	shapes   []layout.Box // of every path

	textsHidden bool
}

// A text is a run of characters that one operator draws.
type text struct {
	layout.Box
	handle    uint64
	order     int
	invisible bool // it is drawn with no ink, as the result of OCR is
	stencil   bool // later paint shows only through its letters
	plain     bool // its ink is dark and opaque, and no clip or layer cuts it
	layer     *layer
}

// A paint is something wide enough to cover text or to be its background.
type paint struct {
	layout.Box
	order   int
	pale    bool   // dark text shows against it
	picture uint64 // its handle, if it is one
}

// A line is a thin path that runs across the page.
type line struct {
	layout.Box
	order int
}

// The lightness, out of 255, up to which ink is dark and from which paint is pale.
const dark, pale = 160, 200

// walk notes the page's objects from an index on.
func (r *pageReader) walk(from uint64) {
	r.texts = map[uint64]*text{}
	for i, count := from, r.count("FPDFPage_CountObjects", r.page); i < count && r.err == nil; i++ {
		r.object(r.must("FPDFPage_GetObject", r.page, i), r.view, false)
	}
	r.pictures = r.findPictures()
}

func (r *pageReader) object(handle uint64, view matrix, nested bool) {
	const textObject, path, image, shading, form = 1, 2, 3, 4, 5 // FPDF_PAGEOBJ_*
	kind, order := r.count("FPDFPageObj_GetType", handle), r.objects
	r.objects++
	r.must("FPDFPageObj_GetBounds", handle, r.out, r.out+4, r.out+8, r.out+12)
	box := view.box(r.float(0), r.float(1), r.float(2), r.float(3))
	switch kind {
	case textObject:
		t := r.textObject(handle)
		// A form may be on a layer, clipped or blended without saying so.
		t.Box, t.order, t.plain = box, order, t.plain && !nested
		r.texts[handle] = t
	case path:
		r.path(handle, paint{Box: box, order: order}, view)
	case image:
		r.paints = append(r.paints, paint{Box: box, order: order, picture: handle})
	case shading:
		r.paints = append(r.paints, paint{Box: box, order: order})
	case form:
		r.must("FPDFPageObj_GetMatrix", handle, r.out)
		view = view.after(r.matrix())
		for i := range r.count("FPDFFormObj_CountObjects", handle) {
			r.object(r.must("FPDFFormObj_GetObject", handle, i), view, true)
		}
	}
}

func (r *pageReader) textObject(handle uint64) *text {
	const filled, unpainted, clipOnly = 0, 3, 7 // FPDF_TEXTRENDERMODE_*
	mode := r.count("FPDFTextObj_GetTextRenderMode", handle)
	light, alpha, known := r.fill(handle)
	hasFill := mode == filled && known
	return &text{
		handle:    handle,
		stencil:   mode == clipOnly,
		invisible: mode == unpainted || mode == clipOnly || hasFill && alpha == 0,
		plain:     hasFill && light <= dark && r.drawnInFull(handle),
	}
}

// drawnInFull reports whether an object is opaque, unclipped and on no layer.
// PDFium has already dropped any clip that holds the whole object.
func (r *pageReader) drawnInFull(handle uint64) bool {
	return r.count("FPDFPageObj_HasTransparency", handle) == 0 &&
		r.count("FPDFClipPath_CountPaths", r.pointer("FPDFPageObj_GetClipPath", handle)) == 0 && !r.optional(handle)
}

// fill returns the lightness and the opacity of an object's colour, out of 255.
func (r *pageReader) fill(handle uint64) (light, alpha int, known bool) {
	known = r.count("FPDFPageObj_GetFillColor", handle, r.out, r.out+4, r.out+8, r.out+12) != 0
	return lightness(uint8(r.integer(0)), uint8(r.integer(1)), uint8(r.integer(2))), int(r.integer(3)), known
}

func lightness(r, g, b uint8) int { return (3*int(r) + 6*int(g) + int(b)) / 10 }

// optional reports whether an object is on a layer, which may be turned off.
func (r *pageReader) optional(handle uint64) bool {
	const name = "O\x00C\x00\x00\x00"
	for i := range r.count("FPDFPageObj_CountMarks", handle) {
		r.call("FPDFPageObjMark_GetName", r.pointer("FPDFPageObj_GetMark", handle, i), r.out+4, outSize-4, r.out)
		if int(r.integer(0)) == len(name) && string(r.bytes(r.out+4, uint64(len(name)))) == name {
			return true
		}
	}
	return false
}

func (r *pageReader) path(handle uint64, p paint, view matrix) {
	const thickest, thickestLine = 2.5, 4.5 // points; the bounds of a stroke are twice its width
	r.shapes = append(r.shapes, p.Box)
	if p.Height() <= thickestLine && p.Width() > p.Height() {
		r.lines = append(r.lines, line{p.Box, p.order})
	}
	if min(p.Width(), p.Height()) > thickest {
		r.must("FPDFPath_GetDrawMode", handle, r.out, r.out+4)
		filled, stroked := r.integer(0) != 0, r.integer(1) != 0
		if broad := stroked && r.strokeWidth(handle, view) > thickest; filled || broad {
			light, _, known := r.fill(handle)
			p.pale = known && light >= pale && !broad
			r.paints = append(r.paints, p)
			return
		}
	}
	// It hides nothing, and a drawing's many lines would be slow to render.
	r.show(handle, false)
}

func (r *pageReader) strokeWidth(handle uint64, view matrix) float64 {
	r.must("FPDFPageObj_GetMatrix", handle, r.out)
	scale := view.after(r.matrix()).scale()
	r.must("FPDFPageObj_GetStrokeWidth", handle, r.out)
	return scale * r.float(0)
}

// show sets whether an object is rendered.
func (r *pageReader) show(handle uint64, shown bool) {
	var active uint64
	if shown {
		active = 1
	}
	r.call("FPDFPageObj_SetIsActive", handle, active)
}

// textOf returns the object that draws c, or nil if the walk did not meet it.
func (r *pageReader) textOf(c char) *text {
	return r.texts[r.pointer("FPDFText_GetTextObject", r.text, c.index)]
}
