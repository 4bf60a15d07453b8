package xlsx

import (
	"context"
	"iter"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/grid"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// Nothing can be read in a row or a column that is smaller than these.
const (
	leastHeight = 2   // points
	leastWidth  = 0.5 // digits
)

// A view is which cells of a sheet show. A filter and a collapsed outline need no
// reading of their own, because they mark their rows as hidden.
type view struct {
	hiddenRows []int    // in order
	columns    []column // by number
	narrow     bool     // a column that has no width of its own is hidden
	merges     []area
	covers     []area // that a shape lies over

	heights                     map[int]float64 // of the rows that have their own
	defaultWidth, defaultHeight float64
}

type column struct {
	sized, hidden bool
	style         string
	width         float64
}

func (v *view) addRow(number int, row *ooxml.Node) {
	if row.Flag("hidden") || vanishes(row.Attr("ht"), leastHeight) {
		v.hiddenRows = append(v.hiddenRows, number)
		v.heights[number] = 0
	} else if height := decimal(row.Attr("ht")); height > 0 {
		v.heights[number] = height
	}
}

func (v *view) addDefaults(format *ooxml.Node) {
	v.narrow = vanishes(format.Attr("defaultColWidth"), leastWidth)
	v.defaultWidth, v.defaultHeight = decimal(format.Attr("defaultColWidth")), decimal(format.Attr("defaultRowHeight"))
}

func (v *view) addColumns(col *ooxml.Node) error {
	first, last := parsePoint(col.Attr("min")).row, min(parsePoint(col.Attr("max")).row, lastColumn)
	v.columns = append(v.columns, make([]column, max(last+1-len(v.columns), 0))...)
	width := col.Attr("width")
	c := column{width != "", col.Flag("hidden") || vanishes(width, leastWidth), col.Attr("style"), decimal(width)}
	for i := first; i <= last; i++ {
		v.columns[i] = c
	}
	return nil
}

func (v *view) addMerge(merge *ooxml.Node) error {
	if a, ok := parseArea(merge.Attr("ref")); ok {
		v.merges = append(v.merges, a)
	}
	return nil
}

func vanishes(size string, least float64) bool {
	if size == "" {
		return false
	}
	n, err := strconv.ParseFloat(size, 64)
	return err == nil && n < least
}

func (v *view) column(number int) column {
	if number < len(v.columns) {
		return v.columns[number]
	}
	return column{}
}

// shows reports whether any part of an area does.
func (v *view) shows(a area) bool {
	from, _ := slices.BinarySearch(v.hiddenRows, a.top)
	to, _ := slices.BinarySearch(v.hiddenRows, a.bottom+1)
	for number := a.left; number <= a.right && to-from <= a.bottom-a.top; number++ {
		if c := v.column(number); !c.hidden && (c.sized || !v.narrow) {
			return true
		}
	}
	return false
}

// A hider hides those cells of an area that pass a test.
type hider func(a area, hides func(point) bool)

// conceal hides the cells that do not show. A merged cell shows its first cell's
// content in all of its area, and covers what the others hold.
func (v *view) conceal(ctx context.Context, hide hider) {
	merged := map[point]area{}
	for _, a := range v.merges {
		if ctx.Err() != nil {
			return
		}
		first := point{a.left, a.top}
		merged[first] = a
		hide(a, func(p point) bool { return p != first })
	}
	for _, a := range v.covers {
		if ctx.Err() != nil {
			return
		}
		hide(a, func(point) bool { return true })
	}
	hide(wholeSheet, func(p point) bool {
		if v.shows(area{p.column, p.row, p.column, p.row}) {
			return false
		}
		a, ok := merged[p]
		return !ok || !v.shows(a)
	})
}

// markMerged adds the lower parts of the numbers that span rows.
func (v *view) markMerged(ctx context.Context, rows []grid.Row) {
	for _, a := range v.merges {
		for _, top := range within(rows, area{a.left, a.top, a.left, a.top}) {
			if top.Value == nil || top.Hidden {
				continue
			}
			y, _ := slices.BinarySearchFunc(rows, a.top+1, func(r grid.Row, number int) int { return r.Number - number })
			for ; y < len(rows) && rows[y].Number <= a.bottom && ctx.Err() == nil; y++ {
				x, found := slices.BinarySearchFunc(rows[y].Cells, a.left, func(c grid.Cell, column int) int { return c.Column - column })
				if !found {
					rows[y].Cells = slices.Insert(rows[y].Cells, x, grid.Cell{Column: a.left})
				}
				rows[y].Cells[x].Merged = true
			}
		}
	}
}

// rowHider hides the cells of rows.
func rowHider(rows []grid.Row) hider {
	return func(a area, hides func(point) bool) {
		for at, c := range within(rows, a) {
			if hides(at) {
				hide(c)
			}
		}
	}
}

// within yields the cells of an area.
func within(rows []grid.Row, a area) iter.Seq2[point, *draft.Cell] {
	return func(yield func(point, *draft.Cell) bool) {
		y, _ := slices.BinarySearchFunc(rows, a.top, func(r grid.Row, top int) int { return r.Number - top })
		for ; y < len(rows) && rows[y].Number <= a.bottom; y++ {
			cells := rows[y].Cells
			x, _ := slices.BinarySearchFunc(cells, a.left, func(c grid.Cell, left int) int { return c.Column - left })
			for ; x < len(cells) && cells[x].Column <= a.right; x++ {
				if !yield(point{cells[x].Column, rows[y].Number}, &cells[x].Cell) {
					return
				}
			}
		}
	}
}

func hide(c *draft.Cell) {
	if c.Value != nil {
		c.HidesFigure = *c.Value != 0 // many sheets blank their zeros
	} else if holdsFigure(c.Text.String()) {
		c.HidesFigure = true
	}
	c.Hidden, c.Text, c.Shown = true, draft.Text{}, ""
}
