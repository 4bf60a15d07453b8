// Package watching decides that a card is stale.
//
// Whatever may bear on a card is logged as a [Change], in the transaction that
// makes it. A standing finding has a stored graph, which has heard the log up to
// some position. A job has it hear the rest outside the write lock, and commits
// the result only if nobody else has stored that graph meanwhile.
package watching

import (
	"context"
	"sync"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Atomically(ctx context.Context, do func(context.Context) error) error
	Once(ctx context.Context, name string, do func(context.Context) error) error
	// Hold takes a named lock that all processes on the store share.
	Hold(ctx context.Context, name string) (release func(), err error)
	ChannelNow(ctx context.Context, c chat.Channel) (chat.Channel, error)
	Finding(ctx context.Context, id string) (*finding.Finding, error)
	SaveFinding(ctx context.Context, f *finding.Finding) error
	Watchers(ctx context.Context, terms, channels []string) ([]string, error)
	InvalidatedAmongOld(ctx context.Context, message string, publishedBefore time.Time) ([]*finding.Finding, error)
	Standing(ctx context.Context, channel string) ([]string, error)
	Misreads(ctx context.Context, t chat.Thread) ([]string, error)
	// Answers returns those about the messages in some channels.
	Answers(ctx context.Context, channels []string) ([]Answer, error)

	// AddChange gives a change the next position, and files it under each key.
	AddChange(ctx context.Context, c Change, keys []string) (position int64, err error)
	LastChange(ctx context.Context) (position int64, err error)
	// Changes returns those after a position that are under any of the keys, oldest first.
	Changes(ctx context.Context, keys []string, after int64) ([]Change, error)

	// Graph returns the zero value for a finding that has none.
	Graph(ctx context.Context, finding string) (StoredGraph, error)
	GraphVersion(ctx context.Context, finding string) (string, error)
	// SaveGraph keeps the body that is stored, if it is given none.
	SaveGraph(ctx context.Context, finding string, g StoredGraph) error
}

// A StoredGraph is a standing finding's graph, as the store keeps it.
type StoredGraph struct {
	// Version is new each time that it is stored.
	Version string
	// Heard is the position of the last change that it has heard.
	Heard int64
	// Build is the build of Rev that made it. Another may bind the same sources otherwise.
	Build string
	Body  string
}

// A Watcher marks the cards that a change makes stale, and has them reviewed again.
type Watcher struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Reviewer *review.Reviewer
	Now      func() time.Time
	Queue    *job.Queue
	Build    string
	// Horizon, if set, is the time of the last message that may be read.
	Horizon func() chat.TS
	Threads *thread.Threads

	// marking is shared by those who are updating many findings.
	marking sync.RWMutex
}
