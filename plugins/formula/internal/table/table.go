// Package table reads what tables state, and the totals and products that they print.
package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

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

// givesUnits reports whether a row of a header has only the units of the columns, which keep their titles. A and B label cases.
func (g *Grid) givesUnits(row int) bool {
	for c := range g.blocks[row].Cells {
		if text := g.text(row, c); !isBlank(text) && !isUnit(strings.Trim(text, "()[]")) || text == "B" && g.text(row, c-1) == "A" {
			return false
		}
	}
	return true
}

// head reads a heading such as "Current (mA)", "Mass [kg]" or "Delay, µs".
func (g *Grid) head(c int, text string) {
	if text == "" {
		return
	}
	col := &g.columns[c]
	u, rest, ok := trailingUnit(text)
	if col.title, col.name = strings.ToLower(rest), rest; ok {
		col.unit = u
	}
	if ok && rest == text {
		col.name = ""
	} else if len(rest) > 2 && strings.HasSuffix(col.title, rest[1:]) {
		col.name = col.title
	}
	if col.title == "unit" || col.title == "units" {
		g.unitsColumn = c
	}
}

// reconsiderUnits reads headings in the light of their neighbours. "Rev A" beside "Rev B" is not in amperes, and "in" beside "mm" is in inches.
func (g *Grid) reconsiderUnits() {
	heading := func(c int) string { return g.text(g.first-1, c) }
	for c := 1; c < len(g.columns) && g.first > g.top; c++ {
		a, b := heading(c-1), heading(c)
		switch {
		case areLettered(a, b):
			g.columns[c-1], g.columns[c] = column{strings.ToLower(a), a, units.One()}, column{strings.ToLower(b), b, units.One()}
		case a == "in" && b == "mm":
			g.columns[c-1].unit, _ = units.Lookup("inch")
		case a == "mm" && b == "in":
			g.columns[c].unit, _ = units.Lookup("inch")
		}
	}
}

func trailingUnit(text string) (u units.Unit, rest string, ok bool) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "（", "("), "）", ")")
	inner := strings.TrimRight(text, ")]")
	i := strings.LastIndexAny(inner, "([,")
	if len(inner) == len(text) && i < 0 {
		i = strings.LastIndexAny(inner, " _")
	}
	name := strings.TrimSpace(inner[i+1:])
	u, err := units.Parse(name)
	if err != nil || u.Symbol == "" {
		return u, text, false
	}
	if unbracketed := len(inner) == len(text); unbracketed && isOnlyWord(inner[:i+1], name, u) {
		return u, text, false
	}
	if i < 0 {
		return u, text, true
	}
	return u, strings.TrimSuffix(strings.TrimSpace(inner[:i]), " in"), true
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
		// A calculated cell counts with every digit, but vouches only for those that it shows.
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

// titled reports whether the title of column c has one of the words.
func (g *Grid) titled(c int, words ...string) bool {
	return naming.HasWord(g.columns[c].title, words...)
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

// areLettered reports whether two headings differ only by consecutive capitals: "Rev A" and "Rev B".
func areLettered(a, b string) bool {
	last := len(a) - 1
	if last <= 1 || len(b) != len(a) || a[:last] != b[:last] {
		return false
	}
	return a[last-1] == ' ' && unicode.IsUpper(rune(a[last])) && b[last] == a[last]+1
}

// isOnlyWord reports whether name, which ends a heading after lead and spells the unit u, is likelier a word of that heading.
func isOnlyWord(lead, name string, u units.Unit) bool {
	things, _, rate := strings.Cut(name, "/")
	switch {
	case strings.HasSuffix(lead, " per "): // "Starts per hour"
		return true
	case rate && things != "" && !isUnit(things): // "Unit cost/month"
		return true
	case name == "%":
		return false
	case name == "in", strings.EqualFold(name, "min"), len(name) == 1 && lead == "":
		return true
	}
	plural := lead == "" && strings.HasSuffix(name, "s") // "Hours" heads a column of hours
	return !rate && (len(name) > 4 && !plural || u.Dimension.IsZero())
}
