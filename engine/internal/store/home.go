package store

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// Each of these returns the ids of at most limit findings in some channels, newest first, and reads no finding's body.

// LiveIn finds the live findings with an outcome.
func (s *Store) LiveIn(ctx context.Context, channels []string, outcome card.Outcome, limit int) ([]string, error) {
	var args arguments
	return s.newest(ctx, s.View(true).Within(channels...).tagged(&args, State(card.Live, outcome)), args, limit)
}

// StaleIn finds the stale findings that nothing has replaced.
func (s *Store) StaleIn(ctx context.Context, channels []string, limit int) ([]string, error) {
	var args arguments
	v := s.View(true).Within(channels...)
	// A withdrawn finding is stale for good, and awaits nobody.
	return s.newest(ctx, v.tagged(&args, Tag{Awaits, ""})+alsoTagged(&args, State(card.Stale, "")), args, limit)
}

// AskingIn finds the live findings that have asked a question and wait for a person.
func (s *Store) AskingIn(ctx context.Context, channels []string, person string, limit int) ([]string, error) {
	var args arguments
	v := s.View(true).Within(channels...)
	return s.newest(ctx, v.tagged(&args, Tag{Awaits, person})+alsoTagged(&args, Tag{Fates, "asked " + string(card.Live)}), args, limit)
}

// UnsureIn finds the live findings that have an unconfirmed change.
func (s *Store) UnsureIn(ctx context.Context, channels []string, limit int) ([]string, error) {
	var args arguments
	positions := `SELECT DISTINCT position FROM tags WHERE kind = ` + args.add(string(Queries)) + ` AND ` + s.View(true).Within(channels...).admits(&args)
	return s.newest(ctx, positions+alsoTagged(&args, State(card.Live, "")), args, limit)
}

// alsoTagged narrows a query on tags to the findings that have a second tag.
func alsoTagged(args *arguments, t Tag) string {
	return ` AND EXISTS (SELECT 1 FROM tags other WHERE other.kind = ` + args.add(string(t.Kind)) + ` AND other.label = ` + args.add(t.Label) + ` AND other.position = tags.position)`
}

func (s *Store) newest(ctx context.Context, positions string, args arguments, limit int) ([]string, error) {
	positions += ` ORDER BY position DESC LIMIT ` + args.add(limit)
	return all(ctx, s, column[string], `SELECT f.id FROM (`+positions+`) hit JOIN findings f ON f.position = hit.position ORDER BY hit.position DESC`, args...)
}
