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
	value
	words   richText // its text, with its styling
	kind    string   // its type attribute
	at      point
	style   *style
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

	row   int      // the last one read
	cells []stored // those of that row that hold a value or a formula
}

// walk hands visit each row of a sheet. Its nodes, and the cells in the page, are
// valid only during the call.
func (w *workbook) walk(ctx context.Context, s sheet, visit func(p *page, row *ooxml.Node)) (*page, error) {
	xml, err := w.archive.Unpack(ctx, s.part)
	if err != nil {
		return nil, err
	}
	p := &page{xml: xml, formulas: newFormulas(), view: view{heights: map[int]float64{}}}
	p.tables, p.tableErr = w.tables(ctx, slices.Index(w.sheets, s))
	if p.backdrop, err = w.backdrop(ctx, s, p); err != nil {
		return nil, err
	}
	p.root, err = ooxml.Stream(ctx, xml, ooxml.Visitors{
		"cols":       p.view.addColumns,
		"mergeCells": p.view.addMerge,
		"sheetData": func(row *ooxml.Node) error {
			err := w.readRow(p, row)
			if err == nil {
				visit(p, row)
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

// readRow places the cells of a row. One that does not say where it is, like a row
// that does not, follows the one before.
func (w *workbook) readRow(p *page, row *ooxml.Node) error {
	number := parsePoint(row.Attr("r")).row
	if number == 0 {
		number = cmp.Or(parsePoint(row.Child("c").Attr("r")).row, p.row+1)
	}
	if number <= p.row {
		return fmt.Errorf("row %d is out of order", number)
	}
	p.row, p.cells = number, p.cells[:0]
	p.view.addRow(number, row)
	column := 0
	for c := range row.All("c") {
		at := point{columnOf(c, column), number}
		if at.column <= column {
			return fmt.Errorf("cell %s is out of order", at)
		}
		column = at.column
		if formula, fills := p.formulas.of(c.Child("f"), at); formula != "" || len(c.Children) > 0 {
			p.cells = append(p.cells, stored{Node: c, kind: c.Attr("t"), at: at, style: w.styleOf(p, row, c, column), formula: formula, fills: fills})
		}
	}
	if len(p.cells) == 0 {
		return nil
	}
	backdrop := p.backdrop.row(number)
	for i := range p.cells {
		c := &p.cells[i]
		if err := w.readValue(c); err != nil {
			return err
		}
		c.look = backdrop.look(c)
	}
	return nil
}

func (w *workbook) styleOf(p *page, row, c *ooxml.Node, column int) *style {
	id := c.Attr("s")
	// A spreadsheet program copies the style of a row or column into its cells,
	// and omits only the default. A script may leave that to the reader.
	if id == "" && w.maker != program {
		if id = p.view.column(column).style; row.Flag("customFormat") {
			id = row.Attr("s")
		}
	}
	if s, ok := index(w.styles, cmp.Or(id, "0")); ok {
		return s
	}
	return &style{}
}

func columnOf(c *ooxml.Node, previous int) int {
	return cmp.Or(parsePoint(c.Attr("r")).column, previous+1)
}
