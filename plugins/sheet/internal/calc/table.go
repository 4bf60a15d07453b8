package calc

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
	"github.com/threadrev/threadrev/sdk"
)

type table struct {
	*sdk.Table

	sheet   int
	columns map[string]int // by name in upper case
	data    *syntax.Node   // what its bare name stands for
}

func newTable(sheet int, t *sdk.Table) table {
	columns := map[string]int{}
	for i, name := range t.Columns {
		columns[strings.ToUpper(name)] = t.Left + i
	}
	data := &syntax.Node{Kind: syntax.Table, Name: strings.ToUpper(t.Name), Part: &syntax.Part{Bands: syntax.Data}}
	return table{t, sheet, columns, data}
}

// tablePart returns the cells of a structured reference, or the failure that it gives.
func (b *Book) tablePart(n *syntax.Node, at place) (Range, Value) {
	t, ok := b.tables[n.Name]
	if n.Name == "" {
		t, ok = b.tableAround(at)
	}
	if !ok {
		return Range{}, value.Unsure
	}
	r := Range{t.sheet, t.Area}
	if n.Part.First != "" {
		first, last := t.columns[n.Part.First], t.columns[n.Part.Last]
		if first == 0 || last == 0 {
			return Range{}, value.Unsure
		}
		r.Left, r.Right = min(first, last), max(first, last)
	}
	r.Top, r.Bottom = t.rows(n.Part.Bands)
	switch {
	case r.Top > r.Bottom:
		return Range{}, value.ErrRef
	case n.Part.Bands != syntax.ThisRow:
	case at.row < r.Top || at.row > r.Bottom:
		return Range{}, value.ErrValue
	default:
		r.Top, r.Bottom = at.row, at.row
	}
	return r, Value{}
}

func (b *Book) tableAround(at place) (table, bool) {
	for _, t := range b.Workbook.Sheets[at.sheet].Tables {
		if (Range{at.sheet, t.Area}).has(at) {
			return b.tables[strings.ToUpper(t.Name)], true
		}
	}
	return table{}, false
}

// rows returns the first and the last row of some bands.
func (t table) rows(bands syntax.Bands) (top, bottom int) {
	top, bottom = t.Top, t.Bottom
	if t.Header {
		top++
	}
	if t.Totals {
		bottom--
	}
	switch bands {
	case syntax.Headers:
		return t.Top, top - 1
	case syntax.Totals:
		return bottom + 1, t.Bottom
	}
	if bands&syntax.Headers != 0 {
		top = t.Top
	}
	if bands&syntax.Totals != 0 {
		bottom = t.Bottom
	}
	return top, bottom
}
