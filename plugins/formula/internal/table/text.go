package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
)

// farthestTotal is how many paragraphs may stand between a table and its total.
const farthestTotal = 4

// totalInText returns the tally for a total that the lines after the table give, or the line before it.
func (g *Grid) totalInText(rows []int) []Tally {
	for block := g.end; block < min(len(g.blocks), g.end+farthestTotal) && g.blocks[block].Kind != sdk.Row; block++ {
		if g.blocks[block].Kind == sdk.Heading && block > g.end {
			break
		}
		announced := block > g.end && len(g.blocks[block-1].Text) < 80 && !notation.HasDigit(g.blocks[block-1].Text) && chain.CuesOf(g.blocks[block-1].Text)&chain.Total != 0
		t, figured := g.totalOn(block, rows, announced)
		if t != nil {
			return []Tally{*t}
		}
		if figured {
			break
		}
	}
	if above := g.top - 1; above >= 0 && g.blocks[above].Kind == sdk.Paragraph && (above == 0 || g.blocks[above-1].Kind != sdk.Row) {
		if t, _ := g.totalOn(above, rows, false); t != nil && naming.HasWord(t.Name, "total") {
			t.Trust = min(t.Trust, Likely) // the table may list only some of its parts
			return []Tally{*t}
		}
	}
	return nil
}

// totalOn returns the tally for a total that a block gives, if any, and whether the block has figures at all.
func (g *Grid) totalOn(block int, rows []int, announced bool) (_ *Tally, figured bool) {
	text := g.blocks[block].Text
	if !announced && chain.CuesOf(text)&chain.Total == 0 {
		return nil, strings.ContainsAny(text, "=≈")
	}
	chains := g.reader.Peek(block, text)
	for i := range chains {
		if announced {
			chains[i].Cues |= chain.Total
		}
		if t, ok := g.totalIn(&chains[i], rows, len(chains) == 1); ok {
			return &t, true
		}
	}
	return nil, len(chains) > 0
}

// totalIn returns the tally for a chain that states the total of one of the columns.
func (g *Grid) totalIn(c *chain.Chain, rows []int, alone bool) (best Tally, ok bool) {
	printed := statedTotal(c)
	plain := printed != nil && alone && g.isPlainTotal(c, printed)
	if printed == nil || printed.Bare() && !plain {
		return best, false
	}
	var sums []Tally
	var results []int // of those, the ones whose column is a result
	for col := range g.columns {
		t := Tally{Name: c.Name(), Printed: *printed, About: c.Sides[0].Relation == notation.About, Labels: map[int]string{}, Trust: Sure, Doubt: notPlain}
		f := g.sample(col)
		if f == nil || g.isIndex(col) || col == g.labelColumn(f.Block) {
			continue
		}
		if !f.Bare() && !printed.Bare() && !addsTo(f, printed) {
			continue
		}
		mayShareUnit := plain && (printed.Bare() || !g.isCount(col))
		if f.Bare() && !mayShareUnit && !g.titled(col, strings.ToLower(printed.Unit.Symbol)) {
			continue
		}
		if g.addSum(&t, g.alike(&t, rows, col), col, "") && len(t.Workings[0].Operands) >= 2 {
			if g.addAlternatives(&t, rows, col); g.isTotalled(col) || slices.ContainsFunc(g.rules, func(r rule) bool { return r.target == col }) {
				results = append(results, len(sums))
			}
			sums = append(sums, t)
		}
	}
	switch {
	case len(sums) == 0:
		return best, false
	case len(results) == 1 && plain:
		return sums[results[0]], true
	}
	best = slices.MinFunc(sums, func(a, b Tally) int {
		return cmp.Compare(gap(a.Workings[0].Expr, printed), gap(b.Workings[0].Expr, printed))
	})
	if !plain || len(sums) > 1 {
		best.Trust = min(best.Trust, Likely)
	}
	return best, true
}

// isPlainTotal reports whether the line that holds c says nothing but what the rows add up to.
func (g *Grid) isPlainTotal(c *chain.Chain, printed *expr.Figure) bool {
	text := strings.ToLower(g.blocks[c.Block].Text[:printed.Start])
	named := naming.HasWord(c.Phrase, "total", "sum") || strings.Contains(text, "add up to") || strings.Contains(text, "adds up to")
	if !named || len(text) >= 40 || !endsLine(printed, g.blocks) {
		return false
	}
	qualified := chain.CuesOf(text)&(chain.Qualified|chain.Wished) != 0 || chain.Adjusts(text) ||
		naming.HasWord(text, "budget", "allowed", "available", "limit", "capacity", "max", "maximum", "both", "two", "per", "at", "for", "with")
	return !qualified && !g.titled(0, "parameter", "property", "specification")
}
