package expr

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

const degree = math.Pi / 180

func (v *evaluator) call(n *Node) Quantity {
	x := v.eval(n.Args[0])
	switch n.Func {
	case "min", "max":
		for _, arg := range n.Args[1:] {
			y := v.eval(arg)
			if v.add(x, y, Plus); y.Value < x.Value == (n.Func == "min") {
				x = y
			}
		}
		return x
	case "pow":
		if len(n.Args) == 2 {
			return v.power(x, v.eval(n.Args[1]))
		}
	}
	if len(n.Args) > 1 {
		return Quantity{Value: math.NaN()}
	}
	switch n.Func {
	case "-":
		x.Value = -x.Value
		return x
	case "abs":
		x.Value = math.Abs(x.Value)
		return x
	case "sqrt", "√":
		return v.power(x, Quantity{Value: 0.5})
	case "from dBm", "from dBW":
		q := apply(func(level float64) float64 { return math.Pow(10, level/10) * reference(n.Func) }, x)
		watt, _ := units.Lookup("W")
		q.Dimension, v.Vague = watt.Dimension, false
		return q
	case "to dBm", "to dBW":
		q := apply(func(power float64) float64 { return 10 * math.Log10(power/reference(n.Func)) }, x)
		level, _ := units.Lookup(strings.TrimPrefix(n.Func, "to "))
		q.Dimension = level.Dimension
		return q
	case "cbrt":
		return v.power(x, Quantity{Value: 1.0 / 3})
	}
	v.plain(x)
	return apply(v.function(n, x.Value), x)
}

// reference is the power in watts that is zero on the scale of a conversion.
func reference(conversion string) float64 {
	if strings.HasSuffix(conversion, "dBm") {
		return 1e-3
	}
	return 1
}

// function returns the pure function that n names, given its argument.
func (v *evaluator) function(n *Node, x float64) func(float64) float64 {
	switch n.Func {
	case "log":
		if v.reads(NaturalLog) {
			return math.Log
		}
		return math.Log10
	case "ln", "loge":
		return math.Log
	case "lg", "log10":
		return math.Log10
	case "log2":
		return math.Log2
	case "exp":
		return math.Exp
	case "floor":
		return func(x float64) float64 { return math.Floor(x + 1e-9) }
	case "ceil":
		return func(x float64) float64 { return math.Ceil(x - 1e-9) }
	case "round":
		return math.Round
	case "sin":
		return v.ofAngle(math.Sin, n, x)
	case "cos":
		return v.ofAngle(math.Cos, n, x)
	case "tan":
		return v.ofAngle(math.Tan, n, x)
	case "asin", "arcsin":
		return math.Asin
	case "acos", "arccos":
		return math.Acos
	case "atan", "arctan":
		return math.Atan
	}
	return func(float64) float64 { return math.NaN() }
}

// ofAngle takes a plain literal to be in degrees, unless it is a small fraction.
func (v *evaluator) ofAngle(f func(float64) float64, n *Node, x float64) func(float64) float64 {
	inRadians := false
	n.Walk(func(n *Node) {
		if n.Kind == Leaf {
			o := &v.operands[n.Operand]
			inRadians = inRadians || o.Unit.Symbol == "°" || o.Unit.Symbol == "rad" || o.Value == math.Pi
		}
		inRadians = inRadians || n.Kind == Call && len(n.Func) > 3 && n.Func[0] == 'a'
	})
	if inRadians || math.Abs(x) < 2*math.Pi && v.reads(Radians) != (math.Abs(x) < 1) {
		return f
	}
	return func(x float64) float64 { return f(x * degree) }
}

func apply(f func(float64) float64, x Quantity) Quantity {
	y := f(x.Value)
	moved := func(by float64) float64 {
		if d := math.Abs(f(x.Value+by) - y); by > 0 && !math.IsNaN(d) {
			return d
		}
		return 0
	}
	return Quantity{Value: y, Spread: Spread{moved(x.Spread.Carried), moved(x.Spread.Hidden)}}
}
