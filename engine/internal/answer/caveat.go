package answer

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// caveats says what an answer rests on that may be wrong.
func (w *writer) caveats(focus *rules.Focus, pt *rules.Point) {
	used := map[*node]bool{}
	for _, n := range w.Nodes {
		for _, operand := range n.Operands {
			used[operand] = used[operand] || focus.RestsOn(n)
		}
	}
	misprinted := slices.DeleteFunc(slices.Clone(w.Nodes), func(n *node) bool { return !n.Misprinted || !n.Shown() || !used[n] || pt.Reached(n) })
	if len(misprinted) > 0 {
		w.line("! This takes {} as printed, which does not follow from its working.", w.list("and", misprinted, w.placed))
	}
}

func hasSeveral(n *node) bool { return len(n.Candidates) > 1 }

// restsOnSeveral reports whether the focus rests on an input for which several values hold.
func (w *writer) restsOnSeveral(focus *rules.Focus) bool {
	return slices.ContainsFunc(w.Nodes, func(n *node) bool { return hasSeveral(n) && focus.RestsOn(n) })
}

const firstOfSeveral = "! Where several values hold for an input, these results are for the first."

// incomplete says so if there may be more to the design than Rev has read.
func (w *writer) incomplete() {
	if w.Incomplete && !w.Aside {
		w.line("! There is arithmetic that I could not read, and this leaves it out. The card lists it.")
	}
}

// isOdd reports whether a value is one that its input is unlikely to be able to have.
func isOdd(n *node, v rules.Value) bool {
	switch {
	case !n.Held.Known() || n.Unit.Dimension.IsLevel():
		return false
	case n.Unit.Symbol == "%" && n.Held.SI <= 1 && v.SI > 1:
		return true
	}
	return n.Held.SI*v.SI < 0
}

// oddity warns of a value that is odd, since a working gives a number for it all the same.
func (w *writer) oddity(n *node, v rules.Value) {
	if isOdd(n, v) {
		w.line("! {} may not be possible for {}, and what follows from it may mean nothing.", w.show(n, v), w.name(n))
	}
}

// brokenAnyway tells of the limits that an answer leaves out and that do not hold, so that it does not read as all clear.
func (w *writer) brokenAnyway(covered []*rules.Limit) {
	var lines []phrase
	for _, l := range w.Limits {
		if l.Held.Known && !l.Held.Holds && !slices.Contains(covered, l) && !w.Aside {
			lines = append(lines, say("{}. It is broken already.", w.limit(l, l.Held, rules.Standing{})))
		}
	}
	w.lines(lines, mostColumns)
}
