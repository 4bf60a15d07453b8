package xlsx

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A workbook is the list of sheets, and what they share.
type workbook struct {
	archive  *ooxml.Archive
	part     string
	root     *ooxml.Node
	sheets   []sheet
	maker    maker
	from1904 bool // its dates count from 1904

	palette     palette
	styles      []*style
	overlays    []overlay
	strings     []richText
	stringsPart string
}

type sheet struct {
	name, part string
	hidden     bool
	position   int // in the list that the file has
}

func open(ctx context.Context, data []byte, unpacked int64) (*workbook, error) {
	archive, err := ooxml.Open(data, unpacked)
	if err != nil {
		return nil, err
	}
	w := &workbook{archive: archive}
	top, err := w.links(ctx, "")
	if err != nil {
		return nil, err
	}
	w.part = cmp.Or(top.first("officeDocument"), "xl/workbook.xml")
	if path.Ext(w.part) == ".xml" {
		if w.root, err = archive.Walk(ctx, w.part, nil); err != nil {
			return nil, err
		}
	}
	if w.root.Child("sheets") == nil {
		return nil, draft.NotA("workbook", nil)
	}
	links, err := w.links(ctx, w.part)
	if err != nil {
		return nil, err
	}
	parts := links.byID()
	for i, s := range slices.Collect(w.root.Child("sheets").All("sheet")) {
		// A module of Excel 5 macros is listed as a sheet, with no part.
		if id := s.Attr("id"); id != "" {
			w.sheets = append(w.sheets, sheet{s.Attr("name"), parts[id], cmp.Or(s.Attr("state"), "visible") != "visible", i})
		}
	}
	w.maker, w.from1904, w.stringsPart = makerOf(w.root), w.root.Child("workbookPr").Flag("date1904"), links.first("sharedStrings")
	styles, err := archive.Walk(ctx, links.first("styles"), nil)
	if err != nil {
		return nil, err
	}
	theme, _ := archive.Walk(ctx, links.first("theme"), nil) // without it, only black and white are known
	w.palette = readPalette(theme, styles)
	w.styles = w.palette.readStyles(styles)
	for dxf := range styles.Child("dxfs").All("dxf") {
		w.overlays = append(w.overlays, w.palette.overlay(dxf))
	}
	_, err = archive.Walk(ctx, w.stringsPart, ooxml.Visitors{"sst": func(item *ooxml.Node) error {
		w.strings = append(w.strings, w.palette.readRichText(item))
		return nil
	}})
	return w, err
}

// A link leads from one part to another. Its kind is the last word of its type,
// on which Strict and Transitional files agree.
type link struct{ id, kind, part string }

type links []link

// links returns those of a part or, for "", those of the package.
func (w *workbook) links(ctx context.Context, part string) (links, error) {
	dir, file := path.Split(part)
	root, err := w.archive.Walk(ctx, dir+"_rels/"+file+".rels", nil)
	var all links
	for r := range root.All("Relationship") {
		target, absolute := strings.CutPrefix(r.Attr("Target"), "/")
		if !absolute {
			target = path.Join(dir, target)
		}
		all = append(all, link{r.Attr("Id"), path.Base(r.Attr("Type")), target})
	}
	return all, err
}

func (ls links) first(kind string) string {
	for _, l := range ls {
		if l.kind == kind {
			return l.part
		}
	}
	return ""
}

func (ls links) byID() map[string]string {
	parts := make(map[string]string, len(ls))
	for _, l := range ls {
		parts[l.id] = l.part
	}
	return parts
}

// index returns the item that an attribute numbers, and false if there is none.
func index[T any](items []T, number string) (item T, ok bool) {
	if number == "" {
		return item, false
	}
	i, err := strconv.Atoi(strings.TrimSpace(number))
	if err != nil || i < 0 || i >= len(items) {
		return item, false
	}
	return items[i], true
}
