package draft

import (
	"cmp"
	"iter"
	"slices"
)

// MostCells is how many filled cells of a document's tables are read.
const MostCells = 250_000

// A Quota collects the rows of a document's tables, and keeps no more than
// MostCells of their cells. It takes rows from the ends of the longest tables, so
// that a log costs only its own tail. The zero value is ready to use.
type Quota[T any] struct {
	entries []entry[T]
	held    int // cells
	ceiling int // the lowest rank that is dropped, or 0 while everything fits

	tables int // so far on this sheet
	depth  int // cells so far in this table
}

type entry[T any] struct {
	item  T
	cells int
	// rank grows down a table, and from each table of a sheet to the next, so that
	// a sheet of countless small tables is cut short as one long table is.
	rank    int
	dropped bool
}

// OpenSheet starts a sheet.
func (q *Quota[T]) OpenSheet() { q.tables, q.depth = 0, 0 }

// OpenTable starts a table.
func (q *Quota[T]) OpenTable() { q.tables, q.depth = q.tables+1, 0 }

// Keep adds an item that is no row, and is never dropped.
func (q *Quota[T]) Keep(item T) { q.entries = append(q.entries, entry[T]{item: item}) }

// Add adds a row. It returns false if there is no room for the rest of the table.
func (q *Quota[T]) Add(row T, cells int) bool {
	q.depth += cells
	e := entry[T]{item: row, cells: cells, rank: q.tables + q.depth}
	q.put(e)
	// Shedding seldom keeps the work linear.
	if q.held > MostCells+MostCells/2 {
		q.shed()
	}
	return q.fits(e)
}

// Drop records a row that its reader has left out.
func (q *Quota[T]) Drop(row T) { q.put(entry[T]{item: row, dropped: true}) }

// All yields the items in order, with whether each is kept. Of the dropped ones
// it yields only the first in each stretch.
func (q *Quota[T]) All() iter.Seq2[T, bool] {
	return func(yield func(T, bool) bool) {
		q.shed()
		for _, e := range q.entries {
			if !yield(e.item, !e.dropped) {
				return
			}
		}
	}
}

func (q *Quota[T]) fits(e entry[T]) bool { return !e.dropped && (q.ceiling == 0 || e.rank < q.ceiling) }

func (q *Quota[T]) put(e entry[T]) {
	if q.fits(e) {
		q.entries, q.held = append(q.entries, e), q.held+e.cells
	} else if n := len(q.entries); n == 0 || !q.entries[n-1].dropped {
		q.entries = append(q.entries, entry[T]{item: e.item, dropped: true})
	}
}

// shed drops the rows of the highest rank until the rest fit.
func (q *Quota[T]) shed() {
	if q.held <= MostCells {
		return
	}
	type row struct{ rank, cells int }
	var rows []row
	for _, e := range q.entries {
		if e.cells > 0 {
			rows = append(rows, row{e.rank, e.cells})
		}
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(b.rank, a.rank) })
	for i := 0; q.held > MostCells; i++ {
		q.ceiling, q.held = rows[i].rank, q.held-rows[i].cells
	}
	all := q.entries
	q.entries, q.held = all[:0], 0
	for _, e := range all {
		q.put(e)
	}
	clear(all[len(q.entries):])
}
