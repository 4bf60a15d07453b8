package store

import (
	"cmp"
	"context"
	"time"

	"github.com/threadrev/threadrev/engine/internal/watching"
)

// AddChange gives a change the next position, and files it under each key.
func (s *Store) AddChange(ctx context.Context, c watching.Change, keys []string) (position int64, _ error) {
	text, err := encode(c)
	if err != nil {
		return 0, err
	}
	err = s.Atomically(ctx, func(ctx context.Context) (err error) {
		position, err = s.LastChange(ctx)
		position++
		var rows [][]any
		for _, key := range keys {
			rows = append(rows, []any{position, key, time.Now().UnixMicro(), text})
		}
		return cmp.Or(err, s.insertRows(ctx, "changes", rows, `ON CONFLICT DO NOTHING`))
	})
	return position, err
}

// LastChange returns the position of the newest change, or 0. Writers take turns, so no earlier one can appear later.
func (s *Store) LastChange(ctx context.Context) (int64, error) {
	return oneOrZero(ctx, s, column[int64], `SELECT COALESCE(MAX(position), 0) FROM changes`)
}

// Changes returns those after a position that are under any of the keys, oldest first.
func (s *Store) Changes(ctx context.Context, keys []string, after int64) ([]watching.Change, error) {
	var args arguments
	fields := func(c *watching.Change) []any { return []any{&c.Position, decoded{c}} }
	return all(ctx, s, fields, `SELECT DISTINCT position, body FROM changes WHERE filed IN `+args.in(keys)+` AND position > `+args.add(after)+` ORDER BY position`, args...)
}

// PruneChanges forgets the changes from before a time, except the newest, whose position the next one follows.
func (s *Store) PruneChanges(ctx context.Context, before time.Time) error {
	// A few at a time, since acknowledgements wait for each statement.
	for {
		deleted, err := s.exec(ctx, `
			DELETE FROM changes WHERE at < $1 AND position < (SELECT MAX(position) FROM changes) AND position < (SELECT MIN(position) + 500 FROM changes)`,
			before.UnixMicro())
		if deleted == 0 {
			return err
		}
	}
}

// Graph returns the zero value for a finding that has none.
func (s *Store) Graph(ctx context.Context, finding string) (watching.StoredGraph, error) {
	fields := func(g *watching.StoredGraph) []any { return []any{&g.Version, &g.Heard, &g.Build, &g.Body} }
	return oneOrZero(ctx, s, fields, `SELECT version, heard, build, body FROM graphs WHERE finding = $1`, finding)
}

// GraphVersion returns "" for a finding that has no graph.
func (s *Store) GraphVersion(ctx context.Context, finding string) (string, error) {
	return oneOrZero(ctx, s, column[string], `SELECT version FROM graphs WHERE finding = $1`, finding)
}

// SaveGraph keeps the body that is stored, if it is given none.
func (s *Store) SaveGraph(ctx context.Context, finding string, g watching.StoredGraph) (err error) {
	if g.Body == "" {
		_, err = s.exec(ctx, `UPDATE graphs SET version = $2, heard = $3 WHERE finding = $1`, finding, g.Version, g.Heard)
		return err
	}
	_, err = s.exec(ctx, `
		INSERT INTO graphs VALUES ($1, $2, $3, $4, $5) ON CONFLICT (finding) DO UPDATE SET version = $2, heard = $3, build = $4, body = $5`,
		finding, g.Version, g.Heard, g.Build, g.Body)
	return err
}
