package answer

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
)

// calculate works out a sum. It says nothing if the calculator finds that it is none.
func (w *writer) calculate(ctx context.Context, q question.Question) error {
	var named []*node
	for _, symbol := range slices.Sorted(maps.Keys(q.Sum.Things)) {
		named = append(named, w.nodes[q.Sum.Things[symbol]])
	}
	focus := rules.FocusOn(named, nil)
	return w.forEachVariant(focus, nil, func(_, c rules.Case) error {
		points, err := w.Work(ctx, focus, c)
		if err != nil {
			return err
		}
		values, taken := map[string]rules.Value{}, rules.Case{}
		for symbol, f := range q.Sum.Figures {
			if values[symbol], err = w.Supposed(ctx, new(node), fact.Fact{Figure: f}, &w.asked.Origin, rules.Value{}); err != nil {
				return err
			} else if !values[symbol].Known() {
				return rules.ErrIncalculable
			}
		}
		for symbol, t := range q.Sum.Things {
			n := w.nodes[t]
			if values[symbol], taken[n] = points[0].Value(n), points[0].Value(n); !taken[n].Known() {
				w.line("{} has no value.", w.name(n))
				return nil
			}
		}
		sum, err := w.Calculate(ctx, q.Sum.Formula, q.Sum.Unit, values)
		if err == nil {
			w.total(q.Sum, sum, w.at(named, taken))
		}
		return err
	})
}

func (w *writer) total(asked *question.Sum, sum rules.Sum, given phrase) {
	typed := cite(w.asked.Cite(evidence.Name, asked.At))
	switch {
	case sum.Unread:
		w.skipped = true
	case sum.Error != nil:
		w.reply.Kind = cmp.Or(w.reply.Kind, Refused)
		w.line("I cannot work out {}: {}.", typed, sum.Error)
	default:
		w.reply.Digits[sum.Value] = inputDigits
		w.draft.Rows = append(w.draft.Rows, finding.Row{Label: typed, Computed: sum.Value})
		text := say("{} = {}", typed, cite(sum.Value))
		if given != nil {
			text = say("{}, with {}", text, given)
		}
		if sum.Assumed != nil {
			text = say("{}, assuming that {}", text, sum.Assumed)
		}
		w.line("{}", text)
	}
}
