package review

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// Why the guard refuses, besides the errors of package finding.
var (
	ErrInvented      = errors.New("a number must be a reference to a source or a run")
	ErrUncited       = errors.New("a checker's input must be a reference to a source or a run")
	ErrForeignRun    = errors.New("the run belongs to another review")
	ErrHiddenFailure = errors.New("a check failed, so the finding must state a discrepancy")
	ErrDuplicate     = errors.New("the thread already has this finding")
	ErrStale         = errors.New("an input changed during the review")
)

// ErrRefused wraps a refusal of the draft itself, which trying again does not mend.
var ErrRefused = errors.New("the review's own guard refused its result")

// PublishResult decides whether a finding that Finish made may be posted. Call it in the
// transaction that stores the finding, and say whether anything that it rests on has
// moved since it was read. Head is the thread's current finding, or nil.
func (s *Session) PublishResult(f, head *finding.Finding, moved bool) error {
	switch {
	case s.published:
		return ErrDuplicate
	case moved:
		return s.refuse(ErrStale, &f.Draft)
	case head != nil && head.Card.Status != card.Stale && f.AddsNothingTo(head):
		return ErrDuplicate
	}
	s.published = true
	return nil
}

// Finish is Vet for a draft that is meant to be published. It logs a refusal.
func (s *Session) Finish(ctx context.Context, draft *finding.Draft) (*finding.Finding, error) {
	f, err := s.Vet(ctx, draft)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrRefused, s.refuse(err, draft))
	}
	return f, nil
}

// refuse logs the kind of refusal, and none of the text that it may quote.
func (s *Session) refuse(err error, draft *finding.Draft) error {
	e := evidence.Event{Kind: evidence.PublishRefused, Reason: "the draft is malformed"}
	for _, kind := range []error{ErrInvented, ErrForeignRun, ErrHiddenFailure, ErrStale, finding.ErrUnknownRun, finding.ErrUnknownSource, finding.ErrFailedRun} {
		if errors.Is(err, kind) {
			e.Reason = kind.Error()
		}
	}
	if len(draft.Rows) > 0 {
		e.Run = draft.Rows[0].Computed.Run
	}
	s.Log(e)
	return err
}

// Vet applies those of the guard's rules that do not depend on time, and
// returns the finding that the draft would make.
func (s *Session) Vet(ctx context.Context, draft *finding.Draft) (*finding.Finding, error) {
	if err := s.vetNumbers(ctx, draft); err != nil {
		return nil, err
	}
	f, err := finding.Render(draft, &s.record, s.Request.Thread)
	if err != nil {
		return nil, err
	}
	if err := s.vetFailures(f); err != nil {
		return nil, err
	}
	for _, source := range f.Sources {
		if source.Thread != s.Request.Thread { // ReadThread has logged the others
			s.logRead(s.Source(source.Key))
		}
	}
	f.Card.ID, f.Card.Revision, f.Card.Policy = evidence.NewID("F"), s.revision(), s.Policies.Digest
	f.Request, f.Published, f.Asks = s.Request, s.reviewer.Now(), slices.Clone(s.brief.Asks)
	for _, p := range s.proposals {
		if slices.Contains(draft.Edits, p.ID) {
			f.Offer(p.Proposal, p.kinds)
		}
	}
	s.SetBasis(f)
	f.Seen = s.Dossier.Written()
	for _, q := range draft.Questions {
		f.Asks = append(f.Asks, graph.Ask{Subject: q.Subject, Person: q.To, Since: s.Dossier.Newest()})
	}
	return f, nil
}

// SetBasis has a finding rest on the session's graph as it stands.
func (s *Session) SetBasis(f *finding.Finding) {
	f.Graph, f.Heard, f.Watches = s.Graph, s.Position, s.Dossier.Watches()
	f.Basis = finding.Basis{Basis: s.Graph.Basis(), Unseen: s.Dossier.Unseen, Quoted: s.Dossier.Quoted}
	for id, held := range f.Basis.Quantities {
		if held.Home != "" && held.Label != graph.Unnamed {
			held.Label = s.Policies.Mask(held.Label)
			f.Basis.Quantities[id] = held
		}
	}
}

// vetNumbers checks that each number is a quotation, or the output of one of this session's runs.
func (s *Session) vetNumbers(ctx context.Context, draft *finding.Draft) error {
	return errors.Join(vetWords(draft), vetRows(draft), s.vetRuns(ctx, draft))
}

func vetWords(draft *finding.Draft) error {
	for _, phrase := range draft.Phrases() {
		for _, part := range phrase {
			if strings.ContainsFunc(part.Words, unicode.IsNumber) {
				return fmt.Errorf("%w: %q", ErrInvented, part.Words)
			}
		}
	}
	return nil
}

// vetRows keeps a quotation from posing as a computed value.
func vetRows(draft *finding.Draft) error {
	for _, row := range draft.Rows {
		if row.Computed.To != evidence.Output {
			return fmt.Errorf("%w: a row's computed value is not a run's output", ErrInvented)
		}
	}
	for _, l := range draft.Limits {
		if l.Value.To != evidence.Output || l.Margin.To != evidence.Output {
			return fmt.Errorf("%w: a limit's value or margin is not a run's output", ErrInvented)
		}
	}
	return nil
}

// vetRuns refuses runs from elsewhere, whose inputs this review has not read.
func (s *Session) vetRuns(ctx context.Context, draft *finding.Draft) error {
	for _, ref := range draft.References() {
		if ref.Run == "" || s.record.Runs[ref.Run] != nil {
			continue
		}
		run, err := s.reviewer.Store.Run(ctx, ref.Run)
		if err != nil {
			return err
		}
		if run == nil {
			return fmt.Errorf("%w: %q", finding.ErrUnknownRun, ref.Run)
		}
		return fmt.Errorf("%w: %s", ErrForeignRun, ref.Run)
	}
	return nil
}

// vetFailures looks at every run of the session, cited or not, so that leaving
// one out hides nothing. Nor can one discrepancy stand in for another.
func (s *Session) vetFailures(f *finding.Finding) error {
	if i := slices.IndexFunc(f.Card.Rows, card.Row.Wrong); i >= 0 && !f.Wrong() {
		return fmt.Errorf("%w: %s", ErrHiddenFailure, f.Card.Rows[i].Label)
	}
	if i := slices.IndexFunc(f.Card.Limits, card.Limit.Broken); i >= 0 && f.Card.Outcome != card.Discrepancy {
		return fmt.Errorf("%w: %s", ErrHiddenFailure, f.Card.Limits[i].Label)
	}
	stated, shown := map[evidence.Reference]bool{}, map[string]bool{}
	for _, ref := range f.Draft.References() {
		// A check that a model left unfinished is stated as unchecked.
		if ref.To == evidence.Check {
			stated[ref] = f.Wrong() || f.Draft.LeavesUnchecked(ref)
		}
	}
	for _, row := range f.Draft.Rows {
		shown[row.Computed.Run] = true
	}
	for _, run := range s.runs {
		// The calculator gives a verdict on each result, which its row shows.
		owed := !s.probes[run] || shown[run.RunID] && !s.Policies.Reads(run.Checker)
		for _, check := range run.Checks {
			if !check.Pass && owed && !stated[CheckOf(run, check.Name)] {
				return fmt.Errorf("%w: %s in run %s", ErrHiddenFailure, check.Name, run.RunID)
			}
		}
	}
	return nil
}

// CheckOf refers to one of a run's checks.
func CheckOf(run *evidence.Run, name string) evidence.Reference {
	return evidence.Reference{To: evidence.Check, Run: run.RunID, Path: name}
}
