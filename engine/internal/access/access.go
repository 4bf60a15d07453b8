// Package access says who may ask, decide and configure, which messages Rev
// hears, and which channels may be quoted in which.
package access

import (
	"context"
	"log/slog"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	// Channel returns nil if it is not known.
	Channel(ctx context.Context, id string) (*chat.Channel, error)
	ChannelNow(ctx context.Context, c chat.Channel) (chat.Channel, error)
	// Acceptances returns those that were made in a channel, whether or not they have ended.
	Acceptances(ctx context.Context, channel string) ([]thread.Record, error)
	IsCollaborator(ctx context.Context, person, scope string) (bool, error)
}

// Gates asks the policies' gates, and gives them what they need from the store.
type Gates struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Log      *slog.Logger
	Team     string
	Threads  *thread.Threads
}
