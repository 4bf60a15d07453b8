package store

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// Team returns the Slack team that the store belongs to, or "" if none has used it.
func (s *Store) Team(ctx context.Context) (string, error) {
	return s.Setting(ctx, "team")
}

// Setting returns "" for a setting that has no value.
func (s *Store) Setting(ctx context.Context, setting string) (string, error) {
	return oneOrZero(ctx, s, column[string], `SELECT value FROM settings WHERE name = $1`, setting)
}

// Set gives a setting a value, and reports whether that is a change.
func (s *Store) Set(ctx context.Context, setting, value string) (bool, error) {
	changed, err := s.exec(ctx, `
		INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2 WHERE settings.value <> $2`, setting, value)
	return changed > 0, err
}

// BindTeam gives the store to a team, and refuses if it is another's.
func (s *Store) BindTeam(ctx context.Context, team string) error {
	if _, err := s.exec(ctx, `INSERT INTO settings VALUES ('team', $1) ON CONFLICT DO NOTHING`, team); err != nil {
		return err
	}
	owner, err := s.Team(ctx)
	if err == nil && owner != team {
		return fmt.Errorf("this store belongs to Slack team %s, and the token is for %s: give each team its own --data or --database", owner, team)
	}
	return err
}

// ThreadState returns the zero state for a thread that Rev has had nothing to do with.
func (s *Store) ThreadState(ctx context.Context, team string, t chat.Thread) (state thread.State, err error) {
	var text string
	caller, key := callerTxOf(ctx), [2]string{team, t.String()}
	if caller != nil {
		text = caller.states[key]
	}
	if text == "" {
		if text, err = oneOrZero(ctx, s, column[string], `SELECT body FROM threads WHERE team = $1 AND thread = $2`, team, t.String()); err != nil {
			return state, err
		}
	}
	if text = cmp.Or(text, "{}"); caller != nil {
		caller.states[key] = text
	}
	err = json.Unmarshal([]byte(text), &state)
	return state, err
}

// SaveThreadState records where Rev stands in a thread.
func (s *Store) SaveThreadState(ctx context.Context, team string, t chat.Thread, state thread.State) error {
	text, err := encode(state)
	if err == nil {
		_, err = s.exec(ctx, `INSERT INTO threads VALUES ($1, $2, $3) ON CONFLICT (team, thread) DO UPDATE SET body = $3`, team, t.String(), text)
	}
	if caller := callerTxOf(ctx); caller != nil {
		delete(caller.states, [2]string{team, t.String()})
	}
	return err
}

// IsCollaborator reports whether a verb has added a person to a scope.
func (s *Store) IsCollaborator(ctx context.Context, person, scope string) (bool, error) {
	return oneOrZero(ctx, s, column[bool], `SELECT TRUE FROM collaborators WHERE person = $1 AND scope = $2`, person, scope)
}

// AddCollaborator adds a person to a scope.
func (s *Store) AddCollaborator(ctx context.Context, person, scope string) error {
	_, err := s.exec(ctx, `INSERT INTO collaborators VALUES ($1, $2) ON CONFLICT DO NOTHING`, person, scope)
	return err
}

// SaveRecord stores recorded context or a decision, as it now stands.
func (s *Store) SaveRecord(ctx context.Context, r thread.Record) error {
	text, err := encode(r)
	if err == nil {
		_, err = s.exec(ctx, `
			INSERT INTO records SELECT $1, COALESCE(MAX(position), 0) + 1, $2, $3 FROM records WHERE TRUE
			ON CONFLICT (id) DO UPDATE SET body = $3`, r.ID, r.Thread.String(), text)
	}
	return err
}

// Acceptances returns the records of the remarks that were accepted in a channel, oldest first.
func (s *Store) Acceptances(ctx context.Context, channel string) ([]thread.Record, error) {
	return all(ctx, s, body[thread.Record], `SELECT body FROM records WHERE id LIKE $1 AND substr(thread, 1, $2) = $3 ORDER BY position`,
		thread.AcceptancePrefix+"-%", utf8.RuneCountInString(channel)+1, channel+"/")
}

// Records yields a thread's records, or every thread's for the zero Thread, oldest first.
func (s *Store) Records(ctx context.Context, t chat.Thread) iter.Seq2[thread.Record, error] {
	return paged(ctx, s, body[thread.Record], `body FROM records`, t)
}
