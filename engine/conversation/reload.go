package conversation

import (
	"cmp"
	"context"
	"time"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/policy"
	"github.com/threadrev/threadrev/engine/workspace"
)

// With returns the engine under other policies. Work in progress ends under the
// old ones, and the two take turns in a thread.
func (e *Engine) With(policies *policy.Set) *Engine {
	reviewer := *e.Reviewer
	reviewer.Policies, reviewer.Index = policies, reviewer.Index.With(policies)
	return &Engine{
		Reviewer: &reviewer, Planner: e.Planner, Rules: e.Rules, Team: e.Team, Store: e.Store,
		Queue: e.Queue, Surface: e.Surface, Log: e.Log, Horizon: e.Horizon, original: e.root(),
	}
}

func (e *Engine) root() *Engine { return cmp.Or(e.original, e) }

// Adopt has the index read again if the policies read text otherwise than the
// last ones did. A new quantity is then found in what was said before it existed.
func (e *Engine) Adopt(ctx context.Context) error {
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		if changed, err := e.Store.UseVocabulary(ctx, e.Reviewer.Policies.Vocabulary); !changed {
			return err
		}
		return e.enqueue(ctx, job{Reindex: &endOfTime})
	})
}

// reindex does one page of the messages before a time, newest first.
func (e *Engine) reindex(ctx context.Context, before chat.TS) error {
	const page = 500
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		oldest, more, err := e.Reviewer.Index.Reindex(ctx, before, page)
		if err != nil || !more {
			return cmp.Or(err, e.reassess(ctx))
		}
		// The next page overlaps, in case two channels share that instant.
		return e.enqueue(ctx, job{Reindex: new(chat.At(oldest.Time().Add(time.Microsecond)))})
	})
}

// reassess marks the cards that rest on a reading which the policies no longer make.
func (e *Engine) reassess(ctx context.Context) error {
	channels, err := e.Reviewer.Index.Channels(ctx)
	if err != nil {
		return err
	}
	for _, c := range channels {
		ids, err := e.Store.Standing(ctx, c.ID)
		if err != nil {
			return err
		}
		change := workspace.Entry{Message: chat.Message{Channel: c, Author: chat.Person{Name: "An operator"}}}
		w := &wave{Engine: e, Revision: workspace.Revision{After: change}, act: "changed how the policies read"}
		if err := w.reachAll(ctx, ids); err != nil {
			return err
		}
	}
	return nil
}
