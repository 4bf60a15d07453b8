package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/review"
)

type publishArgs struct {
	Rows []struct {
		Label, Computed, Printed string
	}
	Remarks []struct {
		Level card.Level
		Text  string
	}
	Questions []struct{ To, Ask string }
	Why       string `json:"why_it_matters"`
	Answer    string
}

// maxAdditions bounds each of the lists that the model can add to.
const maxAdditions = 20

// publish adds the model's part to a copy of the rules' draft, and keeps the
// result if the guard passes it.
func (v *view) publish(ctx context.Context, args publishArgs) (any, error) {
	if max(len(args.Rows), len(args.Remarks), len(args.Questions)) > maxAdditions {
		return nil, refuse("a list has more than %d items", maxAdditions)
	}
	a := &addition{view: v, Draft: clone(v.found)}
	a.Edits = slices.Concat(a.Edits, v.proposals)
	if err := errors.Join(a.addRows(args), a.addRemarks(args), a.addProse(args)); err != nil {
		return nil, err
	}
	if err := a.account(); err != nil {
		return nil, err
	}
	if _, err := v.Vet(ctx, a.Draft); err != nil {
		return nil, refusal{err}
	}
	if err := a.watchQuoted(ctx); err != nil {
		return nil, err
	}
	for _, row := range a.Rows[len(v.found.Rows):] {
		if row.Printed == nil || !v.underReview(*row.Printed) {
			continue
		}
		printed, _ := v.Figure(*row.Printed) // Vet has read it
		if _, err := v.Adopt(ctx, row.Printed.Source, printed); err != nil {
			return nil, err
		}
	}
	v.result = a.Draft
	return object{"published": true}, nil
}

func clone(d *finding.Draft) *finding.Draft {
	c := *d
	c.Remarks, c.Rows, c.Questions = slices.Clone(d.Remarks), slices.Clone(d.Rows), slices.Clone(d.Questions)
	c.Inferred, c.Assumptions = slices.Clone(d.Inferred), slices.Clone(d.Assumptions)
	return &c
}

func (v *view) underReview(r evidence.Reference) bool {
	s := v.Dossier.Source(r.Source)
	return slices.Contains(v.Dossier.Documents, s) || slices.Contains(v.Dossier.Messages, s)
}

// row pairs an output with a printed figure, which may be absent.
func (v *view) row(computed, printed string) (finding.Row, error) {
	ref, err := v.value(computed)
	row := finding.Row{Computed: ref, ByModel: true}
	switch {
	case err != nil:
		return row, err
	case ref.To != evidence.Output:
		return row, refuse("%q is not a run's output", computed)
	case v.made[ref.Run] != nil && v.made[ref.Run].whatIf:
		return row, refuse("%q is a what-if, which belongs in answer", computed)
	case printed == "":
		return row, nil
	}
	figure, err := v.value(printed)
	if err != nil {
		return row, err
	}
	switch {
	case figure.To != evidence.Figure || !v.underReview(figure):
		return row, refuse("%q is not a figure in the thread or in a document under review", printed)
	case slices.ContainsFunc(v.found.Rows, func(r finding.Row) bool { return r.Printed != nil && overlap(*r.Printed, figure) }):
		return row, refuse("the draft has already judged %q", printed)
	case v.feeds(figure, ref):
		return row, refuse("%q is an input of that run, so it cannot be its result", printed)
	}
	if row.Printed = &figure; figure.Unit != "" {
		row.Computed.As = figure.Unit
	}
	if judged, err := v.Judge(row); err != nil {
		return row, refuse("%q and %q: %w", computed, printed, err)
	} else if judged.Coarse {
		return row, refuse("%q is rounded too coarsely to confirm or to refute", printed)
	}
	return row, nil
}

func overlap(a, b evidence.Reference) bool {
	return a.Source == b.Source && a.Span.Overlaps(b.Span)
}

// feeds reports whether a figure is among the inputs behind an output.
func (v *view) feeds(figure, output evidence.Reference) bool {
	for _, origin := range v.runOf(output).Origins {
		if origin.To == evidence.Figure && overlap(origin, figure) || origin.To == evidence.Output && v.feeds(figure, origin) {
			return true
		}
	}
	return false
}

type editArgs struct{ Printed, Computed string }

func (v *view) proposeEdit(ctx context.Context, args editArgs) (any, error) {
	row, err := v.row(args.Computed, args.Printed)
	if err != nil {
		return nil, err
	}
	made := v.made[row.Computed.Run]
	if made == nil || len(made.disputed) > 0 || slices.ContainsFunc(v.edits, func(r finding.Row) bool { return row.Printed != nil && overlap(*r.Printed, *row.Printed) }) {
		return nil, refuse("an edit needs a run of your own on undisputed inputs, and a place that has no edit yet")
	}
	id, err := v.ProposeEdit(ctx, []finding.Row{row}, "")
	if errors.As(err, new(review.NoEditError)) {
		return nil, refusal{err}
	} else if err != nil {
		return nil, err
	}
	v.edits, v.proposals = append(v.edits, row), append(v.proposals, id)
	return object{"proposed": true}, nil
}
