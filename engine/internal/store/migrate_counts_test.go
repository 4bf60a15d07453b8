package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"database/sql"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// replacements returns how many the daily totals have, and how many the lifetimes.
func replacements(t *testing.T, s *Store) (daily, lifetimes int) {
	t.Helper()
	days, err := s.View(true).Days(t.Context(), time.Unix(0, 0))
	must(t, err)
	for _, d := range days {
		if d.Label == string(evidence.FindingSuperseded) {
			daily += d.Count
		}
	}
	ranges, err := s.View(true).Totals(t.Context(), Lifetimes)
	must(t, err)
	for _, n := range ranges {
		lifetimes += n
	}
	return daily, lifetimes
}

func TestTheReleasedFormat2ForgetsAnUndoneReplacement(t *testing.T) {
	packed, err := os.ReadFile("../../../fixtures/stores/format-2.db.gz")
	must(t, err)
	r, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	released, err := io.ReadAll(r)
	must(t, err)
	const restoration = `
		INSERT INTO events SELECT (SELECT MAX(position) + 1 FROM events), thread, '', json_object('kind', 'finding_restored', 'thread', thread, 'finding_id', id) FROM findings WHERE status = 'stale';
		UPDATE findings SET status = 'live', body = json_set(json_remove(body, '$.card.superseded_by'), '$.card.status', 'live') WHERE status = 'stale'`
	onBoth(t, func(t *testing.T, p place) {
		path := filepath.Join(t.TempDir(), "backup")
		must(t, os.WriteFile(path, released, 0o600))
		db, err := sql.Open("sqlite", fileURI(path))
		must(t, err)
		_, err = db.ExecContext(t.Context(), restoration)
		must(t, err)
		must(t, db.Close())
		backup, err := os.ReadFile(path)
		must(t, err)
		s := p.open(t)
		must(t, s.Restore(t.Context(), bytes.NewReader(backup)))
		if daily, lifetimes := replacements(t, s); daily != 0 || lifetimes != 0 {
			t.Errorf("it counts %d by the day, and %d lifetimes", daily, lifetimes)
		}
	})
}

// A was replaced by B, and B by C. Both were undone, and days later D replaced A.
func TestOnlyUndoneReplacementsAreUncounted(t *testing.T) {
	start, here := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), chat.Thread{Channel: "C1", TS: "5.000000"}
	event := func(kind evidence.Kind, id, successor string, after time.Duration) evidence.Event {
		return evidence.Event{Kind: kind, Thread: here, Finding: id, Successor: successor, At: start.Add(after)}
	}
	events := []evidence.Event{
		event(evidence.FindingSuperseded, "A", "B", time.Second), event(evidence.FindingSuperseded, "B", "C", 2*time.Hour),
		event(evidence.FindingDismissed, "B", "", 2*day), event(evidence.FindingDismissed, "C", "", 2*day), event(evidence.FindingRestored, "A", "", 2*day),
		event(evidence.FindingDismissed, "B", "", 2*day), event(evidence.FindingSuperseded, "A", "D", 3*day),
	}
	onBoth(t, func(t *testing.T, p place) {
		s, ctx := p.open(t), t.Context()
		must(t, s.SaveChannel(ctx, chat.Channel{ID: "C1"}))
		for _, c := range []card.Card{{ID: "A", Status: card.Resolved, SupersededBy: "D"}, {ID: "B", Status: card.Dismissed, SupersededBy: "C"}, {ID: "C", Status: card.Dismissed}} {
			c.Thread = here
			must(t, s.SaveFinding(ctx, &finding.Finding{Card: c, Published: start}))
		}
		expect := func(when string) {
			ranges, err := s.View(true).Totals(ctx, Lifetimes)
			must(t, err)
			days, err := s.View(true).Days(ctx, start.Add(3*day))
			must(t, err)
			if daily, lifetimes := replacements(t, s); daily != 1 || lifetimes != 1 || ranges[(7*day).String()] != 1 || days[0].Count != 1 {
				t.Errorf("%s, it counts %d by the day, ending in %v, and the lifetimes %v", when, daily, days, ranges)
			}
		}
		for _, e := range events {
			must(t, s.Append(ctx, e))
		}
		expect("as they happen")

		for _, e := range events[:2] { // as format 2 left them
			must(t, s.Atomically(ctx, func(ctx context.Context) error { return s.countReplacement(ctx, e, 1) }))
		}
		must(t, s.Atomically(ctx, func(ctx context.Context) error { return uncountUndoneReplacements(ctx, transaction(ctx)) }))
		expect("after the migration")
	})
}
