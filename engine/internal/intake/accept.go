package intake

import (
	"context"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// A Delivery is what a surface sent, kept until it has been acted on.
type Delivery struct {
	// Line groups the deliveries that must be handled in order. It is a message's thread, and otherwise the ID.
	Line    string
	ID      string
	Payload []byte
	// Swept is set if it has no job of its own, and waits for a sweep.
	Swept bool
	// Position is its place in the inbox or the spool, once it is stored.
	Position int64
}

// Accept returns once a delivery is on disk, in the inbox or the spool. It is acted
// on once, however often it comes. What Rev is not to hear never reaches the disk.
func (rc *Receiver) Accept(ctx context.Context, id string, payload []byte) error {
	came, d := time.Now(), Delivery{Line: id, ID: id, Payload: payload}
	if m, isMessage := rc.Surfaces.Feed().Peek(payload); isMessage {
		if heard, err := rc.mayHear(ctx, m); !heard {
			return err
		}
		d.Line, d.Swept = m.Thread().String(), isOrdinary(m)
	}
	a := rc.arriving.add(d)
	rc.FillInbox(ctx)
	slow := time.AfterFunc(spoolAfter-time.Since(came), func() {
		rc.spooling.request(func() { rc.spoolArrivals(context.WithoutCancel(ctx)) })
	})
	defer slow.Stop()
	select {
	case err := <-a.answer:
		return err
	case <-ctx.Done():
		rc.arriving.answer([]*arrival{a}, ctx.Err())
		return ctx.Err()
	}
}

// mayHear is Gates.Hears for a message of which only the place is known. It also
// lets in the edit or deletion of one that is still on its way to the index.
func (rc *Receiver) mayHear(ctx context.Context, m chat.Message) (bool, error) {
	if m.Mention {
		return true, nil
	}
	known, err := rc.Store.Channel(ctx, m.Channel.ID)
	if known == nil || rc.Policies.Listen(*known) != policy.Mentions {
		return err == nil, err
	}
	// It looks in the order in which a delivery moves, so as not to miss one that moves meanwhile.
	line, arriving := m.Thread().String(), deliveriesOf(rc.arriving.list())
	stored, err := rc.Store.Waiting(ctx, line)
	if err != nil {
		return false, err
	}
	for _, d := range append(arriving, stored...) {
		if d.Line == line {
			if earlier, _ := rc.Surfaces.Feed().Peek(d.Payload); earlier.TS == m.TS {
				return true, nil
			}
		}
	}
	m.Channel = *known
	return rc.Gates.Hears(ctx, m)
}
