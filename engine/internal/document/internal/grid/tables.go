package grid

import "slices"

type table struct {
	rows    []Row
	title   bool // each row is a line of text that belongs to no table
	body    int  // the number of the row after the header, or 0 if there is no header
	left    int  // the first column that is its own, or 0 if no table stands to its left
	partial bool
}

// A band is some titles, or the tables that stand side by side on the same rows.
type band []table

func (b band) title() bool { return len(b) == 1 && b[0].title }

func (b band) top() int {
	return slices.MinFunc(b, func(x, y table) int { return x.rows[0].Number - y.rows[0].Number }).rows[0].Number
}

// bands cuts a sheet where a new header or title begins, then at empty columns.
// An empty row alone cuts nothing: people leave one above a total.
func bands(rows []Row, hidden hiddenColumnSet) []band {
	var found []band
	for len(rows) > 0 {
		if titles := countTitles(rows); titles > 0 {
			found, rows = append(found, band{{rows: rows[:titles], title: true}}), rows[titles:]
			continue
		}
		end, width, headed := 1, len(rows[0].Cells), header(rows)
		for ; end < len(rows); end++ {
			firstUnderHeader := headed && end == 1 && len(rows[end].Cells) <= width
			if rows[end].spaced && !firstUnderHeader && opensTable(rows[end:]) {
				break
			}
			// Lines such as "Exported, 3 May" sit right above a wider header.
			if (!headed || end == 1) && len(rows[end].Cells) > width && header(rows[end:]) {
				break
			}
			width = max(width, len(rows[end].Cells))
		}
		var b band
		for _, t := range sideBySide(rows[:end], hidden) {
			if titles := countTitles(t.rows); titles > 0 && header(t.rows[titles:]) {
				b, t.rows = append(b, table{rows: t.rows[:titles], title: true}), t.rows[titles:]
			}
			if headers := countHeaders(t.rows); headers > 0 {
				t.body = t.rows[headers-1].Number + 1
			}
			b = append(b, t)
		}
		found, rows = append(found, b), rows[end:]
	}
	return found
}

// countTitles counts the leading rows that hold one piece of text each.
func countTitles(rows []Row) int {
	for i, r := range rows {
		if c := r.Cells[0]; len(r.Cells) > 1 || c.Formula != "" || c.Value != nil || c.Error {
			return i
		}
	}
	return len(rows)
}

// opensTable reports whether rows begin with a header, or are only closing notes.
func opensTable(rows []Row) bool {
	titles := countTitles(rows[:min(len(rows), 8)])
	return titles == len(rows) || header(rows[titles:])
}

// sideBySide cuts rows at each empty column that has a whole table on both sides.
func sideBySide(rows []Row, hidden hiddenColumnSet) []table {
	const most = 32 // any further tables are read as one
	var (
		columns    = columnsOf(rows)
		parts      []table
		from, left int
	)
	for i := 2; i < len(columns)-1 && len(parts) < most; i++ {
		if columns[i] == hidden.next(columns[i-1]) || columns[i+1] != hidden.next(columns[i]) || i-from < 2 {
			continue
		}
		if namesNextColumn(rows, columns[i], columns[i+1]) && holdNumbers(rows, columns[from], columns[i-1]) {
			parts = append(parts, table{rows: between(rows, left, columns[i-1]), left: left})
			from, left = i, columns[i]
		}
	}
	return append(parts, table{rows: between(rows, left, columns[len(columns)-1]), left: left})
}

// namesNextColumn reports whether a column names the numbers in the next. Without names
// of its own, a group of columns continues the rows on its left.
func namesNextColumn(rows []Row, column, next int) bool {
	return slices.ContainsFunc(rows[:min(len(rows), 50)], func(r Row) bool {
		label, filled := r.at(column)
		value, _ := r.at(next)
		return filled && !label.numeric() && value.numeric()
	})
}

// holdNumbers reports whether the columns from first to last hold any number. One
// that opens its row with more text, as "12 V rail" does, is a label.
func holdNumbers(rows []Row, first, last int) bool {
	return slices.ContainsFunc(rows[:min(len(rows), 50)], func(r Row) bool {
		return slices.ContainsFunc(r.Cells, func(c Cell) bool {
			inColumns := first <= c.Column && c.Column <= last
			return inColumns && (c.bare() || c.numeric() && c.Column > r.Cells[0].Column)
		})
	})
}

func between(rows []Row, first, last int) []Row {
	part := make([]Row, 0, len(rows))
	for _, r := range rows {
		if r = r.only(func(c Cell) bool { return first <= c.Column && c.Column <= last }); len(r.Cells) > 0 {
			part = append(part, r)
		}
	}
	return part
}
