package store

import (
	"context"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// People returns the ids of those with this id or name, or this first name.
func (s *Store) People(ctx context.Context, who string) ([]string, error) {
	if err := s.writeTotals(ctx); err != nil {
		return nil, err
	}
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

// Preceding returns the last few before a message in its conversation, newest first.
func (s *Store) Preceding(ctx context.Context, m chat.Message, limit int) ([]workspace.Entry, error) {
	// SQLite compiles a statement again at each use if its limit is a parameter.
	t, newest := m.Thread(), ` AND NOT m.deleted ORDER BY m.at DESC LIMIT `+strconv.Itoa(limit)
	if t.TS == m.TS {
		return all(ctx, s, entryFields, selectMessages+`WHERE m.channel = $1 AND m.at < $2 AND m.thread_at = m.at`+newest, t.Channel, m.TS.Micros())
	}
	return all(ctx, s, entryFields, selectMessages+`WHERE m.channel = $1 AND m.at >= $3 AND m.at < $2 AND m.thread_at = $3`+newest,
		t.Channel, m.TS.Micros(), t.TS.Micros())
}

// Following returns the next after a message in its thread and, if it starts one, in its channel.
func (s *Store) Following(ctx context.Context, t chat.Thread, ts chat.TS) ([]workspace.Entry, error) {
	return all(ctx, s, entryFields, selectMessages+`WHERE m.channel = $1 AND m.at IN (
		SELECT MIN(at) FROM messages WHERE channel = $1 AND thread_at = $2 AND thread_at <> at AND at > $3 AND NOT deleted
		UNION ALL SELECT MIN(at) FROM messages WHERE $2 = $3 AND channel = $1 AND at > $3 AND thread_at = at AND NOT deleted
	) ORDER BY m.at`, t.Channel, t.TS.Micros(), ts.Micros())
}

// Openers returns a channel's top-level messages from one time to another, both included, without those that were deleted.
func (s *Store) Openers(ctx context.Context, channel string, from, to int64) ([]workspace.Entry, error) {
	return all(ctx, s, entryFields, selectMessages+`WHERE m.channel = $1 AND m.at >= $2 AND m.at <= $3 AND m.thread_at = m.at AND NOT m.deleted`, channel, from, to)
}

// AddMessages stores the entries that are new, and returns the others.
func (s *Store) AddMessages(ctx context.Context, entries []workspace.Entry) (known []workspace.Entry, err error) {
	err = s.Atomically(ctx, func(ctx context.Context) error {
		for _, e := range entries {
			if added, err := s.addEntry(ctx, e); err != nil {
				return err
			} else if !added {
				known = append(known, e)
			}
		}
		return nil
	})
	return known, err
}

// ReplaceMessage stores an entry in place of any earlier version.
func (s *Store) ReplaceMessage(ctx context.Context, e workspace.Entry) error {
	return s.Atomically(ctx, func(ctx context.Context) error {
		if err := s.removeEntry(ctx, e.Channel.ID, e.TS); err != nil {
			return err
		}
		_, err := s.addEntry(ctx, e)
		return err
	})
}
