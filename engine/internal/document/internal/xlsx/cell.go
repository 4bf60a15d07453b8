package xlsx

import (
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/grid"
)

func (w *workbook) row(cells []stored) grid.Row {
	row := grid.Row{Number: cells[0].at.row, Cells: make([]grid.Cell, 0, len(cells))}
	for i := range cells {
		c := &cells[i]
		if cell := w.cell(c); cell.Filled() || cell.Hidden || c.style.font.struck || c.words.struck() {
			row.Cells = append(row.Cells, grid.Cell{Column: c.at.column, Cell: cell})
		}
	}
	return row
}

// cell reads what a cell holds, less what is struck out and the text that is hidden.
func (w *workbook) cell(c *stored) draft.Cell {
	cell := draft.Cell{Formula: c.formula}
	switch {
	case c.isText():
		c.writeWords(&cell)
		return cell
	case c.holds == nothing || c.style.font.struck || c.isPicture():
	case c.holds == number:
		w.writeNumber(&cell, c)
	case c.holds == logical && c.style.format.hidesText:
		hide(&cell)
	case c.holds == logical:
		cell.Text = draft.Plain(strings.ToUpper(strconv.FormatBool(c.number == 1)))
	default:
		cell.Text, cell.Error = draft.Plain(c.text), c.holds == failure
	}
	if !cell.Text.Empty() && c.look.hides(c.style.font) {
		hide(&cell)
	}
	return cell
}

// writeWords fills a cell with the part of its string that shows.
func (c *stored) writeWords(cell *draft.Cell) {
	look := c.look
	look.blank = look.blank || c.style.format.hidesText
	shown, hidden := c.words.split(c.style.font, look)
	cell.Text = shown.in(c.style.font)
	if lost := hidden.in(c.style.font); !lost.Empty() {
		cell.Hidden = cell.Text.Empty()
		cell.HidesFigure = holdsFigure(lost.String()) || !cell.Hidden && strings.ContainsAny(lost.String(), "0123456789")
	}
}

// writeNumber fills a cell with a number or, if its format makes it one, a date.
func (w *workbook) writeNumber(cell *draft.Cell, c *stored) {
	s := c.style.format.sectionFor(c.number)
	if date, ok := s.date.write(c.number, w.from1904); ok {
		cell.Text = draft.Plain(date)
		return
	}
	if cell.Value = new(c.number); s.conceals {
		hide(cell)
		return
	}
	n := numeralOf(c.number)
	cell.Text = draft.Plain(s.write(n))
	if rounded := s.round(n); rounded != n && (cell.Formula != "" || n.count > mostTyped) {
		cell.Shown = s.write(rounded)
	}
}

func (c *stored) isText() bool { return c.kind == "s" || c.kind == "str" || c.kind == "inlineStr" }

// isPicture recognises a picture in a cell, which is stored as an error with metadata.
func (c *stored) isPicture() bool {
	return c.kind == "e" && c.Attr("vm") != "" && (c.formula == "" || strings.Contains(c.formula, "IMAGE("))
}
