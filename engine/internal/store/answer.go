package store

import (
	"context"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

func figureKey(a watching.Answer) string { return fmt.Sprintf("%d:%d", a.At.Block, a.At.Start) }

// SaveAnswer stores an answer, in place of any about the same figure on the same thread's card.
func (s *Store) SaveAnswer(ctx context.Context, a watching.Answer) error {
	text, err := encode(a)
	if err == nil {
		_, err = s.exec(ctx, `
			INSERT INTO answers VALUES ($1, $2, $3, $4, $5) ON CONFLICT (message, figure, thread) DO UPDATE SET body = $5`,
			a.Message, figureKey(a), a.Card.String(), a.Said(), text)
	}
	return err
}

// RemoveAnswer forgets an answer.
func (s *Store) RemoveAnswer(ctx context.Context, a watching.Answer) error {
	_, err := s.exec(ctx, `DELETE FROM answers WHERE message = $1 AND figure = $2 AND thread = $3`, a.Message, figureKey(a), a.Card.String())
	return err
}

// Answers returns those about the messages in some channels.
func (s *Store) Answers(ctx context.Context, channels []string) ([]watching.Answer, error) {
	var args arguments
	return all(ctx, s, body[watching.Answer], `SELECT body FROM answers WHERE channel IN `+args.in(channels)+` ORDER BY message, figure, thread`, args...)
}

// AnswersAbout returns those about one message.
func (s *Store) AnswersAbout(ctx context.Context, message string) ([]watching.Answer, error) {
	return all(ctx, s, body[watching.Answer], `SELECT body FROM answers WHERE message = $1 ORDER BY figure, thread`, message)
}

// Querying returns the findings with an open query that a message's author can answer, oldest first.
func (s *Store) Querying(ctx context.Context, message string) ([]*finding.Finding, error) {
	return all(ctx, s, body[*finding.Finding], `
		SELECT f.body FROM tags t JOIN findings f ON f.position = t.position WHERE t.kind = $1 AND t.label = $2 ORDER BY f.position`, string(Queries), message)
}

// Denials returns how many questions in a row a person has answered with No.
func (s *Store) Denials(ctx context.Context, person string) (int, error) {
	return oneOrZero(ctx, s, column[int], `SELECT in_a_row FROM denials WHERE person = $1`, person)
}

// SetDenials keeps no row for a person who has none.
func (s *Store) SetDenials(ctx context.Context, person string, n int) (err error) {
	if n == 0 {
		_, err = s.exec(ctx, `DELETE FROM denials WHERE person = $1`, person)
		return err
	}
	_, err = s.exec(ctx, `INSERT INTO denials VALUES ($1, $2) ON CONFLICT (person) DO UPDATE SET in_a_row = $2`, person, n)
	return err
}
