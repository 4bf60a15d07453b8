package table

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
)

// Lists returns the tallies of lists that have one figure to a line and end in a total.
func Lists(chains []chain.Chain, blocks []wire.Block) []Tally {
	var tallies []Tally
	start := 0
	for i := range chains {
		c := &chains[i]
		printed := c.Stated()
		if printed == nil || printed.Bare() || c.Form < chain.Listed || c.Cues&chain.Total == 0 || blocks[c.Block].Kind == wire.Row {
			continue
		}
		figures := itemsBefore(chains[start:i+1], blocks)
		if start = i + 1; len(figures) < 2 {
			continue
		}
		sum := expr.Fold(expr.Sum, figures...)
		text := blocks[c.Block].Text
		line, _, _ := strings.Cut(text[c.Sentence:], "\n")
		t := Tally{Name: c.Name(), Printed: *printed, Workings: []*expr.Expr{sum}, Trust: Likely}
		t.About = c.Sides[0].Relation == notation.About || strings.Contains(line, "~")
		if c.Phrase == "total" && gap(sum, printed) < 1.5*min(printed.SI(), sum.Eval(0).Value) && !chain.Adjusts(line) && c.Sentence+len(line) <= printed.End+2 {
			t.Trust = Sure
		}
		tallies = append(tallies, t)
	}
	return tallies
}

// itemsBefore returns the last figure of each line of the list that the last chain closes.
func itemsBefore(chains []chain.Chain, blocks []wire.Block) (figures []expr.Figure) {
	next := &chains[len(chains)-1]
	dimension := next.Stated().Unit.Dimension
	for i := len(chains) - 2; i >= 0; i-- {
		c := &chains[i]
		f := c.Sides[len(c.Sides)-1].Figure
		if f == nil || c.Form < chain.Listed || f.Unit.Dimension != dimension || f.Bare() || next.Block-c.Block > 1 || blocks[c.Block].Kind != blocks[next.Block].Kind {
			if next.Block-c.Block <= 1 && c.Form < chain.Listed && blocks[c.Block].Kind != wire.Heading && len(blocks[c.Block].Text) < 60 {
				return nil // a line of the list was not understood
			}
			break
		}
		figures, next = append(figures, *f), c
	}
	slices.Reverse(figures)
	return figures
}
