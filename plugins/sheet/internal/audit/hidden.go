package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// A cell's own result shows in the file. Any other value of its formula could give away a hidden cell that it reads.

// readsHidden reports whether any of some copies of a formula reads a hidden cell, or could come to.
func (a *Audit) readsHidden(cells []calc.Cell) bool {
	if a.readers == nil {
		var hidden []*calc.Cell
		for i := range a.book.Cells {
			if c := &a.book.Cells[i]; c.Strip.Hidden {
				hidden = append(hidden, c)
			}
		}
		a.readers, a.hides = a.book.Readers(hidden), hidden != nil
	}
	roams := func(n *syntax.Node) bool { return isCall(n, "OFFSET", "INDIRECT") }
	return a.hides && (contains(cells[0].Formula.Root, roams) || slices.ContainsFunc(cells, func(c calc.Cell) bool { return a.readers[c.ID] }))
}

// wouldReadHidden reports whether a cell would read a hidden one if it had another's formula.
func (a *Audit) wouldReadHidden(c, model *calc.Cell) bool {
	if a.readsHidden(a.book.Cells[model.ID:][:1]) || !a.hides {
		return a.hides
	}
	copied := *c
	copied.Formula = model.Formula
	for precedent := range a.book.Precedents(&copied) {
		if precedent.Strip.Hidden {
			return true
		}
	}
	return false
}
