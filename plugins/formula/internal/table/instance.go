package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk"
)

// Instance says what the figure at an offset in a row is, if the table gives one quantity for several
// parts or cases. The name is empty if it is the row's own label. Both are empty for any other figure.
func (g *Grid) Instance(row, offset int) (instance, name string) {
	if row < g.first || row >= g.end {
		return "", ""
	}
	c := g.columnAt(row, offset)
	if c < 0 || g.end-g.first < 2 || g.columns[c].name == "" {
		return "", ""
	}
	onlyValues := g.isValue(c) && len(g.columns) == 2
	if f := g.figure(row, c); onlyValues || f == nil || f.Start != offset {
		return "", ""
	}
	label := g.Label(row)
	switch {
	case label == "" || g.rank(row, c) != item:
	case g.listsParts(c):
		return label, g.columns[c].name
	case !g.isResult(c) && g.cases > 1:
		return cmp.Or(g.text(g.first-1, c), g.columns[c].name), ""
	}
	return "", ""
}

// Label returns the words that a row starts with.
func (g *Grid) Label(row int) string { return strings.TrimRight(g.label(row), ": ") }

// Column returns the name of the column that holds an offset in a row, unless that only says "value".
func (g *Grid) Column(row, offset int) string {
	c := g.columnAt(row, offset)
	if c < 0 || g.isValue(c) || g.titled(c, "total") {
		return ""
	}
	return g.columns[c].name
}

// Top returns the first block of the table, which is its header if it has one.
func (g *Grid) Top() int { return g.top }

// IsData reports whether the table is too long for anyone to speak of its figures by name.
func (g *Grid) IsData() bool { return g.end-g.first > 100 }

// listsParts reports whether a column measures the same of every row. If not, each row is a quantity.
func (g *Grid) listsParts(c int) bool {
	if parts, known := g.parts[c]; known {
		return parts
	}
	first := g.sample(c)
	parts := first != nil && !g.isResult(c) &&
		!g.titled(max(0, g.labelColumn(first.Block)), "parameter", "property", "spec", "specification", "quantity", "metric", "characteristic", "symbol", "variable", "input", "assumption", "basis")
	for row := g.first; parts && row < min(g.end, g.first+sampleRows); row++ {
		f := g.figure(row, c)
		if f != nil && g.rank(row, c) == item {
			parts = f.Bare() || first.Bare() || f.Unit.Dimension == first.Unit.Dimension
		}
	}
	g.parts[c] = parts
	return parts
}

// Describe returns the title of the column that holds an offset in a row, and whether the cell there is a total.
func (g *Grid) Describe(row, offset int) (title string, total bool) {
	if c := g.columnAt(row, offset); c >= 0 && row >= g.first {
		return g.columns[c].name, g.rank(row, c) != item
	}
	return "", false
}

// columnAt returns the column that holds an offset in a row, or -1.
func (g *Grid) columnAt(row, offset int) int {
	return slices.IndexFunc(g.blocks[row].Cells, func(cell sdk.Cell) bool { return cell.Start <= offset && offset < cell.End })
}
