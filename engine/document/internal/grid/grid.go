// Package grid finds the titles, headers and tables on a sheet of cells.
package grid

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
)

// A Row holds the filled cells of one row of a sheet, from left to right.
type Row struct {
	Number int // from 1
	Line   int // in a text file
	Cells  []Cell
}

// A Cell is a filled cell.
type Cell struct {
	Column int // from 1
	draft.Cell
}

// Ref names a cell as a spreadsheet does: "B7".
func Ref(column, row int) string {
	var name []byte
	for ; column > 0; column = (column - 1) / 26 {
		name = append(name, byte('A'+(column-1)%26))
	}
	slices.Reverse(name)
	return string(strconv.AppendInt(name, int64(row), 10))
}

// CheckSize refuses more cells, filled or not, than budget bytes allow for.
func CheckSize(cells, budget int64) error {
	const bytesPerCell = 128
	if most := budget / bytesPerCell; cells > most {
		return fmt.Errorf("%w: it has more than the %d cells that fit the unpacked limit of %s; send the relevant rows or raise the limit",
			draft.ErrTooLarge, most, draft.Size(budget))
	}
	return nil
}

// Blocks lays out rows, none of them empty, as titles and tables. Rows are
// padded to their table's width, so a sparse sheet is held to budget bytes.
func Blocks(sheet string, rows []Row, budget int64) ([]draft.Block, error) {
	blocks := make([]draft.Block, 0, len(rows))
	cells := int64(0)
	for _, t := range tables(rows) {
		columns := columnsOf(t.rows)
		cells += int64(len(columns)) * int64(len(t.rows))
		if err := CheckSize(cells, budget); err != nil {
			return nil, err
		}
		for i, row := range t.rows {
			block := draft.Block{Sheet: sheet, Line: row.Line, Ref: Ref(row.Cells[0].Column, row.Number)}
			if t.title {
				block.Text = row.Cells[0].Text
			} else {
				block.Kind, block.Cells = draft.Row, row.spread(columns)
				block.Opens, block.Header = i == 0, i < t.headers
			}
			blocks = append(blocks, block)
		}
	}
	return blocks, nil
}

// columnsOf returns the columns that any of rows fills, in order.
func columnsOf(rows []Row) []int {
	var columns []int
	for _, row := range rows {
		for _, c := range row.Cells {
			if i, found := slices.BinarySearch(columns, c.Column); !found {
				columns = slices.Insert(columns, i, c.Column)
			}
		}
	}
	return columns
}

func (r Row) spread(columns []int) []draft.Cell {
	cells, rest := make([]draft.Cell, len(columns)), r.Cells
	for i, column := range columns {
		if len(rest) > 0 && rest[0].Column == column {
			cells[i], rest = rest[0].Cell, rest[1:]
		}
		cells[i].Ref = Ref(column, r.Number)
	}
	return cells
}
