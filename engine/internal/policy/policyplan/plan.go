// Package policyplan shows what other policies would make of the findings in a store, and changes nothing there.
package policyplan

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A Plan lists the live findings that would differ, among those that it counts.
type Plan struct {
	Findings    int          `json:"findings"`
	Differences []Difference `json:"differences"`
}

// A Difference is how one finding would change.
type Difference struct {
	Finding string       `json:"finding_id"`
	Channel string       `json:"channel_name"`
	Subject string       `json:"subject"`
	Before  card.Outcome `json:"outcome_before"`
	// After is empty if the review would fail, and Error then says why.
	After card.Outcome `json:"outcome_after,omitempty"`
	Error string       `json:"error,omitempty"`
	// Removed and Added hold the results, limits, remarks and inputs that only one side has.
	Removed []string `json:"removed"`
	Added   []string `json:"added"`
	// Gate is the one that would refuse the card, if any.
	Gate string `json:"refused_by,omitempty"`
}

// Make reviews the thread of each live finding again. It works on a copy of the store, since new names call for a new index.
func Make(ctx context.Context, stored *store.Store, policies *policy.Set, box review.Sandbox) (Plan, error) {
	plan := Plan{Differences: []Difference{}}
	dir, err := os.MkdirTemp("", "threadrev-plan")
	if err != nil {
		return plan, err
	}
	defer os.RemoveAll(dir)
	if err := stored.Backup(ctx, filepath.Join(dir, store.FileName)); err != nil {
		return plan, err
	}
	db, err := store.Open(ctx, dir)
	if err != nil {
		return plan, err
	}
	defer db.Close()
	reviewer := &review.Reviewer{Index: workspace.New(db, policies), Policies: policies, Sandbox: box, Store: db, Now: time.Now}
	if err := reindex(ctx, db, reviewer); err != nil {
		return plan, err
	}
	engine := conversation.New(conversation.Config{Reviewer: reviewer, Planner: rules.Planner{}, Store: db, Log: slog.New(slog.DiscardHandler)})
	for f, err := range db.Findings(ctx, chat.Thread{}) {
		if err != nil {
			return plan, err
		} else if f.Card.Status != card.Live || f.Withdrawn {
			continue
		}
		d, err := compare(ctx, engine, f)
		if err != nil {
			return plan, err
		}
		if plan.Findings++; d.Before != d.After || len(d.Removed)+len(d.Added) > 0 || d.Gate != "" {
			plan.Differences = append(plan.Differences, d)
		}
	}
	return plan, nil
}

func reindex(ctx context.Context, db *store.Store, r *review.Reviewer) error {
	const page = 500
	return db.Atomically(ctx, func(ctx context.Context) error {
		more, err := db.Set(ctx, "vocabulary", r.Policies.Vocabulary)
		for before := chat.EndOfTime; more && err == nil; {
			before, more, err = r.Index.Reindex(ctx, before, page)
			before = chat.At(before.Time().Add(time.Microsecond)) // two channels may share that instant
		}
		return err
	})
}

func compare(ctx context.Context, engine *conversation.Engine, old *finding.Finding) (Difference, error) {
	d := Difference{Finding: old.Card.ID, Channel: old.Request.Channel.Name, Subject: subject(old.Card), Before: old.Card.Outcome, Removed: []string{}, Added: []string{}}
	alone := old.Request.Channel.ID == surface.Nowhere.ID
	session, err := engine.Watcher.Open(ctx, old.Request, old, func(b *dossier.Brief) { b.Unseen, b.Alone = old.Basis.Unseen, alone })
	if err != nil {
		return d, err
	}
	var f *finding.Finding
	draft, err := rules.Planner{}.Plan(ctx, session)
	if err == nil {
		f, err = session.Finish(ctx, draft)
	}
	if errors.Is(err, review.ErrPolicy) || errors.Is(err, review.ErrRefused) {
		d.Error = err.Error()
		return d, nil
	} else if err != nil {
		return d, err
	}
	before, after := lines(old.Show()), lines(f.Show())
	d.After, d.Removed, d.Added = f.Card.Outcome, without(before, after), without(after, before)
	if alone {
		return d, nil
	}
	in, err := engine.Runner.Gates.Situation(ctx, f)
	if decision := engine.Reviewer.Policies.Decide(policy.OnPublish, in); decision.Effect == policy.Refuse {
		d.Gate = decision.Gate
	}
	return d, err
}

// subject names what a card is about, for a reader who is not in its thread.
func subject(c card.Card) string {
	if c.Subject == finding.ThisThread {
		return "the thread of " + c.Thread.TS.Time().Format("2 Jan 2006, 15:04 MST")
	}
	return c.Subject
}

// lines returns what a card says that the rules have found.
func lines(c card.Card) (lines []string) {
	for _, row := range c.Rows {
		if !row.ByModel {
			lines = append(lines, row.String())
		}
	}
	for _, l := range c.Limits {
		lines = append(lines, l.Text)
	}
	for _, r := range c.Remarks {
		if !r.ByModel {
			lines = append(lines, string(r.Level)+": "+r.Text)
		}
	}
	for _, input := range c.Watching {
		lines = append(lines, "watching "+input.String())
	}
	return lines
}

func without(lines, others []string) []string {
	known := map[string]bool{}
	for _, line := range others {
		known[line] = true
	}
	return slices.DeleteFunc(append([]string{}, lines...), func(line string) bool { return known[line] })
}
