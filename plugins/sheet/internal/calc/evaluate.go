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

// operand evaluates a node. A reference gives its range, and no cell is read yet.
func (e *evaluator) operand(n *syntax.Node) value.Operand {
	if !e.Spend(nodeSteps) {
		return value.Unsure.Operand()
	}
	switch n.Kind {
	case syntax.Reference, syntax.Table:
		return e.reference(n)
	case syntax.Name:
		return e.name(n)
	case syntax.External:
		return e.refuse(external).Operand()
	case syntax.Call:
		return e.call(n)
	case syntax.Unary, syntax.Percent:
		return e.unary(n)
	case syntax.Binary:
		return e.binary(n)
	case syntax.Array:
		return e.array(n)
	}
	return literal(n).Operand()
}

// values evaluates a node where one value is expected. The result is one value, or a grid to go through.
func (e *evaluator) values(n *syntax.Node) value.Operand {
	// Most references are to one cell of the same sheet, and need no grid.
	if r := n.Ref; n.Kind == syntax.Reference && r.Sheet == "" && r.Left == r.Right && r.Top == r.Bottom {
		area := r.Area(e.at.column, e.at.row)
		return e.read(e.at.sheet, area.Left, area.Top).Operand()
	}
	return e.narrow(e.operand(n))
}

func (e *evaluator) narrow(o value.Operand) value.Operand {
	if o.Grid == nil {
		return o
	}
	if rows, columns := o.Size(); rows == 1 && columns == 1 {
		return o.Grid.At(0, 0).Operand()
	}
	if r, ok := rangeOf(o); ok && e.mode == intersecting {
		if r, ok = e.intersect(r); !ok {
			return value.ErrValue.Operand()
		}
		return e.read(r.Sheet, r.Left, r.Top).Operand()
	}
	return o
}

// intersect returns the cell of a range that is in line with the formula.
func (e *evaluator) intersect(r Range) (Range, bool) {
	at := place{r.Sheet, e.at.column, e.at.row}
	if r.Left == r.Right {
		at.column = r.Left
	}
	if r.Top == r.Bottom {
		at.row = r.Top
	}
	return at.cell(), r.has(at)
}

func literal(n *syntax.Node) Value {
	switch n.Kind {
	case syntax.Number:
		return Value{Kind: Number, Number: n.Number}
	case syntax.Text:
		return value.Str(n.Text)
	case syntax.Logical:
		return value.Bool(n.Number != 0)
	case syntax.Error:
		return Value{Kind: Error, Text: n.Text}
	}
	return Value{}
}

func (e *evaluator) array(n *syntax.Node) value.Operand {
	columns := int(n.Number)
	rows := len(n.Args) / columns
	array := e.NewArray(rows, columns, rows)
	if array == nil {
		return value.Unsure.Operand()
	}
	for i, element := range n.Args {
		array.Values[i] = literal(element)
	}
	return value.Operand{Grid: array}
}
