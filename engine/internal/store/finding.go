package store

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// SaveFinding stores a finding as it now stands, with what it watches.
func (s *Store) SaveFinding(ctx context.Context, f *finding.Finding) error {
	text, err := encode(f)
	if err != nil {
		return err
	}
	return s.Atomically(ctx, func(ctx context.Context) error {
		l, err := oneOrZero(ctx, s, func(l *listing) []any { return []any{&l.position, decoded{&l.tags}} }, `
			INSERT INTO findings SELECT $1, COALESCE(MAX(position), 0) + 1, $2, $3, $4, $5 FROM findings WHERE TRUE
			ON CONFLICT (id) DO UPDATE SET status = $3, body = $4, is_due = $5
			RETURNING position, COALESCE((SELECT tags FROM listings WHERE listings.position = findings.position), '[]')`,
			f.Card.ID, f.Card.Thread.String(), string(f.Card.Status), text, f.IsDue())
		if err != nil {
			return err
		}
		return cmp.Or(s.saveWatches(ctx, f), s.list(ctx, f, l))
	})
}

// saveWatches reads first, since most saves leave the terms as they are.
func (s *Store) saveWatches(ctx context.Context, f *finding.Finding) error {
	id, terms := f.Card.ID, slices.Compact(slices.Sorted(slices.Values(f.Watching())))
	had, err := all(ctx, s, column[string], `SELECT term FROM watches WHERE finding = $1`, id)
	if slices.Sort(had); err != nil || slices.Equal(had, terms) {
		return err
	}
	if _, err = s.exec(ctx, `DELETE FROM watches WHERE finding = $1`, id); err == nil && len(terms) == 0 {
		_, err = s.exec(ctx, `DELETE FROM graphs WHERE finding = $1`, id)
	}
	var rows [][]any
	for _, term := range terms {
		rows = append(rows, []any{term, f.Card.Thread.Channel, id})
	}
	return cmp.Or(err, s.insertRows(ctx, "watches", rows, `ON CONFLICT DO NOTHING`))
}

// Finding returns nil if there is no such finding.
func (s *Store) Finding(ctx context.Context, id string) (*finding.Finding, error) {
	return one(ctx, s, body[finding.Finding], `SELECT body FROM findings WHERE id = $1`, id)
}

// Findings yields a thread's findings, or every thread's for the zero Thread, oldest first.
func (s *Store) Findings(ctx context.Context, t chat.Thread) iter.Seq2[*finding.Finding, error] {
	return paged(ctx, s, body[*finding.Finding], `body FROM findings`, t)
}

// Head returns a thread's newest finding that has not been withdrawn, or nil.
func (s *Store) Head(ctx context.Context, t chat.Thread) (*finding.Finding, error) {
	for skipped := 0; ; skipped++ {
		f, err := one(ctx, s, body[finding.Finding], `SELECT body FROM findings WHERE thread = $1 ORDER BY position DESC LIMIT 1 OFFSET $2`, t.String(), skipped)
		if f == nil || !f.Withdrawn {
			return f, err
		}
	}
}

// Due returns those of a thread's findings that have yet to be shown as they stand, oldest first.
func (s *Store) Due(ctx context.Context, t chat.Thread) ([]*finding.Finding, error) {
	findings, err := all(ctx, s, body[*finding.Finding], `SELECT body FROM findings WHERE thread = $1 AND is_due ORDER BY position`, t.String())
	return slices.DeleteFunc(findings, func(f *finding.Finding) bool { return !f.IsDue() }), err
}

// DueIn is Due for all of a channel's threads.
func (s *Store) DueIn(ctx context.Context, channel string) ([]*finding.Finding, error) {
	findings, err := all(ctx, s, body[*finding.Finding], `SELECT body FROM findings WHERE thread > $1 AND thread < $2 AND is_due`, channel+"/", channel+"0")
	return slices.DeleteFunc(findings, func(f *finding.Finding) bool { return !f.IsDue() }), err
}

// Watchers returns the ids of the findings in some channels that watch any of the terms.
func (s *Store) Watchers(ctx context.Context, terms, channels []string) ([]string, error) {
	var args arguments
	return all(ctx, s, column[string], `SELECT DISTINCT finding FROM watches WHERE term IN `+args.in(terms)+` AND channel IN `+args.in(channels), args...)
}

// Standing returns the ids of a channel's findings that are live or await a replacement, oldest first.
func (s *Store) Standing(ctx context.Context, channel string) ([]string, error) {
	// The character after "/" is "0", so this is a range of the index.
	return all(ctx, s, column[string], `
		SELECT id FROM findings f WHERE thread > $1 AND thread < $2 AND EXISTS (SELECT 1 FROM watches WHERE finding = f.id) ORDER BY position`,
		channel+"/", channel+"0")
}

// Invalidated returns the findings that a message has made stale, oldest first.
func (s *Store) Invalidated(ctx context.Context, message string) ([]*finding.Finding, error) {
	return all(ctx, s, body[*finding.Finding], `
		SELECT f.body FROM invalidations i JOIN findings f ON f.id = i.finding WHERE i.message = $1 ORDER BY f.position`, message)
}

// InvalidatedAmongOld is Invalidated for the cards that first appeared before a time.
func (s *Store) InvalidatedAmongOld(ctx context.Context, message string, publishedBefore time.Time) ([]*finding.Finding, error) {
	return all(ctx, s, body[*finding.Finding], `
		SELECT f.body FROM invalidations i JOIN findings f ON f.id = i.finding JOIN listings l ON l.position = f.position
		WHERE i.message = $1 AND l.published < $2 ORDER BY f.position`, message, publishedBefore.UnixMicro())
}

// Citing returns the findings that cite a document, oldest first.
func (s *Store) Citing(ctx context.Context, sha256 string) ([]*finding.Finding, error) {
	return all(ctx, s, body[*finding.Finding], `
		SELECT f.body FROM tags t JOIN findings f ON f.position = t.position WHERE t.kind = $1 AND t.label = $2 ORDER BY f.position`, string(Cites), sha256)
}

// Misreads returns the keys of the messages that a thread has taken back.
func (s *Store) Misreads(ctx context.Context, t chat.Thread) ([]string, error) {
	return all(ctx, s, column[string], `SELECT message FROM misreads WHERE thread = $1`, t.String())
}

// AddMisread has a thread's reviews pass over a message.
func (s *Store) AddMisread(ctx context.Context, t chat.Thread, key string) error {
	_, err := s.exec(ctx, `INSERT INTO misreads VALUES ($1, $2) ON CONFLICT DO NOTHING`, t.String(), key)
	return err
}
