package answer

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// value says what holds for an input and who set it, or what a result comes to.
func (w *writer) value(ctx context.Context, q question.Question) error {
	n := w.nodes[q.Subject]
	if !n.Worked || n.IsSettable() {
		w.stated(n)
		var lines []phrase
		for _, l := range tightest(slices.DeleteFunc(slices.Clone(w.Limits), func(l *rules.Limit) bool { return l.Bound != n && l.Of != n }), new(rules.Point)) {
			if !w.restsOnSeveral(rules.FocusOn(nil, []*rules.Limit{l})) {
				lines = append(lines, w.limit(l, l.Held, rules.Standing{}))
			}
			if len(lines) == mostColumns {
				break
			}
		}
		w.lines(lines, mostColumns)
		return w.correct(ctx, q, n.Candidates...)
	}
	limits := slices.DeleteFunc(slices.Clone(w.Limits), func(l *rules.Limit) bool { return l.Of != n })
	focus := rules.FocusOn([]*node{n}, limits)
	var values []rules.Value
	err := w.forEachVariant(focus, nil, func(_, c rules.Case) error {
		points, err := w.Work(ctx, focus, c)
		if err != nil {
			return err
		}
		values = append(values, points[0].Value(n))
		w.worked(n, points[0].Value(n))
		for _, l := range tightest(limits, points[0]) {
			w.line("{}", w.limit(l, points[0].Standing(l), rules.Standing{}))
		}
		w.caveats(focus, points[0])
		return nil
	})
	if err != nil {
		return err
	}
	return w.correct(ctx, q, values...)
}

// worked gives a result, and the figure that its source prints if that is another.
func (w *writer) worked(n *node, v rules.Value) {
	w.row(w.name(n), n, v)
	switch printed, err := w.Figure(n.Printed.Ref); {
	case !v.Known():
		w.line("{} {}.", w.name(n), v.Why)
	case err == nil && n.Printed.Ref.To == evidence.Figure && !printed.Repeats(v.SI):
		w.line("{} comes to {}{}. It is printed as {}, in {}.", n.Name, w.show(n, v), w.with(), cite(n.Printed.Ref), where(*n.Place))
	default:
		w.line("{} comes to {}{}.", w.placed(n), w.show(n, v), w.with())
	}
}

// correct says so if the asker has given the subject a value that it does not have.
func (w *writer) correct(ctx context.Context, q question.Question, values ...rules.Value) error {
	if q.Goal == nil || slices.ContainsFunc(values, func(v rules.Value) bool { return v.Known() && q.Goal.Value.Repeats(v.SI) }) {
		return nil
	}
	claimed, err := w.Supposed(ctx, w.nodes[q.Subject], q.Goal.Value, &w.asked.Origin, rules.Value{})
	if claimed.Known() {
		w.line("That is not the {} in your question.", cite(claimed.Ref))
	}
	return err
}

func (w *writer) stated(n *node) {
	q := n.Quantities[0]
	switch {
	case len(n.Candidates) == 0:
		w.line("Nothing that I have read gives a value for {}.", w.name(n))
	case len(n.Candidates) == 1:
		w.line("{} is {}, {}.", n.Name, w.show(n, n.Held), w.origin(n, n.Held))
	case q.Disputed():
		w.line("{} is in dispute, and nobody has settled which of these holds:", w.name(n))
	default:
		w.line("{} has several values:", w.name(n))
	}
	for _, v := range n.Candidates {
		if w.row(w.name(n), n, v); len(n.Candidates) > 1 {
			w.line("• {}, {}", w.show(n, v), w.origin(n, v))
		}
	}
	for _, old := range slices.Backward(q.Retired) {
		if said := old.Support[0]; old.Base == nil && said.Formula() == "" && !said.Worded {
			w.line("It was {} before, in {}.", cite(said.Cite()), where(said.Place()))
			break
		}
	}
	for _, query := range w.Graph.Queries() {
		if slices.Contains(query.Candidates(), q) {
			w.line("! {} in {} may be a change to it, which nobody has confirmed.", cite(query.Source.Cite(evidence.Quote, query.Span)), where(query.Place()))
		}
	}
}

// origin says who gave an input one of its values, where and when.
func (w *writer) origin(n *node, v rules.Value) phrase {
	said, known := statementOf(n, v)
	if !known {
		return say("as it is given")
	}
	at := said.Place()
	author, date := cite(part(evidence.Author, at)), cite(part(evidence.Date, at))
	switch {
	case said.Source.IsDocument() && w.Dossier.Alone:
		return say("from {}", where(at))
	case said.Source.IsDocument():
		return say("from {}, posted by {} on {}", where(at), author, date)
	case said.Source.Thread == w.Request.Thread:
		return say("set in {} of {}", where(at), date)
	}
	return say("set in {}", where(at))
}

// statementOf returns the statement that gave an input a value.
func statementOf(n *node, v rules.Value) (graph.Statement, bool) {
	for i := 0; len(n.Quantities) > 0 && i < len(n.Quantities[0].Holding); i++ {
		if holding := n.Quantities[0].Holding; len(holding) == 1 || fact.Same(holding[i].Value, v.SI) {
			return holding[i].Support[0], true
		}
	}
	return graph.Statement{}, false
}
