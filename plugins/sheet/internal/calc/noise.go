package calc

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// roundoff is the relative error of any one number. It allows for files that store 15 digits.
const roundoff = 1e-14

// noise estimates how far rounding may have moved a formula's value. It matters where large terms cancel,
// because what is left then depends on the order of adding, or on the processor.
func (b *Book) noise(c *Cell) float64 {
	e := evaluator{book: b}
	allowed := e.begin(c.Formula, c)
	noise := e.estimate(c.Formula.Root).noise
	b.charge(allowed - e.steps)
	return noise
}

// An estimate is a number, and how far rounding may have moved it.
type estimate struct{ number, noise float64 }

func rounded(v Value, noise float64) estimate {
	if v = v.ToNumber(); v.Kind != Number {
		return estimate{}
	}
	return estimate{v.Number, noise + roundoff*math.Abs(v.Number)}
}

func (e *evaluator) estimate(n *syntax.Node) estimate {
	switch {
	case n.Kind == syntax.Unary:
		x := e.estimate(n.Args[0])
		if n.Op == syntax.Negate {
			x.number = -x.number
		}
		return x
	case n.Kind == syntax.Binary && n.Op <= syntax.Power:
		x, y := e.estimate(n.Args[0]), e.estimate(n.Args[1])
		result := arithmetic(n.Op, x.number, y.number)
		return rounded(result,
			sensitivity(result, x, func(x float64) Value { return arithmetic(n.Op, x, y.number) })+
				sensitivity(result, y, func(y float64) Value { return arithmetic(n.Op, x.number, y) }))
	case n.Kind == syntax.Call:
		result := e.single(n)
		if result.Kind != Number {
			return rounded(result, 0)
		}
		return rounded(result, e.callNoise(n, result))
	}
	return rounded(e.single(n), e.drift(n))
}

// drift returns how far a referenced cell is from the stored result with which it agrees.
func (e *evaluator) drift(n *syntax.Node) float64 {
	if r, ok := e.book.resolve(n, e.at); ok && r.IsCell() {
		if c := e.book.At(r.Sheet, r.Left, r.Top); c != nil && c.Verdict == Agrees {
			return math.Abs(c.Value.Number - c.Stored().Number)
		}
	}
	return 0
}

// sensitivity returns how far a result moves when an operand moves by its noise.
func sensitivity(result Value, x estimate, f func(float64) Value) (most float64) {
	for _, moved := range [...]Value{f(x.number - x.noise), f(x.number + x.noise)} {
		if moved.Kind == Number {
			most = max(most, math.Abs(moved.Number-result.Number))
		}
	}
	return most
}

// callNoise leaves out the functions that jump, such as ROUND: noise would excuse a whole step.
func (e *evaluator) callNoise(n *syntax.Node, result Value) float64 {
	switch args := n.Args; n.Name {
	case "IF":
		if index, _ := pickIf(e.single(args[0]), len(args)); index > 0 {
			return e.estimate(args[index]).noise
		}
	case "IFERROR", "IFNA":
		return e.estimate(args[0]).noise
	case "SUM", "AVERAGE":
		return e.terms(args...).cancelled()
	case "SUMIF":
		return e.terms(args[2*(len(args)-2)]).cancelled()
	case "SUMIFS":
		return e.terms(args[0]).cancelled()
	case "SUBTOTAL":
		return e.terms(args[1:]...).cancelled()
	case "SUMPRODUCT", "MMULT":
		return e.productNoise(args)
	case "STDEV", "STDEV.S", "STDEVP", "STDEV.P", "NORM.INV", "NORMINV":
		return roundoff * e.terms(args...).largest()
	case "ABS", "SQRT", "LN", "LOG10", "DEGREES", "RADIANS", "SIN", "COS", "TAN", "COT", "SEC", "CSC",
		"ASIN", "ACOS", "ATAN", "SINH", "TANH":
		return sensitivity(result, e.estimate(args[0]), func(x float64) Value {
			moved, _ := e.invoke(function.Find(n.Name), &function.Call{Host: e, Args: []value.Operand{value.Num(x).Operand()}})
			return moved
		})
	}
	return 0
}
