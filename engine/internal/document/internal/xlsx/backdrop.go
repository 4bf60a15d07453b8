package xlsx

import (
	"cmp"
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
)

// A backdrop is what colours the cells of a sheet, apart from their own styles.
type backdrop struct {
	rules []rule
	// painted are the areas that a table's style or the sheet's picture lies behind.
	painted []area
}

func (w *workbook) backdrop(ctx context.Context, s sheet, p *page) (backdrop, error) {
	b := backdrop{rules: w.rules(ctx, p.xml)}
	links, err := w.archive.Links(ctx, s.part)
	if err != nil {
		return b, err
	}
	if links.First("image") != "" {
		b.painted = append(b.painted, wholeSheet)
	}
	for _, t := range p.tables {
		b.painted = append(b.painted, t.painted...)
	}
	return b, nil
}

// row returns the part of the backdrop that bears on one row.
func (b backdrop) row(number int) (part backdrop) {
	for _, r := range b.rules {
		if r.top <= number && number <= r.bottom {
			part.rules = append(part.rules, r)
		}
	}
	part.painted = b.painted
	return part
}

// A look is how a cell's content appears, with its style and conditional formats applied.
type look struct {
	ink    string // that overrides the font's
	ground string
	blank  bool // a conditional format shows nothing for it
}

func (b backdrop) look(c *stored) look {
	over := overlayOf(b.rules, c)
	l := look{cmp.Or(c.style.format.textInk, over.ink), cmp.Or(over.ground, c.style.ground), over.format.hidesText}
	if c.holds == number {
		l.ink, l.blank = cmp.Or(c.style.format.sectionFor(c.number).ink, over.ink), over.format.sectionFor(c.number).conceals
	}
	if l.ground == "" && slices.ContainsFunc(b.painted, func(a area) bool { return a.holds(c.at) }) {
		l.ground = ink.Unknown
	}
	return l
}

// hides reports whether text in a font cannot be made out. Excel leaves automatic
// text black even on a black fill.
func (l look) hides(f font) bool {
	return l.blank || f.tiny || ink.Blends(cmp.Or(l.ink, f.ink, ink.Black), cmp.Or(l.ground, ink.White))
}
