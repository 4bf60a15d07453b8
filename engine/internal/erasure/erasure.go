// Package erasure removes every copy of content that was deleted or edited away,
// or that a card's readers may no longer see.
package erasure

import (
	"context"
	"iter"

	"github.com/threadrev/threadrev/engine/internal/asking"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Atomically(ctx context.Context, do func(context.Context) error) error
	SaveRecord(ctx context.Context, r thread.Record) error
	Records(ctx context.Context, t chat.Thread) iter.Seq2[thread.Record, error]
	SaveFinding(ctx context.Context, f *finding.Finding) error
	Findings(ctx context.Context, t chat.Thread) iter.Seq2[*finding.Finding, error]
	Due(ctx context.Context, t chat.Thread) ([]*finding.Finding, error)
	ChannelNow(ctx context.Context, c chat.Channel) (chat.Channel, error)
	AddCitation(ctx context.Context, c Citation) error
	Citations(ctx context.Context, message string) ([]Citation, error)
	RemoveCitation(ctx context.Context, c Citation) error
	EraseRun(ctx context.Context, id string) (digest string, err error)
	File(ctx context.Context, id string) (*workspace.File, error)
	SaveFile(ctx context.Context, f workspace.File, data []byte, doc *document.Document) error
	EraseFile(ctx context.Context, id string) error
	EraseCopies(ctx context.Context, id string) error
	Document(ctx context.Context, sha256 string) (*document.Document, error)
}

// An Eraser tracks where content is copied to, and removes those copies.
type Eraser struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Threads  *thread.Threads
	Watcher  *watching.Watcher
	Asker    *asking.Asker
}
