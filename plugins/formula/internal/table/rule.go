package table

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
)

// Past these sizes a table is data, and its columns are not searched for rules.
const (
	widest  = 16
	longest = 2000
)

// A rule says that one column is the product or the sum of others, row by row.
type rule struct {
	kind     expr.Kind
	operands []int
	target   int
	trust    Trust
}

// rules returns the rules that the headings suggest and the rows bear out.
func (g *grid) rules() []rule {
	if len(g.columns) > widest || len(g.columns) < 3 || g.end-g.first > longest {
		return nil
	}
	numeric := g.numeric()
	var rules []rule
	for i, target := range numeric {
		best, most := rule{}, -1.0
		for _, r := range g.candidates(numeric[:i], target) {
			if share := g.support(r); share > most {
				best, most = r, share
			}
		}
		if most > 0.5 || most >= 0 && best.trust == Sure && (most > 0 || g.end-g.first <= 2) {
			best.trust = Sure
			rules = append(rules, best)
		}
	}
	return rules
}

// numeric returns the titled columns that hold figures.
func (g *grid) numeric() (columns []int) {
	for c := range g.columns {
		if g.columns[c].title != "" && !g.isIndex(c) && g.sample(c) != nil {
			columns = append(columns, c)
		}
	}
	return columns
}

// sample returns the first figure of a column.
func (g *grid) sample(c int) *expr.Figure {
	for row := g.first; row < min(g.end, g.first+4); row++ {
		if f := g.figure(row, c); f != nil {
			return f
		}
	}
	return nil
}

func (g *grid) isCount(c int) bool {
	return g.titled(c, "qty", "quantity", "count", "pcs", "units", "number", "hours", "anzahl", "menge") && !g.titled(c, "part")
}

// candidates lists the rules by which the columns to its left might give target.
func (g *grid) candidates(left []int, target int) (rules []rule) {
	total := g.titled(target, "total", "subtotal", "extended", "ext", "amount", "sum", "line")
	few := len(left) <= 6
	for i, a := range left {
		for j, b := range left[i+1:] {
			if priced := g.isCount(a) && g.isEach(b) || g.isCount(b) && g.isEach(a); priced && (total || g.titled(target, "cost", "price")) {
				rules = append(rules, rule{expr.Product, []int{a, b}, target, Sure})
			} else if few {
				rules = append(rules, rule{expr.Product, []int{a, b}, target, Likely})
			}
			for _, c := range left[i+j+2:] {
				if few {
					rules = append(rules, rule{expr.Product, []int{a, b, c}, target, Likely})
				}
			}
		}
	}
	if total && len(left) >= 2 {
		rules = append(rules, rule{expr.Sum, left, target, Likely})
	}
	return rules
}

func (g *grid) isEach(c int) bool {
	return g.titled(c, "price", "each", "ea", "unit", "rate", "per") || g.titled(c, "cost") && !g.titled(c, "total")
}

// support returns the share of the first rows that obey r, or -1 if too few can tell.
func (g *grid) support(r rule) float64 {
	tried, held, telling := 0, 0, 0
	for row := g.first; row < min(g.end, g.first+40) && tried < 12 && tried-held < 3; row++ {
		e, printed := g.working(r, row)
		if e == nil || g.isTotal(row) || printed.Value == 0 {
			continue
		}
		tried++
		if f := judge.Judge(judge.Claim{Expr: e, Printed: *printed}); f.Grade >= judge.Loose && math.Abs(f.Computed/printed.Value-1) < 0.02 {
			if held++; !e.Holds(printed.Value) {
				telling++ // a quantity of one would bear out any rule
			}
		}
	}
	if tried == 0 || r.trust != Sure && (telling < 2 || tried-held == 3 && held < 9) {
		return -1
	}
	return float64(held) / float64(tried)
}

func (g *grid) working(r rule, row int) (*expr.Expr, *expr.Figure) {
	printed := g.figure(row, r.target)
	if printed == nil {
		return nil, nil
	}
	figures := make([]expr.Figure, 0, len(r.operands))
	for _, c := range r.operands {
		if f := g.figure(row, c); f != nil {
			figures = append(figures, g.stored(row, c, *f))
		} else if r.kind == expr.Product || !isBlank(g.text(row, c)) {
			return nil, nil
		}
	}
	if len(figures) < 2 {
		return nil, nil
	}
	return expr.Fold(r.kind, figures...), printed
}

// apply returns the tally that r gives a row, if the row has the figures for it.
func (g *grid) apply(r rule, row int) []Tally {
	e, printed := g.working(r, row)
	if e == nil {
		return nil
	}
	label := g.label(row)
	t := Tally{Name: strings.TrimSpace(label + " " + g.columns[r.target].title), Printed: *printed, Workings: []*expr.Expr{e}, Trust: r.trust}
	// Another figure in the row, such as a discount or a duty cycle, may have a part in it.
	other := func(c int) bool {
		return c != r.target && !slices.Contains(r.operands, c) && g.figure(row, c) != nil && (g.figure(row, c).Unit.Symbol == "%" || g.titled(c, "discount", "shipping", "tax", "duty", "setup"))
	}
	for c := range g.columns {
		if other(c) && c < r.target && g.figure(row, c).Value != 0 {
			t.Trust = Hint
		}
	}
	if g.blocks[row].Cells[r.target].Formula != "" || printed.Value == 0 {
		t.Trust = Hint
	}
	return []Tally{t}
}
