package store

import (
	"context"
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
		w := s.newIndexWriter()
		for _, e := range entries {
			if added, err := w.add(ctx, e); err != nil {
				return err
			} else if !added {
				known = append(known, e)
			}
		}
		return w.finish(ctx)
	})
	return known, err
}

// ReplaceMessage stores an entry in place of any earlier version.
func (s *Store) ReplaceMessage(ctx context.Context, e workspace.Entry) error {
	return s.Atomically(ctx, func(ctx context.Context) error {
		w := s.newIndexWriter()
		if err := w.remove(ctx, e.Channel.ID, e.TS); err != nil {
			return err
		}
		if _, err := w.add(ctx, e); err != nil {
			return err
		}
		return w.finish(ctx)
	})
}
