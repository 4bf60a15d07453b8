package delivery

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// confirm first tells the thread of earlier records, since jobs are taken up in no fixed order.
func (sn *Sender) confirm(ctx context.Context, j thread.ConfirmJob) error {
	return sn.Threads.InTurn(ctx, "deliver", j.Thread, func() error {
		if j.Amend {
			return sn.amendConfirmation(ctx, j)
		}
		state, err := sn.Threads.State(ctx, j.Thread)
		for _, id := range state.Unconfirmed[:slices.Index(state.Unconfirmed, j.Record)+1] {
			if err == nil {
				err = sn.postConfirmation(ctx, j.Thread, id)
			}
		}
		return err
	})
}

func (sn *Sender) postConfirmation(ctx context.Context, t chat.Thread, id string) error {
	// The claim shows whether another job may have posted it and then failed.
	first, errClaim := sn.Store.Claim(ctx, "confirm:"+id)
	text, errText := sn.confirmation(ctx, t, id)
	if err := errors.Join(errClaim, errText); err != nil {
		return err
	}
	if err := sn.Surfaces.For(t.Channel).Say(ctx, t, id, text, !first || job.IsRetry(ctx)); err != nil {
		return err
	}
	return sn.dropConfirmation(ctx, t, id)
}

func (sn *Sender) dropConfirmation(ctx context.Context, t chat.Thread, id string) error {
	_, err := sn.Threads.Alter(ctx, t, func(s *thread.State) {
		s.Unconfirmed = slices.DeleteFunc(s.Unconfirmed, func(other string) bool { return other == id })
	})
	return err
}

func (sn *Sender) amendConfirmation(ctx context.Context, j thread.ConfirmJob) error {
	text, err := sn.confirmation(ctx, j.Thread, j.Record)
	if amender, can := sn.Surfaces.For(j.Thread.Channel).(surface.Amender); can && err == nil {
		return amender.Amend(ctx, j.Thread, j.Record, text)
	}
	return err
}

// confirmation words a record as it now stands, so that no word is sent that has since been erased.
func (sn *Sender) confirmation(ctx context.Context, t chat.Thread, id string) (string, error) {
	for r, err := range sn.Store.Records(ctx, t) {
		if err != nil || r.ID == id {
			return r.Confirmation(), err
		}
	}
	return "", fmt.Errorf("the store has no record %s", id)
}
