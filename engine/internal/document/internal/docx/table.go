package docx

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ink"
	"github.com/threadrev/threadrev/engine/internal/document/internal/ooxml"
)

func (f *flow) table(tbl *ooxml.Node) {
	var rows, after []draft.Block
	style, at := f.styles.table(tbl.Child("tblPr")), position{row: -1, rows: f.count(tbl, "tr")}
	widths := gridOf(tbl, f.frame.width)
	f.each(tbl, "tr", func(tr *ooxml.Node) {
		at.row, at.column, at.columns = at.row+1, 0, f.count(tr, "tc")
		if f.ctx.Err() != nil || tr.Child("trPr", "del") != nil {
			return
		}
		row := draft.Block{Kind: draft.Row, Opens: len(rows) == 0, Cells: make([]draft.Cell, columns(tr.Val("trPr", "gridBefore")))}
		height, top := tr.Child("trPr", "trHeight"), f.galley.y
		flat, bottom := height.Attr("hRule") == "exact" && twips(height.Val()) < ink.Smallest, top+twips(height.Val())
		f.each(tr, "tc", func(tc *ooxml.Node) {
			in, merge := style.cell(f.setting, at, tr, tc), tc.Child("tcPr", "vMerge")
			in.covered = in.covered || flat || merge != nil && merge.Val() != "restart"
			in.frame, f.galley.y = f.frame.part(widths, len(row.Cells), max(columns(tc.Val("tcPr", "gridSpan")), 1)), top
			cell, rest := cellOf(f.read(tc, in))
			cell.Merged, bottom = merge != nil && merge.Val() != "restart", max(bottom, f.galley.y)
			at.column++
			row.Cells, after = append(row.Cells, cell), append(after, rest...)
			row.Cells = append(row.Cells, make([]draft.Cell, max(columns(tc.Val("tcPr", "gridSpan"))-1, 0))...)
		})
		if f.frame.width > 0 {
			f.galley.y = bottom
		}
		if slices.ContainsFunc(row.Cells, func(c draft.Cell) bool { return !c.Text.Empty() }) {
			row.Header = tr.On("trPr", "tblHeader") || row.Opens && draft.Labels(row.Cells)
			rows = append(rows, row)
		}
	})
	if len(rows) == 1 {
		rows[0].Header = false // a lone row only lays text out, as beside an equation's number
	}
	f.blocks, f.tentativeGap = append(append(f.blocks, rows...), after...), false
}

// gridOf returns the width of each column of a table.
func gridOf(tbl *ooxml.Node, room float64) (widths []float64) {
	grid := slices.Collect(tbl.Child("tblGrid").All("gridCol"))
	for _, column := range grid {
		widths = append(widths, cmp.Or(twips(column.Attr("w")), room/float64(len(grid))))
	}
	return widths
}

// part returns the frame of a cell. Where the grid does not tell, that is all of the table's.
func (f frame) part(widths []float64, first, count int) frame {
	if f.width == 0 || first+count > len(widths) {
		return f
	}
	cell := frame{left: f.left}
	for i, width := range widths[:first+count] {
		if i < first {
			cell.left += width
		} else {
			cell.width += width
		}
	}
	return cell
}

func (r *reader) count(n *ooxml.Node, name string) (count int) {
	r.each(n, name, func(*ooxml.Node) { count++ })
	return count
}

func columns(count string) int {
	const most = 63 // that Word allows
	n, _ := strconv.Atoi(count)
	return min(max(n, 0), most)
}

// cellOf joins a cell's paragraphs. Its notes, gaps and tables follow the table.
func cellOf(blocks []draft.Block) (cell draft.Cell, rest []draft.Block) {
	var text draft.Builder
	for _, b := range blocks {
		if b.Aside || b.Kind == draft.Row || b.Kind == draft.Gap {
			rest = append(rest, b)
			continue
		}
		if text.Len() > 0 {
			text.Add("\n")
		}
		text.Append(b.Text)
	}
	return draft.Cell{Text: text.Take()}, rest
}
