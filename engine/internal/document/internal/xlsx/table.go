package xlsx

import (
	"context"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A table is a range that Excel knows by name, and whose columns formulas can name.
type table struct {
	name             string
	sheet            int
	area             area
	columns          []string
	headed, totalled bool
	filter           area // if it filters its rows
	// painted are the parts that its style may fill darkly enough for white text.
	painted []area
}

// heads reports whether a cell is in the table's header, whose text the file stores twice.
func (t table) heads(at location) bool {
	return t.headed && t.sheet == at.sheet && t.area.holds(at.point) && at.row == t.area.top
}

func (w *workbook) tables(ctx context.Context, sheet int) ([]table, error) {
	links, err := w.archive.Links(ctx, w.sheets[sheet].part)
	if err != nil {
		return nil, err
	}
	var tables []table
	for _, l := range links {
		if l.Kind != "table" {
			continue
		}
		root, err := w.archive.Walk(ctx, l.Target, nil)
		if err != nil {
			return nil, err
		}
		a, ok := parseArea(root.Attr("ref"))
		if !ok {
			continue
		}
		t := table{
			name: root.Attr("displayName"), sheet: sheet, area: a, columns: []string{},
			headed: root.Attr("headerRowCount") != "0", totalled: root.Flag("totalsRowCount"),
		}
		for column := range root.Child("tableColumns").All("tableColumn") {
			t.columns = append(t.columns, unescape(draft.Plain(column.Attr("name"))).String())
		}
		if root.Child("autoFilter", "filterColumn") != nil {
			t.filter = a
		}
		t.painted = t.paintedParts(root.Child("tableStyleInfo"))
		tables = append(tables, t)
	}
	return tables, nil
}

func (t table) paintedParts(style *ooxml.Node) []area {
	a := t.area
	switch name := style.Attr("name"); {
	case name == "":
		return nil
	case !strings.HasPrefix(name, "TableStyleLight") && !strings.HasPrefix(name, "TableStyleMedium"):
		return []area{a}
	}
	var parts []area
	add := func(part area, has bool) {
		if has {
			parts = append(parts, part)
		}
	}
	add(area{a.left, a.top, a.right, a.top}, t.headed)
	add(area{a.left, a.bottom, a.right, a.bottom}, t.totalled)
	add(area{a.left, a.top, a.left, a.bottom}, style.Flag("showFirstColumn"))
	add(area{a.right, a.top, a.right, a.bottom}, style.Flag("showLastColumn"))
	return parts
}
