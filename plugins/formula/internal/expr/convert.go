package expr

import "github.com/threadrev/threadrev/sdk/units"

// Conversion returns the expression that restates f in a unit, with f as its
// first operand. It returns nil if the two measure different things.
func Conversion(f Figure, to units.Unit) *Expr {
	leaf := &Node{Start: f.Start, End: f.End}
	e := &Expr{Root: leaf, Operands: []Operand{{Figure: f}}}
	from := f.Unit
	watt, _ := units.Lookup("W")
	isPower := func(u units.Unit) bool { return u.Symbol == "dBm" || u.Symbol == "dBW" }
	switch {
	case isPower(from) && to.Dimension == watt.Dimension:
		e.Root = &Node{Kind: Call, Func: "from " + from.Symbol, Args: []*Node{leaf}}
	case from.Dimension == watt.Dimension && isPower(to):
		e.Root = &Node{Kind: Call, Func: "to " + to.Symbol, Args: []*Node{leaf}}
	case from.Dimension.IsLevel(), to.Dimension.IsLevel():
		return nil
	case !f.Bare() && from.Dimension != to.Dimension && (to.Dimension != massArm || from.Dimension != weighed(to).Dimension) && (f.Other.Scale == 0 || f.Other.Dimension != to.Dimension):
		return nil
	}
	return e
}
