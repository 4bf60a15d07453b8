package calc

import (
	"iter"
	"sort"
)

// A run is the cells with IDs from one up to, but without, another. They are in one column.
type run struct{ from, to int32 }

// A column is the filled cells of a sheet's column.
type column struct {
	run

	index       int
	top, bottom int // its first and last filled rows
}

// columnsOf returns the columns of the cells from first on.
func columnsOf(cells []Cell, first int) (columns []column) {
	for i := first; i < len(cells); i++ {
		c := &cells[i]
		if i == first || c.Column != cells[i-1].Column {
			columns = append(columns, column{run: run{from: c.ID}, index: int(c.Column), top: int(c.Row)})
		}
		last := &columns[len(columns)-1]
		last.to, last.bottom = c.ID+1, int(c.Row)
	}
	return columns
}

// columnsFrom returns a sheet's filled columns from an index on.
func (b *Book) columnsFrom(sheet, index int) []column {
	columns := b.columns[sheet]
	if 0 < index && index <= len(columns) && columns[index-1].index == index {
		return columns[index-1:]
	}
	return columns[sort.Search(len(columns), func(i int) bool { return columns[i].index >= index }):]
}

// seek returns the ID of a column's first cell at or below a row, or else the column's end.
func (b *Book) seek(c *column, row int) int32 {
	// The gaps in a column bound the search, and most columns have few.
	low := max(int(c.from), int(c.to)-1-(c.bottom-row))
	high := min(int(c.to), int(c.from)+max(row-c.top, 0))
	for low < high {
		if middle := (low + high) / 2; int(b.Cells[middle].Row) < row {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return int32(high)
}

// part returns a column's cells from one row to another.
func (b *Book) part(c *column, top, bottom int) run { return run{b.seek(c, top), b.seek(c, bottom+1)} }

// At returns a cell, or nil if it is empty.
func (b *Book) At(sheet, column, row int) *Cell {
	columns := b.columnsFrom(sheet, column)
	if len(columns) == 0 || columns[0].index != column {
		return nil
	}
	if id := b.seek(&columns[0], row); id < columns[0].to && int(b.Cells[id].Row) == row {
		return &b.Cells[id]
	}
	return nil
}

// runs yields the part of each filled column that lies within a range. It may be empty.
func (b *Book) runs(r Range) iter.Seq[run] {
	return func(yield func(run) bool) {
		columns := b.columnsFrom(r.Sheet, r.Left)
		for i := 0; i < len(columns) && columns[i].index <= r.Right; i++ {
			if !yield(b.part(&columns[i], r.Top, r.Bottom)) {
				return
			}
		}
	}
}

// Within yields the filled cells of a range, by column and then by row.
func (b *Book) Within(r Range) iter.Seq[*Cell] {
	return func(yield func(*Cell) bool) {
		for run := range b.runs(r) {
			for id := run.from; id < run.to; id++ {
				if !yield(&b.Cells[id]) {
					return
				}
			}
		}
	}
}
