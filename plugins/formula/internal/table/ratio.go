package table

import (
	"math"
	"regexp"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// ratio matches a ratio in brackets: "(5:1)" or "(about 3 : 2 by mass)".
var ratio = regexp.MustCompile(`^[^.;=(\d]{0,32}\((?:an? |ratio:? |ratio of |about |roughly |~|≈ ?)*(\d+(?:\.\d+)?) ?: ?(\d+(?:\.\d+)?)(?:[ ,][^()\d]*)?\)`)

// Ratios returns the tallies of the ratios that follow the two figures which they compare.
func Ratios(chains []chain.Chain, blocks []sdk.Block) (tallies []Tally) {
	for i := 1; i < len(chains); i++ {
		a, b := chains[i-1].Stated(), chains[i].Stated()
		if a == nil || b == nil {
			continue
		}
		together := a.Block == b.Block && chains[i-1].Sentence == chains[i].Sentence
		if !together || a.Unit.Dimension != b.Unit.Dimension || a.Value <= 0 || b.Value <= 0 {
			continue
		}
		rest, _, _ := strings.Cut(blocks[b.Block].Text[b.End:], "\n")
		if !strings.Contains(rest[:min(len(rest), 64)], ":") {
			continue
		}
		if m := ratio.FindStringSubmatchIndex(rest); m != nil {
			tallies = append(tallies, ratioOf(*a, *b, termOf(b, rest, m[2], m[3]), termOf(b, rest, m[4], m[5])))
		}
	}
	return tallies
}

// termOf reads a term of a ratio in the text after a figure.
func termOf(after *expr.Figure, rest string, start, end int) expr.Figure {
	f, _ := units.Number(rest[:end], start, units.Style{}) // the pattern has matched one
	f.Unit, f.Start, f.NumberEnd, f.End = units.One(), after.End+start, after.End+end, after.End+end
	return expr.Figure{Figure: f, Block: after.Block}
}

// ratioOf judges the greater term, since the order of the terms need not be that of the figures.
func ratioOf(a, b, greater, lesser expr.Figure) Tally {
	if a.SI() < b.SI() {
		a, b = b, a
	}
	if greater.Value < lesser.Value {
		greater, lesser = lesser, greater
	}
	e := expr.Of(a).With(expr.Product, expr.Over, expr.Of(b))
	if lesser.Value != 1 {
		e = e.With(expr.Product, expr.Times, expr.Of(lesser))
	}
	t := Tally{Name: "Ratio", Printed: greater, About: true, Workings: []Working{{Expr: e}}, Trust: Sure, Doubt: notRatio}
	// It may be one of squares or of a part to the whole, as those of windings and of mixtures are.
	for _, other := range []float64{math.Sqrt(a.SI() / b.SI()), math.Pow(a.SI()/b.SI(), 2), a.SI()/b.SI() - 1, a.SI()/b.SI() + 1} {
		if apart(other, greater.Value/lesser.Value) < 0.01 {
			t.Trust = Hint
		}
	}
	return t
}
