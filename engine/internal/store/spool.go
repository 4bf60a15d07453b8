package store

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/intake"
)

// Spool puts deliveries on disk without waiting for the write lock. It must not be called in a transaction.
func (s *Store) Spool(ctx context.Context, deliveries []intake.Delivery) error {
	return s.spool.Atomically(ctx, func(ctx context.Context) error {
		last, err := one(ctx, s.spool, column[int64], `SELECT COALESCE(MAX(position), 0) FROM spool`)
		if err != nil {
			return err
		}
		rows := make([][]any, len(deliveries))
		for i, d := range deliveries {
			rows[i] = []any{*last + 1 + int64(i), d.Line, d.ID, d.Swept, d.Payload}
		}
		return s.spool.insertRows(ctx, "spool", rows, "")
	})
}

const selectSpooled = `SELECT position, line, id, swept, payload FROM spool ORDER BY position LIMIT $1`

// Spooled returns the oldest deliveries in the spool.
func (s *Store) Spooled(ctx context.Context, limit int) ([]intake.Delivery, error) {
	if s.spoolApart {
		return all(outsideTransaction(ctx), s.spool, deliveryFields, selectSpooled, limit)
	}
	return all(ctx, s, deliveryFields, selectSpooled, limit)
}

// Unspool forgets a page that Spooled returned. It must not be called in a transaction.
func (s *Store) Unspool(ctx context.Context, page []intake.Delivery) error {
	return s.spool.Atomically(ctx, func(ctx context.Context) error {
		if _, err := s.spool.deletePage(ctx, "spool", page); err != nil || !s.spoolApart {
			return err
		}
		return s.spool.wipeSpool(ctx)
	})
}
