package calc

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// call evaluates a function. If it met a stale cell or an obstacle, its result is void, whatever it is.
func (e *evaluator) call(n *syntax.Node) value.Operand {
	setbacks := e.setbacks
	result := e.dispatch(n)
	if e.setbacks != setbacks {
		return value.Unsure.Operand()
	}
	if result.Kind == Unknown {
		e.refuse(unknownUse(n.Name))
	}
	return result
}

// dispatch has the functions that choose what to evaluate or that deal in addresses. The rest are the library's.
func (e *evaluator) dispatch(n *syntax.Node) value.Operand {
	switch count := len(n.Args); n.Name {
	case "IF":
		return e.choice(n, count == 2 || count == 3, pickIf)
	case "CHOOSE":
		return e.choice(n, count >= 2, pickChosen)
	case "IFERROR":
		return e.choice(n, count == 2, pickUnlessError)
	case "IFNA":
		return e.choice(n, count == 2, pickUnlessNA)
	case "LET":
		return e.let(n)
	case "ROW", "COLUMN":
		return e.position(n)
	case "OFFSET":
		return e.offset(n)
	case "INDIRECT":
		return e.indirect(n)
	case "SINGLE", "ANCHORARRAY", "ISFORMULA":
		return e.ofReference(n)
	case "SUBTOTAL", "AGGREGATE":
		return e.subtotal(n)
	}
	f := function.Find(n.Name)
	switch {
	case f == nil:
		return e.refuse(unknownFunction(n.Name)).Operand()
	case !f.Accepts(len(n.Args)):
		return value.Unsure.Operand()
	}
	first, setbacks := len(e.args), e.setbacks
	result := value.Unsure.Operand()
	if c := e.arguments(f, n); e.setbacks == setbacks {
		result = e.apply(f, n.Name, c)
	}
	e.args = e.args[:first]
	return result
}

// arguments evaluates a call's arguments onto e.args.
func (e *evaluator) arguments(f *function.Function, n *syntax.Node) function.Call {
	c, first := function.Call{Host: e}, len(e.args)
	for i, arg := range n.Args {
		if arg.Kind == syntax.Missing {
			c.Omitted |= 1 << i
		}
		if f.Lists(i) && e.pushSeveral(arg) {
			continue
		}
		operand := e.argument(arg, f.Param(i))
		e.args = append(e.args, operand)
	}
	c.Args = e.args[first:]
	if n.Name == "SUMIF" || n.Name == "AVERAGEIF" {
		e.matchShape(c.Args)
	}
	return c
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
	// Functions go through an array without counting, so it is paid for here.
	if array, ok := operand.Grid.(*value.Array); ok && param == function.Cells {
		e.Spend(array.Rows * array.Columns)
	}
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

// apply calls a function once, or for each element of the arrays that stand where it takes one value.
func (e *evaluator) apply(f *function.Function, name string, c function.Call) value.Operand {
	var lifted []int
	var arrays []value.Operand
	for i, arg := range c.Args {
		if arg.Grid != nil && f.Param(i).Single() {
			lifted, arrays = append(lifted, i), append(arrays, arg)
		}
	}
	if lifted == nil {
		return e.remembered(f, name, c)
	}
	args := slices.Clone(c.Args)
	return e.broadcast(arrays, func(values []Value) Value {
		copy(c.Args, args)
		for j, i := range lifted {
			c.Args[i] = values[j].Operand()
		}
		result := e.remembered(f, name, c)
		if rows, columns := result.Size(); rows*columns > 1 || result.Kind == Unknown {
			return e.refuse(unknownUse(name))
		}
		return result.Stretched(0, 0)
	})
}

// invoke calls a function, and pays for the text that goes in and comes out.
func (e *evaluator) invoke(f *function.Function, c function.Call) value.Operand {
	steps := callSteps
	for _, arg := range c.Args {
		steps += 1 + len(arg.Text)
	}
	if !e.Spend(steps) {
		return value.Unsure.Operand()
	}
	result := f.Apply(c)
	e.Spend(len(result.Text))
	return result
}

// From1904 implements [function.Host].
func (e *evaluator) From1904() bool { return e.book.Workbook.From1904 }
