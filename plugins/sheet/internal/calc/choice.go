package calc

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// A picker looks at the first of count arguments. It returns the index of the one that is the result,
// or else 0 and the result itself.
type picker func(first Value, count int) (index int, result Value)

func pickIf(condition Value, count int) (int, Value) {
	switch condition = condition.ToLogical(); {
	case condition.Failed():
	case condition.Number != 0:
		return 1, Value{}
	case count == 3:
		return 2, Value{}
	}
	return 0, condition
}

func pickChosen(index Value, count int) (int, Value) {
	switch index = index.ToNumber(); {
	case index.Failed():
		return 0, index
	case index.Number < 1 || index.Number >= float64(count):
		return 0, value.ErrValue
	}
	return int(index.Number), Value{}
}

func pickUnlessError(v Value, _ int) (int, Value) {
	if v.Kind == Error {
		return 1, Value{}
	}
	return 0, v
}

func pickUnlessNA(v Value, _ int) (int, Value) {
	if v == value.ErrNA {
		return 1, Value{}
	}
	return 0, v
}

// choice evaluates a function whose first argument picks another. The others are not evaluated.
func (e *evaluator) choice(n *syntax.Node, wellFormed bool, pick picker) value.Operand {
	if !wellFormed {
		return value.Unsure.Operand()
	}
	first := e.values(n.Args[0])
	if first.Grid != nil {
		return e.choices(n, first, pick)
	}
	index, result := pick(first.Value, len(n.Args))
	switch {
	case index == 0:
		return result.Operand()
	case n.Args[index].Kind == syntax.Missing:
		return value.Int(0).Operand()
	}
	return e.operand(n.Args[index])
}

// choices picks for each element of an array.
func (e *evaluator) choices(n *syntax.Node, first value.Operand, pick picker) value.Operand {
	// Within SUMPRODUCT, only some versions of Excel let IF go through a range.
	if e.mode == forced {
		return value.Unsure.Operand()
	}
	// The likes of VLOOKUP(x, CHOOSE({1,2}, B:B, A:A), 2, 0) take whole ranges in any formula.
	defer func(mode mode) { e.mode = mode }(e.mode)
	e.mode = arrayed
	operands := slices.Repeat([]value.Operand{first}, len(n.Args))
	for i := 1; i < len(operands); i++ {
		operands[i] = e.values(n.Args[i])
	}
	return e.broadcast(operands, func(values []Value) Value {
		index, result := pick(values[0], len(values))
		if result.Kind == Unknown {
			return e.refuse(unknownUse(n.Name))
		} else if index > 0 {
			result = values[index]
		}
		return shown(result)
	})
}
