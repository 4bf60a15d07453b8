package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/workspace"
)

// SaveChannel records a channel's name and audience.
func (s *Store) SaveChannel(ctx context.Context, c chat.Channel) error {
	_, err := s.exec(ctx, `
		INSERT INTO channels (id, name, is_private, is_direct, is_external) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO UPDATE SET name = $2, is_private = $3, is_direct = $4, is_external = $5`,
		c.ID, c.Name, c.Private, c.Direct, c.External)
	return err
}

func channelFields(c *chat.Channel) []any {
	return []any{&c.ID, &c.Name, &c.Private, &c.Direct, &c.External, &c.Settings.Scope, &c.Settings.Listen}
}

// SaveSettings records what people have chosen for a channel.
func (s *Store) SaveSettings(ctx context.Context, c chat.Channel) error {
	return s.Atomically(ctx, func(ctx context.Context) error {
		if err := s.SaveChannel(ctx, c); err != nil {
			return err
		}
		_, err := s.exec(ctx, `UPDATE channels SET scope = $2, listen = $3 WHERE id = $1`, c.ID, c.Settings.Scope, c.Settings.Listen)
		return err
	})
}

// Channel returns nil for a channel that nothing has come from.
func (s *Store) Channel(ctx context.Context, id string) (*chat.Channel, error) {
	return one(ctx, s, channelFields, `SELECT * FROM channels WHERE id = $1`, id)
}

// Channels returns every channel that a message has come from.
func (s *Store) Channels(ctx context.Context) ([]chat.Channel, error) {
	return all(ctx, s, channelFields, `SELECT * FROM channels ORDER BY id`)
}

// People returns the ids of those with this id or name, or this first name.
func (s *Store) People(ctx context.Context, who string) ([]string, error) {
	folded := strings.ToLower(who)
	ids, err := all(ctx, s, column[string], `SELECT DISTINCT id FROM people WHERE folded = $1 OR (folded > $2 AND folded < $3)`,
		folded, folded+" ", folded+"!")
	return append(ids, who), err
}

// selectMessages gives each message its channel as that is now, since an
// audience can narrow after something has been said.
const selectMessages = `SELECT m.body, c.* FROM messages m JOIN channels c ON c.id = m.channel `

func entryFields(e *workspace.Entry) []any {
	return append([]any{decoded{e}}, channelFields(&e.Channel)...)
}

// Message returns nil if there is no such message.
func (s *Store) Message(ctx context.Context, channel string, ts chat.TS) (*workspace.Entry, error) {
	return one(ctx, s, entryFields, selectMessages+`WHERE m.channel = $1 AND m.at = $2`, channel, ts.Micros())
}

// Thread returns a thread's messages, oldest first.
func (s *Store) Thread(ctx context.Context, t chat.Thread) ([]chat.Message, error) {
	fields := func(m *chat.Message) []any { return append([]any{decoded{m}}, channelFields(&m.Channel)...) }
	return all(ctx, s, fields, selectMessages+`WHERE m.channel = $1 AND m.at IN (
		SELECT at FROM messages WHERE channel = $1 AND thread_at = $2 AND thread_at <> at UNION ALL SELECT $2
	) ORDER BY m.at`, t.Channel, t.TS.Micros())
}

// AddMessages stores the entries that are new, and returns the others.
func (s *Store) AddMessages(ctx context.Context, entries []workspace.Entry) (known []workspace.Entry, err error) {
	err = s.Atomically(ctx, func(ctx context.Context) error {
		w, err := newIndexWriter(ctx)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if added, err := w.add(ctx, e); err != nil {
				return err
			} else if !added {
				known = append(known, e)
			}
		}
		return w.finish(ctx, s)
	})
	return known, err
}

// ReplaceMessage stores an entry in place of any earlier version.
func (s *Store) ReplaceMessage(ctx context.Context, e workspace.Entry) error {
	return s.Atomically(ctx, func(ctx context.Context) error {
		w, err := newIndexWriter(ctx)
		if err != nil {
			return err
		}
		if err := w.remove(ctx, s, e.Channel.ID, e.TS); err != nil {
			return err
		}
		if _, err := w.add(ctx, e); err != nil {
			return err
		}
		return w.finish(ctx, s)
	})
}

// An indexWriter adds messages within one transaction, and sums up what that
// does to the tallies.
type indexWriter struct {
	message, term *sql.Stmt
	tallies       map[tallyKey]tally
	people        map[chat.Person]bool
}

type (
	tallyKey struct {
		term, channel string
		period        int64
	}
	tally struct{ messages, changes int }
)

// period returns the start of the 25 days or so that a time is in.
func period(micros int64) int64 { return micros >> 41 << 41 }

func newIndexWriter(ctx context.Context) (*indexWriter, error) {
	// The statements end with the transaction.
	message, errMessage := transaction(ctx).PrepareContext(ctx, `INSERT INTO messages VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`)
	term, errTerm := transaction(ctx).PrepareContext(ctx, `INSERT INTO terms VALUES ($1, $2, $3, $4, $5)`)
	return &indexWriter{message, term, map[tallyKey]tally{}, map[chat.Person]bool{}}, errors.Join(errMessage, errTerm)
}

func (w *indexWriter) add(ctx context.Context, e workspace.Entry) (added bool, err error) {
	// The driver would start a goroutine for each row to watch a context that
	// can end. The transaction watches it already.
	ctx = context.WithoutCancel(ctx)
	channel, at := e.Channel.ID, e.TS.Micros()
	stored := e
	stored.Channel = chat.Channel{}
	text, err := encode(stored)
	if err != nil {
		return false, err
	}
	result, err := w.message.ExecContext(ctx, channel, at, e.Thread().TS.Micros(), e.Author.ID, e.Deleted, text)
	if err != nil {
		return false, err
	}
	if rows, err := result.RowsAffected(); rows == 0 {
		return false, err
	}
	for _, term := range e.Terms {
		if _, err := w.term.ExecContext(ctx, term, at, channel, e.Author.ID, e.Changes()); err != nil {
			return false, err
		}
	}
	w.people[e.Author] = true
	w.count(e, 1)
	return true, nil
}

func (w *indexWriter) remove(ctx context.Context, s *Store, channel string, ts chat.TS) error {
	old, err := one(ctx, s, body[workspace.Entry], `DELETE FROM messages WHERE channel = $1 AND at = $2 RETURNING body`, channel, ts.Micros())
	if old == nil {
		return err
	}
	old.Channel.ID = channel
	w.count(*old, -1)
	for _, term := range old.Terms {
		if _, err := s.exec(ctx, `DELETE FROM terms WHERE term = $1 AND at = $2 AND channel = $3`, term, ts.Micros(), channel); err != nil {
			return err
		}
	}
	return nil
}

func (w *indexWriter) count(e workspace.Entry, by int) {
	if e.Deleted {
		return
	}
	for _, term := range append([]string{""}, e.Terms...) {
		key := tallyKey{term, e.Channel.ID, period(e.TS.Micros())}
		t := w.tallies[key]
		if t.messages += by; e.Changes() {
			t.changes += by
		}
		w.tallies[key] = t
	}
}

func (w *indexWriter) finish(ctx context.Context, s *Store) error {
	for key, t := range w.tallies {
		if _, err := s.exec(ctx, `
			INSERT INTO tallies VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (term, channel, period) DO UPDATE SET messages = tallies.messages + $4, changes = tallies.changes + $5`,
			key.term, key.channel, key.period, t.messages, t.changes); err != nil {
			return err
		}
	}
	for p := range w.people {
		if _, err := s.exec(ctx, `INSERT INTO people VALUES ($1, $2) ON CONFLICT DO NOTHING`, p.ID, strings.ToLower(p.Name)); err != nil {
			return err
		}
	}
	return nil
}
