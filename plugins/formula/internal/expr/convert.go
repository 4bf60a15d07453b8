package expr

import "github.com/threadrev/threadrev/sdk/units"

// Conversion returns the expression that restates f in a unit, with f as its
// first operand. It returns nil if the two measure different things.
func Conversion(f Figure, to units.Unit) *Expr {
	e := Of(f)
	leaf, from := e.Root, f.Unit
	watt, _ := units.Lookup("W")
	isPower := func(u units.Unit) bool { return u.Symbol == "dBm" || u.Symbol == "dBW" }
	switch {
	case isPower(from) && to.Dimension == watt.Dimension:
		e.Root = &Node{Kind: Call, Func: "from " + from.Symbol, Args: []*Node{leaf}}
	case from.Dimension == watt.Dimension && isPower(to):
		e.Root = &Node{Kind: Call, Func: "to " + to.Symbol, Args: []*Node{leaf}}
	case from.Dimension.IsLevel(), to.Dimension.IsLevel():
		return nil
	case !f.Bare() && !convertsTo(f, to):
		return nil
	}
	return e
}

// AsSize returns a bare hexadecimal number as so many bytes, if the unit that it is set against is one of data.
func (f *Figure) AsSize(against units.Unit) Figure {
	sized := *f
	if f.Radix && f.Bare() && against.Dimension.IsData() {
		sized.Unit, _ = units.Lookup("bytes")
	}
	return sized
}

// convertsTo reports whether f, in either meaning of its unit, measures what a unit does. A torque may be given in kg·cm.
func convertsTo(f Figure, to units.Unit) bool {
	asTorque := to.Dimension == massArm && f.Unit.Dimension == weighed(to).Dimension
	byOtherMeaning := f.Other.Scale != 0 && f.Other.Dimension == to.Dimension
	return f.Unit.Dimension == to.Dimension || asTorque || byOtherMeaning
}
