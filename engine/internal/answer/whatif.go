package answer

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// whatIf says what moves with the question's values, and which limits would break.
func (w *writer) whatIf(ctx context.Context, q question.Question) error {
	w.follow(w.order...)
	results, limits := w.reach(w.order...)
	if w.Aside && len(results)+len(limits) == 0 {
		return nil
	}
	if !w.Aside {
		w.line("What if, with {}:", w.at(w.order, w.given))
		w.offerAdoption(q)
	}
	focus := rules.FocusOn(results, limits)
	err := w.forEachVariant(focus, nil, func(held, supposed rules.Case) error {
		points, err := w.Work(ctx, focus, held, supposed)
		if err == nil {
			w.moves(results, w.nodesOf(q.Focus), limits, points[0], points[1])
			w.caveats(focus, points[1])
		}
		return err
	})
	w.brokenAnyway(limits)
	w.incomplete()
	return err
}

// offerAdoption lets a what-if be made real, unless it is one of several, or supposes a result or a value that cannot be.
func (w *writer) offerAdoption(q question.Question) {
	w.reply.Supposed = nil
	if w.reply.Kind != "" && !q.BuildsOn || slices.ContainsFunc(w.order, func(n *node) bool { return !n.IsSettable() || isOdd(n, w.given[n]) }) {
		return
	}
	for _, n := range w.order {
		v := w.given[n]
		v.Ref.As = ""
		w.reply.Supposed = append(w.reply.Supposed, finding.Supposition{Target: w.Graph.Target(n.Quantities[0]), Value: v.Ref})
	}
}

func (w *writer) moves(results, asked []*node, limits []*rules.Limit, before, after *rules.Point) {
	var lines []phrase
	bounded := map[*node]bool{}
	for _, l := range tightest(limits, after) {
		was, s := before.Standing(l), after.Standing(l)
		stillHolds := was.Known && was.Holds && s.Known && s.Holds
		if stillHolds && was.Number == s.Number {
			continue
		}
		text := w.limit(l, s, was)
		switch {
		case !s.Known || !was.Known:
		case was.Holds && !s.Holds:
			text = say("{}. This limit would break.", text)
		case !was.Holds && s.Holds:
			text = say("{}. It is broken now, and would hold.", text)
		case !s.Holds:
			text = say("{}. It is broken already.", text)
		}
		lines, bounded[l.Of] = append(lines, text), s.Known && l.Claim == ""
	}
	w.lines(lines, mostLines)
	moved := slices.DeleteFunc(slices.Clone(results), func(n *node) bool { return same(before.Value(n), after.Value(n)) })
	for _, n := range moved {
		w.row(w.name(n), n, after.Value(n))
	}
	if len(moved)+len(lines) == 0 {
		w.line("No result that I have read moves.")
	} else if !slices.ContainsFunc(limits, func(l *rules.Limit) bool { return applies(after.Standing(l)) }) && !w.Aside {
		defer w.line("No limit here bounds what moves.")
	}
	moved, lines = slices.DeleteFunc(moved, func(n *node) bool { return bounded[n] }), nil
	first := chief(moved, asked, nil, mostLines)
	if len(moved) <= mostLines && !slices.ContainsFunc(first, func(n *node) bool { return slices.Contains(asked, n) }) {
		first = nil
	}
	for _, n := range append(first, slices.DeleteFunc(moved, func(n *node) bool { return slices.Contains(first, n) })...) {
		if v := after.Value(n); v.Known() {
			lines = append(lines, say("• {}: {} → {}", w.name(n), w.show(n, before.Value(n)), w.show(n, v)))
		} else {
			lines = append(lines, say("! {} {}.", w.name(n), v.Why))
		}
	}
	w.lines(lines, mostLines)
}
