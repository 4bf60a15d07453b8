// Package trigger decides what an indexed message asks of Rev: a review, a
// what-if, a reply or nothing.
package trigger

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Claim(ctx context.Context, name string) (first bool, err error)
	Backfill(ctx context.Context, channel string) (workspace.Backfill, error)
}

// Triggers turns messages into requests.
type Triggers struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Threads  *thread.Threads
	Gates    *access.Gates
	// Interprets is set if a model reads the questions that have none of the policies' wording.
	Interprets bool
}
