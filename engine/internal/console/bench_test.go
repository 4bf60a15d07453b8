package console

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/sandbox"
	"github.com/threadrev/threadrev/engine/internal/store"
)

const (
	storedFindings = 100_000
	// reviewedThreads is how many threads, at each end of the store, have two full cards from real reviews.
	reviewedThreads = 15
	// designThreads is how many more have one each: all in one scope, but for one with 500 quantities.
	designThreads  = 20
	copies         = 10
	storedChannels = 100
)

// BenchmarkPages times whole pages, their HTML included, on a SQLite file.
func BenchmarkPages(b *testing.B) {
	dir := b.TempDir()
	db, err := store.Open(b.Context(), dir)
	rig.Must(b, err)
	s := siteOn(b, rig.On(b, db, ""))
	review := func(from int) {
		for i := from; i < from+reviewedThreads; i++ {
			s.play("a-late", func(step *replay.Step) {
				step.Channel, step.ChannelName = fmt.Sprint(step.Channel, i), fmt.Sprint("r", i, step.ChannelName)
			})
		}
	}
	review(0)
	oldest := s.findings()[1].Card
	for i := range designThreads - 1 {
		s.post("many-lab", 1788000000+100*i, "For review.", thermalNote(fmt.Sprint("drive", i, ".md")))
	}
	s.post("large-lab", 1788100000, "For review.", largeNote())
	fill(b, s, storedFindings/copies)
	multiply(b, filepath.Join(dir, store.FileName))
	review(reviewedThreads)
	if totals, err := db.View(false).Totals(b.Context(), store.States); err != nil || totals[store.State("", "").Label] < storedFindings {
		b.Fatalf("the store has %v: %v", totals, err)
	}

	page := s.get(findingLink(oldest.ID))
	first := func(pattern string) string { return matches(page, `href="(`+pattern+`[^"]*)"`)[0] }
	pages := map[string]string{
		"overview": "/", "overview-person": "/?person=U7",
		"findings": "/findings", "findings-deep": "/findings?after=F-0-100", "findings-rare": "/findings?status=stale&channel=" + oldest.Thread.Channel,
		"finding": findingLink(oldest.ID), "provenance": first(`[^"]*/numbers/`),
		"documents": "/documents", "document": first("/documents/"),
		"graph": "/graph", "graph-chosen": graphLink(oldest.Thread, "C0BUY0/1787148600.000100"),
		"design": "/design?scope=many", "design-500": "/design?scope=large", "design-500-chosen": s.quantity("/design?scope=large", "stage 7 load"),
		"design-card": quantityLink(oldest.ID, "bus_capacitance"), "thread": threadLink(oldest.Thread),
		"runs": "/runs", "runs-rare": "/runs?checker=formula&verdict=error", "run": runLink(oldest.Runs[0].RunID),
		"policies": "/policies", "analytics": "/analytics", "try": "/try",
		"api-evidence": "/api/evidence", "api-thread": "/api/evidence?thread=" + url.QueryEscape(oldest.Thread.String()),
		"api-companion": "/api/pet/findings", "api-pulse": "/api/pulse",
	}
	for _, name := range slices.Sorted(maps.Keys(pages)) {
		b.Run(name, func(b *testing.B) {
			s.get(pages[name]) // the first use of a checker compiles it
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				s.get(pages[name])
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}

// fill saves small synthetic findings, in twenty scopes, with a run each.
func fill(b *testing.B, s *site, findings int) {
	for i := range storedChannels {
		rig.Must(b, s.DB.SaveChannel(b.Context(), chat.Channel{ID: fmt.Sprint("C", i), Name: fmt.Sprintf("p%d-topic%d", i/5, i%5)}))
	}
	rig.Must(b, s.DB.Atomically(b.Context(), func(ctx context.Context) error {
		ctx = context.WithoutCancel(ctx) // or the driver starts a goroutine for each statement
		var events []evidence.Event
		for i := range findings {
			f := synthetic(i, time.Now().Add(-time.Duration(findings-i)*5*time.Minute))
			rig.Must(b, s.DB.SaveFinding(ctx, f))
			_, err := s.DB.SaveRun(ctx, &evidence.Run{Response: sandbox.Response{Checker: "rc", RunID: "rc-" + f.Card.ID}, Thread: f.Card.Thread}, nil)
			rig.Must(b, err)
			if f.Published.After(time.Now().AddDate(0, 0, -chartedDays)) {
				events = append(events, evidence.Event{Kind: evidence.FindingPublished, At: f.Published, Thread: f.Card.Thread, Finding: f.Card.ID})
			}
		}
		for batch := range slices.Chunk(events, 100) {
			rig.Must(b, s.DB.Append(ctx, batch...))
		}
		return nil
	}))
}

// multiply copies what fill saved, which to save ten times would take minutes.
func multiply(b *testing.B, path string) {
	db, err := sql.Open("sqlite", "file:"+path+"?_pragma=busy_timeout(60000)")
	rig.Must(b, err)
	defer db.Close()
	var first, last int
	rig.Must(b, db.QueryRow(`SELECT MIN(position), MAX(position) FROM findings WHERE id LIKE 'F-0-%'`).Scan(&first, &last))
	for n := 1; n < copies; n++ {
		_, err := db.Exec(fmt.Sprintf(`
			INSERT INTO findings SELECT replace(id, 'F-0', 'F-%[1]d'), position + %[2]d, thread || %[1]d, status, replace(body, 'F-0', 'F-%[1]d'), is_due FROM findings WHERE %[3]s;
			INSERT INTO listings SELECT position + %[2]d, published, tags FROM listings WHERE %[3]s;
			INSERT INTO tags SELECT kind, label, position + %[2]d, channel FROM tags WHERE %[3]s;
			INSERT INTO run_listings SELECT replace(id, 'F-0', 'F-%[1]d'), position + %[2]d, channel, thread, checker, verdict, at FROM run_listings WHERE id LIKE 'rc-F-0-%%'`,
			n, n*(last-first+1), fmt.Sprintf("position BETWEEN %d AND %d", first, last)))
		rig.Must(b, err)
	}
	_, err = db.Exec(`UPDATE counters SET total = total * $1 WHERE channel GLOB 'C[0-9]' OR channel GLOB 'C[0-9][0-9]'`, copies)
	rig.Must(b, err)
}

func synthetic(i int, at time.Time) *finding.Finding {
	thread := chat.Thread{Channel: fmt.Sprint("C", i/3%storedChannels), TS: chat.At(at)}
	f := &finding.Finding{
		Card:    card.Card{ID: fmt.Sprintf("F-0-%d", i), Thread: thread, Status: card.Stale, SupersededBy: "F-next", Outcome: card.Open, Headline: strings.Repeat("synthetic ", 5)},
		Request: finding.Request{Trigger: thread.TS}, Published: at,
	}
	if i%3 == 2 {
		f.Card.Status, f.Card.SupersededBy, f.Card.Questions = card.Live, "", []card.Question{{ToID: fmt.Sprint("U", i%200), Ask: "Which holds?"}}
		f.Watches, f.Basis.Quantities = []string{"synthetic"}, map[string]graph.Held{
			fmt.Sprint("q", i%7): {Values: []graph.Value{{Text: "1 V"}}}, "shared": {Values: []graph.Value{{Text: "2 V"}}},
		}
	}
	return f
}
