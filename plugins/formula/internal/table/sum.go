package table

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/sdk/units"
)

// total returns the tally for one cell of a total row. There is none if the cell
// only states a value, with no rows of its kind to add.
func (g *Grid) total(row, c int, rows []int) (Tally, bool) {
	printed := g.figure(row, c)
	if printed == nil {
		return g.unchecked(row, c, noNumber), len(rows) > 1 && g.isFigured(rows[len(rows)-1], c)
	}
	t := Tally{Name: g.name(row, c), Printed: *printed, Trust: g.trust(row, c), Doubt: notPlain, Labels: map[int]string{}}
	t.Calculated, t.About = g.isFormula(row, c), strings.ContainsAny(g.text(row, c), "≈~")
	all := len(rows)
	if rows = g.alike(&t, rows, c); !g.addSum(&t, rows, c, "") {
		return t, len(rows) > 1 && slices.ContainsFunc(rows, func(row int) bool { return g.isFigured(row, c) || g.isFormula(row, c) })
	}
	sum := t.Workings[0]
	repeats := !slices.ContainsFunc(sum.Operands, func(o expr.Operand) bool { return o.SI() != printed.SI() })
	switch {
	case len(sum.Operands) == 1:
		t.Trust = Hint
		return t, len(rows) == all
	case repeats && t.Trust != Sure:
		return t, false // as the voltage of a rail is, below the currents on it
	}
	g.addAlternatives(&t, rows, c)
	for _, r := range g.rules {
		if e, _ := g.working(r, row); e != nil && r.target == c && r.inverse {
			t.Workings = append(t.Workings, Working{Expr: e}) // a ratio of totals
		}
	}
	return t, true
}

// isPlain reports whether the label of a total says no more than that it is one.
func (g *Grid) isPlain(row, c int) bool {
	return len(strings.Fields(g.totalLabel(row, c))) == 1 || g.rank(row, c) == grandTotal
}

// countsOtherThings reports whether a total is a small number of what its label names, whatever its column measures.
func (g *Grid) countsOtherThings(row, c int) bool {
	f, first := g.figure(row, c), g.sample(c)
	return (&chain.Label{Phrase: g.totalLabel(row, c)}).NamesCount() && f.Step == 1 && first != nil && f.Value < first.Value
}

func (g *Grid) name(row, c int) string {
	label := strings.TrimRight(g.totalLabel(row, c), ": ")
	if col := &g.columns[c]; col.name != "" && len(g.columns) > 2 && !strings.Contains(strings.ToLower(label), col.title) && !g.titled(c, "total", "value", "ext", "extended", "amount") {
		return label + " " + col.name
	}
	return label
}

// alike returns the rows after the last that measures something else than the total does.
func (g *Grid) alike(t *Tally, rows []int, c int) []int {
	for i, row := range slices.Backward(rows) {
		f := g.figure(row, c)
		if f == nil || isRate(g.label(row)) || t.Printed.Bare() || f.Unit.Dimension.IsLevel() {
			continue
		}
		counts := f.Bare() && !t.Printed.Unit.Dimension.IsMoney() && hasLetter(g.text(rows[len(rows)-1], c))
		if counts || !f.Bare() && !addsTo(f, &t.Printed) {
			t.Trust = Hint // the table lists parameters, which need not add up
			return rows[i+1:]
		}
	}
	return rows
}

// addSum adds the sum of a column's rows to the workings of t, and reports whether they have one.
// Hidden cells may or may not be meant, so it may add a second sum that includes them.
func (g *Grid) addSum(t *Tally, rows []int, c int, assumed string) bool {
	var shown, hidden []expr.Figure
	var deductions []int // among those shown
	first := len(t.Workings) == 0
	for _, row := range rows {
		switch f, text := g.figure(row, c), g.text(row, c); {
		case isRate(g.label(row)):
			t.Trust = Hint
		case f != nil:
			if f.Value > 0 && isDeduction(g.label(row)) && len(shown) > 0 {
				deductions = append(deductions, len(shown))
			}
			shown, t.Labels[row] = append(shown, g.stored(row, c, *f)), g.label(row)
		case g.isHidden(row, c) && hidden != nil:
			hidden[0].Value += g.hiddenFigure(row, c, &t.Printed).Value // one term, so that no program holds a hidden cell's value
		case g.isHidden(row, c):
			hidden = append(hidden, g.hiddenFigure(row, c, &t.Printed))
		case first && (!isBlank(text) || g.isFormula(row, c)):
			t.Trust, t.Doubt = min(t.Trust, Likely), noNumber
		}
	}
	if len(shown) == 0 {
		return false
	}
	fold := func(figures []expr.Figure) *expr.Expr {
		e := expr.Fold(expr.Sum, figures...)
		for _, i := range deductions {
			e.Root.Args[i].Join = expr.Minus
		}
		return e
	}
	sum := fold(shown)
	if t.Workings = append(t.Workings, Working{sum, assumed}); len(hidden) == 0 {
		return true
	}
	all := fold(append(shown, hidden...))
	all.Operands[len(shown)].Constant = true // so that it is not reported as an input
	if gap(all, &t.Printed) < gap(sum, &t.Printed) {
		t.Trust = Hint
	}
	// This sum, less the rows that show, is what the file hides. So it is used only
	// if it agrees, and is then moved onto the printed total, to tell no further digit.
	if found := judge.Judge(judge.Claim{Expr: all, Printed: t.Printed, About: t.About, Assume: expr.PercentPoints}); found.Grade == judge.Agrees {
		all.Operands[len(shown)].Value += t.Printed.Value - found.Computed
		t.Workings = append(t.Workings, Working{all, "it includes the cells that are hidden"})
	}
	return true
}

func (g *Grid) isHidden(row, c int) bool {
	cells := g.blocks[row].Cells
	return c < len(cells) && cells[c].Hidden && cells[c].Value != nil
}

func (g *Grid) isFormula(row, c int) bool {
	cells := g.blocks[row].Cells
	return c < len(cells) && (cells[c].Formula != "" || cells[c].Calculated)
}

// hiddenFigure returns the number of a hidden cell, in the unit of its total.
func (g *Grid) hiddenFigure(row, c int, total *expr.Figure) (f expr.Figure) {
	cell := &g.blocks[row].Cells[c]
	f.Block, f.Start, f.NumberEnd, f.End = row, cell.Start, cell.Start, cell.Start
	if f.Value, f.Unit = *cell.Value, total.Unit; strings.HasSuffix(g.blocks[total.Block].Text[:total.End], "%") {
		f.Value *= 100
	}
	return f
}

// stored returns f as an operand. A spreadsheet's number has lost no digits.
func (g *Grid) stored(row, c int, f expr.Figure) expr.Figure {
	if v := g.blocks[row].Cells[c].Value; v != nil && math.Abs(*v-f.Value) <= f.Step {
		f.Value, f.Step = *v, 0
	}
	return f
}

func isBlank(text string) bool {
	return strings.Trim(text, "-–— ") == "" || strings.EqualFold(text, "n/a")
}

// trust judges by its label and its column whether a cell is a plain sum.
func (g *Grid) trust(row, c int) Trust {
	label := strings.ToLower(g.totalLabel(row, c))
	unit := g.figure(row, c).Unit
	borrowsUnit := unit.Symbol != "" && !unit.Dimension.IsMoney() && !hasLetter(g.text(row, c)) // from its heading
	switch {
	case g.isFormula(row, c),
		g.titled(c, "rate") && (unit.Dimension.IsZero() || strings.ContainsAny(unit.Symbol, "$€£")) && !g.figure(row, c).Scientific, // a price, unlike a flow or a rate of failure
		g.titled(c, "each", "per", "ea", "unit", "average", "avg", "mean", "efficiency", "ratio", "factor", "duty", "cumulative", "running", "lead", "year", "x", "y", "z", "cg", "arm"),
		naming.HasWord(label, "average", "avg", "mean", "peak", "rss", "rms", "per", "available", "allowed", "limit", "capacity"),
		borrowsUnit && g.rank(row, c) == total && g.countsOtherThings(row, c),
		unit.Offset != 0 && !unit.Dimension.IsLevel(), g.totalLabel(row, c) == unnamedTotal && g.label(row) != "":
		return Hint
	case naming.HasWord(label, "with", "incl", "including", "inc", "plus", "margin", "after", "tax", "vat", "rounded", "measured", "net", "excl", "excluding", "without", "less", "x", "in", "at", "if", "when", "for", "of"),
		len(strings.Fields(label)) > 4,
		strings.ContainsAny(label, "+%×"), unit.Symbol == "%", unit.Symbol == "V", unit.Symbol == "Hz", unit.Symbol == "Ω", strings.HasSuffix(unit.Symbol, "VA"),
		isDensity(unit) && !g.isPlain(row, c),
		g.titled(0, "parameter", "property", "spec", "specification", "quantity", "metric", "characteristic") && len(label) > len("grand total"):
		return Likely
	case len(label) <= len("grand total"):
		return Sure
	case g.isValue(c), row == g.first, row+1 < g.end && g.rank(row, c) != subtotal && len(g.columns) == 2 && !g.grouped:
		return Likely
	}
	return Sure
}

// addAlternatives adds the other things that a total is sometimes taken to be.
func (g *Grid) addAlternatives(t *Tally, rows []int, c int) {
	if !alwaysAdds(&t.Printed) && isSummary(t.Workings[0].Operands, &t.Printed) {
		t.Trust = Hint
	}
	g.addSelections(t, rows, c)
	// A column that is itself a product has been weighted already.
	if slices.ContainsFunc(g.rules, func(r rule) bool { return r.target == c && !r.inverse }) || g.isCount(c) {
		return
	}
	for weight := range g.columns {
		if weight != c && (g.isCount(weight) || g.isShare(weight)) {
			g.addWeighted(t, rows, c, weight)
		}
	}
}

// addWeighted adds the sum of the rows, each times its quantity or its share of the time.
func (g *Grid) addWeighted(t *Tally, rows []int, c, weight int) {
	var pairs [][2]expr.Figure
	for _, row := range rows {
		if f, w := g.figure(row, c), g.figure(row, weight); f != nil && w != nil && w.Unit.Dimension.IsZero() {
			pairs = append(pairs, [2]expr.Figure{*w, *f})
		}
	}
	if len(pairs) < 2 {
		return
	}
	weighted := Working{Expr: expr.SumOfProducts(pairs)}
	nearer, each := gap(weighted.Expr, &t.Printed) < gap(t.Workings[0].Expr, &t.Printed), g.isEach(c)
	if !each {
		weighted.Assumed = "each row is multiplied by its " + g.columns[weight].title
	}
	switch {
	case g.isCount(weight) && len(pairs) == len(t.Workings[0].Operands) && g.titled(c, "each", "ea", "unit") && !slices.ContainsFunc(g.rules, func(r rule) bool { return slices.Contains(r.operands, c) }):
		// Nothing else takes the quantities into account, so the total must.
		if t.Workings = []Working{weighted}; g.rank(t.Printed.Block, c) != item && g.isPlain(t.Printed.Block, c) && !g.isFormula(t.Printed.Block, c) {
			t.Trust = Sure
		}
		return
	case !nearer:
	case !g.isCount(weight) || len(pairs) < len(t.Workings[0].Operands):
		t.Trust = min(t.Trust, Likely)
	case each || gap(weighted.Expr, &t.Printed) < 0.5:
		if t.Workings = slices.Insert(t.Workings, 0, weighted); each && g.rank(t.Printed.Block, c) != item && !g.isFormula(t.Printed.Block, c) && len(g.totalLabel(t.Printed.Block, c)) <= len("grand total") {
			t.Trust = Sure
		}
		return
	}
	t.Workings = append(t.Workings, weighted)
}

// isSummary reports whether printed may sum the figures up in another way than by adding
// them: as a peak or a mean, as a root sum of squares, as decibels, or as a product of shares.
func isSummary(figures []expr.Operand, printed *expr.Figure) bool {
	least, largest, sum, product, squares, powers := math.Inf(1), math.Inf(-1), 0.0, 1.0, 0.0, 0.0
	for i := range figures {
		v := figures[i].Value
		if !printed.Bare() && !figures[i].Bare() {
			v *= figures[i].Unit.Scale / printed.Unit.Scale
		}
		least, largest, sum = min(least, v), max(largest, v), sum+v
		product, squares, powers = product*v*printed.Unit.Scale, squares+v*v, powers+math.Pow(10, v/10)
	}
	near := func(v float64) bool {
		return math.Abs(v-printed.Value) <= min(printed.Step, math.Abs(printed.Value)/50)
	}
	weighted := isDensity(printed.Unit) || printed.Unit.Dimension.IsLevel()
	between := least > 0 && least <= printed.Value && printed.Value <= largest
	among := weighted && between && !hasDigits(sum, printed.Value)
	levels := (printed.Bare() || printed.Unit.Dimension.IsLevel()) && near(10*math.Log10(powers))
	statistic := near(largest) || near(sum/float64(len(figures))) || near(math.Sqrt(squares))
	shares := printed.Unit.Dimension.IsZero() && near(product/printed.Unit.Scale)
	return among || levels || statistic || shares
}

// isDensity reports whether u is so much for each volume or area, as a concentration is.
func isDensity(u units.Unit) bool {
	_, per, _ := strings.Cut(u.Symbol, "/")
	return per == "L" || per == "m³" || per == "m²" || per == "kg"
}

// alwaysAdds reports whether a total can only be a sum. A total current may be a peak, and a total time an overlap.
func alwaysAdds(total *expr.Figure) bool {
	return total.Unit.Dimension.IsMoney() || total.Unit.Dimension.String() == "kg"
}
