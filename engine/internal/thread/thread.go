// Package thread keeps what Rev knows about a thread: its state, its findings and
// its log. The other parts ask here for a review, a reply or the update of a card,
// each of which is queued as a job in the caller's transaction.
package thread

import (
	"context"
	"iter"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// Store is the storage that this package uses.
type Store interface {
	Atomically(ctx context.Context, do func(context.Context) error) error
	Once(ctx context.Context, name string, do func(context.Context) error) error
	// Hold takes a named lock that all processes on the store share.
	Hold(ctx context.Context, name string) (release func(), err error)
	ThreadState(ctx context.Context, team string, t chat.Thread) (State, error)
	SaveThreadState(ctx context.Context, team string, t chat.Thread, state State) error
	SaveFinding(ctx context.Context, f *finding.Finding) error
	Findings(ctx context.Context, t chat.Thread) iter.Seq2[*finding.Finding, error]
	Head(ctx context.Context, t chat.Thread) (*finding.Finding, error)
	SaveRecord(ctx context.Context, r Record) error
	Records(ctx context.Context, t chat.Thread) iter.Seq2[Record, error]
	Append(ctx context.Context, events ...evidence.Event) error
}

// Threads reads and changes what Rev keeps about each thread.
type Threads struct {
	Store    Store
	Queue    *job.Queue
	Surfaces surface.Set
	Now      func() time.Time
	Team     string
}
