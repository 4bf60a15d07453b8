// Package delivery posts and updates cards, and sends replies.
package delivery

import (
	"context"
	"iter"

	"github.com/threadrev/threadrev/engine/internal/channels"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/erasure"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// Store is the storage that this package uses.
type Store interface {
	Atomically(ctx context.Context, do func(context.Context) error) error
	Claim(ctx context.Context, name string) (first bool, err error)
	Records(ctx context.Context, t chat.Thread) iter.Seq2[thread.Record, error]
	SaveFinding(ctx context.Context, f *finding.Finding) error
	// Due returns those of a thread's findings that have yet to be shown as they stand, oldest first.
	Due(ctx context.Context, t chat.Thread) ([]*finding.Finding, error)
	Finding(ctx context.Context, id string) (*finding.Finding, error)
}

// A Sender is the worker that posts cards and replies.
type Sender struct {
	Store    Store
	Policies *policy.Set
	Surfaces surface.Set
	Threads  *thread.Threads
	Watcher  *watching.Watcher
	Eraser   *erasure.Eraser
	Channels *channels.Directory
}
