package xlsx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/sdk"
)

// outline returns what formulas know of the workbook, apart from its sheets.
func (w *workbook) outline() sdk.Workbook {
	settings := w.root.Child("calcPr")
	book := sdk.Workbook{From1904: w.from1904, AsShown: settings.Attr("fullPrecision") != "" && !settings.Flag("fullPrecision")}
	for n := range w.root.Child("definedNames").All("definedName") {
		name := sdk.DefinedName{Name: n.Attr("name"), Formula: strings.TrimPrefix(strings.TrimSpace(n.Content()), "=")}
		if local := n.Attr("localSheetId"); local != "" {
			name.Sheet = new(slices.IndexFunc(w.sheets, func(s sheet) bool { return strconv.Itoa(s.position) == local }))
		}
		if !strings.HasPrefix(strings.ToLower(name.Name), "_xlnm.") && (name.Sheet == nil || *name.Sheet >= 0) {
			book.Names = append(book.Names, name)
		}
	}
	return book
}

// outline returns what formulas know of a sheet, apart from its cells.
func (p *page) outline(s sheet) sdk.Sheet {
	out := sdk.Sheet{Name: s.name, Hidden: s.hidden, HiddenRows: p.view.hiddenRows}
	for _, a := range p.view.merges {
		out.Merges = append(out.Merges, a.public())
	}
	filter, _ := parseArea(p.root.Child("autoFilter").Attr("ref"))
	for _, t := range p.tables {
		out.Tables = append(out.Tables, sdk.Table{Area: t.area.public(), Name: t.name, Columns: t.columns, Header: t.headed, Totals: t.totalled})
		filter = cmp.Or(filter, t.filter)
	}
	if filter.right > 0 {
		out.Filter = new(filter.public())
	}
	return out
}

func (a area) public() sdk.Area {
	return sdk.Area{Left: a.left, Top: a.top, Right: a.right, Bottom: a.bottom}
}
