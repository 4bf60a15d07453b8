package store

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/audit"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// follow keeps what is browsed by up to date with events that have been logged.
func (s *Store) follow(ctx context.Context, events []evidence.Event) (err error) {
	changes := countsOf(ctx)
	for _, e := range events {
		channel := e.Thread.Channel
		changes[counted{Counter: Pulse, channel: channel}]++
		switch e.Kind {
		case evidence.FindingPublished:
			changes[counted{Daily, dayOf(e.At), string(e.Kind), channel}]++
		case evidence.FindingSuperseded:
			err = s.countReplacement(ctx, e, 1)
		case evidence.FindingRestored, evidence.FindingDismissed:
			err = s.uncountReplacement(ctx, e)
		case evidence.FindingRepeated, evidence.WhatIf, evidence.QuestionAnswered:
			changes[counted{Counter: Answered, channel: channel}]++
		case evidence.CheckRun:
			_, err = s.exec(ctx, `UPDATE run_listings SET at = $2 WHERE id = $1`, e.Run, e.At.UnixMicro())
		case evidence.DocumentRead:
			_, err = s.exec(ctx, `
				INSERT INTO readings VALUES ((SELECT COALESCE(MAX(position), 0) + 1 FROM readings), $1, $2, $3) ON CONFLICT DO NOTHING`,
				channelOf(e.Message), e.Message, e.SHA256)
		}
		if changes[counted{Counter: Events, label: string(e.Kind), channel: channel}]++; err != nil {
			return err
		}
	}
	return nil
}

// countReplacement adds to the totals that an event of the kind FindingSuperseded is in.
func (s *Store) countReplacement(ctx context.Context, e evidence.Event, by int) error {
	published, err := one(ctx, s, column[int64], `SELECT l.published FROM findings f JOIN listings l ON l.position = f.position WHERE f.id = $1`, e.Finding)
	if published == nil {
		return err
	}
	for _, c := range replacementTotals(e.Thread.Channel, time.UnixMicro(*published), e.At) {
		countsOf(ctx)[c] += by
	}
	return nil
}

func replacementTotals(channel string, published, replaced time.Time) []counted {
	label := ""
	if i := slices.IndexFunc(LifetimeBounds, func(bound time.Duration) bool { return replaced.Sub(published) < bound }); i >= 0 {
		label = LifetimeBounds[i].String()
	}
	return []counted{{Daily, dayOf(replaced), string(evidence.FindingSuperseded), channel}, {Counter: Lifetimes, label: label, channel: channel}}
}

// uncountReplacement takes a finding's replacement out of the totals, if the newest
// event in the log has undone it. Taking a change back restores one card and
// dismisses all that followed, some of which may have been replaced in turn.
func (s *Store) uncountReplacement(ctx context.Context, undoing evidence.Event) error {
	var standing, undone *evidence.Event
	for link, err := range s.Log(ctx, undoing.Thread) {
		if err != nil {
			return err
		}
		switch e, damage := link.Event(); {
		case damage != nil || e.Finding != undoing.Finding: // damage is for verify to report
		case e.Kind == evidence.FindingSuperseded:
			standing = &e
		case e.Kind == evidence.FindingRestored || e.Kind == evidence.FindingDismissed:
			standing, undone = nil, standing
		}
	}
	if undone == nil {
		return nil
	}
	return s.countReplacement(ctx, *undone, -1)
}

// listRun leaves the run's time to the event that logs it.
func (s *Store) listRun(ctx context.Context, run *evidence.Run) error {
	verdict, channel := audit.Verdict(run), run.Thread.Channel
	if _, err := s.exec(ctx, `INSERT INTO run_listings VALUES ($1, (SELECT COALESCE(MAX(position), 0) + 1 FROM run_listings), $2, $3, $4, $5, 0)`,
		run.RunID, channel, run.Thread.String(), run.Checker, verdict); err != nil {
		return err
	}
	countsOf(ctx)[counted{Counter: Verdicts, label: verdict + " " + run.Checker, channel: channel}]++
	return nil
}

// A ListedRun is what a list shows of a run.
type ListedRun struct {
	ID, Checker string
	// Verdict is as audit.Verdict gives it.
	Verdict string
	Thread  chat.Thread
	At      time.Time
}

const selectRuns = `SELECT id, checker, verdict, thread, at FROM run_listings WHERE `

func runFields(r *ListedRun) []any {
	return []any{&r.ID, &r.Checker, &r.Verdict, parsed{&r.Thread}, instant{&r.At}}
}

// Runs returns a page of the runs by a checker with a verdict. Either may be
// empty, to stand for any.
func (v View) Runs(ctx context.Context, checker, verdict string, p Page) ([]ListedRun, error) {
	var args arguments
	query := selectRuns + v.admits(&args)
	if checker != "" {
		query += ` AND checker = ` + args.add(checker)
	}
	if verdict != "" {
		query += ` AND verdict = ` + args.add(verdict)
	}
	query += p.clauses(&args, `SELECT position FROM run_listings WHERE id = ?`)
	return all(ctx, v.store, runFields, query, args...)
}

// Run returns nil if there is no such run in view.
func (v View) Run(ctx context.Context, id string) (*ListedRun, error) {
	var args arguments
	query := selectRuns + `id = ` + args.add(id) + ` AND ` + v.admits(&args)
	return one(ctx, v.store, runFields, query, args...)
}

// A Reading is a document that a review has read.
type Reading struct {
	// Message is the key of the message that carried it.
	Message, SHA256 string
}

// ID is what a Page calls the reading.
func (r Reading) ID() string { return r.SHA256 + "/" + r.Message }

// Readings returns a page of the documents that reviews have read.
func (v View) Readings(ctx context.Context, p Page) ([]Reading, error) {
	var args arguments
	query := `SELECT message, sha256 FROM readings WHERE ` + v.admits(&args)
	sum, message, _ := strings.Cut(p.After, "/")
	locate := `SELECT position FROM readings WHERE message = ?`
	if p.After = message; message != "" {
		locate += ` AND sha256 = ` + args.add(sum)
	}
	query += p.clauses(&args, locate)
	return all(ctx, v.store, func(r *Reading) []any { return []any{&r.Message, &r.SHA256} }, query, args...)
}

// instant scans a column of microseconds.
type instant struct{ into *time.Time }

func (i instant) Scan(value any) error {
	micros, ok := value.(int64)
	if !ok {
		return fmt.Errorf("expected microseconds, found %T", value)
	}
	*i.into = time.UnixMicro(micros).UTC()
	return nil
}
