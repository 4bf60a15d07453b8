package agent

import (
	"regexp"
	"slices"
	"strings"
)

var (
	formulaToken = regexp.MustCompile(`[A-Za-z_]+|[\d.]+|\S`)
	plainName    = regexp.MustCompile(`^[A-Za-z][A-Za-z_]{0,23}$`)
	functions    = []string{"sqrt", "ln", "log", "exp", "sin", "cos", "tan", "abs"}
)

// vetFormula refuses a formula that could carry a value of its own. Literals
// are held to the few that give a formula its shape, and a name to one use,
// since a / a + a / a would spell a number too.
func vetFormula(formula string, names []string) error {
	ts, uses := tokens(formulaToken.FindAllString(formula, -1)), map[string]int{}
	for i, t := range ts {
		isInput := slices.Contains(names, t) && !slices.Contains(functions, t) && t != "pi"
		switch {
		case ts.in(i, "+ - * / ^ ( )"), ts.isCall(i), ts.isExponent(i):
		case isInput, ts.isFactor(i), ts.isLeadingOne(i), ts.isTrailingOne(i):
			uses[t]++
		default:
			return refuse("the formula has %q, which is not one of its inputs or a literal that is allowed there. Quote any other constant from a source", t)
		}
	}
	for _, name := range names {
		if uses[name] != 1 {
			return refuse("the formula must use %s exactly once", name)
		}
	}
	if uses["2"] > 1 || uses["pi"] > 1 || uses["1"] > len(names)+1 || len(names) == 0 {
		return refuse("the formula has too many literals for its inputs")
	}
	return nil
}

// tokens are a formula's names, numbers and signs.
type tokens []string

// at returns "" beyond either end.
func (ts tokens) at(i int) string {
	if i < 0 || i >= len(ts) {
		return ""
	}
	return ts[i]
}

func (ts tokens) in(i int, set string) bool { return slices.Contains(strings.Fields(set), ts.at(i)) }

func (ts tokens) isConstant(i int) bool { return ts.in(i, "1 2 3 4 pi") && ts.at(i-1) != "^" }

func (ts tokens) isCall(i int) bool { return slices.Contains(functions, ts[i]) && ts.at(i+1) == "(" }

// isExponent matches the 2 in a^2, but not in a^2^3.
func (ts tokens) isExponent(i int) bool {
	return ts.in(i, "2 3 4") && ts.at(i-1) == "^" && ts.at(i+1) != "^"
}

// isFactor matches the literal in a / 2 or pi * a, unless a power could raise it, as in 2^a or (2 * pi)^a.
func (ts tokens) isFactor(i int) bool {
	multiplies := ts.in(i-1, "* /") || ts.in(i+1, "*")
	bracketed := ts.at(i-1) == "(" && ts.isConstant(i+2) && ts.at(i+3) == ")"
	raisable := ts.at(i+1) == "^" || bracketed
	return ts.in(i, "2 pi") && multiplies && !raisable
}

// isLeadingOne matches the 1 in 1 - a or 1 / a.
func (ts tokens) isLeadingOne(i int) bool {
	startsTerm := i == 0 || ts.in(i-1, "( + -")
	return ts[i] == "1" && startsTerm && ts.in(i+1, "+ - /") && !ts.isConstant(i+2)
}

// isTrailingOne matches the 1 in (a - 1).
func (ts tokens) isTrailingOne(i int) bool {
	endsSum := i+1 == len(ts) || ts.at(i+1) == ")"
	return ts[i] == "1" && endsSum && ts.in(i-1, "+ -") && !ts.isConstant(i-2)
}
