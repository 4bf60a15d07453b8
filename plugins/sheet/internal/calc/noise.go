package calc

import (
	"math"

	"github.com/threadrev/threadrev/plugins/sheet/internal/function"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
	"github.com/threadrev/threadrev/plugins/sheet/internal/value"
)

// roundoff is the relative error of any one number. It allows for files that store 15 digits.
const roundoff = 1e-14

// isNoise reports whether rounding can explain why a formula's value is not the stored one.
// That happens where large terms cancel: what is left depends on the order of adding, or on the processor.
func (b *Book) isNoise(c *Cell, stored Value) bool {
	if c.Value.Kind != Number || stored.Kind != Number || c.inArray {
		return false
	}
	e := evaluator{book: b}
	allowed := e.begin(c.Formula, c)
	noise := e.estimate(c.Formula.Root).noise
	b.budget -= allowed - e.steps
	return math.Abs(c.Value.Number-stored.Number) <= noise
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
			swing(result, x, func(x float64) Value { return arithmetic(n.Op, x, y.number) })+
				swing(result, y, func(y float64) Value { return arithmetic(n.Op, x.number, y) }))
	case n.Kind == syntax.Call:
		return e.estimateCall(n)
	}
	return rounded(e.single(n), 0)
}

// swing returns how far a result moves when an operand moves by its noise.
func swing(result Value, x estimate, f func(float64) Value) (most float64) {
	for _, moved := range [...]Value{f(x.number - x.noise), f(x.number + x.noise)} {
		if moved.Kind == Number {
			most = max(most, math.Abs(moved.Number-result.Number))
		}
	}
	return most
}

func (e *evaluator) estimateCall(n *syntax.Node) estimate {
	result := e.single(n)
	if result.Kind != Number {
		return rounded(result, 0)
	}
	switch n.Name {
	case "IF":
		if index, _ := pickIf(e.single(n.Args[0]), len(n.Args)); index > 0 {
			return e.estimate(n.Args[index])
		}
	case "IFERROR", "IFNA":
		return rounded(result, e.estimate(n.Args[0]).noise)
	case "SUM", "AVERAGE", "SUMIF", "SUMIFS", "SUBTOTAL", "STDEV", "STDEV.S", "STDEVP", "STDEV.P":
		return rounded(result, e.termNoise(n.Args))
	case "SUMPRODUCT":
		product := 1.0
		for i := range n.Args {
			product *= e.termNoise(n.Args[i:i+1]) / roundoff
		}
		return rounded(result, roundoff*product)
	case "ABS", "SQRT", "LN", "LOG10", "DEGREES", "RADIANS", "SIN", "COS", "TAN", "COT", "SEC", "CSC",
		"ASIN", "ACOS", "ATAN", "SINH", "TANH":
		return rounded(result, swing(result, e.estimate(n.Args[0]), func(x float64) Value {
			return e.invoke(function.Find(n.Name), function.Call{Host: e, Args: []value.Operand{value.Num(x).Operand()}}).Value
		}))
	}
	return rounded(result, 0)
}

// termNoise returns the noise of the noisiest number in some arguments.
func (e *evaluator) termNoise(args []*syntax.Node) (noise float64) {
	for _, arg := range args {
		o := e.argument(arg, function.Array)
		if o.Grid == nil {
			noise = max(noise, e.estimate(arg).noise)
			continue
		}
		if array, ok := o.Grid.(*value.Array); ok {
			o.Grid = array.Part(0, 0, array.Depth(), array.Columns)
		}
		for _, v := range o.Grid.Filled() {
			noise = max(noise, roundoff*math.Abs(v.Number))
		}
	}
	return noise
}
