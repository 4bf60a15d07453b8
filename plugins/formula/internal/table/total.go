package table

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// mostRows bounds a sum, each of whose rows becomes an input.
const mostRows = 2000

func (g *grid) tallies() []Tally {
	var tallies []Tally
	var items, all, parts []int // the rows since the last total, since the top, and what a grand total adds
	rules := g.rules()
	totalled := false
	for row := g.first; row < g.end; row++ {
		if !g.isTotal(row) {
			items, all = append(items, row), append(all, row)
			for _, r := range rules {
				tallies = append(tallies, g.apply(r, row)...)
			}
			continue
		}
		for c := range g.blocks[row].Cells {
			if t, ok := g.total(row, c, items, all, parts); ok {
				tallies = append(tallies, t)
			}
		}
		items, parts, totalled = nil, append(parts, row), true
	}
	if !totalled {
		tallies = append(tallies, g.totalBelow(all)...)
	}
	return tallies
}

func (g *grid) isTotal(row int) bool {
	if !hasLetter(g.blocks[row].Text) && !strings.Contains(g.blocks[row].Text, "Σ") {
		return false
	}
	label := strings.ToLower(g.label(row))
	return len(label) < 60 && (hasWord(label, "total", "totals", "subtotal", "sum", "summe", "gesamt", "totaal") || label == "σ" || label == "overall")
}

// total returns the tally for one cell of a total row.
func (g *grid) total(row, c int, items, all, totals []int) (Tally, bool) {
	printed := g.figure(row, c)
	if printed == nil || c == g.labelColumn(row) {
		return Tally{}, false
	}
	t := Tally{Name: g.name(row, c), Printed: *printed, Trust: g.trust(row, c), Labels: map[int]string{}}
	t.About = strings.ContainsAny(g.text(row, c), "≈~")
	sets := [][]int{items}
	if len(totals) > 0 {
		// A later total may close its own group, carry the last total on, or add up the groups.
		sets = [][]int{items, slices.Concat(totals[len(totals)-1:], items), slices.Concat(totals, items), all}
	}
	for _, rows := range sets {
		figures, whole := g.addends(&t, rows, c)
		if len(figures) < 2 {
			continue
		}
		if len(t.Workings) == 0 && !whole {
			t.Trust = min(t.Trust, Likely)
		}
		t.Workings = append(t.Workings, expr.Fold(expr.Sum, figures...))
	}
	if len(t.Workings) == 0 {
		return t, false
	}
	nearest := slices.MinFunc(t.Workings, func(a, b *expr.Expr) int { return int(math.Copysign(1, gap(a, printed)-gap(b, printed))) })
	t.Workings = slices.Insert(t.Workings, 0, nearest)
	g.addAlternatives(&t, items, c)
	return t, true
}

func gap(e *expr.Expr, printed *expr.Figure) float64 {
	return math.Abs(e.Eval(expr.PercentPoints).Value - printed.Value*printed.Unit.Scale)
}

func (g *grid) name(row, c int) string {
	label := strings.TrimRight(g.label(row), ": ")
	if col := &g.columns[c]; col.name != "" && len(g.columns) > 2 && !strings.Contains(strings.ToLower(label), col.title) && !g.titled(c, "total", "value", "ext", "extended", "amount") {
		return label + " " + col.name
	}
	return label
}

// addends returns the figures of a column, and whether they are all that it holds.
func (g *grid) addends(t *Tally, rows []int, c int) (figures []expr.Figure, whole bool) {
	if len(rows) > mostRows {
		return nil, false
	}
	whole = true
	for _, row := range rows {
		f := g.figure(row, c)
		switch {
		case isRate(g.label(row)):
			whole = false
		case f == nil:
			whole = whole && isBlank(g.text(row, c))
		case f.Unit.Dimension != t.Printed.Unit.Dimension && !f.Bare() && !t.Printed.Bare() && !f.Unit.Dimension.IsLevel():
			return nil, false
		default:
			figures = append(figures, g.stored(row, c, *f))
			t.Labels[row] = g.label(row)
		}
	}
	return figures, whole
}

// stored returns f with the digits that a spreadsheet keeps but does not show.
func (g *grid) stored(row, c int, f expr.Figure) expr.Figure {
	if v := g.blocks[row].Cells[c].Value; v != nil && math.Abs(*v-f.Value) <= f.Step {
		f.Value, f.Step = *v, 0
	}
	return f
}

func isBlank(text string) bool {
	return strings.Trim(text, "-–— ") == "" || strings.EqualFold(text, "n/a")
}

// trust judges by its label and its column whether a cell is a plain sum.
func (g *grid) trust(row, c int) Trust {
	label := strings.ToLower(g.label(row))
	unit := g.figure(row, c).Unit
	switch {
	case g.blocks[row].Cells[c].Formula != "",
		g.titled(c, "each", "per", "ea", "unit", "rate", "average", "avg", "mean", "efficiency", "ratio", "factor", "duty", "cumulative", "running", "lead", "year", "x", "y", "z", "cg", "arm"),
		hasWord(label, "average", "mean", "rss", "rms", "per", "available", "allowed", "limit", "capacity"),
		unit.Offset != 0 && !unit.Dimension.IsLevel():
		return Hint
	case hasWord(label, "with", "incl", "including", "inc", "plus", "margin", "after", "tax", "vat", "rounded", "measured", "net", "excl", "excluding", "without", "less", "x", "in", "at", "if", "when", "for", "of"),
		len(strings.Fields(label)) > 4,
		strings.ContainsAny(label, "+%×"), unit.Symbol == "%", unit.Symbol == "V", unit.Symbol == "Hz", unit.Symbol == "Ω",
		g.titled(0, "parameter", "property", "spec", "specification", "quantity", "metric", "characteristic") && len(label) > len("grand total"):
		return Likely
	case g.isValue(c) && len(label) > len("grand total"), row+1 < g.end && len(label) > len("grand total") && !strings.Contains(label, "subtotal") && len(g.columns) == 2:
		return Likely
	}
	return Sure
}

// addAlternatives adds the other things that a total is sometimes taken to be.
func (g *grid) addAlternatives(t *Tally, rows []int, c int) {
	sum := t.Workings[0]
	largest := slices.MaxFunc(sum.Operands, func(a, b expr.Operand) int { return int(math.Copysign(1, a.SI()-b.SI())) })
	mixed := slices.ContainsFunc(sum.Operands, func(o expr.Operand) bool { return o.Value < 0 })
	value := sum.Eval(expr.PercentPoints).Value / t.Printed.Unit.Scale
	small, large := t.Printed.Bare() == largest.Bare() && t.Printed.SI() <= largest.SI(), t.Printed.Value > 1.6*value
	if !mixed && (small && !alwaysAdds(t.Printed.Unit) || large && len(g.numeric()) > 1 || t.Printed.Value > 3*value || t.Printed.Value < value/3) {
		t.Trust = min(t.Trust, Likely) // perhaps a mean, a peak or a product
	}
	squares := 0.0
	for _, o := range sum.Operands {
		squares += o.SI() * o.SI()
	}
	if math.Abs(math.Sqrt(squares)-t.Printed.SI()) <= t.Printed.Step*t.Printed.Unit.Scale {
		t.Trust = Hint
	}
	for weight := range g.columns {
		if weight == c || len(g.columns) > widest || len(rows) > 200 {
			continue
		}
		var pairs [][2]expr.Figure
		for _, row := range rows {
			if f, w := g.figure(row, c), g.figure(row, weight); f != nil && w != nil && w.Unit.Dimension.IsZero() {
				pairs = append(pairs, [2]expr.Figure{*w, *f})
			}
		}
		if len(pairs) < 2 || len(pairs) != len(sum.Operands) {
			continue
		}
		weighted := expr.SumOfProducts(pairs)
		if t.Workings = append(t.Workings, weighted); g.isCount(weight) && gap(weighted, &t.Printed) < gap(t.Workings[0], &t.Printed) {
			t.Workings[0] = weighted
			if g.titled(c, "each", "unit", "price") || t.Trust == Likely && t.Printed.Value > value {
				t.Trust = g.trustWeighted(&t.Printed, weighted)
			}
		}
	}
}

func (g *grid) trustWeighted(printed *expr.Figure, weighted *expr.Expr) Trust {
	if g.blocks[printed.Block].Cells[0].Ref == "" && gap(weighted, printed) < printed.SI()/2 && len(g.label(printed.Block)) <= len("grand total") {
		return Sure
	}
	return Hint
}

// alwaysAdds reports whether a total in u can only be a sum. A total current may be a peak, and a total time an overlap.
func alwaysAdds(u units.Unit) bool { return u.Dimension.IsMoney() || u.Dimension.String() == "kg" }
