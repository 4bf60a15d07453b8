package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A sheet is the rows and columns of a spreadsheet that have anything to show.
type sheet struct {
	Name    string
	Columns []gridLine
	Rows    []sheetRow
}

// A gridLine is a row's number or a column's letters.
type gridLine struct {
	Label string
	// Skips is set if those before it are left out, being empty or hidden.
	Skips bool
}

type sheetRow struct {
	gridLine
	// Lettered repeats the columns' letters above it, so that they are never far off the screen.
	Lettered bool
	// Blocks holds more than one where tables stand side by side.
	Blocks []int
	Cells  []sheetCell
}

type sheetCell struct {
	ID, Ref, Formula string
	// Class is "numeric", "header", "note" or empty.
	Class string
	Width int
	Text  prose

	at cellPosition
}

// Linked reports whether the keyboard reaches the cell by a mark in it.
func (c sheetCell) Linked() bool {
	return slices.ContainsFunc(c.Text, func(s span) bool { return s.Link != "" })
}

type cellPosition struct{ column, row int }

func positionOf(ref string) (at cellPosition) {
	digits := strings.TrimLeftFunc(ref, func(r rune) bool { return r >= 'A' })
	for _, letter := range strings.TrimSuffix(ref, digits) {
		at.column = at.column*26 + int(letter-'A') + 1
	}
	at.row, _ = strconv.Atoi(digits) // the reader wrote it
	return at
}

func isOnSheet(b document.Block) bool { return b.Locator.Cell != "" }

// isSeen is false for a hidden cell, which still has its formula, and for one that only pads its row.
func isSeen(c document.Cell) bool { return !c.Hidden && (c.Start < c.End || c.Formula != "") }

// sheetCells returns the cells of a row, or the one that holds a title.
func sheetCells(b document.Block) []document.Cell {
	if len(b.Cells) == 0 {
		return []document.Cell{{End: len(b.Text), Ref: b.Locator.Cell}}
	}
	return b.Cells
}

func cellID(block int, ref string) string { return fmt.Sprintf("b%d-%s", block, ref) }

const rowsPerLettering = 20

// sheetOf puts the titles and tables that were read from a sheet back in their cells.
func sheetOf(doc *document.Document, lines []line) *sheet {
	rows, letters := map[int]sheetRow{}, map[int]string{}
	for _, l := range lines {
		b := doc.Blocks[l.Block]
		for i, c := range sheetCells(b) {
			if !isSeen(c) {
				continue
			}
			cell := sheetCell{cellID(l.Block, c.Ref), c.Ref, doc.ShownFormula(l.Block, c), classOf(b, c), 1, l.Cells[i], positionOf(c.Ref)}
			row := rows[cell.at.row]
			if row.Cells = append(row.Cells, cell); !slices.Contains(row.Blocks, l.Block) {
				row.Blocks = append(row.Blocks, l.Block)
			}
			rows[cell.at.row], letters[cell.at.column] = row, strings.TrimRight(c.Ref, "0123456789")
		}
	}
	s, columns := &sheet{Name: doc.Blocks[lines[0].Block].Locator.Sheet}, slices.Sorted(maps.Keys(letters))
	for i, column := range columns {
		s.Columns = append(s.Columns, gridLine{letters[column], i > 0 && column > columns[i-1]+1})
	}
	numbers := slices.Sorted(maps.Keys(rows))
	for i, number := range numbers {
		row := rows[number]
		row.gridLine, row.Lettered = gridLine{strconv.Itoa(number), i > 0 && number > numbers[i-1]+1}, i%rowsPerLettering == 0
		row.Cells = underColumns(row.Cells, columns)
		s.Rows = append(s.Rows, row)
	}
	return s
}

func classOf(b document.Block, c document.Cell) string {
	switch {
	case b.Kind != document.Row:
		return "note"
	case b.Header:
		return "header"
	case c.Value != nil:
		return "numeric"
	}
	return ""
}

// underColumns puts a row's cells under their columns. A note runs on over the empty cells after it, and a
// long run of empty cells is merged, so that one wide row does not make every row costly.
func underColumns(cells []sheetCell, columns []int) (row []sheetCell) {
	const longRun, widest = 30, 1000 // HTML allows no wider cell
	slices.SortFunc(cells, func(a, b sheetCell) int { return cmp.Compare(a.at.column, b.at.column) })
	done := 0
	pad := func(to int) {
		if last := len(row) - 1; last >= 0 && row[last].Class == "note" {
			row[last].Width = min(1+to-done, widest)
			done += row[last].Width - 1
		}
		for done < to {
			empty := sheetCell{Width: 1}
			if to-done > longRun {
				empty.Width = min(to-done, widest)
			}
			row, done = append(row, empty), done+empty.Width
		}
	}
	for _, c := range cells {
		column, _ := slices.BinarySearch(columns, c.at.column)
		pad(column)
		row, done = append(row, c), done+1
	}
	pad(len(columns))
	return row
}

// tabsOf links to the start of each of a workbook's sheets.
func tabsOf(s *source) (tabs prose) {
	for i, b := range s.Text.Blocks {
		isNew := b.Locator.Sheet != "" && (len(tabs) == 0 || tabs[len(tabs)-1].Text != b.Locator.Sheet)
		if isNew && slices.ContainsFunc(sheetCells(b), isSeen) {
			tabs = append(tabs, span{Text: b.Locator.Sheet, Link: blockLink(s.Key, i)})
		}
	}
	return tabs
}
