package answer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/sdk/units"
)

// formulaOn gives a node a value that follows from others, which are a, b and so on, in its own unit.
func formulaOn(n *node, text string, from ...rules.Value) rules.Formula {
	f := rules.Formula{Text: text, Unit: n.Unit.Symbol, Values: map[string]evidence.Reference{}}
	for i, v := range from {
		f.Values[string(rune('a'+i))] = v.In(n.Unit.Symbol)
	}
	return f
}

func product(cases []rules.Case, n *node, values []rules.Value) (longer []rules.Case) {
	for _, c := range cases {
		for _, v := range values {
			longer = append(longer, c.With(n, v))
		}
	}
	return longer
}

func onTopOf(base rules.Case, cases []rules.Case) (all []rules.Case) {
	for _, c := range cases {
		whole := rules.Case{}
		maps.Copy(whole, base)
		maps.Copy(whole, c)
		all = append(all, whole)
	}
	return all
}

// current returns what an input is, once the question's own values are put in.
func (w *writer) current(n *node) rules.Value { return valueIn(w.given, n) }

func valueIn(c rules.Case, n *node) rules.Value {
	if v, given := c[n]; given {
		return v
	}
	return n.Held
}

// figure returns the value that one of a source's figures gives a node.
func (w *writer) figure(ctx context.Context, n *node, f fact.Fact, in *graph.Origin) (rules.Value, error) {
	v, err := w.Supposed(ctx, n, f, in, w.current(n))
	if err == nil && !v.Known() {
		err = rules.ErrIncalculable
	}
	return v, err
}

// withDifference ends a formula in the size of a difference. Converting that as a value would add a temperature's offset.
func withDifference(f rules.Formula, n *node, difference evidence.Reference) rules.Formula {
	var unit units.Unit
	_ = unit.UnmarshalText([]byte(difference.Unit)) // it accepts any symbol
	f.Text, f.Values["d"] = f.Text+"abs(d)", difference
	if unit.Scale != n.Unit.Scale {
		f.Text += " * " + literal(unit.Scale/n.Unit.Scale)
	}
	return f
}

func literal(number float64) string { return strconv.FormatFloat(fact.Tidy(number), 'f', -1, 64) }

// mostVariants bounds the combinations of disputed values that one answer is worked out for.
const mostVariants = 4

// forEachVariant answers once for each combination of the values that hold, since Rev never picks one. The cases have the
// question's values too. Inputs that the answer varies, or that its focus does not rest on, do not count.
func (w *writer) forEachVariant(focus *rules.Focus, varied []*node, answer func(held, supposed rules.Case) error) error {
	variants, open := []rules.Case{nil}, []*node{}
	for _, n := range w.Nodes {
		if _, given := w.given[n]; given || len(n.Candidates) < 2 || !focus.RestsOn(n) || slices.Contains(varied, n) {
			continue
		}
		var longer []rules.Case
		for _, c := range variants[:min(len(variants), mostVariants+1)] {
			for _, v := range n.Candidates {
				longer = append(longer, c.With(n, v))
			}
		}
		variants, open = longer, append(open, n)
	}
	if len(variants) > mostVariants {
		w.reply.Kind = cmp.Or(w.reply.Kind, Refused)
		w.line("Too many values hold for {} to answer for each. Settle them, or give their values in the question.", w.list("and", open, w.name))
		return nil
	}
	for _, held := range variants {
		if len(open) > 0 {
			w.line("If {}:", w.list("and", open, func(n *node) phrase { return say("{} is {}", w.name(n), w.show(n, held[n])) }))
		}
		supposed := held
		for n, v := range w.given {
			supposed = supposed.With(n, v)
		}
		if err := answer(held, supposed); err != nil {
			return err
		}
	}
	return nil
}

// between gives the value that is so many parts of the way from one end to the other.
func between(n *node, ends []rules.Value, part, parts int) rules.Formula {
	return formulaOn(n, fmt.Sprintf("a + (b - a) * %d / %d", part, parts), ends...)
}
