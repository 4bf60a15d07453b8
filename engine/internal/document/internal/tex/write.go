package tex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

func (r *reader) lineOf(s source) int { return r.lines.At(s.origin) }

// opens reports whether text is to be written, and starts the block if it is the first.
func (r *reader) opens(at source, text string) bool {
	if r.preamble || strings.TrimSpace(text) == "" && (r.text.Len() == 0 || r.text.EndsInSpace()) {
		return false
	}
	r.block.Line = cmp.Or(r.block.Line, r.lineOf(at))
	return true
}

// write adds text as the file has it.
func (r *reader) write(s source) {
	if s.expanded {
		r.add(s, s.text)
	} else if r.opens(s, s.text) {
		r.text.Copy(s.text, s.origin)
	}
}

// add adds text that stands for something at a place.
func (r *reader) add(at source, text string) {
	if r.opens(at, text) {
		r.text.Add(text)
	}
}

func (r *reader) gap(at source, reason string) {
	if line := r.lineOf(at); line != r.gapLine {
		r.gapLine = line
		r.list.Add(draft.GapAt(line, reason))
	}
}

// flush ends the block or, in a table, the line of a cell.
func (r *reader) flush() {
	if r.table != nil {
		r.text.Add("\n")
		return
	}
	if r.block.Text = r.text.Take().Trim(); !r.block.Text.Empty() {
		r.list.Add(r.block)
	}
	notes := r.notes
	r.block, r.notes = draft.Block{}, nil
	for _, note := range notes {
		r.block.Aside = true
		r.read(note)
		r.flush()
	}
}

// A table is a tabular environment that is being read.
type table struct {
	row     draft.Block
	started bool
	spanned int         // how many more columns the open cell takes
	reaches map[int]int // by column, how many more rows a cell above takes
}

func (r *reader) endCell(at source) {
	t := r.table
	if t == nil {
		r.add(at, " ")
		return
	}
	cell, column := draft.Cell{Text: r.text.Take().Trim()}, len(t.row.Cells)
	if cell.Text.Empty() && t.reaches[column] > 0 {
		cell.Merged = true
		t.reaches[column]--
	}
	t.row.Cells = append(append(t.row.Cells, cell), make([]draft.Cell, t.spanned)...)
	t.spanned = 0
}

func (r *reader) endRow() {
	r.endCell(source{})
	t := r.table
	if row := t.row; slices.ContainsFunc(row.Cells, draft.Cell.Filled) {
		row.Kind, row.Line, row.Opens = draft.Row, r.block.Line, !t.started
		row.Header, t.started = row.Opens && draft.Labels(row.Cells), true
		r.list.Add(row)
	}
	t.row, r.block = draft.Block{}, draft.Block{}
}

func (r *reader) endTable() {
	if r.table != nil {
		r.endRow()
	}
	r.table = nil
	r.flush()
}
