package expr

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Quantity is a value in SI units. It is NaN where the arithmetic is undefined.
type Quantity struct {
	Value     float64
	Spread    Spread
	Dimension units.Dimension

	code *program.Code // that gives it, while compiling; nil for a constant
}

// An Outcome is the value of an expression under one reading.
type Outcome struct {
	Quantity
	// Open are the departures that would have made a difference.
	Open Reading
	// Vague is set if the dimension cannot be trusted, as after 5 + 3 mA.
	Vague bool
	// Clash is set if unlike quantities were added.
	Clash bool
}

// Eval evaluates e under a reading.
func (e *Expr) Eval(r Reading) Outcome {
	v := evaluator{operands: e.Operands, root: e.Root, reading: r, other: OtherUnit}
	v.Quantity = v.eval(e.Root)
	return v.Outcome
}

type evaluator struct {
	Outcome
	operands []Operand
	root     *Node
	reading  Reading
	other    Reading        // the bit for the next ambiguous unit
	sources  []program.Step // of the operands, while compiling
}

// reads records that a departure matters here, and reports whether it is taken.
func (v *evaluator) reads(departure Reading) bool {
	v.Open |= departure
	return v.reading&departure != 0
}

func (v *evaluator) eval(n *Node) Quantity {
	switch n.Kind {
	case Leaf:
		return v.leaf(&v.operands[n.Operand], n.Operand)
	case Sum:
		return v.sum(n)
	case Product:
		if n == v.root && len(n.Args) == 2 && n.Args[1].Join != Over && v.reads(Reciprocal) {
			return v.eval(n.Args[1]).over(v.eval(n.Args[0]))
		}
		return v.product(v.eval(n.Args[0]), n)
	case Parallel:
		return v.parallel(n)
	case Power:
		return v.power(v.eval(n.Args[0]), v.eval(n.Args[1]))
	case Measure:
		inner := v.eval(n.Args[0])
		if !inner.Dimension.IsZero() {
			return inner // the unit only repeats what the bracket comes to
		}
		return inner.times(v.leaf(&Operand{Figure: Figure{Figure: units.Figure{Value: 1, Unit: *n.Unit}}}, -1))
	default:
		return v.call(n)
	}
}

// leaf evaluates o, which is operand i, or no operand if i is negative.
func (v *evaluator) leaf(o *Operand, i int) Quantity {
	value, u, open := o.Interpret(v.reading, v.other)
	if v.Open |= open; o.Other.Scale != 0 && v.other < OtherUnit<<(ambiguousUnits-1) {
		v.other <<= 1
	}
	if o.Periods {
		u = units.One()
	}
	regrouped, squared := 1.0, false
	if value != o.Value {
		regrouped = o.Regrouped
	}
	if o.Name == "" && strings.HasSuffix(u.Symbol, "²") && v.reads(WholeSquared) {
		if root, err := units.Parse(strings.TrimSuffix(u.Symbol, "²")); err == nil {
			u, squared = root.Pow(2), true
		}
	}
	switch {
	case u.Dimension.IsLevel():
		v.Vague, u = true, units.One()
	case v.reading&Prefixed != 0 && !u.Dimension.IsZero():
		u.Scale, u.Offset = PrefixOf(u), 0
	case u.Symbol == "%" && v.reads(PercentPoints) && v.reading&AsPrinted != 0,
		v.reading&AsPrinted != 0 && !u.Dimension.IsZero():
		u.Scale, u.Offset = 1, 0
	}
	q := Quantity{Value: u.ToSI(value), Spread: o.Spread.times(u.Scale), Dimension: u.Dimension}
	if squared {
		number := Quantity{Value: value, code: v.operand(i, value, regrouped, 0)}
		q.Value, q.code = u.ToSI(value*value), v.power(number, Quantity{Value: 2}).times(Quantity{Value: u.Scale}).code
	} else {
		q.code = v.operand(i, q.Value, regrouped*u.Scale, u.Offset)
	}
	return q
}

func (v *evaluator) sum(n *Node) Quantity {
	terms := n.Args
	if n == v.root && len(terms) > 1 {
		if terms[1].Join == Dash && (len(terms) > 2 || terms[1].Kind != Leaf) && v.reads(Labelled) {
			rest := *terms[1]
			rest.Join = Plus
			terms = append([]*Node{&rest}, terms[2:]...)
		} else if v.reads(Reciprocal) {
			return v.parallel(n)
		}
	}
	var total Quantity
	var first *Node
	for i, term := range terms {
		if term.Join == Omitted {
			continue
		}
		endsWorking := n == v.root && first != nil && i == len(terms)-1
		if endsWorking && term.Kind == Product && !term.Bracketed && v.reads(WideDividend) {
			return v.product(v.add(total, v.eval(term.Args[0]), term.Join), term)
		}
		q := v.eval(term)
		switch {
		case first == nil:
			first, total.Dimension = term, q.Dimension
		case v.isPercentage(term) && !v.isPercentage(first) && !v.reads(PercentPoints):
			total = v.addShare(total, q, term.Join)
			continue
		case q.Dimension != total.Dimension && (v.isPlain(term) || v.isPlain(first)):
			v.Vague = true
		}
		total = v.add(total, q, term.Join)
	}
	return total
}

// addShare adds a percentage of the total to it: 200 W + 10 % is 220 W.
func (v *evaluator) addShare(total, share Quantity, how Join) Quantity {
	code := record(program.Multiply, total, v.add(Quantity{Value: 1}, share, how))
	total.code, share.code = nil, nil
	total = v.add(total, share.times(total), how)
	total.code = code
	return total
}

func (v *evaluator) isPercentage(n *Node) bool {
	return n.Kind == Leaf && v.operands[n.Operand].Unit.Symbol == "%"
}

// isPlain reports whether n is anything but a figure with a unit or a prefix.
func (v *evaluator) isPlain(n *Node) bool { return n.Kind != Leaf || v.operands[n.Operand].Bare() }

func (v *evaluator) add(a, b Quantity, how Join) Quantity {
	op, sum := program.Add, a.Value+b.Value
	if how == Minus || how == Dash {
		op, sum = program.Subtract, a.Value-b.Value
	}
	code := b.code
	if op != program.Add || a.Value != 0 || a.code != nil {
		code = record(op, a, b)
	}
	if a.Dimension.IsZero() {
		a.Dimension = b.Dimension
	} else if !b.Dimension.IsZero() && a.Dimension != b.Dimension {
		v.Clash = true
	}
	return Quantity{sum, a.Spread.plus(b.Spread), a.Dimension, code}
}

func (v *evaluator) product(total Quantity, n *Node) Quantity {
	if n.Args[0].Join == Omitted {
		total = Quantity{Value: 1}
	}
	dividing := false
	for _, factor := range n.Args[1:] {
		switch factor.Join {
		case Omitted:
			continue
		case Over:
			dividing = true
		case Aside, Apart:
			if (factor.Join == Aside) != v.reads(OtherBrackets) {
				continue
			}
			fallthrough
		case Beside:
			dividing = dividing && !v.reads(LeftToRight)
		default:
			dividing = dividing && v.reads(WideDivisor)
		}
		q := v.eval(factor)
		if !dividing {
			total = total.times(q)
			continue
		}
		total = total.over(q)
		if factor.Kind == Leaf && !factor.Bracketed {
			// 5 / 2 × 10³ may divide by two thousand or multiply by one.
			if decade := v.operands[factor.Operand].Decade; decade != 0 && v.reads(LeftToRight) {
				total = total.times(Quantity{Value: decade * decade})
			}
		}
	}
	return total
}

func (v *evaluator) parallel(n *Node) Quantity {
	one := Quantity{Value: 1}
	var total Quantity
	for _, branch := range n.Args {
		total = v.add(total, one.over(v.eval(branch)), Plus)
	}
	return one.over(total)
}

func (v *evaluator) power(base, exponent Quantity) Quantity {
	x, y := base.Value, exponent.Value
	q := Quantity{Value: math.Pow(x, y), code: record(program.Power, base, exponent)}
	if x != 0 {
		q.Spread = base.Spread.times(y * q.Value / x).plus(exponent.Spread.times(q.Value * math.Log(math.Abs(x))))
	}
	v.plain(exponent)
	ok := base.Dimension.IsZero()
	for root := int8(1); !ok && root <= 4; root++ {
		if whole := y * float64(root); math.Abs(whole-math.Round(whole)) < 1e-9 && math.Abs(whole) <= 9 {
			q.Dimension, ok = base.Dimension.Pow(int8(math.Round(whole))).Root(root)
		}
	}
	v.Vague = v.Vague || !ok
	return q
}

// plain notes a dimension where only a pure number makes sense.
func (v *evaluator) plain(q Quantity) { v.Vague = v.Vague || !q.Dimension.IsZero() }

func (q Quantity) times(r Quantity) Quantity {
	return Quantity{q.Value * r.Value, q.Spread.times(r.Value).plus(r.Spread.times(q.Value)), q.Dimension.Mul(r.Dimension), record(program.Multiply, q, r)}
}

func (q Quantity) over(r Quantity) Quantity {
	value := q.Value / r.Value
	return Quantity{value, q.Spread.plus(r.Spread.times(value)).times(1 / r.Value), q.Dimension.Div(r.Dimension), record(program.Divide, q, r)}
}
