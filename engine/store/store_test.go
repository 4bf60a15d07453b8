package store

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/workspace"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func TestAJobIsStoredOnlyWithItsTransaction(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "odd name?#%"))
	q, err := NewQueue(t.Context(), s, map[string]int{"lane": 1}, slog.New(slog.DiscardHandler))
	must(t, err)
	for _, outcome := range []error{errors.New("undone"), nil} {
		err := s.Atomically(t.Context(), func(ctx context.Context) error {
			if first, err := s.Claim(ctx, "once"); !first {
				t.Errorf("the claim outlived its transaction: %v", err)
			}
			must(t, q.Enqueue(ctx, "lane", []byte(map[bool]string{true: `"kept"`, false: `"lost"`}[outcome == nil])))
			return outcome
		})
		if !errors.Is(err, outcome) {
			t.Fatal(err)
		}
	}
	// As if a process had been killed in the middle of it.
	_, err = s.exec(t.Context(), `UPDATE river_job SET state = 'running', attempt = 1`)
	must(t, err)

	done := make(chan string)
	must(t, q.Start(t.Context(), func(_ context.Context, job []byte, retry, last bool) error {
		if !retry || last {
			t.Errorf("retry is %v and last is %v", retry, last)
		}
		done <- string(job)
		return nil
	}))
	if job := <-done; job != `"kept"` {
		t.Errorf("the job is %s", job)
	}
	if _, err := s.lock(t.Context()); err == nil {
		t.Error("a second process could work the queue")
	}
	must(t, q.Stop(t.Context()))
}

func TestSeveralCanCreateItAtOnce(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			s, err := Open(t.Context(), dir)
			if err == nil {
				err = errors.Join(s.Append(t.Context(), evidence.Event{Kind: evidence.Silence}), s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func TestOpenRefuses(t *testing.T) {
	newer := t.TempDir()
	_, err := open(t, newer).exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`)
	must(t, err)
	garbage := t.TempDir()
	must(t, os.WriteFile(filepath.Join(garbage, FileName), []byte(strings.Repeat("not a database", 100)), 0o600))
	for dir, want := range map[string]string{newer: "a newer release wrote it", garbage: "not a database", filepath.Join(garbage, FileName): "data folder"} {
		if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestContentIsStoredOnceAndChecked(t *testing.T) {
	s, data := open(t, t.TempDir()), []byte("1 + 1 = 2")
	sum := evidence.Digest(data)
	for _, id := range []string{"F1", "F2"} {
		must(t, s.SaveFile(t.Context(), workspace.File{ID: id, SHA256: sum}, data, document.Parse("", string(data))))
	}
	if changed, err := s.exec(t.Context(), `UPDATE blobs SET data = '1 + 1 = 3'`); err != nil || changed != 1 {
		t.Fatalf("%d blobs, %v", changed, err)
	}
	if _, err := s.Blob(t.Context(), sum); err == nil || !strings.Contains(err.Error(), "altered") {
		t.Errorf("altered content gives %v", err)
	}
}
