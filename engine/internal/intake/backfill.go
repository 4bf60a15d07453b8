package intake

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/channels"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/indexing"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// backfill reads one page, and leaves its threads and the next page to other jobs,
// so that channels take turns. It goes through all of the history, since only
// a thread's parent shows that it has a new reply.
func (rc *Receiver) backfill(ctx context.Context, c chat.Channel, pass chat.TS) error {
	b, err := rc.Store.Backfill(ctx, c.ID)
	if err != nil || b.Began == "" || b.Began != pass {
		return err
	}
	if c, err = rc.Index.Channel(ctx, c); err != nil {
		return err
	}
	page, err := rc.Surfaces.For(c.ID).History(ctx, c, b.Cursor)
	if errors.Is(err, chat.ErrCursor) && b.Cursor != "" {
		return rc.Channels.StartBackfill(ctx, c, b.Since)
	} else if err != nil {
		return err
	}
	if err := rc.indexOrHear(ctx, page.Messages, b); err != nil {
		return err
	}
	toCheck, err := rc.threadsToCheck(ctx, c, page, &b)
	if err != nil {
		return err
	}
	return rc.Store.Atomically(ctx, func(ctx context.Context) error {
		if now, err := rc.Store.Backfill(ctx, c.ID); err != nil || now.Began != pass {
			return err
		}
		jobs := append(toCheck, rc.threadsDue(c, page, b)...)
		if b.Cursor = page.Next; b.Cursor == "" {
			b = workspace.Backfill{Since: b.Since, Through: b.Began, Whole: true}
		} else {
			jobs = append(jobs, channels.BackfillJob{Channel: c, Pass: pass})
		}
		return cmp.Or(rc.Queue.Add(ctx, jobs...), rc.Store.SaveBackfill(ctx, c.ID, b))
	})
}

// threadsDue returns a job for each of a page's threads that has lately had a reply, or has never been read.
func (rc *Receiver) threadsDue(c chat.Channel, page chat.Page, b workspace.Backfill) (jobs []job.Job) {
	for _, parent := range slices.Backward(slices.Sorted(maps.Keys(page.Replied))) {
		t, newest := chat.Thread{Channel: c.ID, TS: parent}, page.Replied[parent].Time()
		switch {
		case newest.After(b.DueAfter()), b.Whole && newest.After(b.Through.Time().Add(-workspace.LookBack)):
			jobs = append(jobs, rereadJob{Thread: t, Due: chat.At(b.DueAfter())})
		case !b.Whole && rc.Policies.Listen(c) != policy.Mentions:
			jobs = append(jobs, rereadJob{Thread: t, Archive: true})
		}
	}
	return jobs
}

// threadsToCheck returns a job for each known message that a page should have had, and
// widens what the pass has seen. That a page lacks a message proves nothing.
func (rc *Receiver) threadsToCheck(ctx context.Context, c chat.Channel, page chat.Page, b *workspace.Backfill) (jobs []job.Job, _ error) {
	seenFrom, seenTo := b.Oldest.Micros(), b.Newest.Micros()
	if b.Oldest == "" || page.Oldest != "" && page.Oldest.Micros() < seenFrom {
		b.Oldest = page.Oldest
	}
	if page.Newest.Micros() > seenTo {
		b.Newest = page.Newest
	}
	from, to := b.Oldest.Micros(), b.Newest.Micros()
	if page.Next == "" {
		// Before the oldest that is shown, only recent ones are worth asking for. A plan may hide thousands.
		from, to = min(cmp.Or(from, math.MaxInt64), b.DueAfter().UnixMicro()), math.MaxInt64
	}
	spans := [][2]int64{{from, to}}
	if seenTo != 0 {
		spans = [][2]int64{{from, seenFrom - 1}, {seenTo + 1, to}}
	}
	for _, span := range spans {
		known, err := rc.Store.Openers(ctx, c.ID, span[0], span[1])
		if err != nil {
			return nil, err
		}
		for _, m := range known {
			if shown := slices.ContainsFunc(page.Messages, func(p chat.Message) bool { return p.TS == m.TS }); shown == m.Missing {
				jobs = append(jobs, rereadJob{Thread: m.Thread(), Due: chat.At(b.DueAfter()), Archive: m.TS.Time().Before(b.DueAfter())})
			}
		}
	}
	return jobs, nil
}

// rereadThread catches up on a thread. Due, if it is set, is from when its messages may have been missed.
func (rc *Receiver) rereadThread(ctx context.Context, t chat.Thread, due chat.TS) error {
	b, err := rc.Store.Backfill(ctx, t.Channel)
	if err != nil {
		return err
	}
	if due != "" && due.Micros() >= b.Since.Micros() { // the pass that asked for it may have ended since
		b = workspace.Backfill{Since: due}
	}
	r, err := rc.Indexer.Reread(ctx, t)
	if err != nil {
		return err
	}
	return rc.indexOrHear(ctx, r.Messages, b)
}

// indexOrHear indexes history, and hears as if live what Rev has missed.
func (rc *Receiver) indexOrHear(ctx context.Context, messages []chat.Message, b workspace.Backfill) error {
	var history, missed []chat.Message
	for _, m := range messages {
		placed, err := rc.Gates.WithSettings(ctx, m)
		if err != nil {
			return err
		}
		known, err := rc.Index.Message(ctx, m.Channel.ID, m.TS)
		if err != nil {
			return err
		}
		// What is indexed already has been judged, under the state that held then.
		// A mention may have been indexed by a review and never delivered.
		unjudged := known == nil || (m.Mention || m.Channel.Direct) && !m.Missing
		// However old a set is, only the verb can tell what its edit means.
		reset := known != nil && len(known.Assignments) > 0 && m.Edited != known.Edited
		switch heard, err := rc.Gates.Hears(ctx, placed); {
		case err != nil:
			return err
		case reset, b.Since != "" && m.TS.Time().After(b.DueAfter()) && unjudged:
			missed = append(missed, m)
		case heard && (known == nil || !indexing.Unchanged(m, known.Message)):
			history = append(history, m)
		}
	}
	if err := rc.Indexer.Backfill(ctx, history); err != nil {
		return err
	}
	for _, m := range missed {
		if err := rc.hear(ctx, m); err != nil {
			return err
		}
	}
	return nil
}
