package store

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
)

// A Turn is one thing said in a conversation that is held in the console.
type Turn struct {
	// Name is unique within the conversation, so that a turn is taken once.
	Name    string       `json:"name"`
	Message chat.Message `json:"message"`
	// Finding is set if the turn is a card.
	Finding string `json:"finding,omitempty"`
	// Answer is set if it answers a question.
	Answer *card.Answer `json:"answer,omitempty"`
	// Buttons are for the person in To.
	To      chat.Person   `json:"to,omitzero"`
	Buttons []card.Button `json:"buttons,omitempty"`
}

// AddTurn adds a turn to a conversation, and reports whether it is new.
func (s *Store) AddTurn(ctx context.Context, conversation string, t Turn) (added bool, err error) {
	text, err := encode(t)
	if err != nil {
		return false, err
	}
	err = s.Atomically(ctx, func(ctx context.Context) error {
		rows, err := s.exec(ctx, `
			INSERT INTO turns VALUES ((SELECT COALESCE(MAX(position), 0) + 1 FROM turns), $1, $2, $3) ON CONFLICT DO NOTHING`,
			conversation, t.Name, text)
		if added = rows > 0; !added {
			return err
		}
		countsOf(ctx)[counted{Counter: Pulse, channel: t.Message.Channel.ID}]++
		return nil
	})
	return added, err
}

// Turns returns a conversation, oldest turn first.
func (s *Store) Turns(ctx context.Context, conversation string) ([]Turn, error) {
	return all(ctx, s, body[Turn], `SELECT body FROM turns WHERE conversation = $1 ORDER BY position`, conversation)
}

// Openings returns the first turn of each conversation, newest first.
func (s *Store) Openings(ctx context.Context) ([]Turn, error) {
	return all(ctx, s, body[Turn], `
		SELECT body FROM turns WHERE position IN (SELECT MIN(position) FROM turns GROUP BY conversation) ORDER BY position DESC`)
}

// Archive keeps a channel out of every View, or lets it back in.
func (s *Store) Archive(ctx context.Context, channel string, archived bool) error {
	query := `DELETE FROM archived WHERE channel = $1`
	if archived {
		query = `INSERT INTO archived VALUES ($1) ON CONFLICT DO NOTHING`
	}
	_, err := s.exec(ctx, query, channel)
	return err
}
