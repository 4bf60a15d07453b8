package watching

import (
	"context"
	"errors"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// Head brings a thread's head finding up to date and returns it, or nil if there is
// none. If it is live, diff says how far it has drifted. It must not be called in a transaction.
func (w *Watcher) Head(ctx context.Context, t chat.Thread) (head *finding.Finding, diff graph.Difference, err error) {
	for updated := false; ; updated = true {
		if head, err = w.Threads.Head(ctx, t); head == nil || head.Watching() == nil {
			return head, graph.Difference{}, err
		}
		if err := w.load(ctx, head); err != nil {
			return nil, diff, err
		}
		if diff = (graph.Difference{}); head.Graph != nil && head.Card.Status == card.Live {
			diff = head.Graph.Since(head.Basis.Basis)
		}
		// A drift may only mean that a job stored the finding and its graph between the two reads.
		lags, err := w.Lags(ctx, head)
		upToDate := !lags && head.Graph != nil && diff.Drift == graph.Steady
		if err != nil || updated || upToDate {
			return head, diff, err
		}
		if err := w.Update(ctx, head.Card.ID); err != nil {
			return nil, diff, err
		}
	}
}

// Lags reports whether the log has a change for a finding that was not in its graph when that was
// loaded or built. A finding that is nil or has no graph cannot lag.
func (w *Watcher) Lags(ctx context.Context, f *finding.Finding) (bool, error) {
	if f == nil || f.Graph == nil {
		return false, nil
	}
	changes, _, err := w.pending(ctx, f, f.Heard)
	return len(changes) > 0, err
}

// CatchUp has a finding that is not yet published hear what was logged while it
// was made, and reports whether that has moved it. It must not be called in a transaction.
func (w *Watcher) CatchUp(ctx context.Context, f *finding.Finding) (moved bool, _ error) {
	diff, err := w.hearPending(ctx, f)
	if errors.Is(err, ErrNeedsRebuild) {
		diff, err = w.rebuild(ctx, f, nil)
	}
	return diff.Drift != graph.Steady, err
}

// Moved is the version check, in the transaction that publishes a finding. It reads
// no document, so it fails with ErrNeedsRebuild if only CatchUp can tell.
func (w *Watcher) Moved(ctx context.Context, f *finding.Finding) (bool, error) {
	diff, err := w.hearPending(ctx, f)
	return diff.Drift != graph.Steady, err
}

func (w *Watcher) hearPending(ctx context.Context, f *finding.Finding) (diff graph.Difference, _ error) {
	changes, through, err := w.pending(ctx, f, f.Heard)
	if err != nil {
		return diff, err
	}
	if _, diff, err = w.hear(ctx, f, changes); err == nil {
		f.Heard = through
	}
	return diff, err
}
