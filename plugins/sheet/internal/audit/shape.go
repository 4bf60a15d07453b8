package audit

import (
	"slices"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// isCall reports whether a node calls one of some functions, with an argument at least.
func isCall(n *syntax.Node, names ...string) bool {
	return n.Kind == syntax.Call && len(n.Args) > 0 && slices.Contains(names, n.Name)
}

func isOperation(n *syntax.Node, op syntax.Op) bool { return n.Kind == syntax.Binary && n.Op == op }

func isZero(n *syntax.Node) bool { return n.Kind == syntax.Number && n.Number == 0 }

func isOne(n *syntax.Node) bool { return n.Kind == syntax.Number && n.Number == 1 }

func isAddition(n *syntax.Node) bool {
	return isOperation(n, syntax.Add) || isOperation(n, syntax.Subtract)
}

// isArithmetic reports whether a node is a number or an operator.
func isArithmetic(n *syntax.Node) bool {
	return n.Kind == syntax.Number || n.Kind == syntax.Unary || n.Kind == syntax.Binary || n.Kind == syntax.Percent
}

// unsigned drops the plus sign that some people start every formula with.
func unsigned(n *syntax.Node) *syntax.Node {
	if n.Kind == syntax.Unary && n.Op == syntax.Plus {
		return unsigned(n.Args[0])
	}
	return n
}

// unwrapped strips what only rounds a number or replaces it with words: ROUND(x, 2) and IF(A1="", "", x) give x.
func unwrapped(n *syntax.Node) *syntax.Node {
	switch {
	case isCall(n, "ROUND", "ROUNDUP", "ROUNDDOWN", "IFERROR", "IFNA"), n.Kind == syntax.Unary && n.Op == syntax.Plus:
		return unwrapped(n.Args[0])
	case isCall(n, "IF") && len(n.Args) == 3 && n.Args[1].Kind == syntax.Text:
		return unwrapped(n.Args[2])
	case isCall(n, "IF") && len(n.Args) == 3 && n.Args[2].Kind == syntax.Text:
		return unwrapped(n.Args[1])
	}
	return n
}

// summed returns the arguments of a SUM, or of a SUBTOTAL that adds, and nil for any other node.
func summed(n *syntax.Node) []*syntax.Node {
	switch {
	case isCall(n, "SUM"):
		return n.Args
	case isCall(n, "SUBTOTAL") && (n.Args[0].Number == 9 || n.Args[0].Number == 109):
		return n.Args[1:]
	}
	return nil
}

// terms returns what a formula adds and takes away, and for any other formula its root.
func terms(n *syntax.Node) (all []*syntax.Node) {
	parts := summed(n)
	if isAddition(n) || n.Kind == syntax.Unary {
		parts = n.Args
	}
	if parts == nil {
		return []*syntax.Node{n}
	}
	for _, part := range parts {
		all = append(all, terms(part)...)
	}
	return all
}

// aggregates are the functions that sum up ranges.
var aggregates = []string{"SUM", "SUBTOTAL", "SUMPRODUCT", "SUMSQ", "AVERAGE", "MEDIAN", "MAX", "MIN", "STDEV", "STDEV.S", "STDEV.P", "COUNTIF", "COUNT", "COUNTA"}

// contains reports whether some part of a formula passes a test.
func contains(root *syntax.Node, test func(*syntax.Node) bool) (found bool) {
	root.Walk(func(n *syntax.Node) bool {
		found = found || test(n)
		return !found
	})
	return found
}

// formulaContains is [contains] for a cell, which may have no formula.
func formulaContains(c *calc.Cell, test func(*syntax.Node) bool) bool {
	return c.Parsed() && contains(c.Formula.Root, test)
}

func isAggregate(n *syntax.Node) bool { return isCall(n, aggregates...) }

// isSum reports whether a node is meant to take in every item of a list.
func isSum(n *syntax.Node) bool { return summed(n) != nil || isCall(n, "SUMPRODUCT", "SUMSQ") }
