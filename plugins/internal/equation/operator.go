package equation

import (
	"math"

	"github.com/threadrev/threadrev/sdk/units"
)

func (p *parser) add(a, b term, plus bool) amount {
	if (a.dimension != b.dimension || a.turns != b.turns) && !a.kindUnknown && !b.kindUnknown {
		return p.clash(a, b)
	}
	if !plus {
		b.si, b.zeros = -b.si, -b.zeros
	}
	a.zeros += b.zeros
	return a.with(a.si+b.si, b.amount)
}

// clash reports a fault at the second of two terms that should be of one kind.
func (p *parser) clash(a, b term) amount {
	return p.fail(b.start, b.end, p.quote(b)+" is "+b.kind()+", but "+p.quote(a)+" is "+a.kind()+a.unlike(b.amount))
}

// multiply lets only a number scale a temperature, as an average does. Any other product would depend on the scale's zero.
func (p *parser) multiply(a, b term, divide bool) amount {
	if divide {
		b.si, b.dimension, b.turns = 1/b.si, b.dimension.Pow(-1), -b.turns
		b.amount = b.with(b.si, amountIn(1, units.One()))
	}
	isNumber := func(t term) bool { return t.constant && t.isPlain() }
	switch {
	case a.zeros != 0 && isNumber(b):
		a.zeros *= b.si
	case b.zeros != 0 && isNumber(a) && !divide:
		a.zeros = b.zeros * a.si
	case a.zeros != 0:
		return p.rejectOffsetScale(a)
	case b.zeros != 0:
		return p.rejectOffsetScale(b)
	}
	a.dimension, a.turns = a.dimension.Mul(b.dimension), a.turns+b.turns
	return a.with(a.si*b.si, b.amount)
}

// rejectOffsetScale reports a temperature or a level in a place where its arbitrary zero would matter.
func (p *parser) rejectOffsetScale(t term) amount {
	if t.dimension.IsLevel() {
		return p.fail(t.start, t.end, p.quote(t)+" is a level, which can only be added to or subtracted")
	}
	return p.fail(t.start, t.end, p.quote(t)+" is a temperature, whose zero is arbitrary. Subtract another from it, or write kelvin(…) for the absolute temperature")
}

func (p *parser) raise(base, exponent term) amount {
	switch {
	case base.kindUnknown || exponent.kindUnknown:
	case base.zeros != 0:
		return p.rejectOffsetScale(base)
	case !exponent.isPlain():
		return p.fail(exponent.start, exponent.end, "an exponent must be a plain number, but "+p.quote(exponent)+" is "+exponent.kind())
	case !base.isPlain():
		raised, exists := power(base.dimension, exponent.si)
		if !exponent.constant || !exists {
			return p.fail(base.start, base.end, p.quote(base)+" is "+base.kind()+", which has no such power. For an empirical formula, divide it by its unit first")
		}
		base.dimension, base.turns = raised, base.turns*exponent.si
	}
	return base.with(math.Pow(base.si, exponent.si), exponent.amount)
}

// functions are the names that every formula can call.
var functions = []string{"abs", "acos", "asin", "atan", "ceil", "cos", "exp", "floor", "if", "kelvin", "ln", "log10", "max", "min", "sin", "sqrt", "tan"}

func (p *parser) call(name string, args []term) amount {
	x := args[0]
	switch name {
	case "min", "max":
		for _, y := range args[1:] {
			if x.unlike(y.amount) != "" {
				return p.clash(args[0], y)
			}
			x.amount = x.with(map[string]float64{"min": min(x.si, y.si), "max": max(x.si, y.si)}[name], y.amount)
		}
		return x.amount
	case "sqrt":
		return p.raise(x, term{amount: amountIn(0.5, units.One())})
	case "kelvin":
		if x.unlike(amount{dimension: kelvin.Dimension, zeros: 1}) != "" {
			return p.fail(x.start, x.end, "kelvin takes a temperature, but "+p.quote(x)+" is "+x.kind())
		}
		x.zeros = 0
		return x.amount
	case "abs":
		if x.zeros != 0 {
			return p.rejectOffsetScale(x)
		}
		return x.with(math.Abs(x.si), x.amount)
	}
	if !x.isPlain() && !x.kindUnknown {
		return p.fail(x.start, x.end, name+" takes a plain number, but "+p.quote(x)+" is "+x.kind())
	}
	f := map[string]func(float64) float64{
		"exp": math.Exp, "ln": math.Log, "log10": math.Log10, "floor": math.Floor, "ceil": math.Ceil,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
	}[name]
	if name == "floor" || name == "ceil" {
		x.si = tidy(x.si, units.One())
	}
	return x.with(f(x.si), x.amount)
}

// choose reads the rest of if(a < b, then, otherwise). The branch that is not taken may have no value.
func (p *parser) choose() amount {
	left := p.sum()
	relation := p.take("<=", ">=", "<", ">", "≤", "≥")
	if relation == "" {
		return p.unexpected("a comparison such as “<”")
	}
	var rest [3]term
	for i, next := range []string{",", ",", ")"} {
		if rest[i] = p.sum(); p.take(next) == "" {
			return p.unexpected("“" + next + "”")
		}
	}
	right, then, otherwise := rest[0], rest[1], rest[2]
	switch {
	case left.unlike(right.amount) != "":
		return p.clash(left, right)
	case then.unlike(otherwise.amount) != "":
		return p.clash(then, otherwise)
	}
	gap := left.with(Margin(left.si, right.si), right.amount)
	if holds := map[string]bool{"<": gap.si > 0, ">": gap.si < 0, "<=": gap.si >= 0, "≤": gap.si >= 0, ">=": gap.si <= 0, "≥": gap.si <= 0}; !holds[relation] {
		then = otherwise
	}
	chosen := then.with(then.si, gap)
	chosen.constant = false
	return chosen
}
