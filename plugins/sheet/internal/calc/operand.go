package calc

import (
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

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
	return Literal(n).Operand()
}

// values evaluates a node where one value is expected. The result is one value, or a grid to go through.
func (e *evaluator) values(n *syntax.Node) value.Operand {
	if n.Plain {
		return e.plain(n).Operand()
	}
	return e.narrow(e.operand(n))
}

// first evaluates a node of which only the first value counts.
func (e *evaluator) first(n *syntax.Node) Value {
	if n.Plain {
		return e.plain(n)
	}
	return e.values(n).Stretched(0, 0)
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

// Literal returns the value of a constant in a formula, and a blank for any other node.
func Literal(n *syntax.Node) Value {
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
		array.Values[i] = Literal(element)
	}
	return value.Operand{Grid: array}
}
