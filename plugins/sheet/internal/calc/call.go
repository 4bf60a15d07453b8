package calc

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calendar"
	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

func (e *evaluator) call(n *syntax.Node) value.Operand {
	setbacks := e.setbacks
	result := e.dispatch(n)
	if e.isUnusable(n, setbacks, result.Value) {
		return value.Unsure.Operand()
	}
	return result
}

// isUnusable reports whether a call's result must be discarded: the function was unsure, or it
// met an obstacle or a pending cell. The count of setbacks is the one from before the call.
func (e *evaluator) isUnusable(call *syntax.Node, setbacks int, result Value) bool {
	if e.setbacks == setbacks && result.Kind == Unknown {
		e.refuse(unknownUse(call.Name))
	}
	return e.setbacks != setbacks
}

// dispatch evaluates the functions that choose what to evaluate or that work on addresses,
// and looks the rest up in the library.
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

// apply calls a function once, or for each element of the arrays that stand where it takes one value.
func (e *evaluator) apply(f *function.Function, name string, c *function.Call) value.Operand {
	var lifted []int
	var arrays []value.Operand
	for i, arg := range c.Args {
		if arg.Grid != nil && f.Param(i).Single() {
			lifted, arrays = append(lifted, i), append(arrays, arg)
		}
	}
	if lifted == nil {
		return operand(e.remembered(f, name, c))
	}
	args := slices.Clone(c.Args)
	return e.broadcast(arrays, func(values []Value) Value {
		copy(c.Args, args)
		for j, i := range lifted {
			c.Args[i] = values[j].Operand()
		}
		result := operand(e.remembered(f, name, c))
		if rows, columns := result.Size(); rows*columns > 1 || result.Kind == Unknown {
			return e.refuse(unknownUse(name))
		}
		return result.Stretched(0, 0)
	})
}

// invoke calls a function, and spends steps on the text that goes in and comes out.
func (e *evaluator) invoke(f *function.Function, c *function.Call) (Value, value.Grid) {
	steps := callSteps
	for i := range c.Args {
		steps += 1 + len(c.Args[i].Text)
	}
	if !e.Spend(steps) {
		return value.Unsure, nil
	}
	v, grid := f.Apply(c)
	e.Spend(textMaking * len(v.Text))
	return v, grid
}

func operand(v Value, grid value.Grid) value.Operand { return value.Operand{Value: v, Grid: grid} }

// Dates implements [function.Host].
func (e *evaluator) Dates() calendar.System {
	return calendar.System{From1904: e.book.Workbook.From1904}
}
