package audit

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// isVacant reports whether a formula is in an unused row or column of a template: nothing
// has been typed into what it reads, apart from the cells that its copies read too.
func (a *Audit) isVacant(c *calc.Cell) bool {
	const deepest = 12
	var vacant func(c *calc.Cell, depth int) bool
	vacant = func(c *calc.Cell, depth int) bool {
		if !c.Parsed() {
			return c.Value.Kind == calc.Blank || c.Value.Kind == calc.Text && (c.Value.Text == "" || c.Value.Text == "-")
		}
		if known, ok := a.vacant[c]; ok || depth == deepest {
			return known
		}
		a.vacant[c] = false // for a formula that reaches itself
		own := a.ownRanges(c)
		for _, r := range own {
			for input := range a.book.Within(r) {
				if !vacant(input, depth+1) {
					return false
				}
			}
		}
		a.vacant[c] = len(own) > 0
		return len(own) > 0
	}
	return c.Formula != nil && vacant(c, 0)
}

// ownRanges returns what a formula names, and the copies beside it do not.
func (a *Audit) ownRanges(c *calc.Cell) (own []calc.Range) {
	c.Formula.Root.Walk(func(n *syntax.Node) bool {
		r, ok := a.book.Resolve(n, c)
		if ok && !a.isShared(n, c) {
			own = append(own, r)
		}
		return !ok
	})
	return own
}

// isShared reports whether the copy of a formula beside a cell refers to the same cells, as $B5 does along a row.
func (a *Audit) isShared(n *syntax.Node, c *calc.Cell) bool {
	here, _ := a.book.Resolve(n, c)
	for _, d := range []direction{down, right} {
		for _, step := range []int{-1, 1} {
			if other := a.beside(c, d, step); other != nil && other.Formula == c.Formula {
				if there, _ := a.book.Resolve(n, other); there == here {
					return true
				}
			}
		}
	}
	return false
}
