package watching

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review"
)

// Open starts a session in a thread, given its head finding or nil. Adjust may alter the brief.
func (w *Watcher) Open(ctx context.Context, req finding.Request, head *finding.Finding, adjust func(*dossier.Brief)) (*review.Session, error) {
	position, err := w.Store.LastChange(ctx)
	if err != nil {
		return nil, err
	}
	b := dossier.Brief{Channel: req.Channel, Thread: req.Thread, Until: chat.EndOfTime}
	if b.Misread, err = w.Store.Misreads(ctx, req.Thread); err != nil {
		return nil, err
	}
	if err := w.recallAnswers(ctx, &b); err != nil {
		return nil, err
	}
	if w.Horizon != nil {
		b.Until = w.Horizon()
	}
	if head != nil {
		b.Asks = head.Asks
	}
	adjust(&b)
	session := w.Reviewer.Open(req, b)
	if session.Position = position; head == nil {
		return session, nil
	}
	if head.Graph == nil {
		err = w.load(ctx, head)
	}
	if head.Graph != nil && len(head.Reread) == 0 {
		session.Earlier = head.Graph.Readings
	}
	return session, err
}

// revisit builds the graph that a finding would rest on now, and stores nothing.
func (w *Watcher) revisit(ctx context.Context, f *finding.Finding, adjust func(*dossier.Brief)) (*review.Session, error) {
	session, err := w.Open(ctx, f.Request, f, func(b *dossier.Brief) {
		if b.Unseen, b.Quoted = f.Basis.Unseen, f.Basis.Quoted; adjust != nil {
			adjust(b)
		}
	})
	if err != nil {
		return nil, err
	}
	return session, session.ReadThread(ctx)
}

// rebuild gives a finding the graph that it would rest on now, and returns how that differs from its basis.
func (w *Watcher) rebuild(ctx context.Context, f *finding.Finding, adjust func(*dossier.Brief)) (graph.Difference, error) {
	session, err := w.revisit(ctx, f, adjust)
	if err != nil {
		return graph.Difference{}, err
	}
	f.Graph, f.Heard, f.Watches = session.Graph, session.Position, session.Dossier.Watches()
	return f.Graph.Since(f.Basis.Basis), nil
}

// HoldsWithout gives a finding the graph that it would rest on if a message had been
// about something else, and reports whether the finding would then be true.
func (w *Watcher) HoldsWithout(ctx context.Context, f *finding.Finding, misread string) (bool, error) {
	diff, err := w.rebuild(ctx, f, func(b *dossier.Brief) { b.Misread = append(b.Misread, misread) })
	return err == nil && diff.Drift == graph.Steady, err
}

// Graph returns a finding's graph as it stands now: the stored one, or else a new one.
func (w *Watcher) Graph(ctx context.Context, f *finding.Finding) (*graph.Graph, error) {
	if err := w.load(ctx, f); err != nil || f.Graph != nil {
		return f.Graph, err
	}
	session, err := w.revisit(ctx, f, nil)
	if err != nil {
		return nil, err
	}
	return session.Graph, nil
}
