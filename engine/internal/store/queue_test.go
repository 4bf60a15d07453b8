package store

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/job"
)

func newQueue(t *testing.T, s *Store) *Queue {
	q, err := NewQueue(t.Context(), s, QueueConfig{Lanes: map[string]int{"lane": 1}, Attempts: 2})
	must(t, err)
	return q
}

func work(t *testing.T, q *Queue, handle Handler) {
	must(t, q.Start(t.Context(), handle))
	t.Cleanup(func() { must(t, q.Stop(context.WithoutCancel(t.Context()))) })
}

// orphan leaves the jobs as a process does that is killed at an attempt.
func orphan(t *testing.T, s *Store, attempt int) {
	_, err := s.exec(t.Context(), `UPDATE river_job SET state = 'running', attempt = $1, attempted_at = `+s.backend.ago(silentSeconds), attempt)
	must(t, err)
}

func TestAJobIsStoredOnlyWithItsTransactionAndOutlivesItsProcess(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.open(t)
		q := newQueue(t, s)
		for _, outcome := range []error{errors.New("undone"), nil} {
			err := s.Atomically(t.Context(), func(ctx context.Context) error {
				if first, err := s.Claim(ctx, "once"); !first {
					t.Errorf("the claim outlived its transaction: %v", err)
				}
				must(t, q.Enqueue(ctx, job.Stored{Lane: "lane", Payload: []byte(map[bool]string{true: "kept\x00", false: "lost"}[outcome == nil])}))
				return outcome
			})
			if !errors.Is(err, outcome) {
				t.Fatal(err)
			}
		}
		orphan(t, s, 1)
		done := make(chan job.Attempt, 2)
		work(t, q, func(_ context.Context, a job.Attempt) error { done <- a; return nil })
		if a := <-done; string(a.Payload) != "kept\x00" || !a.Retry || !a.Last {
			t.Errorf("the job is %+v", a)
		}
	})
}

func TestAJobThatKillsItsProcessIsOnlyToldSo(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.open(t)
		q := newQueue(t, s)
		must(t, q.Enqueue(t.Context(), job.Stored{Lane: "lane"}))
		orphan(t, s, 2)
		cause := make(chan error, 1)
		work(t, q, func(ctx context.Context, _ job.Attempt) error { cause <- context.Cause(ctx); return ctx.Err() })
		if err := <-cause; !errors.Is(err, errFatal) {
			t.Errorf("it was given time to work: %v", err)
		}
	})
}

func TestAJobThatIsBeingDoneIsNotRescued(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.open(t)
		q, other := newQueue(t, s), newQueue(t, p.open(t))
		must(t, q.Enqueue(t.Context(), job.Stored{Lane: "lane"}))
		started := make(chan bool)
		work(t, q, func(context.Context, job.Attempt) error { started <- true; <-t.Context().Done(); return nil })
		<-started
		orphan(t, s, 1)
		must(t, q.rescue(t.Context(), silentSeconds))
		must(t, q.stamp(t.Context()))
		must(t, other.rescue(t.Context(), silentSeconds))
		if depths, err := q.Depths(t.Context()); err != nil || len(depths) != 1 || depths[0] != (Depth{"lane", "running", 1}) {
			t.Errorf("the queue has %v, %v", depths, err)
		}
	})
}

func TestOneProcessWorksASQLiteQueue(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := place(func() (*Store, error) { return Open(t.Context(), dir) })
	work(t, newQueue(t, p.open(t)), nil)
	if err := newQueue(t, p.open(t)).Start(t.Context(), nil); err == nil {
		t.Error("a second could")
	}
}

// On SQLite this relies on the form of River's notices. If a release changes that, jobs only start late.
func TestAJobStartsWithoutWaitingForAPoll(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		q, err := NewQueue(t.Context(), p.open(t), QueueConfig{Lanes: map[string]int{"lane": 1}, poll: time.Hour})
		must(t, err)
		done := make(chan struct{})
		work(t, q, func(context.Context, job.Attempt) error { done <- struct{}{}; return nil })
		// River looks once at its start and once after a job, and the last job is past both.
		for range 4 {
			time.Sleep(50 * time.Millisecond)
			must(t, q.Enqueue(t.Context(), job.Stored{Lane: "lane"}))
			select {
			case <-done:
			case <-time.After(time.Minute):
				t.Fatal("River was not told of the job: see bell")
			}
		}
	})
}
