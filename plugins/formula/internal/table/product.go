package table

import (
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
)

// Every row of a table is checked. Past mostReported, only those that break a
// rule are reported, and of those only mostBroken.
const (
	mostReported = 2000
	mostBroken   = 200
)

// headsFormula matches a heading that works its column out: "Tj = 40 + P × Rth", or "1.2D + 1.6L".
var headsFormula = regexp.MustCompile(`=.*\S\s*[+×*·]\s*\S|^[\d.]+\s*[a-z]\w?\s*\+\s*[\d.]+\s*[a-z]\w?\b`)

// products returns the tallies that the rules of the columns give the rows.
func (g *Grid) products() (tallies []Tally) {
	numeric := g.numeric()
	if g.cases = len(numeric); len(numeric) >= 3 {
		g.findRules(numeric)
	}
	for _, c := range numeric {
		switch first := g.sample(c).Block; {
		case len(numeric) < 2, g.isFormula(first, c), slices.ContainsFunc(g.rules, func(r rule) bool { return r.target == c || slices.Contains(r.operands, c) }):
		case g.isTotalled(c) && len(numeric) >= 3:
			tallies = append(tallies, g.unchecked(first, c, noRule))
		case len(numeric) >= 3 && g.titled(c, "improvement", "reduction", "increase", "speedup") && g.end-g.first > 1:
			tallies = append(tallies, g.unchecked(first, c, noForm))
		case g.titled(c, "cumulative", "running") && !g.titled(c, "current", "load", "power", "time", "hours", "cost", "speed"), headsFormula.MatchString(g.columns[c].title):
			tallies = append(tallies, g.unchecked(first, c, ownFormula))
		}
	}
	broken := 0
	for row := g.first; row < g.end && len(g.rules) > 0; row++ {
		for _, r := range g.rules {
			t, ok := g.apply(r, row)
			switch {
			case !ok:
			case row-g.first < mostReported:
				tallies = append(tallies, t)
			case len(t.Workings) > 0 && judge.Judge(judge.Claim{Expr: t.Workings[0].Expr, Printed: t.Printed}).Grade >= judge.Loose:
			case broken == mostBroken:
				return append(tallies, g.unchecked(row, r.target, tooMany))
			default:
				tallies, broken = append(tallies, t), broken+1
			}
		}
	}
	return tallies
}

// apply returns the tally that r gives a row, if the row prints a result of it.
func (g *Grid) apply(r rule, row int) (Tally, bool) {
	if !g.isFigured(row, r.target) || g.rank(row, r.target) != item {
		return Tally{}, false
	}
	e, printed := g.working(r, row)
	if e == nil {
		// A row such as "Shipping" has only an amount, or its price repeated.
		worked := slices.ContainsFunc(r.operands, func(c int) bool {
			f, result := g.factor(r, row, c), g.figure(row, r.target)
			neutral := f != nil && result != nil && (f.Value == result.Value || f.Value == 1)
			return !isBlank(g.text(row, c)) && !neutral
		})
		return g.unchecked(row, r.target, noNumber), worked && !g.isFormula(row, r.target)
	}
	t := Tally{Name: strings.TrimSpace(g.label(row) + " " + g.columns[r.target].name), Printed: *printed, Workings: []Working{{Expr: e}}, Trust: Sure, Doubt: breaksRule}
	if !slices.ContainsFunc(append([]int{r.target}, r.operands...), func(c int) bool { f := g.figure(row, c); return f != nil && f.Unit != g.sample(c).Unit }) {
		t.Gain = r.gain
	}
	t.Measured = r.missed > 1 && !r.headed && !printed.Unit.Dimension.IsMoney()
	weak := !r.headed && r.form == nil && r.share <= 0.5
	if g.isFormula(row, r.target) || printed.Value == 0 || weak || g.hasModifier(r, row) {
		t.Trust = Hint
	}
	return t, true
}

// hasModifier reports whether another figure in the row, such as a discount or a duty cycle, may have a part in r.
func (g *Grid) hasModifier(r rule, row int) bool {
	for c := range g.columns {
		if c == r.target || slices.Contains(r.operands, c) {
			continue
		}
		f := g.figure(row, c)
		precedes := f != nil && f.Value != 0 && c < max(r.target, slices.Max(r.operands))
		modifies := precedes && (f.Unit.Symbol == "%" || g.titled(c, "discount", "shipping", "tax", "duty", "setup"))
		if modifies || g.isHidden(row, c) && r.kind == expr.Sum {
			return true
		}
	}
	return false
}
