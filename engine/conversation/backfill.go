package conversation

import (
	"context"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/workspace"
)

// Backfill has the history of every channel that Rev is in read, from where the
// last reading ended.
func (e *Engine) Backfill(ctx context.Context) error {
	channels, err := e.Surface.Channels(ctx)
	if err != nil {
		return err
	}
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		for _, c := range channels {
			if err := e.Store.SaveChannel(ctx, c); err != nil {
				return err
			}
			if err := e.enqueue(ctx, job{Backfill: &c}); err != nil {
				return err
			}
		}
		return nil
	})
}

// backfill reads one page, and leaves the next to another job. So channels take
// turns, and a restart loses no more than a page.
func (e *Engine) backfill(ctx context.Context, c chat.Channel) error {
	b, err := e.Store.Backfill(ctx, c.ID)
	if err != nil {
		return err
	}
	page, next, err := e.Surface.History(ctx, c, b.Through, b.Cursor)
	if err != nil {
		return err
	}
	for _, m := range page {
		if m.Thread().TS == m.TS && m.TS.Micros() > b.Newest.Micros() {
			b.Newest = m.TS
		}
	}
	if err := e.catchUp(ctx, page); err != nil {
		return err
	}
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		if b.Cursor = next; next == "" {
			return e.Store.SaveBackfill(ctx, c.ID, workspace.Backfill{Through: b.Newest, Newest: b.Newest})
		}
		if err := e.Store.SaveBackfill(ctx, c.ID, b); err != nil {
			return err
		}
		return e.enqueue(ctx, job{Backfill: &c})
	})
}
