package conversation

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/threadrev/threadrev/engine/card"
	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/finding"
)

// deliver makes a thread's cards show what the store says, oldest first, so that
// a card is marked stale before its replacement appears.
func (e *Engine) deliver(ctx context.Context, t chat.Thread) error {
	return e.inTurn(ctx, "deliver", t, func() error {
		findings, err := e.findings(ctx, t)
		for _, f := range findings {
			if err == nil && f.Delivery.Digest != digest(f.Show()) {
				err = e.show(ctx, f.Card.ID)
			}
		}
		return err
	})
}

func (e *Engine) show(ctx context.Context, id string) error {
	var before finding.Delivery
	f, err := e.amend(ctx, id, func(f *finding.Finding) {
		before = f.Delivery
		f.Delivery.Attempted = f.Delivery.Attempted || f.Card.Status == card.Live
	})
	// A finding that went stale before it could be posted is never posted.
	if err != nil || !f.Delivery.Attempted {
		return err
	}
	shown, after := f.Show(), f.Delivery
	if after.TS == "" {
		after.TS, err = e.Surface.Post(ctx, f.Card.Thread, shown, before.Attempted)
	}
	// A post that is tried again may have found the card as it used to be.
	if err == nil && before.Attempted {
		err = e.Surface.Update(ctx, f.Card.Thread, after.TS, shown)
	}
	if err != nil && !errors.Is(err, chat.ErrGone) {
		return err
	}
	after.Digest = digest(shown)
	_, err = e.amend(ctx, id, func(f *finding.Finding) { f.Delivery = after })
	return err
}

// amend changes how a finding stands with its surface, and nothing else.
func (e *Engine) amend(ctx context.Context, id string, change func(*finding.Finding)) (f *finding.Finding, err error) {
	err = e.Store.Atomically(ctx, func(ctx context.Context) error {
		if f, err = e.Store.Finding(ctx, id); err != nil {
			return err
		}
		before := f.Delivery
		if change(f); f.Delivery == before {
			return nil
		}
		return e.Store.SaveFinding(ctx, f)
	})
	return f, err
}

func digest(c card.Card) string {
	data, _ := json.Marshal([]any{c, c.Buttons}) // it came from JSON
	return evidence.Digest(data)
}
