// Package xlsx reads and edits Excel workbooks.
package xlsx

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
	"github.com/threadrev/threadrev/engine/document/internal/grid"
	"github.com/threadrev/threadrev/engine/document/internal/ooxml"
)

type workbook struct {
	*excelize.File
	archive *ooxml.Archive
	formats map[int]numberFormat // by style
}

func open(data []byte, unpacked int64) (*workbook, error) {
	archive, err := ooxml.Open(data, unpacked)
	if err != nil {
		return nil, err
	}
	if len(archive.Names("xl/workbook*.xml")) == 0 {
		return nil, draft.NotA("workbook", nil)
	}
	if err := checkSheets(archive, unpacked); err != nil {
		return nil, err
	}
	// With both limits equal, excelize writes no temporary files.
	file, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: unpacked, UnzipXMLSizeLimit: unpacked, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return nil, ooxml.Damaged("workbook", err)
	}
	return &workbook{file, archive, map[int]numberFormat{}}, nil
}

// checkSheets refuses a sheet that is small on disk and huge in memory, where
// excelize fills each row with cells up to its last.
func checkSheets(archive *ooxml.Archive, unpacked int64) error {
	cells := int64(0)
	for _, name := range archive.Names("xl/worksheets/*.xml") {
		xml, err := archive.Part(name)
		if err != nil {
			return err
		}
		for row := range strings.SplitSeq(xml, "row>") {
			if last := strings.LastIndex(row, ` r="`); last >= 0 {
				ref, _, _ := strings.Cut(row[last+len(` r="`):], `"`)
				column, _, _ := excelize.CellNameToCoordinates(ref) // a row's own number counts for nothing
				cells += int64(max(column, 0))
			}
		}
	}
	return grid.CheckSize(cells, unpacked)
}

// Read returns the titles and tables of every sheet.
func Read(data []byte, unpacked int64) ([]draft.Block, error) {
	book, err := open(data, unpacked)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	var blocks []draft.Block
	for _, sheet := range book.GetSheetList() {
		rows, err := book.rows(sheet)
		if err != nil {
			return nil, ooxml.Damaged("sheet "+sheet, err)
		}
		found, err := grid.Blocks(sheet, rows, unpacked)
		if err != nil {
			return nil, err
		}
		blocks = append(append(blocks, found...), uncalculated(sheet, rows)...)
	}
	gaps, err := drawnCalculations(book.archive)
	return append(blocks, gaps...), err
}

func (w *workbook) rows(sheet string) ([]grid.Row, error) {
	values, err := w.GetRows(sheet, excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, err
	}
	merged, err := w.mergedAway(sheet, values)
	if err != nil && strings.Contains(err.Error(), "is not a worksheet") {
		return nil, nil // a chart, for which excelize has no error value
	} else if err != nil {
		return nil, err
	}
	var rows []grid.Row
	for y, columns := range values {
		row := grid.Row{Number: y + 1}
		for x, raw := range columns {
			if merged[[2]int{x + 1, y + 1}] {
				continue
			}
			cell, err := w.cell(sheet, grid.Ref(x+1, y+1), raw)
			if err != nil {
				return nil, err
			}
			if !cell.Text.Empty() || cell.Formula != "" {
				row.Cells = append(row.Cells, grid.Cell{Column: x + 1, Cell: cell})
			}
		}
		if len(row.Cells) > 0 {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// mergedAway returns the column and row of each cell that a merged cell covers.
func (w *workbook) mergedAway(sheet string, values [][]string) (map[[2]int]bool, error) {
	merges, err := w.GetMergeCells(sheet, true)
	if err != nil {
		return nil, err
	}
	covered := map[[2]int]bool{}
	for _, m := range merges {
		left, top, _ := excelize.CellNameToCoordinates(m.GetStartAxis()) // checked by GetMergeCells
		right, bottom, _ := excelize.CellNameToCoordinates(m.GetEndAxis())
		for y := max(top, 1); y <= min(bottom, len(values)); y++ {
			for x := left; x <= min(right, len(values[y-1])); x++ {
				covered[[2]int{x, y}] = x != left || y != top
			}
		}
	}
	return covered, nil
}

// uncalculated reports formulas with no stored result, as scripts write them.
func uncalculated(sheet string, rows []grid.Row) []draft.Block {
	var refs []string
	for _, row := range rows {
		for _, c := range row.Cells {
			if c.Text.Empty() && !strings.Contains(c.Formula, `""`) {
				refs = append(refs, c.Ref)
			}
		}
	}
	if len(refs) == 0 {
		return nil
	}
	gap := draft.NewGap(fmt.Sprintf("formulas with no stored result: %d; open and save the workbook to calculate them", len(refs)))
	gap.Sheet, gap.Ref = sheet, refs[0]
	return []draft.Block{gap}
}
