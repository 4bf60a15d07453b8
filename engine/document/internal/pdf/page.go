package pdf

import (
	"math"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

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
func (m matrix) after(n structs.FPDF_FS_MATRIX) matrix {
	linear := matrix{a: m.a, b: m.b, c: m.c, d: m.d}
	var out matrix
	out.a, out.b = linear.point(float64(n.A), float64(n.B))
	out.c, out.d = linear.point(float64(n.C), float64(n.D))
	out.e, out.f = m.point(float64(n.E), float64(n.F))
	return out
}

type pageReader struct {
	pdfium.Pdfium
	view matrix
	page layout.Page
}

func readPage(engine pdfium.Pdfium, page requests.Page) (layout.Page, error) {
	rotation, err := engine.FPDFPage_GetRotation(&requests.FPDFPage_GetRotation{Page: page})
	if err != nil {
		return layout.Page{}, err
	}
	r := &pageReader{Pdfium: engine, view: upright[rotation.PageRotation&3]}
	if err := r.glyphs(page); err != nil {
		return layout.Page{}, err
	}
	objects, err := r.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil {
		return layout.Page{}, err
	}
	for i := range objects.Count {
		object, err := r.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i})
		if err == nil {
			err = r.graphic(object.PageObject, r.view)
		}
		if err != nil {
			return layout.Page{}, err
		}
	}
	return r.page, nil
}

// graphic notes where a path or a picture is drawn.
func (r *pageReader) graphic(object references.FPDF_PAGEOBJECT, view matrix) error {
	kind, err := r.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})
	if err != nil {
		return err
	}
	switch kind.Type {
	case enums.FPDF_PAGEOBJ_FORM:
		return r.form(object, view)
	case enums.FPDF_PAGEOBJ_PATH, enums.FPDF_PAGEOBJ_IMAGE:
		b, err := r.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object})
		if err != nil {
			return err
		}
		box := view.box(float64(b.Left), float64(b.Bottom), float64(b.Right), float64(b.Top))
		r.page.Graphics = append(r.page.Graphics, layout.Graphic{Box: box, Picture: kind.Type == enums.FPDF_PAGEOBJ_IMAGE})
	}
	return nil
}

func (r *pageReader) form(form references.FPDF_PAGEOBJECT, view matrix) error {
	own, err := r.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: form})
	if err != nil {
		return err
	}
	objects, err := r.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: form})
	if err != nil {
		return err
	}
	for i := range objects.Count {
		object, err := r.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: form, Index: uint64(i)})
		if err == nil {
			err = r.graphic(object.PageObject, view.after(own.Matrix))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
