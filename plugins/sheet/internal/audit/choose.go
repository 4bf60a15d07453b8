package audit

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// Every formula is recalculated, but only the cells that a person could speak of become quantities.

const (
	// mostQuantities bounds the cells that become quantities.
	mostQuantities = 4000
	// shortRun is how many numbers down a column are taken even if their rows have no names.
	shortRun = 24
	// mostOutOfDate is how many results that are out of date are shown beside their right values.
	mostOutOfDate = 20
)

// A stretch is a run of inputs, or of results, down one column.
type stretch struct {
	cells []calc.Cell
	// height counts all the numbers that stand unbroken in its column.
	height  int
	isInput bool
}

// choose returns the cells that become quantities, preferring short tables.
// It also returns the first named input that was left out for lack of room.
func (a *Audit) choose() (chosen []*calc.Cell, unfollowed *calc.Cell) {
	const room = mostQuantities
	taken := make([]bool, len(a.book.Cells))
	take := func(c *calc.Cell) {
		if !taken[c.ID] && len(chosen) < room {
			taken[c.ID], chosen = true, append(chosen, c)
		}
	}
	for i := 0; i < len(a.book.Cells) && len(chosen) < mostOutOfDate; i++ {
		if c := &a.book.Cells[i]; c.Verdict == calc.Differs && isQuantity(c) {
			take(c)
		}
	}
	stretches := a.stretches()
	for _, s := range stretches {
		// What a long table comes to is in its last row.
		if last := &s.cells[len(s.cells)-1]; !s.isInput && s.height > shortRun && len(chosen) < room/2 && a.isWorthListing(last) {
			take(last)
		}
	}
	for _, table := range tables(stretches) {
		size := 0
		for _, s := range table {
			size += len(s.cells)
		}
		fits := table[0].height <= shortRun || len(chosen)+size <= room
		for _, s := range table {
			for i := 0; i < len(s.cells) && (fits || i < 2); i++ {
				switch c := &s.cells[i]; {
				case taken[c.ID] || len(chosen) == room && (unfollowed != nil || !s.isInput), !a.isWorthListing(c):
				case s.height > shortRun && !a.hasOwnRow(c):
				case fits && len(chosen) < room:
					take(c)
				case s.isInput && unfollowed == nil:
					unfollowed = c
				}
			}
		}
	}
	slices.SortFunc(chosen, func(x, y *calc.Cell) int {
		return cmp.Or(placeOf(x).Block-placeOf(y).Block, int(x.Column-y.Column))
	})
	return chosen, unfollowed
}

// isQuantity reports whether a cell shows a number that is typed in, or that has been calculated.
func isQuantity(c *calc.Cell) bool {
	stored := c.Stored().Kind
	return showsKnownNumber(c) && !c.Strip.Date && (stored == calc.Number || stored == calc.Blank)
}

// stretches returns the runs of inputs and of results, ordered by rank.
func (a *Audit) stretches() (all []stretch) {
	for run := range a.runs(func(above, c *calc.Cell) bool { return isNumber(above) == isNumber(c) }) {
		for start, end := 0, 1; start < len(run) && isNumber(&run[0]); start, end = end, end+1 {
			for end < len(run) && run[end].Formula == run[start].Formula && (run[end].Verdict == calc.Constant) == (run[start].Verdict == calc.Constant) {
				end++
			}
			all = append(all, stretch{run[start:end], len(run), a.isInput(&run[start])})
		}
	}
	slices.SortStableFunc(all, func(x, y stretch) int { return x.rank() - y.rank() })
	return all
}

// rank puts the inputs of a long table before its results, since a change can pass through a result that is not listed.
func (s stretch) rank() int {
	if s.isInput || s.height <= shortRun {
		return 2 * s.height
	}
	return 2*s.height*3 + 1
}

// tables groups stretches of one rank, which are listed all together or not at all.
func tables(stretches []stretch) (groups [][]stretch) {
	for start, end := 0, 1; start < len(stretches); start, end = end, end+1 {
		for end < len(stretches) && stretches[end].rank() == stretches[start].rank() {
			end++
		}
		groups = append(groups, stretches[start:end])
	}
	return groups
}

// isInput reports whether a number rests on no other cell. People type =0.2*3 as they type 0.6.
func (a *Audit) isInput(c *calc.Cell) bool {
	if c.Formula == nil || c.Verdict != calc.Agrees {
		return c.Verdict == calc.Constant
	}
	return !contains(c.Formula.Root, func(n *syntax.Node) bool { return !isArithmetic(n) })
}

// isWorthListing reports whether a cell is an input of some formula, or a result that is in use and is more than the number of a row.
func (a *Audit) isWorthListing(c *calc.Cell) bool {
	if !isQuantity(c) {
		return false
	}
	if !a.isInput(c) {
		return !a.countsRows(c) && !a.isVacant(c)
	}
	for dependent := range a.book.Dependents(c) {
		if !a.countsRows(dependent) {
			return true
		}
	}
	return false
}

// countsRows recognises a row number, such as =A4+1 in A5.
func (a *Audit) countsRows(c *calc.Cell) bool {
	if !c.Parsed() {
		return false
	}
	root := c.Formula.Root
	if !isOperation(root, syntax.Add) || !isOne(root.Args[1]) {
		return false
	}
	above := a.cellAt(root.Args[0], c)
	addsToCellAbove := above != nil && above == a.beside(c, down, -1)
	return addsToCellAbove && a.labels.Of(c).Unit == "" && (above.Formula == c.Formula || a.isCopiedDown(c))
}

func (a *Audit) isCopiedDown(c *calc.Cell) bool {
	below := a.beside(c, down, 1)
	return below != nil && below.Formula == c.Formula
}

// hasOwnRow reports whether a cell's row has a name that the rows around it lack, as a part's has and a sample's has not.
func (a *Audit) hasOwnRow(c *calc.Cell) bool {
	name := a.labels.Of(c).Row
	return name != "" && !slices.ContainsFunc([]int{-1, 1}, func(n int) bool {
		other := a.beside(c, down, n)
		return isNumber(other) && a.labels.Of(other).Row == name
	})
}
