// Package indexing keeps the index of messages and files equal to what was said,
// and reads it again when the build or the policies change.
package indexing

import (
	"context"
	"log/slog"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/erasure"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/trigger"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Atomically(ctx context.Context, do func(context.Context) error) error
	// Hold takes a named lock that all processes on the store share.
	Hold(ctx context.Context, name string) (release func(), err error)
	Channel(ctx context.Context, id string) (*chat.Channel, error)
	Set(ctx context.Context, setting, value string) (changed bool, err error)
	SaveFinding(ctx context.Context, f *finding.Finding) error
	Citing(ctx context.Context, sha256 string) ([]*finding.Finding, error)
	File(ctx context.Context, id string) (*workspace.File, error)
	Carriers(ctx context.Context, file string) ([]workspace.Entry, error)
	Unfetched(ctx context.Context) ([]string, error)
	ReopenRefusals(ctx context.Context) error
	DocumentAfter(ctx context.Context, sha256 string) (string, error)
	ReplaceDocument(ctx context.Context, doc *document.Document) (kept bool, err error)
	// Thread has the messages that are missing or deleted too.
	Thread(ctx context.Context, t chat.Thread) ([]chat.Message, error)
}

// An Indexer writes to the index, and reports each change to the watcher and the eraser.
type Indexer struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Queue    *job.Queue
	Surfaces surface.Set
	Log      *slog.Logger
	// Build tells one build of Rev from another, whose readers may differ.
	Build    string
	Gates    *access.Gates
	Watcher  *watching.Watcher
	Eraser   *erasure.Eraser
	Triggers *trigger.Triggers
}
