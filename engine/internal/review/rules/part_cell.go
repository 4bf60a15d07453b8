package rules

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// An unreadCell is one that a table gives a review's input in, but whose text is no value of that.
type unreadCell struct {
	source *workspace.Source
	cell
	input string
}

type cell struct {
	document.Span

	column int
}

// isOf reports whether the cell is in a part's row or, if parts stand side by side, in its column.
func (c unreadCell) isOf(pt part) bool {
	blocks := c.source.Text.Blocks
	if pt.Source.Key != c.source.Key || blocks[pt.Span.Block].Table != blocks[c.Block].Table {
		return false
	} else if pt.Instance == "" || pt.InstanceAt.Block == pt.Span.Block {
		return pt.Span.Block == c.Block
	}
	return columnAt(blocks[pt.Span.Block], pt.Span.Start) == c.column
}

func columnAt(row document.Block, offset int) int {
	return slices.IndexFunc(row.Cells, func(c document.Cell) bool { return c.Start <= offset && offset <= c.End })
}

// unreadCells searches the tables that give a review any input. The design's value or a default must not stand in for one.
func (p *plan) unreadCells(r *policy.Review, parts []part) (unread []unreadCell) {
	for _, s := range p.designSubjects() {
		read, tables := map[[2]int]bool{}, map[int]bool{}
		for f := range fact.Readings(s.Facts) {
			if row := s.Text.Blocks[f.Span.Block]; r.Each && row.Kind == document.Row && f.Stance != fact.Tentative && slices.Contains(r.Quantities, f.Quantity) {
				read[[2]int{f.Span.Block, columnAt(row, f.Span.Start)}], tables[row.Table] = true, true
			}
		}
		var header document.Block
		last := 0           // the last row of its table that is read
		var headed []string // the input that each column is for
		for i, row := range s.Text.Blocks {
			if row.Kind != document.Row || !tables[row.Table] {
				continue
			} else if row.Header {
				header, headed, last = row, p.inputsNamed(r, row, row.Cells), i+fact.MaxRows
				continue
			} else if header.Table != row.Table || i > last {
				continue
			}
			labelled := p.inputsNamed(r, row, row.Cells[:1])[0]
			for column, c := range row.Cells[:min(len(row.Cells), len(headed))] {
				u := unreadCell{s, cell{document.Span{Block: i, Start: c.Start, End: c.End}, column}, headed[column]}
				if u.input == "" && column > 0 && slices.ContainsFunc(parts, func(pt part) bool { return pt.InstanceAt.Block != pt.Span.Block && u.isOf(pt) }) {
					u.input = labelled
				}
				if u.input != "" && !read[[2]int{i, column}] && strings.Trim(row.Text[c.Start:c.End], "-–— ") != "" {
					unread = append(unread, u)
				}
			}
		}
	}
	return unread
}

// inputsNamed returns the input of a review that each of some cells names, or "".
func (p *plan) inputsNamed(r *policy.Review, row document.Block, cells []document.Cell) []string {
	inputs := make([]string, len(cells))
	for i, c := range cells {
		if at := slices.IndexFunc(r.Quantities, func(q string) bool { return p.Policies.Reader.Names(row.Text[c.Start:c.End], q) }); at >= 0 {
			inputs[i] = r.Quantities[at]
		}
	}
	return inputs
}
