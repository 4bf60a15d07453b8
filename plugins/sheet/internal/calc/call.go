package calc

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calendar"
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

// Dates implements [function.Host].
func (e *evaluator) Dates() calendar.System {
	return calendar.System{From1904: e.book.Workbook.From1904}
}
