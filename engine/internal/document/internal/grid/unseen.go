package grid

import (
	"math"
	"slices"
)

// layOut returns the bands of a sheet. They are found among the cells that can be
// seen, as a person would find them. The hidden cells then join the table that
// they lie in, or make one of their own.
func layOut(rows []Row) []band {
	seen, hidden := separate(rows)
	var all []band
	alone := func(rows []Row) {
		if len(rows) > 0 {
			all = append(all, band{{rows: rows}})
		}
	}
	found := bands(seen, hiddenColumns(rows))
	for i, b := range found {
		if b.title() {
			all = append(all, b)
			continue
		}
		from, to := above(hidden, b.top()), len(hidden)
		if i+1 < len(found) {
			to = above(hidden, found[i+1].top())
		}
		// A table with no header may begin with hidden rows.
		for top := b.top(); b[0].body == 0 && from > 0 && hidden[from-1].Number == top-1; top-- {
			from--
		}
		alone(hidden[:from])
		b.adopt(hidden[from:to])
		all, hidden = append(all, b), hidden[to:]
	}
	alone(hidden)
	return all
}

func (c Cell) seen() bool { return c.Filled() && !c.Hidden }

// separate parts the cells that can be seen from the hidden ones. It leaves out
// the hidden cells of a row in which they hold no number or formula.
func separate(rows []Row) (seen, hidden []Row) {
	seen, spaced := make([]Row, 0, len(rows)), false
	for i, row := range rows {
		spaced = spaced || i > 0 && row.Number > rows[i-1].Number+1
		if visible := row.only(Cell.seen); len(visible.Cells) > 0 {
			visible.spaced, spaced = spaced, false
			seen = append(seen, visible)
		}
		if slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.Hidden && c.Filled() }) {
			hidden = append(hidden, row.only(func(c Cell) bool { return c.Hidden }))
		}
	}
	return seen, hidden
}

// hiddenColumns returns the columns that have cells, of which none can be seen.
func hiddenColumns(rows []Row) hiddenColumnSet {
	columns := hiddenColumnSet{}
	for _, row := range rows {
		for _, c := range row.Cells {
			if hidden, known := columns[c.Column]; hidden || !known {
				columns[c.Column] = !c.seen()
			}
		}
	}
	return columns
}

// A hiddenColumnSet marks the columns that do not show, and so leave no space between their neighbours.
type hiddenColumnSet map[int]bool

// next returns the column that shows to the right of another.
func (c hiddenColumnSet) next(column int) int {
	for column++; c[column]; column++ {
	}
	return column
}

// above counts the rows before a row's number.
func above(rows []Row, number int) int {
	n, _ := slices.BinarySearchFunc(rows, number, func(r Row, number int) int { return r.Number - number })
	return n
}

// adopt gives each hidden cell to the table that it is in, or to the right of.
func (b band) adopt(hidden []Row) {
	if len(hidden) == 0 {
		return
	}
	right := math.MaxInt
	for i, t := range slices.Backward(b) {
		if !t.title {
			b[i].rows, right = merge(t.rows, between(hidden, t.left, right)), t.left-1
		}
	}
}

// merge joins two sets of rows that have no cell in common.
func merge(a, b []Row) []Row {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, func(x, y Row) int { return x.Number - y.Number })
	merged := all[:0]
	for _, row := range all {
		if n := len(merged); n > 0 && merged[n-1].Number == row.Number {
			row.Cells, merged = slices.Concat(merged[n-1].Cells, row.Cells), merged[:n-1]
			slices.SortFunc(row.Cells, func(x, y Cell) int { return x.Column - y.Column })
		}
		merged = append(merged, row)
	}
	return merged
}

// only returns the row with the cells that pass a test.
func (r Row) only(keep func(Cell) bool) Row {
	if drop := func(c Cell) bool { return !keep(c) }; slices.ContainsFunc(r.Cells, drop) {
		r.Cells = slices.DeleteFunc(slices.Clone(r.Cells), drop)
	}
	return r
}
