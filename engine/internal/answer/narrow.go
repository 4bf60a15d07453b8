package answer

import (
	"cmp"
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// narrow finds out which inputs each of a review's results depends on, since its checker does not say.
// An input is dropped from a result's operands only if halving it and doubling it, and smaller steps too, leave the result as it is.
// That is no proof, so the caller restores the operands when it is done.
func (w *writer) narrow(ctx context.Context) (restore func(), _ error) {
	results := slices.DeleteFunc(slices.Clone(w.Nodes), func(n *node) bool { return n.Review == "" || !n.Shown() })
	all := map[*[]*node][]*node{}
	for _, n := range results {
		all[&n.Operands] = slices.Clone(n.Operands)
	}
	for _, l := range w.Limits {
		all[&l.Operands] = l.Operands
	}
	restore = func() {
		for operands, were := range all {
			*operands = were
		}
	}
	factors := []string{"0.5", "0.95", "1.05", "2"}
	var inputs []*node
	var formulas []rules.Formula
	for _, result := range results {
		for _, n := range result.Operands {
			if slices.Contains(inputs, n) || !n.Held.Known() || n.Held.SI == 0 {
				continue
			}
			inputs = append(inputs, n)
			for _, factor := range factors {
				formulas = append(formulas, formulaOn(n, "a * "+factor, n.Held))
			}
		}
	}
	return restore, w.Search(func() error {
		values, err := w.Derive(ctx, formulas...)
		cases := make([]rules.Case, len(values))
		for i, v := range values {
			cases[i] = rules.Case{inputs[i/len(factors)]: v}
		}
		points, errWork := w.Work(ctx, rules.FocusOn(results, nil), cases...)
		for i := 0; i < len(points); i += len(factors) {
			w.dropIfIdle(inputs[i/len(factors)], results, points[i:i+len(factors)])
		}
		return cmp.Or(err, errWork)
	})
}

func (w *writer) dropIfIdle(input *node, results []*node, points []*rules.Point) {
	isInput := func(n *node) bool { return n == input }
	for _, n := range results {
		known := slices.DeleteFunc(slices.Clone(points), func(pt *rules.Point) bool { return !pt.Value(n).Known() })
		if len(known) > 0 && !slices.ContainsFunc(known, func(pt *rules.Point) bool { return !same(pt.Value(n), n.Held) }) {
			n.Operands = slices.DeleteFunc(n.Operands, isInput)
		}
	}
	for _, l := range w.Limits {
		onResult := l.Of.Review != "" && l.Claim == ""
		if onResult && l.Bound != input && l.Of != input && slices.Contains(l.Operands, input) {
			l.Operands = []*node{l.Of, cmp.Or(l.Bound, l.Of)}
		}
	}
}
