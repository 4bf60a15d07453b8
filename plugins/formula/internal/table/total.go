package table

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
)

// An entry is a row that no total has taken in yet.
type entry struct {
	row  int
	rank rank
	// sum and figures run from the first entry to this one, so that a range costs one subtraction.
	sum     float64
	figures int
}

// totals returns the tallies of the table's totals or, if it has none, of a total in the text beside it.
func (g *Grid) totals() (tallies []Tally) {
	if g.first == g.end || g.blocks[g.first].Partial {
		return nil // the reader has listed the table, whose totals may be among the rows that it left
	}
	if len(g.totalLabels) == 0 {
		rows := make([]int, g.end-g.first)
		for i := range rows {
			rows[i] = g.first + i
		}
		return g.totalInText(rows)
	}
	totalled := make([]bool, len(g.columns))
	for at := range g.totalLabels {
		totalled[at[1]] = totalled[at[1]] || g.isFigured(at[0], at[1])
	}
	for c := range g.columns {
		if totalled[c] {
			tallies = append(tallies, g.columnTotals(c)...)
		}
	}
	return tallies
}

// entries returns a column's rows in the order that they are added, up to its last total, and those of them that are items.
func (g *Grid) entries(c int) (rows []entry, items []int) {
	for row := g.first; row < g.end; row++ {
		if rows = append(rows, entry{row: row, rank: g.rank(row, c)}); rows[len(rows)-1].rank == item {
			items = append(items, row)
		}
	}
	if rows[0].rank != item && rows[len(rows)-1].rank == item {
		slices.Reverse(rows) // each total heads its rows
	}
	for rows[len(rows)-1].rank == item {
		rows = rows[:len(rows)-1]
	}
	return rows, items
}

// columnTotals goes down a column. Each total takes in the last few entries, and takes their place.
func (g *Grid) columnTotals(c int) (tallies []Tally) {
	rows, items := g.entries(c)
	totals := g.end - g.first - len(items)
	g.grouped = totals > 1 && len(items) >= 2*(totals-1)
	open := []entry{{rank: grandTotal + 1}} // nothing takes in the first
	for i, e := range rows {
		if last := i == len(rows)-1; e.rank != item && g.isFigured(e.row, c) {
			from := g.reach(open, e, c, last)
			var taken []int
			for _, addend := range open[from:] {
				taken = append(taken, addend.row)
			}
			if t, ok := g.total(e.row, c, taken); ok {
				if last && len(t.Workings) > 0 && slices.ContainsFunc(open[from:], func(e entry) bool { return e.rank != item }) {
					g.addSum(&t, items, c, "it adds the rows themselves, not their subtotals")
				}
				tallies = append(tallies, t)
			}
			open = open[:from]
		}
		e.sum, e.figures = open[len(open)-1].sum, open[len(open)-1].figures
		if f := g.figure(e.row, c); f != nil {
			e.sum, e.figures = e.sum+f.Value*f.Unit.Scale, e.figures+1
		}
		open = append(open, e)
	}
	return tallies
}

// reach returns the first of the open entries that a total takes in. It may close
// its own group, carry the total before it on, or add up the groups.
func (g *Grid) reach(open []entry, t entry, c int, last bool) int {
	after := func(least rank) int {
		i := len(open)
		for open[i-1].rank < least {
			i--
		}
		return i
	}
	own, ranked, top := after(subtotal), after(t.rank), open[len(open)-1]
	grouped := top.figures-open[own-1].figures >= 2
	var reaches []int // the likeliest first
	switch {
	case own == 1, ranked < own && last:
		return ranked
	case t.rank == subtotal && grouped && open[own-1].rank == subtotal && !naming.HasWord(strings.ToLower(g.totalLabel(t.row, c)), "running", "cumulative"):
		return own
	case ranked < own:
		reaches = []int{ranked, own, 1}
	case grouped && (!last || !g.isPlain(t.row, c)), own < len(open) && g.totalLabel(t.row, c) == g.totalLabel(open[own-1].row, c):
		reaches = []int{own, own - 1, 1}
	case grouped || own < len(open):
		reaches = []int{1, own - 1, own}
	default:
		reaches = []int{1, g.runOfTotals(open, c), own - 1}
	}
	printed := g.figure(t.row, c)
	best, least := reaches[0], 0.15 // further off, the value says nothing about what was meant
	if grouped && !last {
		least = 0.02
	}
	for _, from := range reaches {
		if printed == nil || from == len(open) {
			continue
		}
		if off := apart(top.sum-open[from-1].sum, printed.Value*printed.Unit.Scale); off < least {
			best, least = from, off
		}
	}
	return best
}

// runOfTotals returns where the totals at the end of open start, back to one that itself followed a total.
func (g *Grid) runOfTotals(open []entry, c int) int {
	i := len(open)
	for i > 1 && g.rank(open[i-1].row-1, c) == item {
		i--
	}
	return i
}
