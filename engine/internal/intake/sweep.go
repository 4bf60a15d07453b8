package intake

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A job costs more than indexing a message does. So ordinary messages, which are
// nearly all, share one job and its transactions.
const (
	// sweepPage keeps a transaction short, since deliveries wait for it.
	sweepPage = 24
	// sweepTime keeps a job well within the queue's limit.
	sweepTime = time.Minute
)

// isOrdinary reports whether hearing a message takes no call to the surface.
func isOrdinary(m chat.Message) bool {
	return !m.Mention && !m.Channel.Direct && len(m.Files) == 0 && !strings.Contains(m.Text, "@Rev")
}

func (rc *Receiver) sweep(ctx context.Context) error {
	release, err := rc.Store.Hold(ctx, "sweep")
	if err != nil {
		return err
	}
	defer release()
	for began := time.Now(); time.Since(began) < sweepTime; {
		page, err := rc.Store.Swept(ctx, sweepPage)
		if len(page) == 0 {
			return err
		}
		if workspace.Contain(func() error { return rc.hearTogether(ctx, page) }) == nil {
			continue
		}
		// With jobs of their own, the one that is slow or fails holds up no other.
		if err := rc.separate(ctx, page); err != nil {
			return err
		}
	}
	return rc.Queue.Add(ctx, sweepJob{})
}

func (rc *Receiver) hearTogether(ctx context.Context, page []Delivery) error {
	decoding, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	events := make([]chat.Event, len(page))
	for i, d := range page {
		var err error
		if events[i], err = rc.Surfaces.Feed().Decode(decoding, d.Payload); err != nil {
			return err
		}
	}
	return rc.Store.Atomically(ctx, func(ctx context.Context) error {
		found, err := rc.Store.RemoveSwept(ctx, page)
		for i, d := range page {
			// The job of a later one in its line may have dealt with it meanwhile.
			if err == nil && slices.Contains(found, d.ID) {
				err = rc.Handle(ctx, events[i])
			}
		}
		return err
	})
}

func (rc *Receiver) separate(ctx context.Context, page []Delivery) error {
	return rc.Store.Atomically(ctx, func(ctx context.Context) error {
		for _, d := range page {
			if err := cmp.Or(rc.Store.Unsweep(ctx, d), rc.Queue.Add(ctx, receiveJob{d.Line, d.ID})); err != nil {
				return err
			}
		}
		return nil
	})
}
