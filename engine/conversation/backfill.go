package conversation

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/policy"
	"github.com/threadrev/threadrev/engine/workspace"
)

// lookBack is how far before its last reading a channel is read again, for the
// edits, deletions and replies that a cursor cannot show.
const lookBack = 7 * 24 * time.Hour

// CatchUp has Rev read what it may have missed: each channel from where the last
// reading ended, and every thread that a standing card rests on.
func (e *Engine) CatchUp(ctx context.Context) error {
	return e.enqueue(ctx, job{CatchUp: true})
}

func (e *Engine) catchUp(ctx context.Context) error {
	channels, err := e.Surface.Channels(ctx)
	if err != nil {
		return err
	}
	threads := map[chat.Thread]bool{}
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		for _, c := range channels {
			if err := e.describe(ctx, c); err != nil {
				return err
			}
			if err := e.rereadSources(ctx, c, channels, threads); err != nil {
				return err
			}
		}
		for _, c := range channels {
			if err := e.startBackfill(ctx, c); err != nil {
				return err
			}
		}
		return nil
	})
}

// rereadSources has the threads behind a channel's cards read again, where Rev can.
func (e *Engine) rereadSources(ctx context.Context, c chat.Channel, joined []chat.Channel, done map[chat.Thread]bool) error {
	ids, err := e.Store.Standing(ctx, c.ID)
	if err != nil {
		return err
	}
	for _, id := range slices.Backward(ids) {
		f, err := e.Store.Finding(ctx, id)
		if err != nil {
			return err
		}
		for _, source := range append(f.Sources, evidence.Source{Thread: f.Card.Thread}) {
			if done[source.Thread] || !slices.ContainsFunc(joined, func(c chat.Channel) bool { return c.ID == source.Thread.Channel }) {
				continue
			}
			done[source.Thread] = true
			if err := e.enqueue(ctx, job{Reread: &source.Thread}); err != nil {
				return err
			}
		}
	}
	return nil
}

// rereadThread catches up on a thread in a channel that Rev is in, where a
// thread that cannot be read has been deleted.
func (e *Engine) rereadThread(ctx context.Context, t chat.Thread) error {
	b, err := e.Store.Backfill(ctx, t.Channel)
	if err != nil {
		return err
	}
	messages, err := e.reread(ctx, t)
	if errors.Is(err, chat.ErrGone) {
		messages, err = e.Reviewer.Index.Thread(ctx, t)
		messages = e.deleted(messages, nil)
	}
	if err != nil {
		return err
	}
	return e.takeIn(ctx, messages, b.Since)
}

func (e *Engine) startBackfill(ctx context.Context, c chat.Channel) error {
	b, err := e.Store.Backfill(ctx, c.ID)
	if err != nil {
		return err
	}
	b.Since = cmp.Or(b.Since, chat.At(e.now()))
	if err := e.Store.SaveBackfill(ctx, c.ID, b); err != nil {
		return err
	}
	return e.enqueue(ctx, job{Backfill: &c})
}

// backfill reads one page, and leaves the next to another job. So channels take
// turns, and a restart loses no more than a page.
func (e *Engine) backfill(ctx context.Context, c chat.Channel) error {
	b, err := e.Store.Backfill(ctx, c.ID)
	if err == nil {
		c, err = e.Reviewer.Index.Channel(ctx, c)
	}
	if err != nil {
		return err
	}
	var oldest chat.TS
	if b.Through != "" {
		oldest = chat.At(b.Through.Time().Add(-lookBack))
	} else if e.Reviewer.Policies.Listen(c) == policy.Mentions {
		oldest = b.Since // nothing from before then may be kept
	}
	known, err := e.Reviewer.Index.Search(ctx, workspace.Query{Within: []string{c.ID}, Private: true, Before: chat.TS(b.Cursor), Limit: 2000})
	if err != nil {
		return err
	}
	page, next, err := e.Surface.History(ctx, c, oldest, b.Cursor)
	if err != nil {
		return err
	}
	if err := e.takeIn(ctx, append(page, e.deletedFromPage(known.Hits, page, oldest, next)...), b.Since); err != nil {
		return err
	}
	for _, m := range page {
		if m.Thread().TS == m.TS && m.TS.Micros() > b.Newest.Micros() {
			b.Newest = m.TS
		}
	}
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		if now, err := e.Store.Backfill(ctx, c.ID); err != nil || now.Since != b.Since {
			return err // the listen mode has changed, and another reading has begun
		}
		if b.Cursor = next; next == "" {
			b.Through = b.Newest
		} else if err := e.enqueue(ctx, job{Backfill: &c}); err != nil {
			return err
		}
		return e.Store.SaveBackfill(ctx, c.ID, b)
	})
}

// deletedFromPage finds the known messages that a page should have had. It
// looks no further back than the page does: a workspace's plan can hide older ones.
func (e *Engine) deletedFromPage(known []workspace.Entry, page []chat.Message, oldest chat.TS, next string) []chat.Message {
	from := chat.TS(cmp.Or(next, string(oldest))).Micros()
	if from == 0 {
		return nil
	}
	var due []chat.Message
	for _, entry := range known {
		if entry.Thread().TS.Micros() > from {
			due = append(due, entry.Message)
		}
	}
	return e.deleted(due, page)
}

// takeIn indexes history, and hears as if live what was said since Rev began to listen.
func (e *Engine) takeIn(ctx context.Context, messages []chat.Message, since chat.TS) error {
	var history, missed []chat.Message
	for _, m := range messages {
		placed, err := e.place(ctx, m)
		if err != nil {
			return err
		}
		known, err := e.Reviewer.Index.Message(ctx, m.Channel.ID, m.TS)
		if err != nil {
			return err
		}
		// What is indexed already has been judged, under the state that held then.
		// A mention may have been indexed by a review and never delivered.
		if since != "" && m.TS.Micros() > since.Micros() && (known == nil || m.Mention) {
			missed = append(missed, m)
		} else if heard, err := e.hears(ctx, placed); err != nil {
			return err
		} else if heard {
			history = append(history, m)
		}
	}
	if err := e.absorbAll(ctx, history); err != nil {
		return err
	}
	for _, m := range missed {
		if err := e.hear(ctx, m); err != nil {
			return err
		}
	}
	return nil
}
