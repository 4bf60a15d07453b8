package intake

import (
	"context"
	"time"

	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// The inbox needs the store's write lock, which a large review can hold for a
// second. The spool does not, so a delivery that the inbox keeps waiting is
// written there and acknowledged.
const (
	// spoolAfter is long enough that most deliveries are written only once.
	spoolAfter = 20 * time.Millisecond
	// spoolPage bounds the memory and the time of a transaction that empties the spool.
	spoolPage = 128
)

// spoolArrivals spools every waiting delivery, and not only the slow one, to keep them in order.
func (rc *Receiver) spoolArrivals(ctx context.Context) {
	group := rc.arriving.list()
	if len(group) == 0 {
		return
	}
	if err := workspace.Contain(func() error { return rc.Store.Spool(ctx, deliveriesOf(group)) }); err != nil {
		rc.Log.Warn("cannot spool deliveries, so they wait for the write lock", "error", err)
		return
	}
	rc.arriving.answer(group, nil)
	rc.FillInbox(ctx)
}

// hasSpooled reports false on an error. The next delivery meets the same error, and reports it.
func (rc *Receiver) hasSpooled(ctx context.Context) bool {
	spooled, _ := rc.Store.Spooled(ctx, 1)
	return len(spooled) > 0
}
