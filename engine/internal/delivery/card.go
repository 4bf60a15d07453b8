package delivery

import (
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// Deliver makes a thread's cards show what the store says, oldest first, so that
// a card is marked stale before its replacement appears.
func (sn *Sender) Deliver(ctx context.Context, t chat.Thread) error {
	return sn.Threads.InTurn(ctx, "deliver", t, func() error {
		due, err := sn.Store.Due(ctx, t)
		if slices.ContainsFunc(due, func(f *finding.Finding) bool { return len(f.OtherChannels()) > 0 }) {
			if err = sn.Channels.CheckAudience(ctx, t); err == nil {
				due, err = sn.Store.Due(ctx, t)
			}
		}
		for _, f := range due {
			// A change may have come since it was published, whose job is still waiting.
			if err == nil && !f.Delivery.Attempted {
				err = sn.Watcher.Update(ctx, f.Card.ID)
			} else if err == nil {
				err = sn.Eraser.Recheck(ctx, f)
			}
			if err == nil {
				err = sn.show(ctx, f.Card.ID)
			}
		}
		return err
	})
}

func (sn *Sender) show(ctx context.Context, id string) error {
	var before finding.Delivery
	f, err := sn.amend(ctx, id, func(f *finding.Finding) {
		before = f.Delivery
		f.Delivery.Attempted = f.Delivery.Attempted || f.Card.Status == card.Live
	})
	if err != nil || !f.Delivery.Attempted {
		return err
	}
	after := f.Delivery
	after.Digest = f.CardDigest()
	shown := sn.masked(f)
	if after.TS == "" {
		after.TS, err = sn.Surfaces.For(f.Card.Thread.Channel).Post(ctx, f.Card.Thread, shown, before.Attempted)
	}
	// A post that is tried again may have found the card as it used to be.
	if err == nil && before.Attempted {
		err = sn.Surfaces.For(f.Card.Thread.Channel).Update(ctx, f.Card.Thread, after.TS, shown)
	}
	// A card in a closed channel stays due, for when the channel opens again.
	if errors.Is(err, chat.ErrClosed) || err != nil && !errors.Is(err, chat.ErrGone) && !errors.Is(err, access.ErrRefused) {
		return err
	}
	_, err = sn.amend(ctx, id, func(f *finding.Finding) { f.Delivery = after })
	return err
}

// masked returns a finding's card, without what the present policies take for secrets.
func (sn *Sender) masked(f *finding.Finding) card.Card {
	f.Mask(sn.Policies.Mask)
	return f.Show()
}

// detail shows a card's evidence as it may be seen now, which can be less than when the card was posted.
func (sn *Sender) detail(ctx context.Context, j thread.DetailJob) error {
	f, err := sn.Store.Finding(ctx, j.Finding)
	if f == nil || f.Card.Thread != j.Thread {
		return err
	}
	if len(f.OtherChannels()) > 0 {
		err = errors.Join(sn.Channels.CheckAudience(ctx, j.Thread), sn.Eraser.Withdraw(ctx, j.Thread))
	}
	if err := errors.Join(err, sn.Eraser.Recheck(ctx, f)); err != nil {
		return err
	}
	if f, err = sn.Store.Finding(ctx, j.Finding); err != nil {
		return err
	}
	return sn.Surfaces.For(j.Thread.Channel).Detail(ctx, j.Thread, j.To, sn.masked(f))
}

// amend changes a finding's Delivery in a transaction, and saves the finding if that differs.
func (sn *Sender) amend(ctx context.Context, id string, change func(*finding.Finding)) (f *finding.Finding, err error) {
	err = sn.Store.Atomically(ctx, func(ctx context.Context) error {
		if f, err = sn.Store.Finding(ctx, id); err != nil {
			return err
		}
		before := f.Delivery
		if change(f); f.Delivery == before {
			return nil
		}
		return sn.Store.SaveFinding(ctx, f)
	})
	return f, err
}
