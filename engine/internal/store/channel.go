package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// SaveChannel records a channel's name and audience.
func (s *Store) SaveChannel(ctx context.Context, c chat.Channel) error {
	*cachedChannels(ctx) = channelCache{}
	_, err := s.exec(ctx, `
		INSERT INTO channels (id, name, is_private, is_direct, is_external, has_left, guests) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET name = $2, is_private = $3, is_direct = $4, is_external = $5, has_left = $6, guests = $7`,
		c.ID, c.Name, c.Private, c.Direct, c.External, c.Left, string(c.Guests))
	return err
}

func channelFields(c *chat.Channel) []any {
	return []any{&c.ID, &c.Name, &c.Private, &c.Direct, &c.External, &c.Settings.Scope, &c.Settings.Listen, &c.Left, &c.Guests}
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
	cache := cachedChannels(ctx)
	c, cached := cache.get(id)
	if !cached {
		var err error
		if c, err = one(ctx, s, channelFields, `SELECT * FROM channels WHERE id = $1`, id); err != nil {
			return nil, err
		}
		cache.put(id, c)
	}
	if c == nil {
		return nil, nil
	}
	return new(*c), nil
}

// ChannelNow returns a channel as it is stored, since a copy's name and audience may be out of date. With none stored it returns the copy.
func (s *Store) ChannelNow(ctx context.Context, c chat.Channel) (chat.Channel, error) {
	known, err := s.Channel(ctx, c.ID)
	return *cmp.Or(known, &c), err
}

// Channels returns every channel that a message has come from.
func (s *Store) Channels(ctx context.Context) ([]chat.Channel, error) {
	cache := cachedChannels(ctx)
	if cache.all == nil {
		var err error
		if cache.all, err = all(ctx, s, channelFields, `SELECT * FROM channels ORDER BY id`); err != nil {
			return nil, err
		}
	}
	return slices.Clone(cache.all), nil
}

// SaveRenumbering records the id that a channel has now.
func (s *Store) SaveRenumbering(ctx context.Context, r chat.Renumbering) error {
	_, err := s.exec(ctx, `INSERT INTO renumberings VALUES ($1, $2) ON CONFLICT (first_id) DO UPDATE SET current_id = $2`, r.First, r.Current)
	return err
}

// Renumberings returns the channels whose ids have changed.
func (s *Store) Renumberings(ctx context.Context) ([]chat.Renumbering, error) {
	return all(ctx, s, func(r *chat.Renumbering) []any { return []any{&r.First, &r.Current} }, `SELECT * FROM renumberings`)
}
