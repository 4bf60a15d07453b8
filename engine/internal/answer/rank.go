package answer

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// MostRanked bounds the inputs that one result is tried against.
const MostRanked = 2000

// rank moves each input of a result down and up by a tenth, and lists them by how far that moves the result.
func (w *writer) rank(ctx context.Context, q question.Question) error {
	result := w.nodes[q.Subject]
	if result == nil {
		results := slices.DeleteFunc(slices.Clone(w.Nodes), func(n *node) bool { return !n.Worked || !n.Shown() || !n.Held.Known() })
		if results = chief(results, nil, tightestFirst(w.Limits), 1); results == nil {
			return nil
		}
		result = results[0]
	}
	focus := rules.FocusOn([]*node{result}, nil)
	inputs := slices.DeleteFunc(slices.Clone(w.Nodes), func(n *node) bool { return !w.isInput(n) || !focus.RestsOn(n) || !w.current(n).Known() })
	// The parts of an input that a document works out would only repeat it.
	parts := rules.FocusOn(slices.DeleteFunc(slices.Clone(inputs), func(n *node) bool { return !n.Worked }), nil)
	inputs = slices.DeleteFunc(inputs, func(n *node) bool { return parts.RestsOn(n) && !isNamed(n) })
	if len(inputs) > MostRanked {
		w.refuse(fmt.Sprintf("I can rank at most %d inputs, and that result has %d.", MostRanked, len(inputs)))
		return nil
	}
	err := w.forEachVariant(focus, nil, func(_, supposed rules.Case) error {
		return w.ranking(ctx, supposed, result, slices.Clone(inputs), focus)
	})
	w.incomplete()
	return err
}

// nudge returns two points for each input.
func (w *writer) nudge(ctx context.Context, base rules.Case, inputs []*node, focus *rules.Focus) ([]*rules.Point, error) {
	var formulas []rules.Formula
	for _, n := range inputs {
		higher := "a * 1.1"
		if isNearlyWhole(n, valueIn(base, n)) {
			higher = "a"
		}
		formulas = append(formulas, formulaOn(n, "a * 0.9", valueIn(base, n)), formulaOn(n, higher, valueIn(base, n)))
	}
	values, err := w.Derive(ctx, formulas...)
	if err != nil {
		return nil, err
	}
	cases := make([]rules.Case, len(values))
	for i, v := range values {
		cases[i] = base.With(inputs[i/2], v)
	}
	return w.Work(ctx, focus, cases...)
}

// isNearlyWhole reports whether n is a percentage that a tenth more would take past a hundred. It is only lowered.
func isNearlyWhole(n *node, v rules.Value) bool {
	return n.Unit.Symbol == "%" && v.SI <= 1 && v.SI*1.1 > 1
}

func (w *writer) ranking(ctx context.Context, base rules.Case, result *node, inputs []*node, focus *rules.Focus) error {
	effects := map[*node]float64{}
	if err := w.Search(func() error {
		held, errHeld := w.Work(ctx, focus, base)
		points, err := w.nudge(ctx, base, inputs, focus)
		for i := 0; i < len(points) && errHeld == nil; i += 2 {
			n, high := inputs[i/2], points[i+1].Value(result)
			if isNearlyWhole(n, valueIn(base, n)) {
				high = rules.Value{}
			}
			effects[n] = effect(held[0].Value(result), points[i].Value(result), high)
		}
		return cmp.Or(errHeld, err)
	}); err != nil {
		return err
	}
	zeros := slices.DeleteFunc(slices.Clone(inputs), func(n *node) bool { return n.Unit.FromSI(valueIn(base, n).SI) != 0 })
	inputs = slices.DeleteFunc(inputs, func(n *node) bool { return effects[n] == 0 })
	slices.SortStableFunc(inputs, func(a, b *node) int {
		if fact.Same(effects[a], effects[b]) {
			return 0
		}
		return cmp.Compare(effects[b], effects[a])
	})
	shown := inputs[:min(len(inputs), mostLines)]
	points, err := w.nudge(ctx, base, shown, focus)
	if err != nil {
		return err
	} else if len(shown) == 0 {
		w.line("No input moves {} when it is a tenth lower or higher.", w.name(result))
		return nil
	}
	w.line("What moves {} most{}, if each input in turn is a tenth lower or higher:", w.name(result), w.with())
	table := [][]phrase{{say("input"), say("its range"), w.name(result)}}
	for i, n := range shown {
		low, high := points[2*i], points[2*i+1]
		table = append(table, []phrase{
			w.name(n), say("{} to {}", w.show(n, low.Value(n)), w.show(n, high.Value(n))), say("{} to {}", w.show(result, low.Value(result)), w.show(result, high.Value(result))),
		})
		for _, pt := range []*rules.Point{low, high} {
			w.row(say("{}, with {}", w.name(result), w.at([]*node{n}, pt.Case)), result, pt.Value(result))
		}
	}
	if w.reply.Passages = append(w.reply.Passages, finding.Passage{Table: table}); len(inputs) > len(shown) {
		w.notice("+%d more, with less effect", len(inputs)-len(shown))
	}
	if i := slices.IndexFunc(shown, func(n *node) bool { return n.Unit.Offset != 0 || n.Unit.Dimension.IsLevel() }); i >= 0 && len(shown) > 1 {
		w.line("A tenth of {} depends on its scale, so go by the range shown.", w.name(shown[i]))
	}
	if len(zeros) > 0 {
		w.line("A tenth of nothing is nothing, so this leaves out {}.", w.list("and", zeros, w.name))
	}
	w.caveats(focus, points[0])
	return nil
}

// effect is the spread of a result over both steps. Where only one of them has a value, it counts twice.
func effect(held, low, high rules.Value) float64 {
	switch {
	case !low.Known() && !high.Known():
		return 0
	case !low.Known():
		return 2 * math.Abs(high.SI-held.SI)
	case !high.Known():
		return 2 * math.Abs(low.SI-held.SI)
	case same(low, high) && same(low, held):
		return 0
	}
	return max(low.SI, high.SI, held.SI) - min(low.SI, high.SI, held.SI)
}
