package markdown

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// table is the writer's place in a table, whether of bars or of tags.
type table struct {
	row     draft.Block
	started bool // a row of this table has been written
	inCell  bool
	wide    bool  // a cell spans past the last column that can be read
	columns int   // that the open cell spans
	covered []int // by column, how many more rows a cell above reaches down
}

func (w *writer) endTable() {
	w.endRow()
	w.flush()
	w.table = table{}
}

func (w *writer) startRow(offset int) {
	w.endRow()
	w.flush()
	w.row = draft.Block{Kind: draft.Row, Line: w.lines.At(offset), Header: true}
}

func (w *writer) endRow() {
	w.endCell()
	w.passCovered()
	if slices.ContainsFunc(w.row.Cells, func(c draft.Cell) bool { return !c.Text.Empty() }) {
		w.row.Opens = !w.started
		w.row.Header = w.row.Header || w.row.Opens && draft.Labels(w.row.Cells)
		w.add(w.row)
		w.started = true
	}
	w.row = draft.Block{}
}

func (w *writer) startCell(header bool, columns int) {
	w.endCell()
	w.flush()
	if w.row.Kind != draft.Row {
		return
	}
	w.passCovered()
	w.row.Header = w.row.Header && header
	if columns > 1 && len(w.row.Cells)+columns > draft.MostColumns {
		if columns = 1; !w.wide {
			w.add(draft.GapAt(w.row.Line, draft.TooManyColumns))
		}
		w.wide = true
	}
	w.inCell, w.columns = true, columns
}

// passCovered adds the next cells of the row, as far as cells above reach down into them.
func (w *writer) passCovered() {
	for i := len(w.row.Cells); w.row.Kind == draft.Row && i < len(w.covered) && w.covered[i] > 0; i++ {
		w.covered[i]--
		w.row.Cells = append(w.row.Cells, draft.Cell{Merged: true})
	}
}

// reachDown makes the open cell take its columns in the next rows too.
func (w *writer) reachDown(rows int) {
	if !w.inCell || rows == 0 {
		return
	}
	for i := len(w.row.Cells); i < len(w.row.Cells)+w.columns; i++ {
		for len(w.covered) <= i {
			w.covered = append(w.covered, 0)
		}
		w.covered[i] = rows
	}
}

func (w *writer) endCell() {
	if !w.inCell {
		return
	}
	w.row.Cells = append(w.row.Cells, draft.Cell{Text: w.text.Take().Trim()})
	w.row.Cells = append(w.row.Cells, make([]draft.Cell, w.columns-1)...)
	w.inCell, w.block = false, draft.Block{}
}
