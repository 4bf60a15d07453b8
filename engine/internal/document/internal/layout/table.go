package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

// A grid is the rows of a table.
type grid struct {
	rows    []row
	columns []span // the cells of the widest row
	full    bool   // it reaches the foot of its last page
}

// A row is a line of a table, with the cells of any lines that they wrap onto.
type row struct {
	line
	page int // if it is not the table's first
}

// table returns the table that opens lines, and the lines it takes.
func table(lines []line, rules rules) (*item, int) {
	if len(lines[0].cells) < 2 {
		return nil, 0
	}
	g, n := gather(lines, rules)
	if len(g.rows) < 2 {
		return nil, 0
	}
	return &item{Block: draft.Block{Kind: draft.Row}, grid: g, size: lines[0].size}, n
}

// gather returns the rows that line up with the first of lines, and the lines they take.
func gather(lines []line, rules rules) (*grid, int) {
	g, n := &grid{}, 1
	g.add(row{line: lines[0]})
	for ; n < len(lines) && !continued.MatchString(lines[n].text); n++ {
		l, above := lines[n], lines[n-1]
		pitch := (l.baseline - above.baseline) / l.size
		if pitch < 1.4 && continues(l, g.columns) && !rules.separates(above.baseline, l.baseline, l.cells[0].centre()) {
			g.overflow(l)
			continue
		}
		if l.Top-above.Bottom > 2.5*l.size || countOverlapping(lines[n:n+1]) > 0 || !near(l.size, above.size, l.size/5) || !aligned(l.cells, g.columns) {
			break
		}
		g.add(row{line: l})
	}
	return g, n
}

func (g *grid) add(r row) {
	if g.rows = append(g.rows, r); len(r.cells) > len(g.columns) {
		g.columns = r.cells
	}
}

func (g *grid) last() *row { return &g.rows[len(g.rows)-1] }

// overflow adds a line to the cells of the last row.
func (g *grid) overflow(l line) { g.last().cells = slices.Concat(g.last().cells, l.cells) }

// cells returns the text of a row in each column.
func (g *grid) cells(r row) []draft.Cell {
	texts := make([]string, len(g.columns))
	for _, cell := range r.cells {
		column := columnOf(cell, g.columns)
		texts[column] = strings.TrimSpace(rejoin(texts[column], cell.text))
	}
	cells := make([]draft.Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = draft.Plain(tidy(text))
	}
	return cells
}

// blocks returns the rows that have any text, each made from a model.
func (g *grid) blocks(model draft.Block) (blocks []draft.Block) {
	for _, r := range g.rows {
		b := model
		b.Cells, b.Page, b.Opens = g.cells(r), cmp.Or(r.page, model.Page), len(blocks) == 0
		b.Header = b.Opens && draft.Labels(b.Cells) && !strings.Contains(r.text, "=")
		if slices.ContainsFunc(b.Cells, func(c draft.Cell) bool { return !c.Text.Empty() }) {
			blocks = append(blocks, b)
		}
	}
	return blocks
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
	enoughMatch := matched > 1 || matched > 0 && bridging == 0
	return len(row) > 1 && (enoughMatch || flush(row[0], other[0]) && sameCell(row[len(row)-1], other[len(other)-1]))
}

// continues reports whether l holds only the overflow of cells in the row above.
func continues(l line, columns []span) bool {
	return len(l.cells) < len(columns) && !slices.ContainsFunc(l.cells, func(cell span) bool {
		i := columnOf(cell, columns)
		return draft.Numeric(cell.text) || !flush(cell, columns[i]) || i+1 < len(columns) && cell.Right > columns[i+1].Left
	})
}
