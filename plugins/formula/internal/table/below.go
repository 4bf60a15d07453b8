package table

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// totalBelow returns the tally for a total that the lines after the table give.
func (g *grid) totalBelow(rows []int) []Tally {
	announced := false
	for block := g.end; block < min(len(g.blocks), g.end+2) && len(g.blocks[block].Cells) == 0 && len(g.columns) <= widest; block++ {
		text := g.blocks[block].Text
		if announced = announced || chain.CuesOf(text)&chain.Total != 0; !announced {
			continue
		}
		before := len(g.reader.Chains)
		g.reader.Read(block, text, 0, len(text))
		below := slices.Clone(g.reader.Chains[before:])
		g.reader.Chains = g.reader.Chains[:before]
		for i := range below {
			if t, ok := g.totalIn(&below[i], rows, len(below) == 1); ok {
				return []Tally{t}
			}
		}
		if len(below) > 0 {
			break
		}
	}
	return nil
}

func (g *grid) totalIn(c *chain.Chain, rows []int, alone bool) (t Tally, ok bool) {
	printed := c.Stated()
	if printed == nil || printed.Bare() {
		return t, false
	}
	t = Tally{Name: c.Name(), Printed: *printed, About: c.Sides[0].Relation == notation.About, Labels: map[int]string{}, Trust: Likely}
	for col := range g.columns {
		if figures, whole := g.addends(&t, rows, col); len(figures) >= 2 && whole && !figures[0].Bare() {
			t.Workings = append(t.Workings, expr.Fold(expr.Sum, figures...))
			if len(t.Workings) == 1 {
				g.addAlternatives(&t, rows, col)
			}
		}
	}
	if len(t.Workings) == 0 {
		return t, false
	}
	if alone && len(t.Workings) == 1 && t.Trust == Likely && g.isPlainTotal(c) && gap(t.Workings[0], printed) < min(printed.SI(), t.Workings[0].Eval(0).Value)*0.8 {
		t.Trust = Sure
	}
	return t, true
}

// isPlainTotal reports whether the line that holds c says nothing but what the rows add up to.
func (g *grid) isPlainTotal(c *chain.Chain) bool {
	text := strings.ToLower(g.blocks[c.Block].Text)
	named := c.Form >= chain.Prose && hasWord(strings.ToLower(c.Phrase), "total", "sum") || strings.Contains(text, "add up to") || strings.Contains(text, "adds up to")
	return named && len(text) < 48 && c.Stated().End >= len(text)-2 && chain.CuesOf(text)&(chain.Qualified|chain.Wished) == 0 && !chain.Adjusts(text) &&
		!hasWord(text, "budget", "allowed", "available", "limit", "capacity", "max", "maximum", "both", "two", "per", "at", "for", "with") && !g.titled(0, "parameter", "property", "specification")
}
