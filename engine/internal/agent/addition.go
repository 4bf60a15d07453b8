package agent

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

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
