package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// Prose borrows the signs of arithmetic for sizes, lists and names. These are the shapes that it uses.

// isJoinedByX reports whether e is a whole number and others with the letter x between them, as sizes are written.
func isJoinedByX(e *expr.Expr) bool {
	return e.Root.Kind == expr.Product && !slices.ContainsFunc(e.Root.Args[1:], func(n *expr.Node) bool { return n.Join != expr.Cross }) &&
		e.Operands[0].Step == 1
}

// countsParts reports whether the operand at counts the other, as in "2 x 15 W". Anything may be said of such parts.
func countsParts(e *expr.Expr, at int) bool {
	if len(e.Operands) != 2 || !e.Multiplies() {
		return false
	}
	count, part := &e.Operands[at], &e.Operands[1-at]
	return count.Bare() && count.Step == 1 && count.Value <= 8 && !part.Unit.Dimension.IsZero()
}

// isSize reports whether e names a format, as 2x4 and 1920x1080 do, and printed is one of its measures.
func isSize(e *expr.Expr, printed *expr.Figure) bool {
	format, d := e.IsPair() && e.Multiplies() && !e.HasUnits(), printed.Unit.Dimension
	return format && (d.String() == "m" || d.IsZero() && !printed.Bare())
}

// isWhole reports whether e has nothing but whole numbers without units.
func isWhole(e *expr.Expr) bool {
	return isIntegral(e) && !slices.ContainsFunc(e.Operands, func(o expr.Operand) bool { return !o.Bare() })
}

// isIntegral reports whether e has nothing but whole numbers, as the names of parts do.
func isIntegral(e *expr.Expr) bool {
	return !slices.ContainsFunc(e.Operands, func(o expr.Operand) bool { return o.Step != 1 })
}

// isNumbering reports whether e may pick things out by their numbers: jumpers 1+3, zones 3/4, days 3/14 - 3/21.
func isNumbering(e *expr.Expr) bool {
	const highest = 31
	listed := isWhole(e) && len(e.Operands) > 1
	e.Root.Walk(func(n *expr.Node) {
		switch n.Kind {
		case expr.Leaf:
			listed = listed && e.Operands[n.Operand].Value <= highest
		case expr.Product:
			listed = listed && len(n.Args) == 2 && n.Args[1].Join == expr.Over && n.Args[1].Tight
		default:
			listed = listed && n.Kind == expr.Sum && !n.Bracketed
		}
	})
	return listed
}

// isDesignation reports whether e is written as sizes, grades and standards are: 22 x 1, 4/16/4, 61000-4-2.
func isDesignation(e *expr.Expr) bool {
	flat := (e.Root.Kind == expr.Sum || e.Root.Kind == expr.Product) && len(e.Root.Args) == len(e.Operands)
	if !flat || len(e.Operands) < 2 || !isWhole(e) {
		return false
	}
	how := e.Root.Args[1].Join
	return how != expr.Times && how != expr.Beside && !slices.ContainsFunc(e.Root.Args[1:], func(n *expr.Node) bool {
		return n.Join != how || how != expr.Cross && !n.Tight
	})
}

// isAlternatives reports whether e may be two values of one thing, as 32/35 and 120/240 are.
func isAlternatives(e *expr.Expr) bool {
	return e.IsPair() && e.Operands[1].Divides && isWhole(e) && ratioOf(e.Operands[0].Value, e.Operands[1].Value) <= 2.1
}

// isArithmetic reports whether e has none of these shapes, and so can only be a working.
func isArithmetic(e *expr.Expr) bool {
	switch {
	case e.Root.Kind == expr.Leaf, e.Doubtful, e.IsPair(), isDesignation(e), countsParts(e, 0), countsParts(e, 1):
		return false
	case isJoinedByX(e) && len(e.Operands) >= 3:
		return e.HasUnits() && e.Operands[len(e.Operands)-1].Unit.Dimension.String() != "m" // or it is a size: 20 x 30 x 5 mm
	}
	return true
}

// isFigureWithAside reports whether e may be one figure with another in brackets after it.
func isFigureWithAside(e *expr.Expr) bool {
	return len(e.Operands) == 2 && e.Root.Kind == expr.Product && (e.Root.Args[1].Join == expr.Apart || e.Root.Args[1].Join == expr.Aside)
}
