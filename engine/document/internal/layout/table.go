package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/document/internal/draft"
)

// table returns the rows of the table that opens lines, and the lines it takes.
func table(lines []line, rules rules) ([]item, int) {
	if len(lines[0].cells) < 2 {
		return nil, 0
	}
	rows := [][]span{lines[0].cells}
	widest, n := lines[0].cells, 1
	for ; n < len(lines); n++ {
		l, above := lines[n], lines[n-1]
		pitch := (l.baseline - above.baseline) / l.size
		if pitch < 1.4 && continues(l, widest) && !rules.separates(above.baseline, l.baseline, l.cells[0].centre()) {
			rows[len(rows)-1] = slices.Concat(rows[len(rows)-1], l.cells)
			continue
		}
		if l.Top-above.Bottom > 2.5*l.size || tangled(lines[n:n+1]) > 0 || !near(l.size, above.size, l.size/5) || !aligned(l.cells, widest) {
			break
		}
		if rows = append(rows, l.cells); len(l.cells) > len(widest) {
			widest = l.cells
		}
	}
	if len(rows) < 2 {
		return nil, 0
	}
	items := make([]item, len(rows))
	for i, row := range rows {
		texts := make([]string, len(widest))
		for _, cell := range row {
			column := columnOf(cell, widest)
			texts[column] = strings.TrimSpace(rejoin(texts[column], cell.text))
		}
		block := draft.Block{Kind: draft.Row, Opens: i == 0}
		for _, text := range texts {
			block.Cells = append(block.Cells, draft.Cell{Text: draft.Plain(text)})
		}
		block.Header = i == 0 && draft.Labels(block.Cells) && !strings.Contains(lines[0].text, "=")
		items[i].Block = block
	}
	return items, n
}

// overlap is negative for boxes that are apart.
func overlap(a, b Box) float64 { return min(a.Right, b.Right) - max(a.Left, b.Left) }

func columnOf(cell span, columns []span) int {
	best, most := 0, math.Inf(-1)
	for i, column := range columns {
		if near(cell.Left, column.Left, 1) {
			return i
		}
		if o := overlap(cell.Box, column.Box); o > most {
			best, most = i, o
		}
	}
	return best
}

func flush(a, b span) bool {
	tolerance := a.size / 3
	return near(a.Left, b.Left, tolerance) || near(a.Right, b.Right, tolerance) || near(a.centre(), b.centre(), tolerance)
}

func sameCell(a, b span) bool { return near(a.Left, b.Left, 1) && near(a.Right, b.Right, 1) }

// aligned reports whether two rows share their columns.
func aligned(row, other []span) bool {
	if len(row) > len(other) {
		row, other = other, row
	}
	matched, bridging := 0, 0
	for _, cell := range row {
		under := 0
		for _, column := range other {
			if overlap(cell.Box, column.Box) > 0 || flush(cell, column) {
				under++
			}
		}
		if under == 1 {
			matched++
		} else if under > 1 {
			bridging++
		}
	}
	// A header at the left of its column may miss numbers at the right, and a
	// total's label may span several columns.
	return len(row) > 1 && (matched > 1 || matched > 0 && bridging == 0 || flush(row[0], other[0]) && sameCell(row[len(row)-1], other[len(other)-1]))
}

// continues reports whether l holds only the overflow of cells in the row above.
func continues(l line, columns []span) bool {
	return len(l.cells) < len(columns) && !slices.ContainsFunc(l.cells, func(cell span) bool {
		i := columnOf(cell, columns)
		return draft.Numeric(cell.text) || !flush(cell, columns[i]) || i+1 < len(columns) && cell.Right > columns[i+1].Left
	})
}
