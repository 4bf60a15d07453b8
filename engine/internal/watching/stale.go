package watching

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// idleAfter is how long a thread can be quiet before a change elsewhere only marks its card.
const idleAfter = 30 * 24 * time.Hour

// react handles a standing finding that differs from its basis. It marks the card stale or, if no
// input has moved, only queues a review.
func (w *Watcher) react(ctx context.Context, f *finding.Finding, diff graph.Difference, changes []Change) error {
	if diff.Drift == graph.Steady || len(changes) == 0 {
		return nil
	}
	switch silent, err := w.isSilent(ctx, f, changes...); {
	case err != nil || diff.Drift == graph.Reissued && silent:
		return err
	case diff.Drift < graph.Moved && f.Card.Status == card.Live && !silent:
		return w.Threads.ReviewAfter(ctx, f, changes[len(changes)-1].Message.Key)
	default:
		causes, err := w.causes(ctx, f, diff, changes)
		if err != nil {
			return err
		}
		return w.markStale(ctx, f, causes, silent)
	}
}

// isSilent reports whether Rev may not speak in a card's thread, so that marking the card is all that it can do.
func (w *Watcher) isSilent(ctx context.Context, f *finding.Finding, changes ...Change) (bool, error) {
	state, err := w.Threads.State(ctx, f.Card.Thread)
	if err != nil || state.Quiet {
		return state.Quiet, err
	}
	return w.isIdle(ctx, f, changes...)
}

func (w *Watcher) isIdle(ctx context.Context, f *finding.Finding, changes ...Change) (bool, error) {
	if w.Now().Sub(f.Published) <= idleAfter || slices.ContainsFunc(changes, func(c Change) bool { return c.Message.Thread == f.Card.Thread }) {
		return false, nil
	}
	messages, err := w.Index.Thread(ctx, f.Card.Thread)
	return len(messages) == 0 || w.Now().Sub(messages[len(messages)-1].TS.Time()) > idleAfter, err
}

// MarkStale marks a live finding stale whatever its graph says, and has it replaced if Rev may speak there.
func (w *Watcher) MarkStale(ctx context.Context, f *finding.Finding, cause finding.Cause) error {
	silent, err := w.isSilent(ctx, f)
	if err != nil {
		return err
	}
	return w.markStale(ctx, f, []finding.Cause{cause}, silent)
}

func (w *Watcher) markStale(ctx context.Context, f *finding.Finding, causes []finding.Cause, silent bool) error {
	if len(causes) == 0 {
		return nil
	}
	f.Causes = append(f.Causes, causes...)
	if f.Card.Status, f.Card.StatusNote = card.Stale, f.Story(); silent {
		f.Card.StatusNote += " Mention Rev here to recompute."
	} else if err := w.Threads.ReviewAgain(ctx, f); err != nil {
		return err
	}
	var events []evidence.Event
	for _, c := range causes {
		events = append(events, evidence.Event{Kind: evidence.FindingStale, Message: cmp.Or(c.Message.Key, c.Message.Channel.ID+"/"), By: c.Message.Author.ID, Rule: c.Rule, Evidence: c.Evidence})
	}
	return w.Threads.SaveFinding(ctx, f, events...)
}

// assumeMoved marks cards stale after the job that was to update them is given up, since they may no longer be true.
func (w *Watcher) assumeMoved(ctx context.Context, ids ...string) (err error) {
	for _, id := range ids {
		err = errors.Join(err, w.Store.Atomically(ctx, func(ctx context.Context) error { return w.markUnheard(ctx, id) }))
	}
	return err
}

func (w *Watcher) markUnheard(ctx context.Context, id string) error {
	f, err := w.Store.Finding(ctx, id)
	if err != nil || f.Card.Status != card.Live {
		return err
	}
	stored, err := w.Store.Graph(ctx, id)
	if err != nil {
		return err
	}
	changes, _, err := w.pending(ctx, f, stored.Heard)
	if changes = slices.DeleteFunc(changes, isUpgrade); len(changes) == 0 {
		return err
	}
	cause, err := w.causeOf(ctx, f, changes[0])
	if err != nil {
		return err
	}
	cause.Changes = []string{"Rev could not work out what that does to this card"}
	return w.MarkStale(ctx, f, cause)
}
