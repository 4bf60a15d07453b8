package answer

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// margins lists the limits, tightest first.
func (w *writer) margins(ctx context.Context, q question.Question) error {
	limits, named := w.Limits, w.nodesOf(q.Focus)
	if named != nil {
		_, limits = w.Reach(named...)
		limits = concerning(limits, named)
	}
	if limits == nil && w.Limits != nil {
		w.line("No limit that I know of bears on {}.", w.list("or", named, w.name))
	} else if !slices.ContainsFunc(limits, func(l *rules.Limit) bool { return applies(l.Held) }) {
		w.line("I know of no limit on this design, so there is no margin to give. A document can set one, and so can a message that says what a result must stay under.")
		limits = nil
	}
	focus := rules.FocusOn(nil, limits)
	err := w.forEachVariant(focus, nil, func(_, c rules.Case) error {
		points, err := w.Work(ctx, focus, c)
		if err != nil {
			return err
		}
		var lines []phrase
		for _, l := range tightest(limits, points[0]) {
			lines = append(lines, w.limit(l, points[0].Standing(l), rules.Standing{}))
		}
		if len(lines) > 1 || w.order != nil && lines != nil {
			w.line("Tightest first{}:", w.with())
		}
		w.lines(lines, mostLines)
		w.caveats(focus, points[0])
		return nil
	})
	var gaps []phrase
	for _, gap := range w.Gaps {
		gaps = append(gaps, say("! Not checked: {}", gap))
	}
	w.lines(gaps, mostLines/2)
	w.incomplete()
	return err
}
