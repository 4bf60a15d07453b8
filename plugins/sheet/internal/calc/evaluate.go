package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// An evaluator works out one formula at a time. It never calculates another cell:
// it notes the pending ones that it meets, and the scheduler comes back to it.
type evaluator struct {
	outcome

	book       *Book
	unfinished map[*Cell]int32 // cells that are put back or in an open cycle, with the order in which they began

	cell     *Cell
	at       place
	mode     mode
	steps    int             // that are left
	elements int             // of the arrays made
	args     []value.Operand // of the calls that are open
	calling  function.Call   // the innermost of them, once its arguments are evaluated
	bindings []binding       // of the LETs that are open
	names    []*syntax.Node  // the definitions that are open

	setbacks int   // counts the obstacles and pending cells met, so that a call can tell whether it met any
	needs    []run // the pending cells met
	low      int32 // the earliest unfinished cell met
}

// A mode is what becomes of a range where one value is expected.
type mode uint8

const (
	intersecting mode = iota // It gives the cell in the formula's row or column.
	forced                   // It gives each of its values, within the likes of SUMPRODUCT.
	arrayed                  // It gives each of its values, throughout an array formula.
)

// An outcome is the result of a formula, or why there is none.
type outcome struct {
	result   Value
	results  []Value  // of an array formula, by column and then by row
	obstacle obstacle // the first one met, which not even IFERROR catches
	computed []Range  // what it read through addresses that it worked out
}

// evaluate works out a formula in a cell, and leaves the outcome in the evaluator.
func (e *evaluator) evaluate(f *Formula, c *Cell) {
	allowed := e.begin(f, c)
	switch {
	case f.Root == nil:
		e.refuse(unreadable)
	case f.Array:
		e.results = e.fill(e.operand(f.Root), c)
		e.result = e.results[0]
	default:
		e.result = e.final(f.Root)
		// Google Sheets passes a blank on, and stores it as an empty text.
		if e.result.Kind == Blank && c.Stored() != value.Str("") {
			e.result = shown(e.result)
		}
	}
	e.book.charge(allowed - e.steps)
	if e.setbacks > 0 {
		e.result, e.results = value.Unsure, nil
		f.slow = f.slow || e.obstacle == tooSlow
	}
}

func (e *evaluator) begin(f *Formula, c *Cell) (steps int) {
	e.cell, e.at, e.mode, e.steps, e.elements = c, c.place(), intersecting, e.book.allowance(f), 0
	e.results, e.obstacle, e.computed = nil, "", nil
	e.setbacks, e.needs, e.low = 0, e.needs[:0], noCycle
	if f.Array {
		e.mode = arrayed
	}
	return e.steps
}

func (e *evaluator) fill(result value.Operand, anchor *Cell) []Value {
	rows, columns := anchor.output().size()
	elements := make([]Value, rows*columns)
	for i := range elements {
		elements[i] = shown(result.Stretched(i%rows, i/rows))
	}
	// An array that has no room to spill is stored as one cell with an error.
	if r, c := result.Size(); r*c > 1 && len(elements) == 1 && anchor.Stored().Kind == Error && elements[0].Kind != Error {
		e.refuse(blocked)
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

// refuse gives up on the formula, and keeps the first reason.
func (e *evaluator) refuse(why obstacle) Value {
	if e.setbacks++; e.obstacle == "" {
		e.obstacle = why
	}
	return value.Unsure
}
