package store

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Backfill returns how far a channel's history has been read.
func (s *Store) Backfill(ctx context.Context, channel string) (workspace.Backfill, error) {
	return oneOrZero(ctx, s, body[workspace.Backfill], `SELECT body FROM backfills WHERE channel = $1`, channel)
}

// SaveBackfill records how far a channel's history has been read.
func (s *Store) SaveBackfill(ctx context.Context, channel string, b workspace.Backfill) error {
	text, err := encode(b)
	if err == nil {
		_, err = s.exec(ctx, `INSERT INTO backfills VALUES ($1, $2) ON CONFLICT (channel) DO UPDATE SET body = $2`, channel, text)
	}
	return err
}
