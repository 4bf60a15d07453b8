package pdf

import (
	"math"

	"github.com/threadrev/threadrev/engine/document/internal/layout"
)

// A matrix maps (x, y) to (ax + cy + e, bx + dy + f), as in PDF.
type matrix struct{ a, b, c, d, e, f float64 }

// upright maps a page, by the quarter turns that it is shown with, to
// coordinates in which text runs to the right and y grows downwards.
var upright = [4]matrix{{a: 1, d: -1}, {b: 1, c: 1}, {a: -1, d: 1}, {b: -1, c: -1}}

func (m matrix) point(x, y float64) (float64, float64) {
	return m.a*x + m.c*y + m.e, m.b*x + m.d*y + m.f
}

func (m matrix) box(left, bottom, right, top float64) layout.Box {
	x0, y0 := m.point(left, bottom)
	x1, y1 := m.point(right, top)
	return layout.Box{Left: math.Min(x0, x1), Top: math.Min(y0, y1), Right: math.Max(x0, x1), Bottom: math.Max(y0, y1)}
}

// after returns the matrix that applies n and then m.
func (m matrix) after(n matrix) matrix {
	linear := matrix{a: m.a, b: m.b, c: m.c, d: m.d}
	var out matrix
	out.a, out.b = linear.point(n.a, n.b)
	out.c, out.d = linear.point(n.c, n.d)
	out.e, out.f = m.point(n.e, n.f)
	return out
}

type pageReader struct {
	*library
	view matrix
	bold map[string]bool // by font name
	page layout.Page
}

func (f openFile) readPage(index int) layout.Page {
	page := f.must("FPDF_LoadPage", f.handle, uint64(index))
	r := &pageReader{library: f.library, view: upright[f.call("FPDFPage_GetRotation", page)&3], bold: map[string]bool{}}
	r.glyphs(page)
	for i := range f.count("FPDFPage_CountObjects", page) {
		r.graphic(f.must("FPDFPage_GetObject", page, i), r.view)
	}
	f.call("FPDF_ClosePage", page)
	if f.err != nil {
		f.err = nil // the next page may be sound
		return layout.Page{Fault: "the page is damaged"}
	}
	return r.page
}

// graphic notes where a path or a picture is drawn.
func (r *pageReader) graphic(object uint64, view matrix) {
	const path, image, form = 2, 3, 5 // FPDF_PAGEOBJ_*
	switch kind := r.count("FPDFPageObj_GetType", object); kind {
	case form:
		r.must("FPDFPageObj_GetMatrix", object, r.out)
		view = view.after(r.matrix())
		for i := range r.count("FPDFFormObj_CountObjects", object) {
			r.graphic(r.must("FPDFFormObj_GetObject", object, i), view)
		}
	case path, image:
		r.must("FPDFPageObj_GetBounds", object, r.out, r.out+4, r.out+8, r.out+12)
		box := view.box(r.float(0), r.float(1), r.float(2), r.float(3))
		r.page.Graphics = append(r.page.Graphics, layout.Graphic{Box: box, Picture: kind == image})
	}
}
