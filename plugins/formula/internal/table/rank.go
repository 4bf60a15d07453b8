package table

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A rank is how much of a table a label says that its figure sums.
type rank uint8

const (
	item rank = iota
	subtotal
	total
	grandTotal
)

func rankOf(label string) rank {
	switch label = strings.ToLower(label); {
	case len(label) >= 60, strings.Contains(label, "sum("), naming.HasWord(label, "lump", "provisional"):
		return item
	case naming.HasWord(label, "subtotal", "subtotals", "zwischensumme") || strings.Contains(label, "sub-total") || strings.Contains(label, "sub total"):
		return subtotal
	case label == "overall" || naming.HasWord(label, "total") && naming.HasWord(label, "grand", "overall"):
		return grandTotal
	case naming.HasWord(label, "total", "totals", "sum", "summe", "gesamt", "totaal") || label == "σ":
		return total
	}
	return item
}

// markTotals finds the cells that their row calls totals. Tables may stand side by
// side, so a label holds only until words follow the figures after it.
func (g *Grid) markTotals() {
	for row := g.first; row < g.end; row++ {
		if !hasLetter(g.blocks[row].Text) {
			continue
		}
		first := g.labelColumn(row)
		label, figured := g.text(row, first), false
		for c := range g.blocks[row].Cells {
			switch text := g.text(row, c); {
			case g.isFigured(row, c):
				if figured = c > first; rankOf(label) != item {
					g.totalLabels[[2]int{row, c}] = label
				}
			case c <= first || c == g.unitsColumn || !mayBeLabel(text):
			case figured, rankOf(label) == item && len(strings.Fields(text)) <= 2 && !g.titled(c, "note", "notes", "description", "comment", "remarks"):
				label, figured = text, false
			}
			if c > first && rankOf(label) != item && g.text(row, c) == "" {
				g.totalLabels[[2]int{row, c}] = label // so that it still closes the column's group
			}
		}
	}
	if last := g.end - 1; len(g.totalLabels) == 0 && last-g.first >= 2 && g.standsForAll(last) {
		for c := range g.blocks[last].Cells {
			if g.isFigured(last, c) {
				g.totalLabels[[2]int{last, c}] = unnamedTotal
			}
		}
	}
}

// unnamedTotal stands for the label of a last row that does not call itself a total.
const unnamedTotal = "Total of the rows"

// standsForAll reports whether a row is labelled as all the others together, or alone has no label.
func (g *Grid) standsForAll(row int) bool {
	label := strings.Fields(strings.ToLower(g.label(row)))
	if len(label) > 0 {
		return len(label) <= 2 && (label[0] == "all" && !naming.HasWord(label[len(label)-1], "other", "others", "else") || label[0] == "combined")
	}
	for other := max(g.first, row-sampleRows); other < row; other++ {
		if g.labelColumn(other) != 0 {
			return false
		}
	}
	return true
}

// totalLabel returns the words that make a cell a total, if it is one.
func (g *Grid) totalLabel(row, c int) string { return g.totalLabels[[2]int{row, c}] }

func (g *Grid) rank(row, c int) rank { return rankOf(g.totalLabel(row, c)) }

// mayBeLabel reports whether a cell has words that are no placeholder, unit or citation.
func mayBeLabel(text string) bool {
	return hasLetter(text) && !isBlank(text) && !isUnit(text) && !strings.HasPrefix(text, "[")
}

// isFigured reports whether a cell starts with a number, though it may be a range or the like.
func (g *Grid) isFigured(row, c int) bool {
	text := strings.TrimLeft(g.text(row, c), "~≈<>≤≥$€£(+-−. \\")
	if text == "" || !notation.HasDigit(text[:1]) && g.figure(row, c) == nil {
		return false
	}
	return c > 0 || c != g.labelColumn(row)
}
