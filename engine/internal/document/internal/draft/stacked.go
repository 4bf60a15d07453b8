package draft

import (
	"slices"
	"strings"
)

// Unstack splits a row whose cells each hold the same number of lines, such as "Fan\nPump | 3 W\n5 W", into a row for each line.
func Unstack(blocks []Block) []Block {
	if !slices.ContainsFunc(blocks, func(b Block) bool { return stacked(b) > 1 }) {
		return blocks
	}
	var all []Block
	for _, b := range blocks {
		n := stacked(b)
		if n < 2 {
			all = append(all, b)
			continue
		}
		rows := make([]Block, n)
		for i := range rows {
			rows[i] = b
			rows[i].Opens, rows[i].Cells = b.Opens && i == 0, make([]Cell, len(b.Cells))
		}
		for c, cell := range b.Cells {
			lines := cell.Text.lines()
			for i := range rows {
				if i < len(lines) {
					rows[i].Cells[c] = Cell{Text: lines[i], Ref: cell.Ref}
				} else {
					rows[i].Cells[c].Merged = len(lines) == 1 || cell.Merged
				}
			}
		}
		all = append(all, rows...)
	}
	return all
}

// stacked returns how many rows a row stands for. Its first filled cell must name each of them, and
// each other cell has a line for each or one for all. A value over its remark is then not taken for two.
func stacked(row Block) (n int) {
	if row.Header || !slices.ContainsFunc(row.Cells, func(c Cell) bool { return strings.Contains(c.Text.s, "\n") }) {
		return 0
	}
	values := false
	for _, c := range row.Cells {
		lines := c.Text.lines()
		if n == 0 {
			n = len(lines)
		}
		if len(lines) > 1 && len(lines) != n || c.Value != nil || c.Formula != "" {
			return 0
		}
		values = values || len(lines) > 1 && !slices.ContainsFunc(lines, func(line Text) bool { return !Numeric(line.s) || strings.Contains(line.s, "=") })
	}
	if !values {
		return 0
	}
	return n
}

// lines returns those that are not empty.
func (t Text) lines() (lines []Text) {
	start := 0
	for line := range strings.Lines(t.s) {
		if text := t.Slice(start, start+len(line)).Trim(); !text.Empty() {
			lines = append(lines, text)
		}
		start += len(line)
	}
	return lines
}
