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

// A rule says that one column follows from others, row by row.
type rule struct {
	kind     expr.Kind
	inverse  bool // the second of two operands divides or is taken away
	operands []int
	target   int
	trust    Trust // in the headings alone
}

// rules returns the rules that the headings suggest and the rows bear out.
func (g *grid) rules() []rule {
	if len(g.columns) > widest || len(g.columns) < 3 || g.end-g.first > longest {
		return nil
	}
	numeric := g.numeric()
	var rules []rule
	for _, target := range numeric {
		best, most := rule{}, -1.0
		for _, r := range g.candidates(numeric, target) {
			if share := g.support(r); share > most {
				best, most = r, share
			}
		}
		supported := most > 0.5 || most >= 0 && best.trust == Sure && (most > 0 || g.end-g.first <= 2)
		if supported && !slices.ContainsFunc(rules, func(r rule) bool { return slices.Contains(r.operands, target) }) {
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

// candidates lists the rules that might give target. Unless the headings say
// quantity and price, the operands stand to its left.
func (g *grid) candidates(numeric []int, target int) (rules []rule) {
	total := g.titled(target, "total", "subtotal", "extended", "ext", "amount", "sum", "line")
	priced := total || g.titled(target, "cost", "price")
	left := numeric[:slices.Index(numeric, target)]
	guess := func(kind expr.Kind, inverse bool, operands ...int) {
		rules = append(rules, rule{kind, inverse, operands, target, Likely})
	}
	for i, a := range numeric {
		for j, b := range numeric[i+1:] {
			if priced && (b < target || total && a != target && b != target) && (g.isCount(a) && g.isEach(b) || g.isCount(b) && g.isEach(a)) {
				rules = append(rules, rule{expr.Product, false, []int{a, b}, target, Sure})
			}
			if b >= target || len(left) > 6 {
				continue
			}
			guess(expr.Product, false, a, b)
			for _, c := range left[i+j+2:] {
				guess(expr.Product, false, a, b, c)
			}
			for _, kind := range [...]expr.Kind{expr.Product, expr.Sum} {
				guess(kind, true, a, b)
				guess(kind, true, b, a)
			}
		}
	}
	if total && len(left) >= 2 {
		guess(expr.Sum, false, left...)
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
		if tried++; r.inverse && !hasDigitsOf(e, printed) {
			continue
		}
		if f := judge.Judge(judge.Claim{Expr: e, Printed: *printed}); f.Grade >= judge.Loose && math.Abs(f.Computed/printed.Value-1) < 0.02 {
			if held++; !e.Holds(printed.Value) && (!r.inverse || printed.Digits() > 2) {
				telling++ // a quantity of one would bear out any rule
			}
		}
	}
	if tried == 0 || r.trust != Sure && (telling < 2 || tried-held == 3 && held < 9) {
		return -1
	}
	return float64(held) / float64(tried)
}

// hasDigitsOf reports whether e is near printed, give or take a power of ten. It spares the judge most guesses.
func hasDigitsOf(e *expr.Expr, printed *expr.Figure) bool {
	power := math.Log10(e.Eval(expr.AsPrinted).Value / printed.Value)
	return math.Abs(power-math.Round(power)) < 0.01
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
	e := expr.Fold(r.kind, figures...)
	if r.inverse && r.kind == expr.Sum {
		e.Root.Args[1].Join = expr.Minus
	} else if r.inverse {
		e.Root.Args[1].Join, e.Operands[1].Divides = expr.Over, true
	}
	return e, printed
}

// apply returns the tally that r gives a row, if the row has the figures for it.
func (g *grid) apply(r rule, row int) []Tally {
	e, printed := g.working(r, row)
	if e == nil {
		return g.unreadable(r, row)
	}
	t := Tally{Name: strings.TrimSpace(g.label(row) + " " + g.columns[r.target].name), Printed: *printed, Workings: []*expr.Expr{e}, Trust: Sure}
	t.Measured = r.trust != Sure && !printed.Unit.Dimension.IsMoney()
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

// unreadable returns a tally with no working if a row prints a result of r beside an operand that is not a number.
func (g *grid) unreadable(r rule, row int) []Tally {
	printed := g.figure(row, r.target)
	isEmpty := func(c int) bool { return isBlank(g.text(row, c)) }
	if printed == nil || g.blocks[row].Cells[r.target].Formula != "" || slices.ContainsFunc(r.operands, isEmpty) {
		return nil // a row such as "Shipping" has only an amount
	}
	return []Tally{{Printed: *printed}}
}
