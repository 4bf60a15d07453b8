package xlsx

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
	"github.com/threadrev/threadrev/sdk"
)

// Refresh returns a copy in which some formulas store other results. Every other
// byte stays as it is, except for placeholders that would then pass for results.
func Refresh(ctx context.Context, data []byte, unpacked int64, fresh []sdk.Result) ([]byte, error) {
	w, err := open(ctx, data, unpacked)
	if err != nil {
		return nil, err
	}
	sheets := make([]refresher, len(w.sheets))
	for _, r := range fresh {
		if r.Sheet < 0 || r.Sheet >= len(sheets) {
			return nil, fmt.Errorf("it has no sheet %d", r.Sheet+1)
		}
		sheets[r.Sheet].due = append(sheets[r.Sheet].due, r)
	}
	var old results
	for i, s := range w.sheets {
		if err := sheets[i].walk(ctx, w, s, &old); err != nil {
			return nil, err
		}
	}
	parts := map[string]string{}
	for i, s := range sheets {
		// Once the workbook has real results, these zeros would pass for results too.
		if w.maker == unknown && old.arePlaceholders(w.maker) {
			s.patches = append(s.patches, s.placeholders...)
		}
		if len(s.patches) > 0 {
			parts[w.sheets[i].part] = apply(s.xml, s.patches)
		}
	}
	return w.archive.WithParts(parts)
}

// A refresher makes the patches that give a sheet its results.
type refresher struct {
	due                   []sdk.Result // by row and then column
	patches, placeholders []patch

	xml, prefix string
	arrays      map[int]area // the last in each column
}

func pointOf(r sdk.Result) point { return point{r.Column, r.Row} }

func (r *refresher) walk(ctx context.Context, w *workbook, s sheet, old *results) error {
	slices.SortFunc(r.due, func(a, b sdk.Result) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	r.arrays = map[int]area{}
	end := 0
	_, err := w.walk(ctx, s, func(p *page, row *ooxml.Node) {
		r.xml, r.prefix, end = p.xml, prefixOf(p.xml, row), row.End
		old.note(0, p.cells)
		r.addRows(row.Start, p.row)
		r.row(p.row, row, p.cells)
	})
	if r.addRows(end, lastRow+1); err != nil || len(r.due) == 0 {
		return err
	}
	if s.hidden {
		return fmt.Errorf("%s of a hidden sheet holds no formula", pointOf(r.due[0]))
	}
	return fmt.Errorf("%s!%s holds no formula", s.name, pointOf(r.due[0]))
}

func (r *refresher) row(number int, row *ooxml.Node, cells []stored) {
	column, end := 0, 0
	for n := range row.All("c") {
		column, end = columnOf(n, column), n.End
		r.insert(n.Start, r.missing(point{column, number}))
		if len(cells) > 0 && cells[0].Node == n {
			r.cell(&cells[0])
			cells = cells[1:]
		}
	}
	if rest := r.missing(point{lastColumn + 1, number}); end > 0 {
		r.insert(end, rest)
	} else if rest != "" {
		at, closing := opening(r.xml, row)
		r.patches = append(r.patches, patch{at, ">" + rest + closing})
	}
}

func (r *refresher) cell(c *stored) {
	if c.at == (point{c.fills.left, c.fills.top}) {
		for column := c.fills.left; column <= c.fills.right; column++ {
			r.arrays[column] = c.fills
		}
	}
	if len(r.due) > 0 && pointOf(r.due[0]) == c.at && c.formula != "" {
		r.patches, r.due = append(r.patches, setResult(r.xml, c, r.due[0])), r.due[1:]
	} else if c.mayBePlaceholder() {
		r.placeholders = append(r.placeholders, patch{Range: c.result().Range})
	}
}

// missing returns the cells that are due in a row before a column. A script may
// leave out all of an array's cells but the first.
func (r *refresher) missing(before point) (xml string) {
	for ; len(r.due) > 0; r.due = r.due[1:] {
		at := pointOf(r.due[0])
		if at.row != before.row || at.column >= before.column || !r.arrays[at.column].holds(at) {
			break
		}
		kind, v := spell(r.due[0], r.prefix)
		xml += fmt.Sprintf(`<%sc r="%s"%s>%s</%[1]sc>`, r.prefix, at, kind, v)
	}
	return xml
}

// addRows inserts the missing rows that come before a number.
func (r *refresher) addRows(offset, before int) {
	for len(r.due) > 0 && r.due[0].Row < before {
		number := r.due[0].Row
		cells := r.missing(point{lastColumn + 1, number})
		if cells == "" {
			return
		}
		r.insert(offset, fmt.Sprintf(`<%srow r="%d">%s</%[1]srow>`, r.prefix, number, cells))
	}
}

func (r *refresher) insert(offset int, xml string) {
	if xml != "" {
		r.patches = append(r.patches, patch{draft.Range{Start: offset, End: offset}, xml})
	}
}
