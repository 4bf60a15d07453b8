// Package intake stores what a surface sends, acts on it in order, and catches up
// on what was missed.
package intake

import (
	"context"
	"log/slog"
	"time"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/channels"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/command"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/indexing"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/trigger"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Atomically(ctx context.Context, do func(context.Context) error) error
	Claim(ctx context.Context, name string) (first bool, err error)
	PruneChanges(ctx context.Context, before time.Time) error
	ClaimAll(ctx context.Context, names []string) (first []string, err error)
	PruneClaims(ctx context.Context, before time.Time) error
	// Hold takes a named lock that all processes on the store share.
	Hold(ctx context.Context, name string) (release func(), err error)
	// AddDelivery reports whether d is left for a sweep, which it is not if another
	// in its line has a job, and whether it is the first that waits for one.
	AddDelivery(ctx context.Context, d Delivery) (swept, first bool, err error)
	// Spool and Unspool do not wait for the write lock, and must not be called in a transaction.
	Spool(ctx context.Context, deliveries []Delivery) error
	Unspool(ctx context.Context, page []Delivery) error
	// Spooled returns the oldest deliveries in the spool.
	Spooled(ctx context.Context, limit int) ([]Delivery, error)
	// Waiting returns those of a line that are in the spool or the inbox.
	Waiting(ctx context.Context, line string) ([]Delivery, error)
	// Swept returns the oldest deliveries that wait for a sweep.
	Swept(ctx context.Context, limit int) ([]Delivery, error)
	// RemoveSwept returns the ids of those in a page that were still there.
	RemoveSwept(ctx context.Context, page []Delivery) (found []string, err error)
	Unsweep(ctx context.Context, d Delivery) error
	// Deliveries returns those in a line up to the one with an id, oldest first.
	Deliveries(ctx context.Context, line, id string) ([]Delivery, error)
	RemoveDelivery(ctx context.Context, d Delivery) (found bool, err error)
	Setting(ctx context.Context, setting string) (string, error)
	Set(ctx context.Context, setting, value string) (changed bool, err error)
	Channel(ctx context.Context, id string) (*chat.Channel, error)
	Finding(ctx context.Context, id string) (*finding.Finding, error)
	Standing(ctx context.Context, channel string) ([]string, error)
	Openers(ctx context.Context, channel string, from, to int64) ([]workspace.Entry, error)
	Backfill(ctx context.Context, channel string) (workspace.Backfill, error)
	SaveBackfill(ctx context.Context, channel string, b workspace.Backfill) error
}

// A Receiver takes events from a surface, and passes each to the part that acts on it.
type Receiver struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Queue    *job.Queue
	Surfaces surface.Set
	Now      func() time.Time
	Log      *slog.Logger
	Threads  *thread.Threads
	Gates    *access.Gates
	Triggers *trigger.Triggers
	Indexer  *indexing.Indexer
	Channels *channels.Directory
	Commands *command.Handler

	arriving          arrivals
	filling, spooling task
}
