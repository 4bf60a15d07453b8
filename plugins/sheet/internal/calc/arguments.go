package calc

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// arguments evaluates a call's arguments onto e.args.
func (e *evaluator) arguments(f *function.Function, n *syntax.Node) *function.Call {
	first, omitted := len(e.args), uint64(0)
	for i, arg := range n.Args {
		if arg.Kind == syntax.Missing {
			omitted |= 1 << i
		}
		switch param := f.Param(i); {
		case arg.Plain && param.Single():
			e.push(e.plain(arg), nil)
		case f.Lists(i) && e.pushSeveral(arg):
		case arg.Kind == syntax.Reference && arg.Ref.Sheet == "" && !param.Single():
			e.push(Value{}, e.ownCells(arg.Ref))
		default:
			operand := e.argument(arg, param)
			e.push(operand.Value, operand.Grid)
		}
	}
	c := &e.calling
	c.Host, c.Args, c.Omitted = e, e.args[first:], omitted
	if n.Name == "SUMIF" || n.Name == "AVERAGEIF" {
		e.matchShape(c.Args)
	}
	return c
}

// push adds an argument field by field, for the reason given at [markPlain].
func (e *evaluator) push(v Value, grid value.Grid) {
	last := len(e.args)
	e.args = slices.Grow(e.args, 1)[:last+1]
	e.args[last].Value, e.args[last].Grid = v, grid
}

func (e *evaluator) argument(n *syntax.Node, param function.Param) value.Operand {
	if param.Single() {
		return e.values(n)
	}
	mode := e.mode
	if param == function.Array {
		e.mode = max(mode, forced)
	}
	operand := e.operand(n)
	e.mode = mode
	return operand
}

// pushSeveral makes an argument of each range in a union or in a reference through sheets.
func (e *evaluator) pushSeveral(n *syntax.Node) bool {
	if n.Op != syntax.Union && !throughSheets(n) && (n.Kind != syntax.Name || len(e.bindings) > 0) {
		return false
	}
	r := resolver{e.book, e.at, maxResolved}
	ranges, ok := r.several(nil, n)
	if !ok || !e.Spend(len(ranges)*nodeSteps) {
		return false
	}
	for _, r := range ranges {
		e.args = append(e.args, e.cells(r))
	}
	return true
}

// matchShape gives the range that SUMIF adds the shape of the one that it tests.
func (e *evaluator) matchShape(args []value.Operand) {
	if r, ok := rangeOf(args[len(args)-1]); ok && len(args) == 3 {
		rows, columns := args[0].Size()
		if shaped := r.part(0, 0, rows, columns); shaped != r && onSheet(shaped.Area) {
			args[2] = e.computedCells(shaped)
		}
	}
}
