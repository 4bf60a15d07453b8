package replay

import (
	"context"
	"log/slog"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A Stage is a player with an engine of its own: the rules, on a store in memory.
type Stage struct {
	*Player

	Reviewer *review.Reviewer
	db       *store.Store
	log      strings.Builder
}

// NewStage returns an empty stage, which must be closed.
func NewStage(ctx context.Context, policies *policy.Set, box review.Sandbox) (*Stage, error) {
	db, err := store.OpenMemory(ctx)
	if err != nil {
		return nil, err
	}
	s := &Stage{db: db, Reviewer: &review.Reviewer{Index: workspace.New(db, policies), Policies: policies, Sandbox: box, Store: db}}
	untimed := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey || a.Key == slog.LevelKey {
			return slog.Attr{}
		}
		return a
	}
	log := slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelWarn, ReplaceAttr: untimed}))
	s.Player = New(conversation.Config{Reviewer: s.Reviewer, Planner: rules.Planner{}, Store: db, Log: log})
	s.Reviewer = s.engine.Reviewer // it has the script's clock
	return s, nil
}

// Close frees the store.
func (s *Stage) Close() error { return s.db.Close() }

// Findings returns the cards so far, oldest first.
func (s *Stage) Findings(ctx context.Context) (cards []card.Card, err error) {
	for f, err := range s.db.Findings(ctx, chat.Thread{}) {
		if err != nil {
			return nil, err
		}
		cards = append(cards, f.Show())
	}
	return cards, nil
}

// Graph builds the newest card's graph again, so that it has every resolution. It is nil if there is no card.
func (s *Stage) Graph(ctx context.Context) (*graph.Graph, error) {
	var newest *finding.Finding
	for f, err := range s.db.Findings(ctx, chat.Thread{}) {
		if err != nil {
			return nil, err
		}
		newest = f
	}
	if newest == nil {
		return nil, nil
	}
	session, err := s.engine.Watcher.Open(ctx, newest.Request, newest, func(*dossier.Brief) {})
	if err != nil {
		return nil, err
	}
	err = session.ReadThread(ctx)
	return session.Graph, err
}

// Faults returns what the engine has logged as going wrong, such as a gate that failed.
func (s *Stage) Faults() []string {
	return strings.FieldsFunc(s.log.String(), func(r rune) bool { return r == '\n' })
}
