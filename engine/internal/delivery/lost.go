package delivery

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// NoteLost checks that a thread's current card is still in the chat, before a reply points to it.
// If it has been deleted, it counts as never posted.
func (sn *Sender) NoteLost(ctx context.Context, t chat.Thread) error {
	return sn.Threads.InTurn(ctx, "deliver", t, func() error {
		head, err := sn.Threads.Head(ctx, t)
		if head == nil || head.Delivery.TS == "" {
			return err
		}
		if fate, err := sn.Surfaces.For(t.Channel).Fate(ctx, t, head.Delivery.TS); err != nil || fate != chat.Deleted {
			return err
		}
		_, err = sn.amend(ctx, head.Card.ID, func(f *finding.Finding) { f.Delivery = finding.Delivery{} })
		return err
	})
}
