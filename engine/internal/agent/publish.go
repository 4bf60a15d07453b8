package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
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
	return a.Source == b.Source && a.Span.Block == b.Span.Block && a.Span.Start < b.Span.End && b.Span.Start < a.Span.End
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

// An addition is the rules' draft with the model's part going in.
type addition struct {
	*view
	*finding.Draft

	// written is all the prose that the model has put on the card.
	written finding.Phrase
}

func (a *addition) addRows(args publishArgs) error {
	for _, given := range args.Rows {
		row, err := a.row(given.Computed, given.Printed)
		if err != nil {
			return err
		}
		if row.Label, err = a.cardProse(given.Label); err != nil {
			return err
		}
		if row.Printed != nil {
			row.Label = finding.Say("{} ({})", row.Label, place(*row.Printed))
		}
		if !slices.ContainsFunc(a.Rows, func(r finding.Row) bool { return row.Printed == nil && r.Computed == row.Computed }) {
			a.Rows = append(a.Rows, row)
		}
	}
	for _, edit := range a.edits {
		if !slices.ContainsFunc(a.Rows, func(r finding.Row) bool {
			return r.Computed == edit.Computed && r.Printed != nil && *r.Printed == *edit.Printed
		}) {
			return refuse("the edit that you proposed needs its row")
		}
	}
	return nil
}

func place(r evidence.Reference) finding.Phrase {
	return finding.Cite(evidence.Reference{To: evidence.Place, Source: r.Source, Span: r.Span})
}

func (a *addition) addRemarks(args publishArgs) error {
	for _, given := range args.Remarks {
		text, err := a.cardProse(given.Text)
		if err != nil {
			return err
		}
		if given.Level == card.Conflict && (!a.citesRivals(text) || len(args.Questions) == 0) {
			return refuse("a conflict must cite two different figures of one dimension, and come with a question")
		}
		a.Remarks = append(a.Remarks, finding.Remark{Level: given.Level, Text: text, ByModel: true})
	}
	for _, given := range args.Questions {
		to, err := a.resolve(given.To)
		if err != nil || to.Source == "" {
			return refuse("%q is not a source, whose author could be asked", given.To)
		}
		ask, err := a.cardProse(given.Ask)
		if err != nil {
			return err
		}
		person := a.Dossier.Source(to.Source).Author
		if !slices.ContainsFunc(a.Questions, func(q finding.Question) bool { return q.To.ID == person.ID }) {
			a.Questions = append(a.Questions, finding.Question{Subject: "model", To: person, Ask: ask, ByModel: true})
		}
	}
	return nil
}

// cardProse is prose that stays on the card as a claim about the design.
func (a *addition) cardProse(text string) (finding.Phrase, error) {
	phrase, err := a.prose(text)
	if err == nil && len(phrase) == 0 {
		return nil, refuse("a text is empty")
	}
	for _, part := range phrase {
		if part.Ref != nil && a.made[part.Ref.Run] != nil && a.made[part.Ref.Run].whatIf {
			return nil, refuse("a what-if belongs in answer")
		}
	}
	a.written = append(a.written, phrase...)
	return phrase, err
}

// watchQuoted has the card go stale if a figure that the model's prose quotes is changed.
func (a *addition) watchQuoted(ctx context.Context) error {
	for _, part := range a.written {
		if part.Ref == nil || part.Ref.To != evidence.Figure && part.Ref.To != evidence.Quote {
			continue
		}
		source := a.Dossier.Source(part.Ref.Source)
		for _, f := range figuresIn(source, part.Ref.Span) {
			if _, err := a.Adopt(ctx, source.Key, f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *addition) citesRivals(text finding.Phrase) bool {
	var figures []fact.Figure
	for _, part := range text {
		if part.Ref == nil || part.Ref.To != evidence.Figure {
			continue
		}
		f, _ := a.Figure(*part.Ref) // resolve has read it
		if slices.ContainsFunc(figures, func(other fact.Figure) bool {
			return other.Unit.Dimension == f.Unit.Dimension && !fact.Same(other.SI(), f.SI())
		}) {
			return true
		}
		figures = append(figures, f)
	}
	return false
}

func (a *addition) addProse(args publishArgs) (err error) {
	if args.Why != "" {
		if a.Why, err = a.cardProse(args.Why); err != nil {
			return err
		}
	}
	a.Answer, err = a.prose(args.Answer)
	return err
}
