package layout

import (
	"regexp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document/internal/draft"
)

var (
	continued = regexp.MustCompile(`(?i)^(?:tab(?:le|\.)[^=]{0,100}?|[^=]{0,100}[(,–—-] ?)?\b(?:continue[ds]|cont['’]?d\.?|cont\.)` +
		`(?: (?:on|from)?[a-z ]*(?:page|overleaf))?[).… ]*$`)
	total   = regexp.MustCompile(`(?i)^(?:grand )?(?:totals?|sum)\b`)
	carried = regexp.MustCompile(`(?i)\b(?:carried|brought) (?:forward|over)\b`)
)

// openTable returns the table that ends a sheet, but for footnotes, or nil.
func openTable(items []*item, s sheet, body float64) *item {
	const foot = 0.3 // of the page; a table that ends higher had room for more
	var below []*item
	for _, it := range slices.Backward(items) {
		switch {
		case it.Kind == draft.Gap:
		case it.grid == nil || continued.Match(it.text) || it.Kind != draft.Row && !near(it.size, body, body/4):
			below = append(below, it)
		default:
			it.full = it.Bottom > s.Bottom-foot*s.Height()
			for _, note := range below {
				if !continued.Match(note.text) && (note.size > 0.9*min(it.size, body) || note.Bottom < s.Middle()) {
					return nil
				}
				it.full = it.full || note.Top-it.Bottom < 4*it.size && (note.Bottom > s.Bottom-foot*s.Height() || continued.Match(note.text))
			}
			return it
		}
	}
	return nil
}

// resume adds the rows that go on from the table at the top of the next sheet, and
// returns how many lines they take.
func (it *item) resume(lines []line, s sheet) int {
	n := 0
	if continued.MatchString(lines[0].text) {
		n++
	}
	announced := n > 0
	columns, header := it.repeatedHeader(lines[n:])
	n += header
	split := n
	for n < len(lines) && it.full && overflows(lines[n], columns, s.rules) {
		n++
	}
	if n == len(lines) || len(lines[n].cells) < 2 {
		return 0
	}
	rest, taken := gather(lines[n:], s.rules)
	if header == 0 {
		columns = it.columnsUnder(rest)
	}
	if columns == nil || !announced && !it.accepts(rest.rows[0], header > 0) || !aligned(rest.rows[0].cells, columns) {
		return 0
	}
	for _, l := range lines[split:n] {
		it.overflow(it.adopt(l, columns))
	}
	for _, r := range rest.rows {
		it.add(row{it.adopt(r.line, columns), s.number})
	}
	it.Kind, it.text, it.Box = draft.Row, nil, around(lines[:n+taken])
	return n + taken
}

// repeatedHeader returns how many of lines repeat the table's first rows, and the
// table's columns as they stand on this page.
func (g *grid) repeatedHeader(lines []line) (columns []span, n int) {
	const most = 3 // rows
	columns = g.columns
	for _, r := range g.rows[:min(len(g.rows), most)] {
		inBody := r.page != 0 || n > 0 && slices.ContainsFunc(r.cells, numeric)
		if inBody || n == len(lines) || lines[n].text != r.text {
			break
		}
		if len(lines[n].cells) == len(g.columns) {
			columns = lines[n].cells
		}
		// The cells of the row are those of its first line and of each that wraps.
		for cells := 0; n < len(lines) && cells < len(r.cells); n++ {
			cells += len(lines[n].cells)
		}
	}
	return columns, n
}

func numeric(cell span) bool { return draft.Numeric(cell.text) }

// overflows reports whether l is the rest of a row that the page break has cut.
func overflows(l line, columns []span, rules rules) bool {
	first := l.cells[0]
	fenced := rules.divides(first.Left-2*l.size, first.Left, l.baseline-l.size/3)
	return len(l.cells) < len(columns) && (fenced || lowercase.MatchString(l.text)) && !slices.ContainsFunc(l.cells, func(cell span) bool {
		i := columnOf(cell, columns)
		return numeric(cell) || !sameColumn(cell, columns[i]) || i+1 < len(columns) && cell.Right > columns[i+1].Left
	})
}

// accepts reports whether next can be the table's next row rather than the first of
// another table, which may have the same columns and even the same header.
func (g *grid) accepts(next row, afterHeader bool) bool {
	last := g.last()
	closed := total.MatchString(last.text)
	switch {
	case !near(next.size, last.size, last.size/5):
		return false
	case carried.MatchString(last.text):
		return false // each page adds up by itself
	case afterHeader:
		return g.full && !closed
	case len(g.rows) == 1:
		return g.full && slices.ContainsFunc(next.cells, numeric)
	case total.MatchString(next.text):
		return !closed || g.full
	}
	heads := next.boldWords() && !last.boldWords() || !slices.ContainsFunc(next.cells, numeric) && slices.ContainsFunc(last.cells, numeric)
	return !heads && (g.full || !closed)
}

// columnsUnder returns the table's columns as they stand over rest, or nil if rest
// does not fit them. Left and right pages may have different margins.
func (g *grid) columnsUnder(rest *grid) []span {
	const recalled = 3 // rows, since a header may be aligned unlike its figures
	known := slices.Clone(g.columns)
	for _, r := range g.rows[max(len(g.rows)-recalled, 0):] {
		known = append(known, r.cells...)
	}
	for _, shift := range []float64{0, rest.columns[0].Left - g.last().cells[0].Left} {
		previous := -1
		fits := !slices.ContainsFunc(rest.columns, func(cell span) bool {
			cell.Left, cell.Right = cell.Left-shift, cell.Right-shift
			column, before := columnOf(cell, g.columns), previous
			previous = column
			return column <= before || !slices.ContainsFunc(known, func(o span) bool { return sameColumn(cell, o) })
		})
		if fits {
			columns := slices.Clone(g.columns)
			for i := range columns {
				columns[i].Left, columns[i].Right = columns[i].Left+shift, columns[i].Right+shift
			}
			return columns
		}
	}
	return nil
}

func sameColumn(a, b span) bool {
	return flush(a, b) || overlap(a.Box, b.Box) > 0.8*min(a.Width(), b.Width())
}

// adopt moves the cells of l from their columns on this page to the table's own.
func (g *grid) adopt(l line, columns []span) line {
	l.cells = slices.Clone(l.cells)
	for i, cell := range l.cells {
		column := columnOf(cell, columns)
		shift := g.columns[column].centre() - columns[column].centre()
		l.cells[i].Left, l.cells[i].Right = cell.Left+shift, cell.Right+shift
	}
	return l
}
