package table

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/requirement"
)

// workings are the columns of a table that has a calculation in each row. Each is -1 if there is none.
type workings struct {
	formula int // the same in symbols, if the table has both
	working int
	result  int // if the rows show which it is
}

// findWorkings knows a column of workings by its cells: most are arithmetic, and that gives the figures of another column.
// A heading is needed only where they cannot show it, as with formulas in symbols.
func (g *Grid) findWorkings() workings {
	w, best := workings{-1, -1, -1}, 0
	for c := range g.columns {
		if g.titled(c, "formula", "calculation", "calc", "working", "equation", "expression", "derivation", "computation") || c > 0 && g.titled(c, "basis") {
			w.working = c
		}
	}
	headed := w.working
	for c := range g.columns {
		if result, rows := g.resultsOf(c); rows > best {
			w.working, w.result, best = c, result, rows
		}
	}
	if headed != w.working {
		w.formula = headed
	}
	return w
}

// resultsOf returns the column that the arithmetic of column c gives, and in how many rows it does.
func (g *Grid) resultsOf(c int) (result, rows int) {
	var given []int // by column
	filled, worked := 0, 0
	for row := g.first; row < min(g.end, g.first+sampleRows); row++ {
		e := g.arithmetic(row, c)
		if e == nil {
			if notation.HasDigit(g.text(row, c)) && g.figure(row, c) == nil && !g.mayBeWorking(row, c) {
				filled++
			}
			continue
		}
		if filled, worked = filled+1, worked+1; given == nil {
			given = make([]int, len(g.columns))
		}
		for other := range given {
			if f := g.figure(row, other); f != nil && gives(e, f) {
				given[other]++
			}
		}
	}
	if 2*worked <= filled || 2*slices.Max(given) < worked {
		return -1, 0
	}
	rows = slices.Max(given)
	return slices.Index(given, rows), rows
}

// gives reports whether e has the digits of f. Whether it has its prefix too is judged later.
func gives(e *expr.Expr, f *expr.Figure) bool {
	const closely = 0.01
	ratio := e.Eval(expr.PercentPoints|expr.AsPrinted).Value / f.Value
	thousands := math.Pow(1000, math.Round(math.Log10(ratio)/3))
	return gap(e, f) < closely || apart(ratio, thousands) < max(closely, min(f.Step/math.Abs(f.Value)/2, 0.05)) || f.Unit.Symbol == "%" && apart(ratio, 0.01) < closely
}

// arithmetic returns the working on numbers that is all of a cell, or nil.
func (g *Grid) arithmetic(row, c int) *expr.Expr {
	if !g.mayBeWorking(row, c) {
		return nil
	}
	if side, ok := g.side(row, c); ok && !slices.ContainsFunc(side.Expr.Operands, func(o expr.Operand) bool { return o.Name != "" }) {
		return side.Expr
	}
	return nil
}

// mayBeWorking is a quick test that saves parsing most cells.
func (g *Grid) mayBeWorking(row, c int) bool {
	text := g.text(row, c)
	return notation.HasDigit(text) && strings.ContainsAny(text[1:], `+-−–*×x·/÷^²³√(\`) && g.blocks[row].Cells[c].Value == nil && g.figure(row, c) == nil
}

// side returns the expression that is all of a cell.
func (g *Grid) side(row, c int) (chain.Side, bool) {
	if g.text(row, c) == "" {
		return chain.Side{}, false
	}
	b := &g.blocks[row]
	side, ok := g.reader.Whole(row, b.Text, b.Cells[c].Start, b.Cells[c].End)
	return side, ok && side.Expr != nil
}

// sightOthers adds a sighting for arithmetic in the other columns of a row, if one of the row's figures may be its result.
func (g *Grid) sightOthers(row, labelled int, values []int) {
	b := &g.blocks[row]
	for c, cell := range b.Cells {
		taken := c == labelled || c == g.workings.working || c == g.workings.formula
		if taken || !g.mayBeWorking(row, c) || strings.ContainsAny(g.text(row, c), "=≈") {
			continue
		}
		e := g.arithmetic(row, c)
		near := func(value int) bool { return gap(e, g.figure(row, value)) < 0.5 }
		alike := func(value int) bool {
			f := g.figure(row, value)
			return f.Bare() || !e.HasUnits() || f.Unit.Dimension == e.Eval(0).Dimension
		}
		switch {
		case e != nil && !slices.ContainsFunc(values, alike):
		case e != nil && slices.ContainsFunc(values, near): // even what looks like a size
			g.reader.SightCell(row, b.Text, cell.Start, cell.End)
		default:
			g.reader.SightNumbers(row, b.Text, cell.Start, cell.End)
		}
	}
}

// resultAmong returns which of the columns with a figure has the result of a row's working, or -1.
func (g *Grid) resultAmong(values []int) int {
	if slices.Contains(values, g.workings.result) {
		return g.workings.result
	}
	if len(values) > 1 {
		values = slices.DeleteFunc(slices.Clone(values), func(c int) bool { return requirement.MayBound(g.columns[c].title) })
	}
	if len(values) == 1 && g.workings.result < 0 {
		return values[0]
	}
	return -1
}

// stateWorking joins the cell that holds a row's working to the one that holds its result, and reports whether it could.
func (g *Grid) stateWorking(row, labelled, value int, figured bool) bool {
	b, working := &g.blocks[row], g.workings.working
	before := len(g.reader.Chains)
	g.readCell(row, working, labelled)
	if figured || g.isFigured(row, working+1) {
		g.reader.SightCell(row, b.Text, b.Cells[working].Start, b.Cells[working].End)
	}
	if value < 0 {
		return false
	}
	f := g.figure(row, value)
	result := chain.Side{Relation: notation.Equals, Figure: f, Block: row, Start: f.Start, End: f.End}
	if strings.ContainsAny(g.text(row, value), "≈~") {
		result.Relation = notation.About
	}
	if side, ok := g.side(row, working); ok {
		c := g.chain(row, labelled)
		if formula, ok := g.side(row, g.workings.formula); ok && formula.Expr.Symbolic() {
			c.Sides, side.Relation = []chain.Side{formula}, notation.Equals
		}
		c.Sides = append(c.Sides, side, result)
		g.reader.Chains, g.calculated[row] = append(g.reader.Chains[:before], c), f
		return true
	}
	if added := g.reader.Chains[before:]; len(added) == 1 && added[0].Sides[len(added[0].Sides)-1].Expr != nil {
		added[0].Sides, g.calculated[row] = append(added[0].Sides, result), f
		return true
	}
	return false
}
