package pdf

import (
	"slices"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/document/internal/layout"
)

// The reasons for a gap.
const (
	damagedPage  = "the page is damaged"
	sidewaysText = "text that runs sideways is not read"
	hiddenText   = "text that is covered, cropped or invisible is not read"
	layeredNote  = "a note or a form field on a layer is not read"
	attachedFile = "an attached file is not read; send it by itself"
	dynamicForm  = "a dynamic (XFA) form is not read; print it to a new PDF and send that"
)

// A pageReader holds one loaded page.
type pageReader struct {
	openFile
	page, text uint64 // PDFium's handles
	view       matrix
	bounds     layout.Box      // of what the crop leaves
	bold       map[string]bool // by font name
	drawing
}

// readPage returns what someone who opens the page sees, and notes what they do not.
func (f openFile) readPage(index int) layout.Page {
	r := f.loadPage(index)
	annotations := r.annotations()
	page := r.content(annotations)
	r.annotate(&page, index, annotations)
	r.closePage()
	if index == f.pages-1 {
		page.Faults = append(page.Faults, f.unreadParts()...)
	}
	if f.err != nil {
		f.err = nil // the next page may be sound
		return layout.Page{Faults: []string{damagedPage}}
	}
	return page
}

func (f openFile) loadPage(index int) *pageReader {
	r := &pageReader{openFile: f, page: f.must("FPDF_LoadPage", f.handle, uint64(index)), bold: map[string]bool{}}
	r.view = upright[r.call("FPDFPage_GetRotation", r.page)&3]
	r.must("FPDF_GetPageBoundingBox", r.page, r.out)
	r.bounds = r.rectangle()
	return r
}

func (r *pageReader) closePage() {
	r.call("FPDFText_ClosePage", r.text)
	r.call("FPDF_ClosePage", r.page)
}

// rectangle returns the result of the last call, if it is an FS_RECTF.
func (r *pageReader) rectangle() layout.Box {
	return r.view.box(r.float(0), r.float(3), r.float(2), r.float(1))
}

// content reads the page itself, as its annotations leave it to be seen.
func (r *pageReader) content(annotations []annotation) layout.Page {
	r.walk(0)
	for _, a := range annotations {
		if a.drawn() {
			r.paints = append(r.paints, paint{Box: a.Box, order: r.objects})
		}
	}
	page, chars := layout.Page{Box: r.bounds}, r.read()
	r.strike(chars)
	for _, a := range annotations {
		a.mark(chars)
	}
	page.Glyphs = seen(chars, &page)
	page.Paths = r.shapes
	for _, p := range r.pictures {
		page.Pictures = append(page.Pictures, p.Picture)
	}

	sideways := 0
	for _, c := range chars {
		if !c.level && !c.hidden {
			sideways++
		}
	}
	const axisLabels = 200 // as many sideways characters as a page of charts has
	if sideways > min(axisLabels, len(page.Glyphs)) {
		page.Faults = append(page.Faults, sidewaysText)
	}
	return page
}

// seen returns the glyphs that can be read, and gives page a gap for hidden ones.
func seen(chars []char, page *layout.Page) []layout.Glyph {
	if i := slices.IndexFunc(chars, func(c char) bool { return c.hidden && c.meaningful() }); i >= 0 {
		page.AddGap(chars[i].Box(), hiddenText)
	}
	glyphs := make([]layout.Glyph, 0, len(chars))
	for _, c := range chars {
		if c.hidden && c.blacked {
			c.Char = layout.Blot
		}
		if c.level && (!c.hidden || c.blacked) {
			glyphs = append(glyphs, c.Glyph)
		}
	}
	return glyphs
}

func (c char) meaningful() bool { return unicode.IsLetter(c.Char) || unicode.IsDigit(c.Char) }

// unreadParts returns the reasons for what the file holds apart from its pages.
func (f openFile) unreadParts() (reasons []string) {
	const fullXFA = 2 // FORMTYPE_XFA_FULL
	if f.count("FPDF_GetFormType", f.handle) == fullXFA {
		reasons = append(reasons, dynamicForm)
	}
	if f.count("FPDFDoc_GetAttachmentCount", f.handle) > 0 {
		reasons = append(reasons, attachedFile)
	}
	return reasons
}
