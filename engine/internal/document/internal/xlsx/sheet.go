package xlsx

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

// A stored cell is a <c> element, with what it takes from the rest of its sheet.
type stored struct {
	*ooxml.Node
	at      point
	style   style
	formula string
	fills   area // of the array or data table that it is in
	look    look
	caption string // the unit that a heading gives it
}

// A page is a sheet that has been walked.
type page struct {
	xml      string
	root     *ooxml.Node // less its rows
	view     view
	backdrop backdrop
	formulas formulas
	tables   []table
	tableErr error // the cells of a damaged table can be read, but not edited

	row int // the last one read
}

// walk hands visit each row of a sheet, and those of its cells that hold a value
// or a formula. They are valid only during the call.
func (w *workbook) walk(ctx context.Context, s sheet, visit func(p *page, row *ooxml.Node, cells []stored)) (*page, error) {
	xml, err := w.archive.Unpack(ctx, s.part)
	if err != nil {
		return nil, err
	}
	p := &page{xml: xml, formulas: newFormulas(), view: view{heights: map[int]float64{}}}
	p.tables, p.tableErr = w.tables(ctx, slices.Index(w.sheets, s))
	if p.backdrop, err = w.backdrop(ctx, s, p); err != nil {
		return nil, err
	}
	p.root, err = ooxml.Walk(ctx, xml, 0, ooxml.Visitors{
		"cols":       p.view.addColumns,
		"mergeCells": p.view.addMerge,
		"sheetData": func(row *ooxml.Node) error {
			cells, err := w.cells(p, row)
			if err == nil {
				visit(p, row, cells)
			}
			return err
		},
	})
	if err == nil && p.root == nil {
		err = errors.New("it is missing")
	}
	if err != nil && s.hidden {
		return nil, ooxml.Damaged("hidden sheet", err)
	} else if err != nil {
		return nil, ooxml.Damaged("sheet "+s.name, err)
	}
	p.view.addDefaults(p.root.Child("sheetFormatPr"))
	return p, nil
}

// cells places the cells of a row. One that does not say where it is, like a row
// that does not, follows the one before.
func (w *workbook) cells(p *page, row *ooxml.Node) ([]stored, error) {
	number := cmp.Or(parsePoint(row.Attr("r")).row, parsePoint(row.Child("c").Attr("r")).row, p.row+1)
	if number <= p.row {
		return nil, fmt.Errorf("row %d is out of order", number)
	}
	p.row = number
	p.view.addRow(number, row)
	var cells []stored
	column, backdrop := 0, p.backdrop.row(number)
	for c := range row.All("c") {
		at := point{columnOf(c, column), number}
		if at.column <= column {
			return nil, fmt.Errorf("cell %s is out of order", at)
		}
		column = at.column
		formula, fills := p.formulas.of(c.Child("f"), at)
		if formula == "" && len(c.Children) == 0 {
			continue
		}
		id := c.Attr("s")
		// A spreadsheet program copies the style of a row or column into its cells,
		// and omits only the default. A script may leave that to the reader.
		if id == "" && w.maker != program {
			if id = p.view.column(column).style; row.Flag("customFormat") {
				id = row.Attr("s")
			}
		}
		style, _ := index(w.styles, cmp.Or(id, "0"))
		if _, ok := index(w.strings, c.Child("v").Content()); !ok && c.Attr("t") == "s" && c.Child("v").Content() != "" {
			return nil, fmt.Errorf("the text of cell %s is missing", at)
		}
		cell := stored{Node: c, at: at, style: style, formula: formula, fills: fills}
		cell.look = backdrop.look(cell)
		cells = append(cells, cell)
	}
	return cells, nil
}

func columnOf(c *ooxml.Node, previous int) int {
	return cmp.Or(parsePoint(c.Attr("r")).column, previous+1)
}
