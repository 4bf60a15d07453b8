package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// An evaluator works out one formula at a time. It never calculates another cell:
// it notes the stale ones that it meets, and the scheduler comes back to it.
type evaluator struct {
	book       *Book
	unfinished map[*Cell]int32 // cells that are put back or in an open cycle, with the order in which they began

	cell     *Cell
	at       place
	mode     mode
	steps    int             // that are left
	args     []value.Operand // of the calls that are open
	bindings []binding       // of the LETs that are open
	names    []*syntax.Node  // the definitions that are open

	setbacks int      // counts the obstacles and stale cells met, so that a call can tell whether it met any
	obstacle obstacle // the first one met, which nothing can catch
	needs    []run    // the stale cells met
	low      int32    // the earliest unfinished cell met
	computed []Range
}

// A mode is what becomes of a range where one value is expected.
type mode uint8

const (
	intersecting mode = iota // It gives the cell in the formula's row or column.
	forced                   // It gives each of its values, within the likes of SUMPRODUCT.
	arrayed                  // It gives each of its values, throughout an array formula.
)

func (e *evaluator) formula(c *Cell) outcome { return e.evaluate(c.Formula, c, c.output()) }

// evaluate works out a formula in a cell, with a result for each cell of the output.
func (e *evaluator) evaluate(f *Formula, c *Cell, output Range) (out outcome) {
	allowed := e.begin(f, c)
	switch {
	case f.Root == nil:
		e.refuse(unreadable)
	case f.Array:
		out.elements = e.fill(e.operand(f.Root), output)
		out.result = out.elements[0]
	default:
		out.result = shown(e.final(f.Root))
	}
	e.book.budget -= allowed - e.steps
	f.slow = f.slow || e.obstacle == tooSlow
	if e.setbacks > 0 {
		out = outcome{result: value.Unsure, obstacle: e.obstacle}
	}
	out.computed = e.computed
	return out
}

func (e *evaluator) begin(f *Formula, c *Cell) (steps int) {
	e.cell, e.at, e.mode, e.steps = c, c.place(), intersecting, e.book.allowance(f)
	e.setbacks, e.obstacle, e.needs, e.low, e.computed = 0, "", e.needs[:0], noCycle, nil
	if f.Array {
		e.mode = arrayed
	}
	return e.steps
}

func (e *evaluator) fill(result value.Operand, output Range) []Value {
	rows, columns := output.size()
	elements := make([]Value, rows*columns)
	for i := range elements {
		elements[i] = shown(result.Stretched(i%rows, i/rows))
	}
	return elements
}

// shown turns a blank result into the 0 that its cell shows.
func shown(v Value) Value {
	if v.Kind == Blank {
		v.Kind = Number
	}
	return v
}

// refuse gives up on the formula.
func (e *evaluator) refuse(why obstacle) Value {
	if e.setbacks++; e.obstacle == "" {
		e.obstacle = why
	}
	return value.Unsure
}
