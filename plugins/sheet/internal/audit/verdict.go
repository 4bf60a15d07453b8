package audit

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/sheet/internal/calc"
	"github.com/threadrev/threadrev/plugins/sheet/internal/label"
	"github.com/threadrev/threadrev/plugins/sheet/internal/syntax"
)

// verdicts holds the results by which a pass/fail formula says that it fails.
type verdicts struct {
	failing []string
	// byTruth is set if it fails by giving FALSE.
	byTruth bool
}

func (v *verdicts) fails(result calc.Value) bool {
	if result.Kind == calc.Text {
		return slices.Contains(v.failing, result.Text)
	}
	return v.byTruth && result.Kind == calc.Logical && result.Number == 0
}

func couldBeVerdict(n *syntax.Node) bool {
	if isCall(n, "IFERROR") {
		return couldBeVerdict(n.Args[0])
	}
	return isCall(n, "IF", "IFS", "AND", "OR", "NOT") || n.Kind == syntax.Binary && n.Op.Compares()
}

// branches returns what a formula may give.
func branches(n *syntax.Node) (all []*syntax.Node) {
	switch {
	case isCall(n, "IF"):
		for _, arg := range n.Args[1:] {
			all = append(all, branches(arg)...)
		}
	case isCall(n, "IFS"):
		for i := 1; i < len(n.Args); i += 2 {
			all = append(all, branches(n.Args[i])...)
		}
	case isCall(n, "IFERROR"):
		return branches(n.Args[0])
	default:
		return []*syntax.Node{n}
	}
	return all
}

// verdictsOf returns nil unless a cell says whether something passes. Yes, no, TRUE and FALSE
// say so only under a label that asks it, since "Needs a heatsink?" does not.
func (a *Audit) verdictsOf(c *calc.Cell) *verdicts {
	if !couldBeVerdict(unsigned(c.Formula.Root)) {
		return nil
	}
	asks := func() bool {
		l := a.labels.Of(c)
		return l.Has("ok", "okay", "pass", "passes", "meets", "met", "within", "compliant", "complies", "check", "sufficient", "adequate", "enough", "fits", "safe", "acceptable", "feasible") &&
			!l.Has("not", "fail", "fails", "exceeds", "exceeded", "over")
	}
	var v verdicts
	var others []string
	passes := false
	for _, n := range branches(unsigned(c.Formula.Root)) {
		switch text := strings.ToLower(strings.TrimSpace(n.Text)); {
		case n.Kind == syntax.Logical || couldBeVerdict(n):
			v.byTruth = v.byTruth || asks()
		case n.Kind != syntax.Text:
		case isFailing(text), (text == "no" || text == "n") && asks(), text == "f" && len(branches(unsigned(c.Formula.Root))) == 2:
			v.failing = append(v.failing, n.Text)
		case isPassing(text):
			passes = true
		case !isNeutral(text):
			others = append(others, n.Text)
		}
	}
	// Beside "OK", "HIGH" and "LOW" are ways to fail.
	if passes && len(v.failing) == 0 {
		v.failing = others
	}
	if len(v.failing) == 0 && !v.byTruth && len(others) == 2 {
		v.failing = a.failingWord(c, others[0], others[1])
	}
	if len(v.failing) == 0 && !v.byTruth {
		return nil
	}
	return &v
}

// failingWord finds which of two unknown words means failure: the one that negates the other,
// as "unstable" does "stable", or the one that is given past a cell that is called a limit.
func (a *Audit) failingWord(c *calc.Cell, first, second string) []string {
	negates := func(word, other string) bool {
		prefix, ok := strings.CutSuffix(strings.ToLower(word), strings.ToLower(other))
		return ok && slices.Contains([]string{"un", "in", "non", "n"}, strings.TrimRight(prefix, "-. "))
	}
	root := unsigned(c.Formula.Root)
	givesFirstIfTrue := isCall(root, "IF") && len(root.Args) == 3 && root.Args[1].Text == first
	switch {
	case negates(first, second):
		return []string{first}
	case negates(second, first):
		return []string{second}
	case !givesFirstIfTrue || strings.EqualFold(first, "yes") || strings.EqualFold(first, "no"):
		return nil
	}
	for i, wanted := range []bool{true, false} {
		if all, whole := conditions(root.Args[0], wanted); whole && !slices.ContainsFunc(all, func(x comparison) bool { return !a.keepsWithinLimit(a.orient(x, c), c) }) {
			return []string{root.Args[2-i].Text}
		}
	}
	return nil
}

// keepsWithinLimit reports whether a comparison holds on the allowed side of a cell that is called a limit.
func (a *Audit) keepsWithinLimit(x comparison, at *calc.Cell) bool {
	bound := a.cellAt(x.bound, at)
	if bound == nil {
		return false
	}
	l := a.labels.Of(bound)
	if l.Has("min", "minimum", "required", "lower") {
		return !x.isUpper()
	}
	return x.isUpper() && l.Has("max", "maximum", "limit", "allowable", "allowed", "budget", "upper")
}

// isUnclearVerdict reports whether a cell is called a check and compares something, and yet gives words that say neither.
func (a *Audit) isUnclearVerdict(c *calc.Cell) bool {
	compares := func(n *syntax.Node) bool { _, is := relations[n.Op]; return is }
	root := unsigned(c.Formula.Root)
	showsWords := c.Value.Kind == calc.Text && c.Value.Text != "" && isShown(c)
	if !showsWords || !isCall(root, "IF") || !contains(root.Args[0], compares) {
		return false
	}
	return a.verdictsOf(c) == nil && a.labels.Of(c).Has("check", "status", "verdict", "compliance", "flag") && !isPassing(strings.ToLower(c.Value.Text))
}

func isFailing(text string) bool {
	saysNoGo := strings.Contains(text, "no go") || strings.Contains(text, "no-go") // the first also matches "no good"
	negated := label.HasWord(text, "not") && !label.HasWord(text, "applicable", "required", "needed", "used", "found", "set", "available")
	return strings.ContainsAny(text, "✗✘❌") || saysNoGo || negated ||
		label.HasWord(text, "fail", "fails", "failed", "nok", "ng", "nogo", "exceed", "exceeds", "exceeded", "over", "overload", "overloaded", "overweight", "overstressed",
			"too", "insufficient", "inadequate", "unsafe", "violated", "violation", "reject", "undersized", "out", "outside", "red", "revise", "redesign", "noncompliant", "non")
}

func isPassing(text string) bool {
	return strings.ContainsAny(text, "✓✔✅") || label.HasWord(text, "ok", "okay", "pass", "passes", "passed", "good", "go", "safe", "within", "adequate", "sufficient", "compliant", "acceptable", "fine", "green", "satisfactory")
}

func isNeutral(text string) bool {
	return len(text) < 2 || text == "n/a" || label.HasWord(text, "marginal", "tight", "close", "warning", "caution", "tbd", "excellent", "great", "fair", "average", "enter", "not")
}

// required returns the comparisons that must all hold for a formula not to fail. It reports false if it may fail in another way.
func (v *verdicts) required(n *syntax.Node) (all []comparison, whole bool) {
	fails := func(n *syntax.Node) bool { return v.fails(calc.Literal(n)) }
	switch {
	case isCall(n, "IFERROR"):
		return v.required(n.Args[0])
	case v.byTruth && couldBeVerdict(n) && !isCall(n, "IF", "IFS"):
		return conditions(n, true)
	case !isCall(n, "IF") || len(n.Args) != 3:
		return nil, !slices.ContainsFunc(branches(n), fails) && (!v.byTruth || !isCall(n, "IF"))
	}
	condition, then, otherwise := n.Args[0], n.Args[1], n.Args[2]
	if fails(then) == fails(otherwise) {
		// The condition only chooses among checks, or skips an empty row.
		first, wholeFirst := v.required(then)
		second, wholeSecond := v.required(otherwise)
		return append(first, second...), wholeFirst && wholeSecond && (first == nil || second == nil)
	}
	passing := then
	if fails(then) {
		passing = otherwise
	}
	all, whole = conditions(condition, passing == then)
	rest, wholeRest := v.required(passing)
	return append(all, rest...), whole && wholeRest
}

var relations = map[syntax.Op][2]string{
	syntax.Less: {"<", ">="}, syntax.LessOrEqual: {"<=", ">"}, syntax.Greater: {">", "<="}, syntax.GreaterOrEqual: {">=", "<"},
}

// conditions returns the comparisons that must all hold for a condition to be true, or to be false.
func conditions(n *syntax.Node, wanted bool) (all []comparison, whole bool) {
	switch relation, compares := relations[n.Op]; {
	case n.Kind == syntax.Binary && compares && wanted:
		return []comparison{{n.Args[0], n.Args[1], relation[0]}}, true
	case n.Kind == syntax.Binary && compares:
		return []comparison{{n.Args[0], n.Args[1], relation[1]}}, true
	case isCall(n, "NOT"):
		return conditions(n.Args[0], !wanted)
	case wanted && isCall(n, "AND"), !wanted && isCall(n, "OR"):
		whole = true
		for _, arg := range n.Args {
			some, wholeArg := conditions(arg, wanted)
			all, whole = append(all, some...), whole && wholeArg
		}
	}
	return all, whole
}
