// Package channels follows each channel's name, audience, scope and listen mode.
package channels

import (
	"context"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/erasure"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Atomically(ctx context.Context, do func(context.Context) error) error
	Once(ctx context.Context, name string, do func(context.Context) error) error
	SaveChannel(ctx context.Context, c chat.Channel) error
	SaveRenumbering(ctx context.Context, r chat.Renumbering) error
	Renumberings(ctx context.Context) ([]chat.Renumbering, error)
	Channel(ctx context.Context, id string) (*chat.Channel, error)
	Crossings(ctx context.Context, channel string) ([]chat.Thread, error)
	DueIn(ctx context.Context, channel string) ([]*finding.Finding, error)
	Backfill(ctx context.Context, channel string) (workspace.Backfill, error)
	SaveBackfill(ctx context.Context, channel string, b workspace.Backfill) error
}

// A Directory keeps the stored channels as their surface has them.
type Directory struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Queue    *job.Queue
	Surfaces surface.Set
	Now      func() time.Time
	Watcher  *watching.Watcher
	Eraser   *erasure.Eraser
}
