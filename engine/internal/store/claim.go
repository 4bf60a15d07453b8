package store

import (
	"context"
	"slices"
	"time"
)

// Claim reports whether this is the first time that name has been claimed.
func (s *Store) Claim(ctx context.Context, name string) (bool, error) {
	added, err := s.exec(ctx, `INSERT INTO claims VALUES ($1, $2) ON CONFLICT DO NOTHING`, name, time.Now().UnixMicro())
	return added > 0, err
}

// Claimed reports whether a name has been claimed, without taking the write lock.
func (s *Store) Claimed(ctx context.Context, name string) (bool, error) {
	row, err := one(ctx, s, column[int], `SELECT 1 FROM claims WHERE name = $1`, name)
	return row != nil, err
}

// Once calls do in a transaction that claims a name, unless that has been claimed before.
func (s *Store) Once(ctx context.Context, name string, do func(context.Context) error) error {
	return s.Atomically(ctx, func(ctx context.Context) error {
		if first, err := s.Claim(ctx, name); !first {
			return err
		}
		return do(ctx)
	})
}

// ClaimAll is Claim for several names. It returns those that had not been claimed before.
func (s *Store) ClaimAll(ctx context.Context, names []string) (first []string, err error) {
	err = s.Atomically(ctx, func(ctx context.Context) error {
		for chunk := range slices.Chunk(names, rowsPerStatement) {
			var args arguments
			var rows [][]any
			for _, name := range chunk {
				rows = append(rows, []any{name, time.Now().UnixMicro()})
			}
			values := args.rows(rows)
			added, err := all(ctx, s, column[string], `INSERT INTO claims VALUES `+values+` ON CONFLICT DO NOTHING RETURNING name`, args...)
			if first = append(first, added...); err != nil {
				return err
			}
		}
		return nil
	})
	return first, err
}

// PruneClaims forgets the claims from before a time. Those with no date count from now.
func (s *Store) PruneClaims(ctx context.Context, before time.Time) error {
	// A few at a time, since deliveries wait for each statement.
	for statement, at := range map[string]time.Time{
		`UPDATE claims SET at = $1 WHERE name IN (SELECT name FROM claims WHERE at = 0 LIMIT 2000)`:      time.Now(),
		`DELETE FROM claims WHERE name IN (SELECT name FROM claims WHERE at > 0 AND at < $1 LIMIT 2000)`: before,
	} {
		for changed := int64(1); changed > 0; {
			var err error
			if changed, err = s.exec(ctx, statement, at.UnixMicro()); err != nil {
				return err
			}
		}
	}
	return nil
}
