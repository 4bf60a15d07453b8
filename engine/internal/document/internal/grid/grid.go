// Package grid finds the titles, headers and tables on a sheet of cells.
package grid

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// A Row holds the filled cells of one row of a sheet, from left to right.
type Row struct {
	Number int // from 1
	Line   int // in a text file
	Cells  []Cell

	sheet  int
	opens  bool // it seems to begin a table
	unread bool // it stands for the rows from here on that did not fit
	spaced bool // an empty row shows above it
}

// A Cell is a filled cell. One that is struck out is empty, but keeps its place
// from being taken for a space between tables.
type Cell struct {
	Column int // from 1
	draft.Cell
}

// Ref names a cell as a spreadsheet does: "B7".
func Ref(column, row int) string {
	return string(strconv.AppendInt(AppendColumn(make([]byte, 0, len("XFD1048576")), column), int64(row), 10))
}

// AppendColumn appends the letters of a column.
func AppendColumn(out []byte, column int) []byte {
	start := len(out)
	for ; column > 0; column = (column - 1) / 26 {
		out = append(out, byte('A'+(column-1)%26))
	}
	slices.Reverse(out[start:])
	return out
}

// Blocks lays out sheets as titles and tables.
func Blocks(ctx context.Context, sheets []Sheet) ([]draft.Block, error) {
	var list draft.List
	for _, sheet := range sheets {
		for rows, resumed := sheet.Rows, false; len(rows) > 0; resumed = true {
			end := slices.IndexFunc(rows, func(r Row) bool { return r.unread })
			if end < 0 {
				end = len(rows)
			}
			cut := end < len(rows) && !rows[end].opens
			bands := layOut(rows[:end])
			for i, band := range bands {
				for _, t := range band {
					if err := ctx.Err(); err != nil {
						return nil, err
					}
					lostEnd := cut && i == len(bands)-1
					lostStart := resumed && i == 0 && t.body == 0 // with no header, it may be the rest of the table that was cut
					t.partial = lostEnd || lostStart
					t.write(&list, sheet.Name)
				}
			}
			if end == len(rows) {
				break
			}
			skipped := rows[end].block(sheet.Name)
			skipped.Opens, rows = !cut, rows[end+1:]
			list.Skip(skipped)
		}
	}
	return list.Blocks(), nil
}

// write adds a table's rows, each padded to the table's width.
func (t table) write(list *draft.List, sheet string) {
	columns := columnsOf(t.rows)
	for i, row := range t.rows {
		block := row.block(sheet)
		if t.title {
			block.Text = row.Cells[0].Text
		} else {
			block.Kind, block.Cells = draft.Row, row.spread(columns)
			block.Opens, block.Header, block.Partial = i == 0, row.Number < t.body, t.partial
		}
		if !list.Add(block) {
			return
		}
	}
}

// block returns an empty block at the row's first cell that can be seen.
func (r Row) block(sheet string) draft.Block {
	first := max(slices.IndexFunc(r.Cells, Cell.seen), 0)
	return draft.Block{Sheet: sheet, Line: r.Line, Ref: Ref(r.Cells[first].Column, r.Number)}
}

// columnsOf returns the columns that any of rows fills, in order.
func columnsOf(rows []Row) []int {
	filled := map[int]bool{}
	for _, row := range rows {
		for i := range row.Cells {
			if c := &row.Cells[i]; c.Filled() && !filled[c.Column] {
				filled[c.Column] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(filled))
}

func (r Row) spread(columns []int) []draft.Cell {
	cells, rest := make([]draft.Cell, len(columns)), r.Cells
	for i, column := range columns {
		for len(rest) > 0 && rest[0].Column < column {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].Column == column {
			cells[i] = rest[0].Cell
		}
		cells[i].Ref = Ref(column, r.Number)
	}
	return cells
}
