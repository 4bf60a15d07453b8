package channels

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// Changed handles an event that says that something about a channel has changed.
func (dir *Directory) Changed(ctx context.Context, id string) error {
	if err := dir.Survey(ctx, id); err != nil {
		return err
	}
	return dir.Resume(ctx, id)
}

// Resume takes up the cards, and their reviews, that had to wait while a channel was closed to Rev.
func (dir *Directory) Resume(ctx context.Context, id string) error {
	due, err := dir.Store.DueIn(ctx, id)
	queued := map[chat.Thread]bool{}
	for _, f := range due {
		if t := f.Card.Thread; err == nil && !queued[t] {
			queued[t], err = true, dir.Queue.Add(ctx, thread.DeliverJob{Thread: t}, thread.ReviewJob{Thread: t})
		}
	}
	return err
}
