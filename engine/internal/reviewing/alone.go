package reviewing

import (
	"cmp"
	"context"
	"errors"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

var localAuthor = chat.Person{ID: "local", Name: "the author"}

// Terms are what a caller adds to the brief of a review that is alone.
type Terms struct {
	Edits     int
	OneDesign bool
}

// ReviewAlone reviews files that the index has kept, together and with no
// conversation around them. It needs no Surface and no Queue.
func (rv *Runner) ReviewAlone(ctx context.Context, files []chat.File, terms Terms) (*finding.Finding, error) {
	m := chat.Message{Channel: surface.Nowhere, TS: chat.At(rv.Now()), Author: localAuthor, Files: files, Mention: true}
	if _, err := rv.Index.Add(ctx, m); err != nil {
		return nil, err
	}
	req := finding.Request{Channel: surface.Nowhere, Thread: m.Thread(), Trigger: m.TS, By: m.Author, Answer: true}
	session := rv.Reviewer.Open(req, dossier.Brief{Channel: surface.Nowhere, Thread: m.Thread(), Until: m.TS, Alone: true, Edits: terms.Edits, OneDesign: terms.OneDesign})
	draft, err := rv.Planner.Plan(ctx, session)
	if err != nil {
		return nil, err
	}
	f, err := session.Finish(ctx, draft)
	if err != nil {
		return nil, err
	}
	err = rv.Store.Atomically(ctx, func(ctx context.Context) error {
		if kept, err := rv.Index.Message(ctx, m.Channel.ID, m.TS); err != nil || kept.Deleted {
			return cmp.Or(err, errors.New("the review was forgotten while it ran"))
		}
		if err := session.Flush(ctx); err != nil {
			return err
		}
		f.Watches = nil
		if err := rv.Store.SaveFinding(ctx, f); err != nil {
			return err
		}
		return rv.Threads.LogEvent(ctx, m.Thread(), evidence.Event{Kind: evidence.FindingPublished, Finding: f.Card.ID, SHA256: f.Fingerprint()})
	})
	return f, err
}
