// Package command carries out the verbs that people type and the buttons that they press.
package command

import (
	"context"
	"iter"
	"time"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/asking"
	"github.com/threadrev/threadrev/engine/internal/channels"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/erasure"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/indexing"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Once(ctx context.Context, name string, do func(context.Context) error) error
	Claim(ctx context.Context, name string) (first bool, err error)
	SaveSettings(ctx context.Context, c chat.Channel) error
	Channel(ctx context.Context, id string) (*chat.Channel, error)
	AddCollaborator(ctx context.Context, person, scope string) error
	SaveRecord(ctx context.Context, r thread.Record) error
	Records(ctx context.Context, t chat.Thread) iter.Seq2[thread.Record, error]
	Finding(ctx context.Context, id string) (*finding.Finding, error)
	Standing(ctx context.Context, channel string) ([]string, error)
	AddMisread(ctx context.Context, t chat.Thread, key string) error
}

// A Handler carries out commands and clicks.
type Handler struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Queue    *job.Queue
	Surfaces surface.Set
	Now      func() time.Time
	Threads  *thread.Threads
	Gates    *access.Gates
	Watcher  *watching.Watcher
	Asker    *asking.Asker
	Eraser   *erasure.Eraser
	Indexer  *indexing.Indexer
	Channels *channels.Directory
}
