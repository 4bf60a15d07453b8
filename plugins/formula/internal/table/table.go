// Package table reads what tables state, and the totals and products that they print.
package table

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Grid is one table. Its cells are parsed when they are first needed, since most of a long one never are.
type Grid struct {
	reader      *chain.Reader
	blocks      []sdk.Block
	top         int // its first block
	first, end  int // the blocks of its body
	columns     []column
	cells       map[[2]int]*expr.Figure
	unitsColumn int // -1 if there is none
	workings    workings
	calculated  map[int]*expr.Figure // the result of each row that has a working
	rules       []rule               // that its columns follow
	totalLabels map[[2]int]string    // by row and column
	grouped     bool                 // the column being totalled has several totals, each with rows to add
	cases       int                  // how many titled columns hold figures
	parts       map[int]bool         // what listsParts has found, by column
}

type column struct {
	title string // in lower case, without its unit
	name  string // as it reads after the label of a row; empty if it is only a unit
	unit  units.Unit
}

// Read adds what the table in blocks[first:end] states to the reader's chains, and returns it with its tallies.
func Read(reader *chain.Reader, blocks []sdk.Block, first, end int) (*Grid, []Tally) {
	g := &Grid{reader: reader, blocks: blocks, top: first, first: first, end: end, cells: map[[2]int]*expr.Figure{}, totalLabels: map[[2]int]string{}, parts: map[int]bool{}, calculated: map[int]*expr.Figure{}, unitsColumn: -1, workings: workings{-1, -1, -1}}
	for i := first; i < end; i++ {
		for len(g.columns) < len(blocks[i].Cells) {
			g.columns = append(g.columns, column{unit: units.One()})
		}
	}
	for ; g.first < end && blocks[g.first].Header; g.first++ {
		givesUnits := g.first > first && g.givesUnits(g.first)
		for c := range blocks[g.first].Cells {
			if !givesUnits {
				g.head(c, g.text(g.first, c))
			} else if u, err := units.Parse(strings.Trim(g.text(g.first, c), "()[]")); err == nil && u.Symbol != "" {
				g.columns[c].unit = u
			}
		}
	}
	g.reconsiderUnits()
	g.workings = g.findWorkings()
	for row := g.first; row < end; row++ {
		g.state(row)
	}
	g.markTotals()
	return g, slices.DeleteFunc(slices.Concat(g.products(), g.restatements(), g.enumerations(), g.surcharges(), g.derivedRows(), g.totals()), func(t Tally) bool {
		return IsCalculated(&blocks[t.Printed.Block], t.Printed.Start)
	})
}

// IsCalculated reports whether an offset is in a cell that another checker recalculates.
func IsCalculated(b *sdk.Block, offset int) bool {
	return slices.ContainsFunc(b.Cells, func(c sdk.Cell) bool { return c.Calculated && c.Start <= offset && offset <= c.End })
}

func (g *Grid) text(row, c int) string {
	if b := &g.blocks[row]; c >= 0 && c < len(b.Cells) {
		return b.Text[b.Cells[c].Start:b.Cells[c].End]
	}
	return ""
}

// figure returns the number that a cell holds, with the unit of its row or column, or nil.
func (g *Grid) figure(row, c int) *expr.Figure {
	text := g.text(row, c)
	if !notation.HasDigit(text) || isSentence(text) {
		return nil
	}
	f, seen := g.cells[[2]int{row, c}]
	if seen {
		return f
	} else if f = g.duration(row, c); f != nil {
		g.cells[[2]int{row, c}] = f
		return f
	}
	b := &g.blocks[row]
	cell := &b.Cells[c]
	start, end := cell.Start, cell.Start+len(withoutMarks(text))
	debit := strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")")
	if debit {
		start, end = start+1, end-1
	}
	style := g.reader.Lexer.Style
	if cell.Value != nil {
		g.reader.Lexer.Style = units.Style{} // a stored number has a point, whatever the text around it has
	}
	side, ok := g.reader.Whole(row, b.Text, start, end)
	if g.reader.Lexer.Style = style; ok && side.Figure != nil {
		// A calculated cell counts with every digit, but is judged only to the digits that it shows.
		if shown := units.Scan(cell.Shown, units.Style{}); len(shown) == 1 {
			side.Figure.Step = max(side.Figure.Step, shown[0].Step)
		}
		if f = side.Figure; f.Bare() {
			g.supplyUnit(f, row, c)
		}
		if debit && f.Unit.Dimension.IsMoney() {
			f.Value = -f.Value
		} else if debit {
			f = nil // only accounts write a negative number in brackets
		}
	}
	g.cells[[2]int{row, c}] = f
	return f
}

func (g *Grid) supplyUnit(f *expr.Figure, row, c int) {
	if f.Unit = g.columns[c].unit; !f.Bare() {
		if label := g.label(row); rankOf(label) != item && strings.ContainsAny(label, "([") {
			if u, _, ok := trailingUnit(label); ok && u.Dimension == f.Unit.Dimension {
				f.Unit = u // "Total (kW)", below rows in watts
			}
		}
		return
	}
	next := g.text(row, c+1)
	if g.unitsColumn >= 0 && (g.unitsColumn == c+1 || g.isValue(c)) {
		next = g.text(row, g.unitsColumn)
	}
	if u, err := units.Parse(next); err == nil && len(next) < 12 && u.Symbol != "" {
		f.Unit = u
	} else if u, _, ok := trailingUnit(g.label(row)); ok && strings.ContainsAny(g.label(row), "([") && len(g.columns) == 2 {
		f.Unit = u
	}
}

// labelColumn returns the first cell of a row that is words, or -1.
func (g *Grid) labelColumn(row int) int {
	for c := range g.blocks[row].Cells {
		text := g.text(row, c)
		if g.blocks[row].Cells[c].Value != nil || !hasLetter(text) || c > 0 && isUnit(text) {
			continue
		}
		if first := text[0]; first < '0' || first > '9' || c == 0 {
			return c
		}
	}
	return -1
}

func (g *Grid) label(row int) string { return g.text(row, g.labelColumn(row)) }

func isUnit(text string) bool {
	_, err := units.Parse(text)
	return len(text) < 8 && err == nil
}

func hasLetter(text string) bool {
	for i := range len(text) {
		if c := text[i] | 0x20; 'a' <= c && c <= 'z' {
			if exponent := c == 'e' && i > 0 && text[i-1] <= '9'; !exponent {
				return true
			}
		} else if text[i] == 0xce || text[i] == 0xcf {
			return true // these open Greek letters
		}
	}
	return false
}

// isResult reports whether column c has the one figure of each row.
func (g *Grid) isResult(c int) bool {
	return c >= 0 && c == g.workings.result || g.titled(c, "value", "result", "answer", "figure")
}

func (g *Grid) isValue(c int) bool { return g.isResult(c) || g.titled(c, "typ", "min", "max") }

// isSentence reports whether too many words stand before the first digit for text to be a figure. It saves lexing the cell.
func isSentence(text string) bool {
	const most = 3 // words
	first := strings.IndexAny(text, "0123456789")
	return first > 0 && hasLetter(text[:1]) && strings.Count(text[:first], " ") > most
}
