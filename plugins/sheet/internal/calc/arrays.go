package calc

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/sdk"
)

// loadArrays ties the cells of a sheet's array formulas to their anchors, and adds those that the file lacks.
// The sheet's cells are the last in the book, and start at first.
func (b *Book) loadArrays(sheet, first int, arrays []*sdk.Strip) error {
	filled, size := len(b.Cells), 0
	for _, strip := range arrays {
		rows, columns := Range{Area: *strip.Fills}.size()
		if size += rows * columns; size > maxCells || len(b.Cells)+rows*columns > maxCells {
			return errTooLarge
		}
		b.addMissing(sheet, *strip.Fills)
	}
	if cells := b.Cells[first:]; len(b.Cells) > filled {
		slices.SortFunc(cells, func(a, b Cell) int { return cmp.Or(cmp.Compare(a.Column, b.Column), cmp.Compare(a.Row, b.Row)) })
		for i := range cells {
			cells[i].ID = int32(first + i)
		}
		b.columns[sheet] = columnsOf(b.Cells, first)
	}
	for _, strip := range arrays {
		anchor := b.At(sheet, strip.Column, strip.Row)
		for c := range b.Within(Range{sheet, *strip.Fills}) {
			if c.inArray || c.Formula != nil && c != anchor {
				return invalid(sheet, "an array formula overlaps another formula")
			}
			c.inArray, c.anchor = true, anchor.ID
		}
	}
	return nil
}

func (b *Book) addMissing(sheet int, area sdk.Area) {
	for column := area.Left; column <= area.Right; column++ {
		for row := area.Top; row <= area.Bottom; row++ {
			top := row
			for row <= area.Bottom && b.At(sheet, column, row) == nil {
				row++
			}
			if row > top {
				b.addCells(sheet, &sdk.Strip{Column: column, Row: top, Count: row - top}, nil)
			}
		}
	}
}

// output returns the cells that a cell's formula fills.
func (c *Cell) output() Range {
	if c.Strip.Fills != nil {
		return Range{int(c.Sheet), *c.Strip.Fills}
	}
	return c.place().cell()
}
