package intake

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// CatchUp has Rev look for what it may have missed: each channel's audience and
// history, every thread that a standing card rests on, and the files that it lacks.
func (rc *Receiver) CatchUp(ctx context.Context) error {
	return rc.Queue.Add(ctx, catchUpJob{})
}

func (rc *Receiver) catchUp(ctx context.Context) error {
	joined, err := rc.Surfaces.Feed().Channels(ctx)
	if err != nil {
		return err
	}
	return rc.Store.Atomically(ctx, func(ctx context.Context) error {
		since, err := rc.markCaughtUp(ctx)
		if err != nil {
			return err
		}
		due := map[chat.Thread]bool{}
		for _, c := range joined {
			if err := cmp.Or(rc.Channels.UpdateListed(ctx, c), rc.rereadSources(ctx, c, joined, due)); err != nil {
				return err
			}
		}
		for _, c := range joined {
			if err := rc.Channels.StartBackfill(ctx, c, since); err != nil {
				return err
			}
		}
		return cmp.Or(rc.Channels.SurveyAll(ctx), rc.Indexer.RefetchAll(ctx), rc.Queue.Add(ctx, pruneJob{}))
	})
}

// markCaughtUp notes the time, and returns that of the catch-up before, or now
// if there was none. A channel that is new to Rev was joined after that.
func (rc *Receiver) markCaughtUp(ctx context.Context) (chat.TS, error) {
	const setting = "caught_up" // in microseconds
	last, err := rc.Store.Setting(ctx, setting)
	if err != nil {
		return "", err
	}
	_, err = rc.Store.Set(ctx, setting, strconv.FormatInt(rc.Now().UnixMicro(), 10))
	if micros, errParse := strconv.ParseInt(last, 10, 64); errParse == nil {
		return chat.At(time.UnixMicro(micros)), err
	}
	return chat.At(rc.Now()), err
}

// rereadSources has the threads behind a channel's cards read again, where Rev can, and the cards brought up to date.
func (rc *Receiver) rereadSources(ctx context.Context, c chat.Channel, joined []chat.Channel, due map[chat.Thread]bool) error {
	ids, err := rc.Store.Standing(ctx, c.ID)
	if err != nil {
		return err
	}
	for _, id := range slices.Backward(ids) {
		f, err := rc.Store.Finding(ctx, id)
		if err != nil {
			return err
		}
		for _, source := range append(f.Sources, evidence.Source{Thread: f.Card.Thread}) {
			if due[source.Thread] || !slices.ContainsFunc(joined, func(c chat.Channel) bool { return c.ID == source.Thread.Channel }) {
				continue
			}
			due[source.Thread] = true
			if err := rc.Queue.Add(ctx, rereadJob{Thread: source.Thread}); err != nil {
				return err
			}
		}
	}
	return rc.Channels.Resume(ctx, c.ID)
}

// prune forgets the claims on what can no longer come again: a surface repeats a
// delivery for a day at most, and a catch-up hears nothing from before its look back.
func (rc *Receiver) prune(ctx context.Context) error {
	known, err := rc.Index.Channels(ctx)
	if err != nil {
		return err
	}
	before := rc.Now().Add(-workspace.LookBack)
	for _, c := range known {
		b, err := rc.Store.Backfill(ctx, c.ID)
		if err != nil {
			return err
		}
		if b.Began != "" && !c.Left && b.DueAfter().Before(before) {
			before = b.DueAfter()
		}
	}
	before = before.Add(-workspace.LookBack)
	return cmp.Or(rc.Store.PruneClaims(ctx, before), rc.Store.PruneChanges(ctx, before))
}
