package main

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
	"github.com/threadrev/threadrev/sdk/units"
)

// calculate works out a sum that someone has typed. No printed result shows how they meant it, so it says what it has assumed.
func calculate(d wire.Derivation, maxDepth int) wire.Sum {
	sum := wire.Sum{Derived: wire.Derived{Label: d.Label}}
	e, err := parseFormula(d, maxDepth)
	if err != nil {
		sum.Error, sum.Unread = err.Error(), true
		return sum
	}
	out := e.Eval(0)
	ohms := inOhms(e, &out)
	a, err := amountOf(e, out)
	if err == nil && d.Unit != "" {
		a, err = a.in(d.Unit)
	}
	if err == nil && (math.IsNaN(a.value) || math.IsInf(a.value, 0)) {
		err = errors.New("it has no finite value")
	}
	if err != nil {
		sum.Error = err.Error()
	} else {
		sum.Value, sum.Unit, sum.Assumed = program.Tidy(a.value), a.unit.Symbol, assumptions(e, out, a, ohms)
	}
	return sum
}

// inOhms takes "10k" for a resistance, if the outcome has a unit with a name only then.
func inOhms(e *expr.Expr, out *expr.Outcome) bool {
	isNamed := func(d units.Dimension) bool { _, known := units.Lookup(d.Symbol()); return known || d.IsZero() }
	ohm, _ := units.Lookup("Ω")
	other := *e
	other.Operands = slices.Clone(e.Operands)
	for i, o := range other.Operands {
		if o.Unit.Symbol == "k" || o.Unit.Symbol == "M" {
			other.Operands[i].Unit = units.Unit{Symbol: o.Unit.Symbol + ohm.Symbol, Scale: o.Unit.Scale, Dimension: ohm.Dimension}
		}
	}
	then := other.Eval(0)
	// Volts over a bare k would otherwise be volts, and farads times one farads.
	if then.Dimension == out.Dimension || out.Dimension.IsZero() || !isNamed(then.Dimension) || then.Clash {
		return false
	}
	*e, *out = other, then
	return true
}

// An amount is a value in a unit. A temperature or a level is a difference, unless it is absolute.
type amount struct {
	value    float64
	unit     units.Unit
	absolute bool
}

// amountOf gives an outcome in the unit of its first operand of the same kind, or else in a metric one.
func amountOf(e *expr.Expr, out expr.Outcome) (amount, error) {
	var like, levels []units.Unit
	for _, o := range e.Operands {
		if o.Unit.Dimension.IsLevel() {
			levels = append(levels, o.Unit)
		} else if o.Unit.Dimension == out.Dimension && !out.Dimension.IsZero() {
			like = append(like, o.Unit)
		}
	}
	adds := e.Root.Kind == expr.Leaf || e.Root.Kind == expr.Sum
	switch {
	case out.Clash:
		return amount{}, errors.New("it adds quantities of different kinds")
	case levels != nil:
		return levelOf(e, out.Value, levels)
	case out.Vague:
		return amount{}, errors.New("its units do not fit together")
	case like != nil:
		// One temperature less another is a difference. With a rise added, it is still a temperature.
		unit := like[max(0, slices.IndexFunc(like, func(u units.Unit) bool { return u.Offset != 0 }))]
		differs := slices.ContainsFunc(e.Root.Args, func(term *expr.Node) bool {
			return (term.Join == expr.Minus || term.Join == expr.Dash) && term.Kind == expr.Leaf && e.Operands[term.Operand].Unit == unit
		})
		return amount{out.Value / unit.Scale, unit, adds && !differs}, nil
	case e.Root.Kind == expr.Leaf && e.Operands[0].Unit.Symbol != "":
		return amount{out.Value / e.Operands[0].Unit.Scale, e.Operands[0].Unit, true}, nil
	}
	unit := metricFor(out.Value, out.Dimension)
	// A force times a length is more often a moment than an energy.
	newton, _ := units.Lookup("N")
	if moment, _ := units.Parse("N·m"); out.Dimension == moment.Dimension && slices.ContainsFunc(e.Operands, func(o expr.Operand) bool { return o.Unit.Dimension == newton.Dimension }) {
		unit = moment
	}
	return amount{value: out.Value / unit.Scale, unit: unit}, nil
}

// levelOf takes decibels only where they are added up, and at most one of them is a power.
func levelOf(e *expr.Expr, value float64, levels []units.Unit) (amount, error) {
	powers := slices.DeleteFunc(slices.Clone(levels), func(u units.Unit) bool { return u.Dimension == u.Difference().Dimension })
	if len(levels) < len(e.Operands) || len(powers) > 1 || e.Root.Kind != expr.Leaf && e.Root.Kind != expr.Sum {
		return amount{}, errors.New("decibels can only be added to each other, or to one power")
	}
	return amount{value, append(powers, levels[0].Difference())[0], true}, nil
}

func metricFor(value float64, d units.Dimension) units.Unit {
	if d.IsZero() {
		return units.One()
	}
	plain, err := units.Parse(d.Symbol())
	if err != nil {
		return units.Unit{Symbol: d.Symbol(), Scale: 1, Dimension: d}
	}
	// A prefix on m² would be squared too, and nobody counts in kiloseconds.
	prefixes := []string{"p", "n", "µ", "m", "", "k", "M", "G"}
	step := int(math.Floor(math.Log10(math.Abs(value))/3)) + 4
	fractionsOnly := plain.Symbol == "s" || plain.Symbol == "m"
	inRange := value != 0 && step >= 0 && step < len(prefixes)
	if inRange && (!fractionsOnly || step < 4) {
		if prefixed, known := units.Lookup(prefixes[step] + plain.Symbol); known && prefixed.Dimension == d {
			return prefixed
		}
	}
	return plain
}

func (a amount) in(symbol string) (amount, error) {
	to, err := units.Parse(symbol)
	if err != nil {
		return a, err
	}
	watt, _ := units.Lookup("W")
	dBW, _ := units.Lookup("dBW")
	// A torque in "ft-lb" is of pounds of force.
	if force, err := units.Parse(strings.Replace(a.unit.Symbol, "lb", "lbf", 1)); err == nil && a.unit.Dimension != to.Dimension && force.Dimension == to.Dimension {
		a.unit = force
	}
	si := a.unit.ToSI(a.value)
	switch from := a.unit.Dimension; {
	case from == dBW.Dimension && to.Dimension == watt.Dimension:
		si = math.Pow(10, si/10)
	case from == watt.Dimension && to.Dimension == dBW.Dimension:
		si = 10 * math.Log10(si)
	case from != to.Dimension && from.IsZero():
		return a, errors.New("it comes to a plain number, which cannot be given in " + to.Symbol)
	case from != to.Dimension:
		return a, errors.New("it comes to a value in " + a.unit.Symbol + ", which cannot be given in " + to.Symbol)
	case !a.absolute:
		return amount{value: a.value * a.unit.Scale / to.Scale, unit: to}, nil
	}
	return amount{to.FromSI(si), to, true}, nil
}

func assumptions(e *expr.Expr, out expr.Outcome, a amount, ohms bool) string {
	var assumed []string
	if ohms {
		assumed = append(assumed, "a bare k or M is of ohms")
	}
	if hasPlainAngle(e) {
		assumed = append(assumed, "a plain angle is in radians if it is less than one, and otherwise in degrees")
	}
	for _, open := range []struct {
		expr.Reading

		words string
	}{
		{expr.NaturalLog, "log is to the base ten"},
		{expr.LeftToRight, "all that follows the slash is below the line"}, {expr.Binary, "prefixes of data are decimal"},
		{expr.Absolute, "a temperature is a difference"}, {expr.PercentPoints, "a percentage is a share of what it is added to"},
	} {
		moot := open.Reading == expr.Absolute && a.absolute || open.Reading == expr.PercentPoints && e.Root.Kind != expr.Sum
		if out.Open&open.Reading != 0 && !moot {
			assumed = append(assumed, open.words)
		}
	}
	return strings.Join(assumed, ", and ")
}

func hasPlainAngle(e *expr.Expr) (has bool) {
	e.Root.Walk(func(call *expr.Node) {
		plain := call.Kind == expr.Call && slices.Contains([]string{"sin", "cos", "tan"}, call.Func)
		call.Walk(func(n *expr.Node) {
			plain = plain && (n.Kind != expr.Leaf || e.Operands[n.Operand].Bare() && e.Operands[n.Operand].Value != math.Pi)
		})
		has = has || plain
	})
	return has
}
