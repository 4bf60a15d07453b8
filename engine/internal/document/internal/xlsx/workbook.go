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
	top, err := w.archive.Links(ctx, "")
	if err != nil {
		return nil, err
	}
	w.part = cmp.Or(top.First("officeDocument"), "xl/workbook.xml")
	if path.Ext(w.part) == ".xml" {
		if w.root, err = archive.Walk(ctx, w.part, nil); err != nil {
			return nil, err
		}
	}
	if w.root.Child("sheets") == nil {
		return nil, draft.NotA("workbook", nil)
	}
	links, err := w.archive.Links(ctx, w.part)
	if err != nil {
		return nil, err
	}
	parts := links.ByID()
	for i, s := range slices.Collect(w.root.Child("sheets").All("sheet")) {
		// A module of Excel 5 macros is listed as a sheet, with no part.
		if id := s.Attr("id"); id != "" {
			w.sheets = append(w.sheets, sheet{s.Attr("name"), parts[id].Target, cmp.Or(s.Attr("state"), "visible") != "visible", i})
		}
	}
	w.maker, w.from1904, w.stringsPart = makerOf(w.root), w.root.Child("workbookPr").Flag("date1904"), links.First("sharedStrings")
	styles, err := archive.Walk(ctx, links.First("styles"), nil)
	if err != nil {
		return nil, err
	}
	theme, _ := archive.Walk(ctx, links.First("theme"), nil) // without it, only black and white are known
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
