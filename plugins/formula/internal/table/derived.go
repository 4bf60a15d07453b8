package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
)

// A rowRule returns the tally for a figure, if the label of its row and the figures above it suggest one.
type rowRule func(g *Grid, label string, above []expr.Figure, printed *expr.Figure) (Tally, bool)

var rowRules = []rowRule{(*Grid).meanRow, (*Grid).comparingRow, (*Grid).levelRow, (*Grid).summingRow}

// derivedRows returns the tallies of the rows that follow from those above them, and are not called totals.
func (g *Grid) derivedRows() (tallies []Tally) {
	if g.end-g.first < 3 || len(g.totalLabels) > 0 || g.blocks[g.first].Partial {
		return nil
	}
	from := g.first
	for row := g.first + 2; row < g.end; row++ {
		if g.IsData() && row < g.end-1 {
			continue
		}
		label := strings.ToLower(strings.TrimRight(g.label(row), ":."))
		mayTotal := row == g.end-1 || namesSum(label) || namesLevel(label)
		if hinted := isMean(label) || !g.IsData() && mayTotal; label == "" || !hinted || g.calculated[row] != nil {
			continue
		}
		if found := g.derivedRow(label, from, row); len(found) > 0 {
			tallies, from = append(tallies, found...), row // it stands for the rows before it
		}
	}
	return tallies
}

func (g *Grid) derivedRow(label string, from, row int) (tallies []Tally) {
	for c := range g.columns {
		printed := g.figure(row, c)
		var above []expr.Figure
		for i := from; i < row && printed != nil && g.figure(i, c) != nil; i++ {
			above = append(above, g.stored(i, c, *g.figure(i, c)))
		}
		for i := 0; i < len(rowRules) && len(above) == row-from && len(above) > 1 && !g.isIndex(c); i++ {
			if t, ok := rowRules[i](g, label, above, printed); ok {
				t.Name, t.Printed, t.Calculated = strings.TrimSpace(g.label(row)+" "+g.Column(row, printed.Start)), *printed, g.isFormula(row, c)
				tallies = append(tallies, t)
				break
			}
		}
	}
	return trustIfMostHold(tallies)
}

func namesSum(label string) bool {
	return naming.HasWord(label, "net", "gross", "overall", "altogether", "aggregate", "combined") || sumPhrase.MatchString(label)
}

var sumPhrase = regexp.MustCompile(`\b(all.up|end.to.end|(dry|wet|launch|take.?off|system) (mass|weight))\b`)

// namesLevel reports whether a row of a budget in decibels is what is left at some point, and no gain or loss.
func namesLevel(label string) bool {
	return naming.HasWord(label, "received", "eirp", "erp", "level", "power", "dbm", "dbw") && !naming.HasWord(label, "gain", "loss", "losses")
}

// trustIfMostHold marks the tallies of a row as sure if at least two of them, and most, hold.
func trustIfMostHold(tallies []Tally) []Tally {
	held := 0
	for i := range tallies {
		if holds(tallies[i].Workings[0].Expr, &tallies[i].Printed) {
			held++
		}
	}
	for i := 0; i < len(tallies) && held >= 2 && 2*held > len(tallies); i++ {
		if !tallies[i].Calculated {
			tallies[i].Trust, tallies[i].Measured = Sure, true
		}
	}
	return tallies
}

func holds(e *expr.Expr, printed *expr.Figure) bool {
	return judge.Judge(judge.Claim{Expr: e, Printed: *printed, Assume: expr.PercentPoints}).Grade == judge.Agrees
}

// meanRow reads an average. It may be weighted, so a mismatch is sure only if it lies outside the range of its rows.
func (*Grid) meanRow(label string, above []expr.Figure, printed *expr.Figure) (Tally, bool) {
	t := Tally{Workings: []Working{{Expr: expr.Mean(above...)}}, Doubt: notMean}
	beyond := func(side float64) bool {
		return !slices.ContainsFunc(above, func(f expr.Figure) bool {
			return f.Unit != printed.Unit || side*(printed.Value-f.Value) <= printed.Step
		})
	}
	if beyond(1) || beyond(-1) {
		t.Trust = Sure
	}
	return t, isMean(label)
}

func isMean(label string) bool { return label == "average" || label == "mean" || label == "avg" }

// comparingRow reads a row that is the change or the ratio of the two above it.
func (*Grid) comparingRow(label string, above []expr.Figure, printed *expr.Figure) (Tally, bool) {
	a, b := above[len(above)-2], above[len(above)-1]
	var ways []*expr.Expr
	switch {
	case a.Unit.Dimension != b.Unit.Dimension:
	case naming.HasWord(label, "ratio", "speedup"):
		ways = append(ways, expr.Of(a).With(expr.Product, expr.Over, expr.Of(b)), expr.Of(b).With(expr.Product, expr.Over, expr.Of(a)))
	case naming.HasWord(label, "margin") && a.Unit.Dimension.IsLevel() && printed.Unit.Symbol == "dB":
		ways = append(ways, expr.Of(a).With(expr.Sum, expr.Minus, expr.Of(b)), expr.Of(b).With(expr.Sum, expr.Minus, expr.Of(a)))
	case !naming.HasWord(label, "change", "difference", "delta", "improvement", "reduction", "increase", "saving", "savings", "error", "deviation"):
	case printed.Unit.Symbol == "%" || strings.Contains(label, "%"):
		ways = append(ways, expr.Change(a, b, false), expr.Change(a, b, true), expr.Change(b, a, false), expr.Change(b, a, true))
	case addsTo(&a, printed):
		ways = append(ways, expr.Of(b).With(expr.Sum, expr.Minus, expr.Of(a)), expr.Of(a).With(expr.Sum, expr.Minus, expr.Of(b)))
	}
	if len(ways) == 0 {
		return Tally{}, false
	}
	// A change is seldom counted from the second row, so that reading is taken only if it agrees.
	best := slices.MinFunc(ways[:2], func(x, y *expr.Expr) int { return cmp.Compare(gap(x, printed), gap(y, printed)) })
	if i := slices.IndexFunc(ways, func(e *expr.Expr) bool { return holds(e, printed) }); i >= 0 {
		best = ways[i]
	}
	return Tally{Workings: []Working{{Expr: best}}, Doubt: notCompared}, len(above) == 2 || holds(best, printed)
}

// levelRow reads a budget in decibels: a level, its gains and losses, and the level that is left.
func (g *Grid) levelRow(label string, above []expr.Figure, printed *expr.Figure) (Tally, bool) {
	labelOf := func(f expr.Figure) string { return strings.ToLower(g.label(f.Block)) }
	inDecibels := func(f expr.Figure) bool { return f.Unit.Symbol == "dB" || f.Unit.Symbol == "dBi" }
	isLevel := func(f expr.Figure) bool {
		return f.Unit.Dimension.IsLevel() && (!inDecibels(f) || namesLevel(labelOf(f)))
	}
	for len(above) > 2 && !isLevel(above[0]) {
		above = above[1:] // a frequency or a distance may come first
	}
	if !isLevel(*printed) || !isLevel(above[0]) || above[0].Unit != printed.Unit || slices.ContainsFunc(above[1:], func(f expr.Figure) bool { return !inDecibels(f) || isLevel(f) }) {
		return Tally{}, false
	}
	t := Tally{Workings: []Working{{Expr: expr.Fold(expr.Sum, above...)}}, Doubt: notPlain, Trust: Sure}
	for i, f := range above[1:] {
		switch {
		case f.Value > 0 && naming.HasWord(labelOf(f), "loss", "losses", "attenuation", "fspl"):
			t.Workings[0].Root.Args[i+1].Join = expr.Minus
		case f.Value > 0 && !naming.HasWord(labelOf(f), "gain"):
			t.Trust = Hint // a margin, say, which may count either way
		}
	}
	// The row may be a requirement, such as a sensitivity.
	result := namesLevel(label) && chain.CuesOf(label) == 0 && !requirement.MayBound(label) && !naming.HasWord(label, "sensitivity", "noise", "threshold")
	return t, result || holds(t.Workings[0].Expr, printed)
}

// summingRow reads a total under another word. Without a word that hints at one, it must hold to more digits than chance gives.
func (*Grid) summingRow(label string, above []expr.Figure, printed *expr.Figure) (Tally, bool) {
	if slices.ContainsFunc(above, func(f expr.Figure) bool { return !addsTo(&f, printed) || f.Value == 0 }) {
		return Tally{}, false
	}
	t := Tally{Workings: []Working{{Expr: expr.Fold(expr.Sum, above...)}}, Doubt: notPlain, Trust: Likely}
	off := gap(t.Workings[0].Expr, printed)
	beyondChance := len(above) > 2 && printed.Digits() > 2 && off < 1e-9
	return t, namesSum(label) && off < 0.25 || beyondChance
}
