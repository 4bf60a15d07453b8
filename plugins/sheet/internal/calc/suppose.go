package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// Try evaluates a node as if it stood in a cell, on the current values.
// The result is [Unknown] if it cannot be calculated.
func (b *Book) Try(n *syntax.Node, at *Cell) Value {
	b.trial.book, b.tried = b, Formula{Root: n, Array: at.inArray}
	b.trial.evaluate(&b.tried, at)
	return shown(b.trial.result)
}

// Suppose gives cells other values, recalculates what they reach, calls look and restores the book.
// An [Unsupported] cell that is reached becomes [Unknown], as does whatever reads it. Verdicts do not change.
func (b *Book) Suppose(values map[*Cell]float64, look func()) {
	type saved struct {
		cell  *Cell
		value Value
	}
	var before []saved
	changed := make([]*Cell, 0, len(values))
	for c := range values {
		changed, before = append(changed, c), append(before, saved{c, c.Value})
	}
	b.spread(changed, func(c *Cell) bool {
		before = append(before, saved{c, c.Value})
		b.pending.add(c.ID)
		return true
	})
	defer func() {
		for _, s := range before {
			s.cell.Value = s.value
		}
		b.memo = memo{}
	}()

	for c, x := range values {
		c.Value = value.Num(x)
	}
	b.calculate(func(c *Cell, out *outcome) {
		if out.obstacle != "" || c.Verdict == Unsupported {
			out.result, out.results = value.Unsure, nil
		}
		b.assign(c, out)
		if c.inArray {
			for member := range b.Within(c.output()) {
				if x, given := values[member]; given {
					member.Value = value.Num(x)
				}
			}
		}
	})
	look()
}
