package reviewing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// errEdit wraps what stops an edit for good.
var errEdit = errors.New("it failed")

// apply writes an approved edit into a copy, reviews the copy and shares it.
func (rv *Runner) apply(ctx context.Context, a ApplyJob) error {
	f, err := rv.Store.Finding(ctx, a.Finding)
	if err != nil {
		return err
	}
	p := f.Proposal(a.Proposal)
	if p == nil || p.Status != finding.Approved {
		return nil
	}
	fail := func(cause error) error {
		return rv.conclude(ctx, a, finding.Failed, fmt.Sprintf("But %v. The original is untouched.", cause), evidence.Event{})
	}
	original := fileOf(*p)
	data, err := rv.edited(ctx, f, *p, original)
	if err == nil {
		data, err = rv.recalculated(ctx, f, *p, data)
	}
	if errors.Is(err, errEdit) {
		return fail(err)
	} else if err != nil {
		return err
	}
	sum, copied := evidence.Digest(data), copyOf(original, data)
	verdict, err := rv.reviewCopy(ctx, f, original, data)
	if err != nil {
		return err
	}
	if p.Left != "" {
		verdict += " That does not cover " + p.Left + ", which may still have old figures."
	}
	comment := strings.Join([]string{
		p.Text + " " + p.Result,
		"The copy, reviewed: " + verdict,
		"Only its figures have changed, so read what it says about them. Then post it in this thread as the new version. Until someone does, it counts for nothing.",
		fmt.Sprintf("Its SHA-256 is %s. The original, %s, is untouched.", sum, p.Source.SHA256),
	}, "\n")
	if err := rv.Surfaces.For(a.Thread.Channel).Upload(ctx, a.Thread, copied.Name, data, comment, job.IsRetry(ctx)); errors.Is(err, access.ErrRefused) {
		return fail(err)
	} else if err != nil {
		return err
	}
	return rv.conclude(ctx, a, finding.Applied, "Written to "+copied.Name+".", evidence.Event{Document: copied.Name, SHA256: sum})
}

func fileOf(p finding.Proposal) chat.File {
	return chat.File{ID: strings.TrimPrefix(p.Source.Key, p.Source.Message()+"/"), Name: p.Source.Name}
}

func copyOf(original chat.File, data []byte) chat.File {
	return chat.File{ID: workspace.CopyID(original.ID, evidence.Digest(data)), Name: workspace.CopyName(original.Name)}
}

// edited returns the document with this edit and those applied to it before.
func (rv *Runner) edited(ctx context.Context, f *finding.Finding, p finding.Proposal, original chat.File) ([]byte, error) {
	limits := rv.Policies.Limits.Document
	data, err := rv.Surfaces.For(f.Card.Thread.Channel).Download(ctx, original, limits.Bytes)
	switch {
	case errors.Is(err, chat.ErrUnavailable):
		return nil, fmt.Errorf("%w: %w", errEdit, err)
	case err != nil:
		return nil, err
	case slices.Contains(f.Reread, p.Source.SHA256):
		return nil, fmt.Errorf("%w: Rev has been upgraded, and now reads %s differently", errEdit, original.Name)
	case evidence.Digest(data) != p.Source.SHA256:
		return nil, fmt.Errorf("%w: %s is no longer the file that was reviewed", errEdit, original.Name)
	}
	edits := p.Edits()
	for _, other := range f.Proposals {
		if other.Status != finding.Applied || other.Source.SHA256 != p.Source.SHA256 {
			continue
		}
		for _, edit := range other.Edits() {
			if !slices.ContainsFunc(edits, func(e document.Edit) bool { return e.At.Overlaps(edit.At) }) {
				edits = append(edits, edit)
			}
		}
	}
	if data, err = document.Replace(ctx, original.Name, data, limits, edits...); err != nil {
		return nil, fmt.Errorf("%w: %w", errEdit, err)
	}
	return data, nil
}

// recalculated gives the formulas of an edited workbook their results, which the edit has cleared. Any other file stays as it is.
func (rv *Runner) recalculated(ctx context.Context, f *finding.Finding, p finding.Proposal, data []byte) ([]byte, error) {
	if !slices.ContainsFunc(f.Draft.Workbooks, func(w finding.Workbook) bool { return w.Source == p.Source.Key }) {
		return data, nil
	}
	original := fileOf(p)
	session, err := rv.openCopy(ctx, f, original, data)
	if err != nil {
		return nil, err
	}
	results, err := session.Refresh(ctx, evidence.Digest(data))
	if err := cmp.Or(err, rv.flush(ctx, session)); err != nil {
		return nil, err
	}
	if data, err = document.Refresh(ctx, original.Name, data, rv.Policies.Limits.Document, results); err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %w", errEdit, err)
	}
	return data, err
}

// openCopy opens the thread as if a copy had been posted in place of the original.
func (rv *Runner) openCopy(ctx context.Context, f *finding.Finding, original chat.File, data []byte) (*review.Session, error) {
	copied := copyOf(original, data)
	if err := rv.Index.Keep(ctx, copied, data); err != nil {
		return nil, err
	}
	// The other documents count as their own approved copies have them.
	substitutes := map[string]chat.File{}
	for _, p := range f.Proposals {
		if p.Copy.ID != "" {
			substitutes[fileOf(p).ID] = p.Copy
		}
	}
	substitutes[original.ID] = copied
	return rv.open(ctx, f.Request, f, func(b *dossier.Brief, _ thread.State) {
		b.Substitute, b.Unseen = substitutes, f.Basis.Unseen
	})
}

// reviewCopy makes no card, since nobody has adopted the copy yet.
func (rv *Runner) reviewCopy(ctx context.Context, f *finding.Finding, original chat.File, data []byte) (string, error) {
	session, err := rv.openCopy(ctx, f, original, data)
	if err != nil {
		return "", err
	}
	draft, err := rv.Planner.Plan(ctx, session)
	if err != nil {
		return "", err
	}
	reviewed, err := session.Vet(ctx, draft)
	if err != nil {
		return "", err
	}
	verdict := reviewed.Card.Verdict() + "."
	if reviewed.Card.Outcome != card.Clean {
		verdict += " " + reviewed.Card.Tally
	}
	return verdict, rv.flush(ctx, session)
}

// conclude records what came of an approval, on every card that shows it.
func (rv *Runner) conclude(ctx context.Context, a ApplyJob, status finding.ProposalStatus, result string, event evidence.Event) error {
	event.Kind, event.Proposal = evidence.EditApplied, a.Proposal
	if status == finding.Failed {
		event.Kind = evidence.EditFailed
	}
	return rv.Store.Atomically(ctx, func(ctx context.Context) error {
		if err := rv.Threads.Remember(ctx, a.Thread, finding.Memo{Kind: finding.EditMemo, Text: result}); err != nil {
			return err
		}
		findings, err := rv.Threads.Findings(ctx, a.Thread)
		for _, f := range findings {
			p := f.Proposal(a.Proposal)
			if err != nil || p == nil || p.Status != finding.Approved {
				continue
			}
			if event.SHA256 != "" {
				p.Copy = chat.File{ID: workspace.CopyID(fileOf(*p).ID, event.SHA256), Name: event.Document}
				p.Changes = append(p.Changes, fmt.Sprintf("The copy has SHA-256 %.12s, and the original %.12s.", event.SHA256, p.Source.SHA256))
			}
			if p.Status, p.Result = status, p.Result+" "+result; f.Card.ID == a.Finding {
				err = rv.Threads.SaveFinding(ctx, f, event)
			} else {
				err = rv.Store.SaveFinding(ctx, f)
			}
		}
		return err
	})
}
