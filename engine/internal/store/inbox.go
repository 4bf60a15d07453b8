package store

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/intake"
)

// AddDelivery puts a delivery at the end of the inbox. It reports whether that is
// left for a sweep, and whether it is the first that waits for one.
func (s *Store) AddDelivery(ctx context.Context, d intake.Delivery) (swept, first bool, err error) {
	err = s.Atomically(ctx, func(ctx context.Context) error {
		// One statement, since every delivery needs it.
		_, err := one(ctx, s, func(*struct{}) []any { return []any{&swept, &first} }, `
			INSERT INTO inbox VALUES (
				(SELECT COALESCE(MAX(position), 0) + 1 FROM inbox), $1, $2,
				$3 AND NOT EXISTS (SELECT 1 FROM inbox WHERE line = $1 AND NOT swept), $4)
			RETURNING swept, (SELECT other.position FROM inbox other WHERE other.swept AND other.id <> $2 ORDER BY other.position DESC LIMIT 1) IS NULL`,
			d.Line, d.ID, d.Swept, d.Payload)
		return err
	})
	return swept, first, err
}

const selectDeliveries = `SELECT position, line, id, swept, payload FROM inbox `

func deliveryFields(d *intake.Delivery) []any {
	return []any{&d.Position, &d.Line, &d.ID, &d.Swept, &d.Payload}
}

// Deliveries returns those in a line up to the one with an id, oldest first, or none if that is gone.
func (s *Store) Deliveries(ctx context.Context, line, id string) ([]intake.Delivery, error) {
	return all(ctx, s, deliveryFields, selectDeliveries+`
		WHERE line = $1 AND position <= (SELECT position FROM inbox WHERE line = $1 AND id = $2) ORDER BY position`, line, id)
}

// Waiting returns the deliveries of a line that are in the spool or the inbox. It must not be called in a transaction.
func (s *Store) Waiting(ctx context.Context, line string) ([]intake.Delivery, error) {
	// The spool first, since a delivery is in the inbox before it leaves that.
	spooled, errSpool := all(ctx, s.spool, deliveryFields, `SELECT position, line, id, swept, payload FROM spool WHERE line = $1`, line)
	stored, errInbox := all(ctx, s, deliveryFields, selectDeliveries+`WHERE line = $1`, line)
	return append(spooled, stored...), cmp.Or(errSpool, errInbox)
}

// Swept returns the oldest deliveries that wait for a sweep.
func (s *Store) Swept(ctx context.Context, limit int) ([]intake.Delivery, error) {
	return all(ctx, s, deliveryFields, selectDeliveries+`WHERE swept ORDER BY position LIMIT $1`, limit)
}

// Unsweep notes that a delivery has been given a job of its own.
func (s *Store) Unsweep(ctx context.Context, d intake.Delivery) error {
	_, err := s.exec(ctx, `UPDATE inbox SET swept = FALSE WHERE line = $1 AND id = $2`, d.Line, d.ID)
	return err
}

// RemoveDelivery forgets one that has been dealt with.
func (s *Store) RemoveDelivery(ctx context.Context, d intake.Delivery) (found bool, err error) {
	removed, err := s.exec(ctx, `DELETE FROM inbox WHERE line = $1 AND id = $2`, d.Line, d.ID)
	return removed > 0, err
}

// RemoveSwept forgets a page that Swept returned. It returns the ids of those that were still there.
func (s *Store) RemoveSwept(ctx context.Context, page []intake.Delivery) (found []string, err error) {
	return s.deletePage(ctx, "inbox", page)
}

func (s *Store) deletePage(ctx context.Context, table string, page []intake.Delivery) (found []string, err error) {
	if len(page) == 0 {
		return nil, nil
	}
	ids := make([]string, len(page))
	for i, d := range page {
		ids[i] = d.ID
	}
	// The positions are for the index. They are not enough, since a position is used again.
	args := arguments{page[0].Position, page[len(page)-1].Position}
	query := `DELETE FROM ` + table + ` WHERE position BETWEEN $1 AND $2 AND id IN ` + args.in(ids) + ` RETURNING id`
	err = s.Atomically(ctx, func(ctx context.Context) error {
		found, err = all(ctx, s, column[string], query, args...)
		return err
	})
	return found, err
}

// Probe reports whether a delivery could reach the inbox now. It stores one and removes
// it in the same transaction, since a database that answers may still not commit.
func (s *Store) Probe(ctx context.Context) error {
	d := intake.Delivery{Line: "probe", ID: "probe", Payload: make([]byte, 4096)}
	return s.Atomically(ctx, func(ctx context.Context) error {
		_, _, err := s.AddDelivery(ctx, d)
		if err == nil {
			_, err = s.RemoveDelivery(ctx, d)
		}
		if err == nil {
			_, err = s.Spooled(ctx, 1) // no delivery may overtake those
		}
		return err
	})
}
