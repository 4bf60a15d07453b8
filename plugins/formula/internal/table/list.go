package table

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
)

// A lister goes through the lines of a document, and finds what each total in them adds up.
type lister struct {
	blocks []sdk.Block
	lines  []line
	// closed is the first line that no total has taken in, and subtotals are those that took in the lines just before it.
	closed    int
	subtotals []expr.Figure
}

// Lists returns the tallies of the totals that a list or a sentence gives. It
// leaves out those that a table's tally has already.
func Lists(chains []chain.Chain, blocks []sdk.Block, tabled []Tally) (tallies []Tally) {
	taken := map[[2]int]bool{}
	for i := range tabled {
		taken[[2]int{tabled[i].Printed.Block, tabled[i].Printed.Start}] = true
	}
	l := lister{blocks: blocks, lines: linesOf(chains, blocks)}
	for i := range l.lines {
		for j, c := range l.lines[i].chains {
			printed := statedTotal(c)
			if printed == nil && l.isRuledOff(i) {
				printed = c.Stated()
			} else if printed == nil || !announcesTotal(c, printed) {
				continue
			}
			if printed == nil || taken[[2]int{printed.Block, printed.Start}] {
				continue
			}
			if t, ok := l.tally(i, j, printed); ok {
				tallies = append(tallies, t)
			}
		}
	}
	return tallies
}

// isRuledOff reports whether line i is one figure under a drawn line.
func (l *lister) isRuledOff(i int) bool {
	if i == 0 || len(l.lines[i].chains) > 1 || l.lines[i].chains[0].Form != chain.Unnamed {
		return false
	}
	between, _ := l.lines[i].before(&l.lines[i-1], l.blocks)
	return strings.Contains(between, "---") && !hasLetter(between)
}

// announcesTotal reports whether c presents its figure as a total. A bare number needs the very word.
func announcesTotal(c *chain.Chain, printed *expr.Figure) bool {
	return (namesTotal(c) || c.Form >= chain.Listed) && (!printed.Bare() || c.Phrase == "total")
}

// tally returns the tally for the total that chain j of line i prints.
func (l *lister) tally(i, j int, printed *expr.Figure) (Tally, bool) {
	own := &l.lines[i]
	c := own.chains[j]
	t := Tally{Name: c.Name(), Printed: *printed, Trust: Likely, Doubt: notPlain}
	t.About = c.Sides[0].Relation == notation.About || strings.Contains(own.text, "~")
	if terms := termsIn(own.chains[:j], c, printed); len(terms) >= 2 {
		t.Workings, t.Trust = []Working{{Expr: expr.Fold(expr.Sum, terms...)}}, Hint
		return t, true
	}
	terms, whole, last := l.terms(i, -1, printed)
	slices.Reverse(terms)
	if !l.continues(last) {
		l.subtotals = nil
	}
	switch carried := append(slices.DeleteFunc(slices.Clone(l.subtotals), func(f expr.Figure) bool { return !addsTo(&f, printed) }), terms...); {
	case len(terms) >= 2:
		if t.Workings = []Working{{Expr: expr.Fold(expr.Sum, terms...)}}; len(carried) > len(terms) {
			t.Workings = append(t.Workings, Working{Expr: expr.Fold(expr.Sum, carried...)})
		}
	case len(carried) >= 2:
		t.Workings, t.Trust = []Working{{Expr: expr.Fold(expr.Sum, carried...)}}, Hint
	case c.Phrase == "total" && c.Start == own.start && notation.HasDigit(own.above(l.blocks)):
		t.Doubt = noTerms
		return t, true
	case len(terms) == 0 && c.Form >= chain.Listed:
		if terms, whole, _ = l.terms(i, 1, printed); len(terms) < 2 || !whole || slices.ContainsFunc(terms, func(f expr.Figure) bool { return f.SI() > printed.SI() }) {
			return t, false
		}
		t.Workings, t.Trust = []Working{{Expr: expr.Fold(expr.Sum, terms...)}}, Hint
		return t, true
	default:
		return t, false
	}
	unqualified := c.Phrase == "total" || c.Form == chain.Unnamed
	switch {
	case !whole:
		t.Trust, t.Doubt = Hint, noNumber
	case !alwaysAdds(printed) && isSummary(t.Workings[0].Operands, printed):
		t.Trust = Hint
	case t.Trust == Likely && unqualified && !chain.Adjusts(own.text) && endsLine(printed, l.blocks):
		t.Trust = Sure
	}
	const mostSubtotals = 50
	l.closed, l.subtotals = i+1, append(l.subtotals[max(0, len(l.subtotals)-mostSubtotals):], *printed)
	return t, true
}

// continues reports whether line i comes straight after the last total.
func (l *lister) continues(i int) bool {
	if i != l.closed || i == 0 {
		return false
	}
	_, adjacent := l.lines[i].before(&l.lines[i-1], l.blocks)
	return adjacent
}

// termsIn returns the figures of a total's kind that its own sentence gives before it.
func termsIn(earlier []*chain.Chain, total *chain.Chain, printed *expr.Figure) (terms []expr.Figure) {
	for _, c := range slices.Backward(earlier) {
		if c.Sentence != total.Sentence || namesTotal(c) {
			break
		}
		if f := c.Sides[len(c.Sides)-1].Figure; addsTo(f, printed) && !f.Bare() {
			terms = append(terms, *f)
		}
	}
	slices.Reverse(terms)
	return terms
}

// terms returns the figures of the list that runs from line i, up if step is -1 and down if it is 1.
// It also returns whether every line of that list was understood, and the last line that it took.
func (l *lister) terms(i, step int, total *expr.Figure) (terms []expr.Figure, whole bool, last int) {
	whole, last = true, i
	for at := i + step; at >= l.closed && at < len(l.lines); at += step {
		between, adjacent := l.lines[max(at, last)].before(&l.lines[min(at, last)], l.blocks)
		f, plain := l.lines[at].term(total)
		unfigured := strings.Contains(between, ": ") && len(between) < longestEntry // "Cables: to be weighed"
		interrupted := !adjacent || hasLetter(between) && !unfigured
		if interrupted || f == nil || step > 0 && slices.ContainsFunc(l.lines[at].chains, namesTotal) {
			break
		}
		terms, whole, last = append(terms, *f), whole && plain && !unfigured, at
	}
	return terms, whole, last
}
