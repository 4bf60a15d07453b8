package table

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// Not every row is simply added. Its label says which part it plays in a total.

// isRate reports whether a row gives a factor for the others, and not one more of them.
func isRate(label string) bool {
	label = strings.ToLower(label)
	return strings.Contains(label, "tax rate") || strings.Contains(label, "vat rate") || naming.HasWord(label, "factor", "multiplier", "exchange")
}

// isDeduction reports whether a row is taken away, though its figure has no sign.
func isDeduction(label string) bool {
	first, _, _ := strings.Cut(strings.ToLower(label), " ")
	return naming.HasWord(first, "less", "minus", "deduct") || naming.HasWord(label, "discount", "rebate", "refund")
}

// isAside reports whether a row may be there only for information.
func isAside(label string) bool {
	label = strings.ToLower(label)
	return naming.HasWord(label, "optional", "option", "standby", "spare", "alternative", "future", "excluded", "thereof") ||
		strings.Contains(label, "of which") || strings.Contains(label, "not included")
}

var outlined = regexp.MustCompile(`^(\d+(\.\d+)*)\.?(\s|$)`)

// outlineNumber returns the 1.2 that a row starts with, if any.
func (g *Grid) outlineNumber(row int) string {
	if match := outlined.FindStringSubmatch(g.text(row, 0)); match != nil {
		return match[1]
	}
	return ""
}

// outermost returns the rows that are not parts of an earlier one. Parts counts those of the first row that it is given.
func outermost(rows []int, parts func(rows []int) int) (outer []int) {
	for i := 0; i < len(rows); i += 1 + parts(rows[i:]) {
		outer = append(outer, rows[i])
	}
	return outer
}

// markedParts counts the rows that are indented or numbered under the first.
func (g *Grid) markedParts(rows []int) (n int) {
	number, indented := g.outlineNumber(rows[0]), isIndented(g.label(rows[0]))
	for _, row := range rows[1:] {
		if (number == "" || !strings.HasPrefix(g.outlineNumber(row), number+".")) && (indented || !isIndented(g.label(row))) {
			break
		}
		n++
	}
	return n
}

func isIndented(label string) bool { return label != strings.TrimLeft(label, "-–—·•>└├↳") }

// addUpTo returns how many of the next rows, two or more, add up to a row. It returns 0 if none do.
func (g *Grid) addUpTo(row int, next []int, c int) int {
	const mostParts = 12
	whole, sum := g.figure(row, c), 0.0
	for i, part := range next[:min(len(next), mostParts)] {
		f := g.figure(part, c)
		if whole == nil || f == nil || f.Value <= 0 {
			break
		}
		if sum += f.SI(); i > 0 && math.Abs(sum-whole.SI()) < 1e-9*sum {
			return i + 1
		}
	}
	return 0
}

// addSelections adds the sums that leave out the rows which a total may rightly leave out.
func (g *Grid) addSelections(t *Tally, rows []int, c int) {
	const nested = "some rows are parts of the row above them"
	nearer := func(selected []int, assumed string) bool {
		return len(selected) > 1 && len(selected) < len(rows) && g.addSum(t, selected, c, assumed) &&
			gap(t.Workings[len(t.Workings)-1].Expr, &t.Printed) < gap(t.Workings[0].Expr, &t.Printed)/2
	}
	counted := slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return isAside(g.label(row)) })
	if nearer(counted, "it leaves out the rows that are marked as optional or as part of another") || nearer(outermost(rows, g.markedParts), nested) {
		t.Trust = min(t.Trust, Likely)
	}
	// Rows can add up to the one above them by chance, so this casts no doubt unless it fits.
	nearer(outermost(rows, func(rows []int) int { return g.addUpTo(rows[0], rows[1:], c) }), nested)
}

// surcharges returns the tallies of rows such as "Contingency (15 %)", which are a share of the total above them.
func (g *Grid) surcharges() (tallies []Tally) {
	for at := range g.totalLabels {
		row, c := at[0]+1, at[1]
		if row >= g.end || g.rank(row, c) != item || !strings.Contains(g.label(row), "%") {
			continue
		}
		if g.figure(row, c) == nil || g.figure(at[0], c) == nil || g.isFormula(row, c) {
			continue
		}
		cell := &g.blocks[row].Cells[g.labelColumn(row)]
		shares := units.Scan(g.label(row), g.reader.Lexer.Style)
		if len(shares) != 1 || shares[0].Unit.Symbol != "%" || !chain.Adjusts(g.label(row)) && g.rank(at[0], c) != subtotal {
			continue
		}
		share := expr.Figure{Figure: shares[0], Block: row}
		share.Start, share.NumberEnd, share.End = share.Start+cell.Start, share.NumberEnd+cell.Start, share.End+cell.Start
		share.Value = math.Copysign(share.Value, g.figure(row, c).Value)
		tallies = append(tallies, Tally{
			Name: g.label(row), Printed: *g.figure(row, c), Trust: Likely, Doubt: notShare,
			Workings: []Working{{Expr: expr.Fold(expr.Product, share, g.stored(at[0], c, *g.figure(at[0], c)))}},
		})
	}
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Or(a.Printed.Block-b.Printed.Block, a.Printed.Start-b.Printed.Start) })
	return tallies
}
