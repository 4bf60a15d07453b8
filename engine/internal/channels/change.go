package channels

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/erasure"
	"github.com/threadrev/threadrev/engine/internal/indexing"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// Update records what the surface has just said of a channel. Only this can
// rename one, or widen its audience.
func (dir *Directory) Update(ctx context.Context, c chat.Channel) error {
	known, err := dir.Store.Channel(ctx, c.ID)
	switch {
	case err != nil:
		return err
	case known == nil:
		return dir.Store.SaveChannel(ctx, c)
	}
	if c.Settings = known.Settings; c == *known {
		return nil
	}
	return dir.alter(ctx, *known, c)
}

// followNarrowing handles a channel that a message has shown to be private or shared. The store already
// has that, so a survey alone would find no change and would update no card.
func (dir *Directory) followNarrowing(ctx context.Context, j indexing.NarrowedJob) error {
	if err := dir.Survey(ctx, j.Channel); err != nil {
		return err
	}
	return dir.Store.Atomically(ctx, func(ctx context.Context) error {
		c, err := dir.Store.Channel(ctx, j.Channel)
		if c == nil {
			return err
		}
		return dir.alter(ctx, *c, *c)
	})
}

func (dir *Directory) alter(ctx context.Context, known, c chat.Channel) error {
	return dir.Rescope(ctx, c, watching.AudienceChange, func(ctx context.Context) error {
		threads, err := dir.Store.Crossings(ctx, c.ID)
		for _, t := range threads {
			if err == nil {
				err = dir.Queue.Add(ctx, erasure.WithdrawJob{Thread: t})
			}
		}
		if err == nil && known.Left && !c.Left {
			err = dir.ListenFromNow(ctx, c)
		}
		return cmp.Or(err, dir.Store.SaveChannel(ctx, c))
	})
}

// UpdateListed is Update for a channel from a list, which does not give its guests.
func (dir *Directory) UpdateListed(ctx context.Context, c chat.Channel) error {
	known, err := dir.Index.Channel(ctx, c)
	if err != nil {
		return err
	}
	c.Guests = known.Guests
	return dir.Update(ctx, c)
}

// Rescope makes a change to a channel, and has the findings that may gain or
// lose its facts by it looked at again.
func (dir *Directory) Rescope(ctx context.Context, c chat.Channel, why watching.Change, change func(context.Context) error) error {
	return dir.Store.Atomically(ctx, func(ctx context.Context) error {
		before, err := dir.Index.Scope(ctx, c)
		if err == nil {
			err = change(ctx)
		}
		if err != nil {
			return err
		}
		after, err := dir.Index.Scope(ctx, c)
		if err != nil {
			return err
		}
		why.Message.Channel = after[len(after)-1]
		return dir.Watcher.ChannelsChanged(ctx, append(before, after...), why)
	})
}

// Drop stops drawing on a channel that has been deleted, and has its messages erased.
func (dir *Directory) Drop(ctx context.Context, id string) error {
	return dir.Store.Atomically(ctx, func(ctx context.Context) error {
		c, err := dir.Store.Channel(ctx, id)
		if c == nil {
			return err
		}
		c.Left, c.Private = true, true
		return cmp.Or(dir.Update(ctx, *c), dir.Queue.Add(ctx, indexing.EraseChannelJob{Channel: id}))
	})
}

// Renumber carries on with a channel under its new id, and reads what has been said there under that.
func (dir *Directory) Renumber(ctx context.Context, r chat.Renumbering) error {
	return dir.Store.Atomically(ctx, func(ctx context.Context) error {
		c, err := dir.Store.Channel(ctx, r.First)
		if c == nil {
			return err
		}
		return cmp.Or(dir.Store.SaveRenumbering(ctx, r), dir.Queue.Add(ctx, surveyJob{c.ID}), dir.StartBackfill(ctx, *c, chat.At(dir.Now())))
	})
}

// UseRenumberings tells the surface of those in the store, which another replica may have put there.
func (dir *Directory) UseRenumberings(ctx context.Context) error {
	all, err := dir.Store.Renumberings(ctx)
	if len(all) > 0 {
		dir.Surfaces.Feed().Renumber(all)
	}
	return err
}
