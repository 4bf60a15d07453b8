package table

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
)

// mostStatements bounds the rows that are read as parameters; a longer table is data.
const mostStatements = 500

// state adds the chains of a row: calculations in its cells, or its label and its value.
func (g *Grid) state(row int) {
	b := &g.blocks[row]
	equations := strings.Contains(b.Text, "=") || strings.Contains(b.Text, "≈") || strings.Contains(b.Text, `\approx`)
	equations = equations || g.workings.working >= 0
	if !equations && (g.end-g.first > mostStatements || !hasLetter(b.Text)) {
		return
	}
	labelled := g.labelColumn(row)
	var values []int
	worked := false
	for c, cell := range b.Cells {
		switch text := g.text(row, c); {
		case c == g.workings.working && text != "":
			worked = true
		case strings.Contains(text, "=") || strings.Contains(text, `\approx`) || strings.Contains(text, "≈") && !strings.HasPrefix(text, "≈"):
			g.readCell(row, c, labelled)
		case c != labelled && cell.End > cell.Start && g.figure(row, c) != nil && !g.isIndex(c):
			values = append(values, c)
		}
	}
	if len(values) > 0 {
		g.sightOthers(row, labelled, values)
	}
	result := g.resultAmong(values)
	worked = worked && g.stateWorking(row, labelled, result, len(values) > 0)
	for _, c := range values {
		if worked && c == result {
			continue
		}
		statement := g.chain(row, labelled)
		if len(values) > 1 || !g.isValue(c) && len(g.columns) > 2 && g.columns[c].title != "" {
			// The columns are variants, or several things about the row's subject.
			statement.Phrase = strings.TrimSpace(statement.Phrase + " " + g.columns[c].title)
			statement.Symbol, statement.Written, statement.Form, statement.Called = "", "", chain.Adjacent, nil
		}
		f := g.figure(row, c)
		statement.Sides = []chain.Side{{Figure: f, Block: row, Start: f.Start, End: f.End}}
		g.reader.Chains = append(g.reader.Chains, statement)
	}
}

func (g *Grid) isIndex(c int) bool {
	switch g.columns[c].title {
	case "#", "no.", "no", "id", "item", "ref", "line":
		return true
	}
	return false
}

// chain returns an empty chain with the name that a row gives.
func (g *Grid) chain(row, labelled int) chain.Chain {
	c := chain.Chain{Block: row}
	if labelled < 0 {
		return c
	}
	b := &g.blocks[row]
	cell := b.Cells[labelled]
	name := g.text(row, labelled)
	_, rest, ok := trailingUnit(name)
	bracketedUnit := ok && len(rest) > 2 && strings.HasPrefix(name, rest) && strings.ContainsAny(name, "([")
	if bracketedUnit && g.hasBareValue(row) {
		cell.End = cell.Start + len(rest)
	}
	c.Label, c.Cues = g.reader.Label(b.Text, cell.Start, cell.End)
	for other, cell := range b.Cells {
		text := g.text(row, other)
		taken := other == labelled || other == g.unitsColumn || g.workings.result >= 0 && other == g.workings.working
		if taken || !hasLetter(text) || g.figure(row, other) != nil {
			continue
		}
		label, cues := g.reader.Label(b.Text, cell.Start, cell.End)
		followsLabel, onlySymbol := other == labelled+1 && other+1 < len(b.Cells), label.Phrase == "" && cues == 0
		switch {
		case g.titled(other, "symbol", "sym", "variable", "var", "notation"), followsLabel && onlySymbol && c.Written == "":
			if label.Symbol != "" {
				c.Symbol, c.Written = label.Symbol, chain.Spelling(text, label.Symbol)
			}
		case c.Phrase == "" && cues == 0:
			c.Phrase = label.Phrase
		default:
			c.Cues |= chain.CuesOf(text) & (chain.Variant | chain.Qualified)
		}
	}
	return c
}

// hasBareValue reports whether the last cell of a row is a number alone, so that a bracket in its label is a unit.
func (g *Grid) hasBareValue(row int) bool { return !hasLetter(g.text(row, len(g.blocks[row].Cells)-1)) }

// readCell adds the chains in one cell, and names an unnamed calculation after its row.
func (g *Grid) readCell(row, c, labelled int) {
	b := &g.blocks[row]
	before := len(g.reader.Chains)
	g.reader.Read(row, b.Text, b.Cells[c].Start, b.Cells[c].End)
	added := g.reader.Chains[before:]
	if len(added) > 0 && len(added[0].Sides) > 1 {
		g.calculated[row] = added[0].Sides[len(added[0].Sides)-1].Figure
	}
	if len(added) > 0 && added[0].Name() == "" && labelled != c && len(added[0].Sides) > 1 {
		added[0].Label, added[0].Continues = g.chain(row, labelled).Label, false
	}
}
