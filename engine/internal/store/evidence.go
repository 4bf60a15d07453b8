package store

import (
	"context"
	"encoding/json"
	"iter"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// SaveRun stores a run with its module, and returns the digest of the run as stored.
func (s *Store) SaveRun(ctx context.Context, run *evidence.Run, module []byte) (string, error) {
	text, err := encode(run)
	if err != nil {
		return "", err
	}
	return evidence.Digest([]byte(text)), s.Atomically(ctx, func(ctx context.Context) error {
		if _, err := s.exec(ctx, `INSERT INTO runs VALUES ($1, $2)`, run.RunID, text); err != nil {
			return err
		}
		if err := s.listRun(ctx, run); err != nil {
			return err
		}
		return s.saveBlob(ctx, run.Module, module)
	})
}

// Run returns nil if there is no such run.
func (s *Store) Run(ctx context.Context, id string) (*evidence.Run, error) {
	run, _, err := s.SealedRun(ctx, id)
	return run, err
}

// SealedRun is Run, with the digest that the run now has.
func (s *Store) SealedRun(ctx context.Context, id string) (run *evidence.Run, digest string, err error) {
	text, err := one(ctx, s, column[[]byte], `SELECT body FROM runs WHERE id = $1`, id)
	if text == nil {
		return nil, "", err
	}
	err = json.Unmarshal(*text, &run)
	return run, evidence.Digest(*text), err
}

// Append gives events their ids, and chains each onto its thread's log.
func (s *Store) Append(ctx context.Context, events ...evidence.Event) error {
	return s.Atomically(ctx, func(ctx context.Context) error {
		for _, e := range events {
			previous, err := oneOrZero(ctx, s, column[string], `SELECT hash FROM events WHERE thread = $1 ORDER BY position DESC LIMIT 1`, e.Thread.String())
			if err != nil {
				return err
			}
			e.ID, e.At = evidence.NewID("E"), e.At.UTC()
			link, err := evidence.Seal(e, previous)
			if err != nil {
				return err
			}
			if _, err := s.exec(ctx, `INSERT INTO events SELECT COALESCE(MAX(position), 0) + 1, $1, $2, $3 FROM events`,
				e.Thread.String(), link.Hash, string(link.Body)); err != nil {
				return err
			}
		}
		return s.follow(ctx, events)
	})
}

// Log yields a thread's events, or every thread's for the zero Thread, oldest first.
func (s *Store) Log(ctx context.Context, t chat.Thread) iter.Seq2[evidence.Link, error] {
	fields := func(l *evidence.Link) []any { return []any{&l.Body, &l.Hash} }
	return paged(ctx, s, fields, `body, hash FROM events`, t)
}

// paged walks a table by position, a page at a time, so that no query stays
// open while its caller works.
func paged[T any](ctx context.Context, s *Store, fields func(*T) []any, columns string, t chat.Thread) iter.Seq2[T, error] {
	type row struct {
		position int64
		item     T
	}
	query, args := `SELECT position, `+columns+` WHERE position > $1`, arguments{0}
	if t != (chat.Thread{}) {
		query += ` AND thread = ` + args.add(t.String())
	}
	return func(yield func(T, error) bool) {
		for args[0] = 0; ; {
			rows, err := all(ctx, s, func(r *row) []any { return append([]any{&r.position}, fields(&r.item)...) }, query+` ORDER BY position LIMIT 200`, args...)
			if err != nil {
				yield(*new(T), err)
			}
			if len(rows) == 0 {
				return
			}
			for _, r := range rows {
				if args[0] = r.position; !yield(r.item, nil) {
					return
				}
			}
		}
	}
}
