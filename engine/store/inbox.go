package store

import (
	"context"

	"github.com/threadrev/threadrev/engine/conversation"
)

// AddDelivery puts a delivery at the end of its line.
func (s *Store) AddDelivery(ctx context.Context, d conversation.Delivery) error {
	_, err := s.exec(ctx, `INSERT INTO inbox SELECT $1, COALESCE(MAX(position), 0) + 1, $2, $3 FROM inbox WHERE line = $1`, d.Line, d.ID, d.Payload)
	return err
}

// Deliveries returns those in a line up to the one with an id, oldest first, or none if that is gone.
func (s *Store) Deliveries(ctx context.Context, line, id string) ([]conversation.Delivery, error) {
	return all(ctx, s, func(d *conversation.Delivery) []any { return []any{&d.Line, &d.ID, &d.Payload} }, `
		SELECT line, id, payload FROM inbox
		WHERE line = $1 AND position <= (SELECT position FROM inbox WHERE line = $1 AND id = $2) ORDER BY position`, line, id)
}

// RemoveDelivery forgets one that has been dealt with.
func (s *Store) RemoveDelivery(ctx context.Context, d conversation.Delivery) error {
	_, err := s.exec(ctx, `DELETE FROM inbox WHERE line = $1 AND id = $2`, d.Line, d.ID)
	return err
}
