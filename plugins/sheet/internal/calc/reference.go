package calc

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

func (e *evaluator) reference(n *syntax.Node) value.Operand {
	if r, ok := e.book.resolve(n, e.at); ok {
		return e.cells(r)
	}
	if throughSheets(n) {
		return e.refuse(severalRanges).Operand()
	}
	if n.Kind == syntax.Reference {
		return e.refuse(noSheet).Operand()
	}
	_, failure := e.book.tablePart(n, e.at)
	if failure.Kind == Unknown {
		e.refuse(noTable)
	}
	return failure.Operand()
}

func (e *evaluator) rangeOperator(n *syntax.Node) value.Operand {
	e.Spend(callSteps)
	a, b := e.operand(n.Args[0]), e.operand(n.Args[1])
	left, leftOK := rangeOf(a)
	right, rightOK := rangeOf(b)
	switch {
	case a.Failed():
		return a
	case b.Failed():
		return b
	case !leftOK || !rightOK || left.Sheet != right.Sheet:
		return value.ErrValue.Operand()
	case n.Op == syntax.Range:
		hull, _ := left.hull(right)
		return e.computedCells(hull)
	}
	if overlap, ok := left.overlap(right); ok {
		return e.cells(overlap)
	}
	return value.ErrNull.Operand()
}

// computedCells returns a range that the formula does not spell out, and notes it for the graph.
func (e *evaluator) computedCells(r Range) value.Operand {
	e.computed = append(e.computed, r)
	return e.cells(r)
}

// A binding is a name that LET has given to an operand.
type binding struct {
	name    string
	operand value.Operand
}

func (e *evaluator) name(n *syntax.Node) value.Operand {
	for _, b := range slices.Backward(e.bindings) {
		if b.name == n.Name {
			return b.operand
		}
	}
	e.Spend(nameSteps + len(e.bindings))
	root, defined := e.book.definition(n, e.at.sheet)
	switch {
	case !defined && strings.HasPrefix(n.Name, "_XL"): // one of Excel's own, such as _xleta.SUM
		return e.refuse(unreadable).Operand()
	case !defined:
		return value.ErrName.Operand()
	case root == nil:
		return e.refuse(unreadable).Operand()
	case slices.Contains(e.names, root):
		return e.refuse(circular).Operand()
	case len(e.names) == maxNameDepth:
		return e.refuse(tooDeep).Operand()
	}
	// A name's formula is an array formula, and does not see the names of a LET.
	mode, bindings := e.mode, e.bindings
	e.mode, e.bindings, e.names = arrayed, nil, append(e.names, root)
	result := e.operand(root)
	e.mode, e.bindings, e.names = mode, bindings, e.names[:len(e.names)-1]
	return result
}

func (e *evaluator) let(n *syntax.Node) value.Operand {
	outer, args := len(e.bindings), n.Args
	defer func() { e.bindings = e.bindings[:outer] }()
	for ; len(args) > 2 && args[0].Kind == syntax.Name; args = args[2:] {
		operand := e.operand(args[1])
		e.bindings = append(e.bindings, binding{args[0].Name, operand})
	}
	if len(args) != 1 {
		return value.Unsure.Operand()
	}
	return e.operand(args[0])
}
