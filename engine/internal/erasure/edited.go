package erasure

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// eraseEdited erases the words that a revision has taken out of a message.
func (e *Eraser) eraseEdited(ctx context.Context, r workspace.Revision) error {
	m := r.After.Message
	if r.Before == nil || m.Deleted {
		return nil
	}
	if r.Before.Decision != nil && m.Decision == nil {
		if err := e.DecisionReworded(ctx, m.Thread(), m.TS, m.Text); err != nil {
			return err
		}
	}
	if r.Before.Text == m.Text {
		return nil
	}
	citations, err := e.citationsOf(ctx, m, m.Key())
	if err != nil {
		return err
	}
	retracted, err := e.retraction(ctx, r.Before.Text, m.Text, threadsOf(citations)...)
	if err != nil || !retracted.Any() {
		return err
	}
	if err := e.redactRecords(ctx, m, r.Before.Text); err != nil {
		return err
	}
	return e.eraseCitations(ctx, citations, loss{r.Before.Text, retracted.Redact})
}

// FileEdited keeps the earlier version of an edited file for the findings that cite it, unless words were taken out of it.
func (e *Eraser) FileEdited(ctx context.Context, carriers []workspace.Entry, old workspace.File, now *document.Document) error {
	before, err := e.Store.Document(ctx, old.SHA256)
	if err != nil {
		return err
	}
	if err := e.Store.SaveFile(ctx, workspace.File{ID: workspace.CopyID(old.ID, old.SHA256), SHA256: old.SHA256, Final: true}, nil, nil); err != nil {
		return err
	}
	var citations []Citation
	for _, m := range carriers {
		some, err := e.citationsOf(ctx, m.Message, m.Key()+"/"+old.ID)
		if err != nil {
			return err
		}
		citations = append(citations, some...)
	}
	retracted, err := e.retraction(ctx, textOf(before), textOf(now), threadsOf(citations)...)
	if err != nil || !retracted.Any() {
		return err
	}
	if err := e.eraseCitations(ctx, citations, loss{textOf(before), retracted.Redact}); err != nil {
		return err
	}
	return e.Store.EraseCopies(ctx, old.ID)
}

// retraction returns the words that an edit has taken out of a text, any of which may be a secret.
// Figures that a card in one of the threads uses are not among them.
func (e *Eraser) retraction(ctx context.Context, before, after string, threads ...chat.Thread) (finding.Retracted, error) {
	remaining := []string{after}
	for _, t := range threads {
		findings, err := e.Threads.Findings(ctx, t)
		if err != nil {
			return finding.Retracted{}, err
		}
		for _, f := range findings {
			remaining = append(remaining, f.Figures()...)
		}
	}
	return finding.Retraction(before, remaining...), nil
}

func threadsOf(citations []Citation) (threads []chat.Thread) {
	for _, c := range citations {
		if !slices.Contains(threads, c.Thread) {
			threads = append(threads, c.Thread)
		}
	}
	return threads
}
