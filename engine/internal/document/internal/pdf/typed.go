package pdf

import (
	"slices"
	"strings"

	"github.com/tetratelabs/wazero/api"

	"github.com/threadrev/threadrev/engine/internal/document/internal/layout"
)

// readTyped adds the text of form fields, typed notes and stamps to the page.
//
// What one shows is its appearance, which may round or format its value. PDFium
// gives the text of a page only, so the appearances are merged into the page, in
// memory, and that is read again.
func (r *pageReader) readTyped(page *layout.Page, index int, typed []annotation) {
	drawn := make([][]char, len(typed))
	for _, c := range r.appearances(index, page) {
		for i, a := range slices.Backward(typed) {
			if a.Holds(c.Box()) {
				drawn[i] = append(drawn[i], c)
				break
			}
		}
	}
	for i, a := range typed {
		switch chars := drawn[i]; {
		case len(chars) > 0 && !a.appearanceIsOutOfDate(chars):
			if slices.ContainsFunc(chars, func(c char) bool { return !c.level && !c.hidden && c.Char == '=' }) {
				page.AddGap(a.Box, sidewaysText)
			}
			page.AddInset(a.Box, seen(chars, page))
		case a.subtype == stamp || a.subtype == watermark || !a.fitsOneLine():
			page.AddComment(a.Box, a.words)
		default:
			page.AddInset(a.Box, a.typeset())
		}
	}
}

// appearances returns the characters that annotations draw, and adds their
// pictures to the page.
func (r *pageReader) appearances(index int, page *layout.Page) []char {
	const forDisplay, merged = 0, 1 // FLAT_NORMALDISPLAY, FLATTEN_SUCCESS
	// Flattening forgets a size that the page inherits.
	box := r.view.box(r.bounds.Left, r.bounds.Top, r.bounds.Right, r.bounds.Bottom)
	f32 := func(v float64) uint64 { return api.EncodeF32(float32(v)) }
	for _, set := range []string{"FPDFPage_SetMediaBox", "FPDFPage_SetCropBox"} {
		r.call(set, r.page, f32(box.Left), f32(box.Top), f32(box.Right), f32(box.Bottom))
	}
	if r.count("FPDFPage_Flatten", r.page, forDisplay) != merged {
		return nil
	}
	flat := r.loadPage(index)
	defer flat.closePage()
	// The appearances have become one form, which is drawn last. Only the text of
	// that walk has an owner.
	count := flat.count("FPDFPage_CountObjects", flat.page)
	if count == 0 {
		return nil
	}
	flat.walk(count - 1)
	chars := slices.DeleteFunc(flat.read(), func(c char) bool { return c.owner == nil })
	for _, p := range flat.pictures {
		page.Pictures = append(page.Pictures, p.Picture)
	}
	return chars
}

// appearanceIsOutOfDate reports whether a field's value is not what its appearance spells, as
// when a script has filled the form. A viewer then draws it anew.
func (a annotation) appearanceIsOutOfDate(drawn []char) bool {
	var spelled strings.Builder
	for _, c := range drawn {
		if c.hidden {
			return false // and the value must not show what the appearance hides
		}
		spelled.WriteRune(c.Char)
	}
	return a.literal && spelled.String() != strings.Join(strings.Fields(a.words), "")
}

func (a annotation) fitsOneLine() bool {
	const narrowest = 2 // points to the character, in which a space still shows
	return !strings.Contains(a.words, "\n") && a.Width() >= narrowest*float64(len(a.words)+1)
}

// typeset sets the annotation's words on one line within its box.
func (a annotation) typeset() []layout.Glyph {
	const size = 10
	codes := []rune(a.words)
	width := min(size/2, a.Width()/float64(len(codes)+1))
	var glyphs []layout.Glyph
	for i, code := range codes {
		if left := a.Left + width*(float64(i)+0.5); code != ' ' {
			glyphs = append(glyphs, layout.Glyph{Char: code, Left: left, Right: left + width, Baseline: a.Middle() + size/4.0, Size: size})
		}
	}
	return glyphs
}
