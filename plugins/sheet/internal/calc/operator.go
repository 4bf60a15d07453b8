package calc

import (
	"unicode/utf8"

	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// final evaluates the root of an ordinary formula. Excel makes a sum there 0 if its terms nearly cancel.
func (e *evaluator) final(n *syntax.Node) Value {
	if n.Bracketed || n.Op != syntax.Add && n.Op != syntax.Subtract {
		return e.first(n)
	}
	left, right := e.first(n.Args[0]), e.first(n.Args[1])
	result := e.operate(n.Op, left, right)
	result.Number = value.Snap(result.Number, left.Number)
	return result
}

func (e *evaluator) unary(n *syntax.Node) value.Operand {
	operand := e.values(n.Args[0])
	if operand.Grid == nil {
		return e.operateOn(n, operand.Value).Operand()
	}
	return e.broadcast([]value.Operand{operand}, func(v []Value) Value { return e.operateOn(n, v[0]) })
}

// operateOn applies a sign or a percent sign.
func (e *evaluator) operateOn(n *syntax.Node, v Value) Value {
	switch n.Op {
	case syntax.Plus:
		return v
	case syntax.Negate:
		return e.operate(syntax.Multiply, v, value.Int(-1))
	}
	return e.operate(syntax.Divide, v, value.Int(100))
}

func (e *evaluator) binary(n *syntax.Node) value.Operand {
	switch n.Op {
	case syntax.Union:
		return e.refuse(severalRanges).Operand()
	case syntax.Range, syntax.Intersection:
		return e.rangeOperator(n)
	}
	left, right := e.values(n.Args[0]), e.values(n.Args[1])
	if left.Grid == nil && right.Grid == nil {
		return e.operate(n.Op, left.Value, right.Value).Operand()
	}
	return e.broadcast([]value.Operand{left, right}, func(v []Value) Value { return e.operate(n.Op, v[0], v[1]) })
}

func (e *evaluator) operate(op syntax.Op, a, b Value) Value {
	if a.Kind == Number && b.Kind == Number && op <= syntax.Power {
		return arithmetic(op, a.Number, b.Number)
	}
	if a.Kind == Unknown || b.Kind == Unknown || !e.Spend(textSteps(a)+textSteps(b)) {
		return value.Unsure
	}
	if op <= syntax.Power {
		a, b = e.number(a), e.number(b)
	}
	switch {
	case a.Failed():
		return a
	case b.Failed():
		return b
	case op == syntax.Join:
		return e.join(a.String(), b.String())
	case op.Compares():
		return e.compare(op, a, b)
	}
	return arithmetic(op, a.Number, b.Number)
}

func (e *evaluator) number(v Value) Value {
	if v.Kind != Text {
		return v.ToNumber()
	}
	e.Spend(parseSteps + len(v.Text))
	if v = v.ToNumberOrDate(e.Dates()); v.Kind == Unknown {
		e.refuse(localised)
	}
	return v
}

func arithmetic(op syntax.Op, x, y float64) Value {
	switch op {
	case syntax.Add:
		return value.Num(x + y)
	case syntax.Subtract:
		return value.Num(x - y)
	case syntax.Multiply:
		return value.Num(x * y)
	case syntax.Divide:
		return value.Divide(x, y)
	}
	return value.Power(x, y)
}

func (e *evaluator) join(a, b string) Value {
	if !e.Spend(parseSteps + textMaking*(len(a)+len(b))) {
		return value.Unsure
	}
	if len(a)+len(b) > value.MaxText && utf8.RuneCountInString(a)+utf8.RuneCountInString(b) > value.MaxText {
		return value.ErrValue
	}
	return value.Str(a + b)
}

func (e *evaluator) compare(op syntax.Op, a, b Value) Value {
	if op == syntax.Equal || op == syntax.NotEqual {
		return value.Bool(value.Equal(a, b) == (op == syntax.Equal))
	}
	switch order, sure := value.Compare(a, b); {
	case !sure:
		return e.refuse(localised)
	case order < 0:
		return value.Bool(op == syntax.Less || op == syntax.LessOrEqual)
	case order > 0:
		return value.Bool(op == syntax.Greater || op == syntax.GreaterOrEqual)
	}
	return value.Bool(op == syntax.LessOrEqual || op == syntax.GreaterOrEqual)
}
