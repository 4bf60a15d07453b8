package grid

import "slices"

type table struct {
	rows    []Row
	title   bool // each row is a line of text that belongs to no table
	headers int  // how many rows name the columns
}

// tables cuts a sheet where a new header or title begins, then at empty columns.
// An empty row alone cuts nothing: people leave one above a total.
func tables(rows []Row) []table {
	var found []table
	for len(rows) > 0 {
		if titles := countTitles(rows); titles > 0 {
			found, rows = append(found, table{rows: rows[:titles], title: true}), rows[titles:]
			continue
		}
		end, width, headed := 1, len(rows[0].Cells), header(rows)
		for ; end < len(rows); end++ {
			spaced := rows[end].Number > rows[end-1].Number+1
			firstUnderHeader := headed && end == 1 && len(rows[end].Cells) <= width
			if spaced && !firstUnderHeader && opensTable(rows[end:]) {
				break
			}
			// Lines such as "Exported, 3 May" sit right above a wider header.
			if (!headed || end == 1) && len(rows[end].Cells) > width && header(rows[end:]) {
				break
			}
			width = max(width, len(rows[end].Cells))
		}
		for _, part := range sideBySide(rows[:end]) {
			if titles := countTitles(part); titles > 0 && header(part[titles:]) {
				found, part = append(found, table{rows: part[:titles], title: true}), part[titles:]
			}
			found = append(found, table{rows: part, headers: countHeaders(part)})
		}
		rows = rows[end:]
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
func sideBySide(rows []Row) [][]Row {
	columns := columnsOf(rows)
	var parts [][]Row
	const most = 32
	from := 0
	for i := 2; i < len(columns)-1 && len(parts) < most; i++ {
		if columns[i] == columns[i-1]+1 || columns[i+1] != columns[i]+1 || i-from < 2 {
			continue
		}
		if labelled(rows, columns[i]) && counted(rows, columns[from], columns[i-1]) {
			parts, from = append(parts, between(rows, columns[from], columns[i-1])), i
		}
	}
	if from == 0 {
		return [][]Row{rows}
	}
	return append(parts, between(rows, columns[from], columns[len(columns)-1]))
}

// labelled reports whether a column names the numbers to its right. Without
// names of its own, a group of columns continues the rows on its left.
func labelled(rows []Row, column int) bool {
	for _, r := range rows[:min(len(rows), 50)] {
		i := slices.IndexFunc(r.Cells, func(c Cell) bool { return c.Column == column })
		if i >= 0 && i+1 < len(r.Cells) && !r.Cells[i].numeric() && r.Cells[i+1].Column == column+1 && r.Cells[i+1].numeric() {
			return true
		}
	}
	return false
}

// counted reports whether the columns from first to last hold any number. One
// that opens its row with more text, as "12 V rail" does, is a label.
func counted(rows []Row, first, last int) bool {
	return slices.ContainsFunc(rows[:min(len(rows), 50)], func(r Row) bool {
		return slices.ContainsFunc(r.Cells, func(c Cell) bool {
			return first <= c.Column && c.Column <= last && (c.bare() || c.numeric() && c.Column > r.Cells[0].Column)
		})
	})
}

func between(rows []Row, first, last int) []Row {
	var part []Row
	for _, r := range rows {
		r.Cells = slices.DeleteFunc(slices.Clone(r.Cells), func(c Cell) bool { return c.Column < first || c.Column > last })
		if len(r.Cells) > 0 {
			part = append(part, r)
		}
	}
	return part
}
