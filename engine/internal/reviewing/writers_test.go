package reviewing_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// A workplace has an engine whose jobs run side by side, and knows the true capacitance.
type workplace struct {
	t      *testing.T
	rig    rig.Rig
	engine *conversation.Engine
	jobs   sync.WaitGroup
	// ambushes is how many more reviews Plan will land a correction on.
	ambushes atomic.Int32

	// The store's write lock guards these.
	bus, clock int
	published  map[string]bool
}

func TestNoStaleResultIsPublishedAmongManyWriters(t *testing.T) {
	const threads, writers, corrections = 4, 4, 8
	rig.OnBoth(t, func(t *testing.T, r rig.Rig) {
		w := &workplace{t: t, rig: r, bus: 600, published: map[string]bool{}}
		r.Jobs, r.Planner, r.Surfaces = w, w, surface.Set{{Surface: rig.Mirror{DB: r.DB}}}
		w.engine = conversation.New(r.Config)
		w.say(func() string { return "The bus capacitance is 600 µF. The precharge resistor is 470 Ω." })
		var asked []chat.Thread
		for range threads {
			m := w.say(func() string { return "@Rev how long does precharge take to reach 99 %?" })
			asked = append(asked, m.Thread())
			rig.Must(t, w.engine.Threads.RequestReview(t.Context(), finding.Request{Channel: m.Channel, Thread: m.Thread(), Trigger: m.TS, By: m.Author, Answer: true}))
		}
		for writer := range writers {
			w.jobs.Go(func() {
				for i := range corrections {
					time.Sleep(time.Duration(writer+i) * 40 * time.Millisecond) // to land at different stages of a review
					w.correct(func() {})
				}
			})
		}
		w.jobs.Wait()
		w.ambushes.Store(2 * threads)
		w.correct(func() {})
		w.jobs.Wait()
		for _, thread := range asked {
			head, err := r.DB.Head(t.Context(), thread)
			if rig.Must(t, err); head == nil || head.Card.Status != card.Live {
				t.Fatalf("thread %s ends with no live card", thread)
			}
			w.check(head)
		}
	})
}

func (w *workplace) correct(whileLocked func()) {
	w.say(func() string {
		whileLocked()
		w.bus += 10
		return fmt.Sprintf("The bus is %d µF, not %d.", w.bus, w.bus-10)
	})
}

// Plan can end with a correction under way, which the review cannot see until it has the write lock itself.
func (w *workplace) Plan(ctx context.Context, s *review.Session) (*finding.Draft, error) {
	draft, err := w.rig.Planner.Plan(ctx, s)
	if w.ambushes.Add(-1) >= 0 {
		locked := make(chan struct{})
		w.jobs.Go(func() {
			w.correct(func() {
				close(locked)
				time.Sleep(200 * time.Millisecond)
			})
		})
		<-locked
	}
	return draft, err
}

// say words a message under the write lock, so that the store's order is the true one.
func (w *workplace) say(text func() string) (m chat.Message) {
	err := w.rig.DB.Atomically(w.t.Context(), func(ctx context.Context) error {
		w.clock++
		m = chat.Message{
			Channel: chat.Channel{ID: "C1", Name: "ks4-electrical"}, TS: chat.At(time.Unix(int64(1_790_000_000+w.clock), 0)),
			Author: chat.Person{ID: "U" + strconv.Itoa(w.clock%3)}, Text: text(),
		}
		m.Mention = strings.Contains(m.Text, "@Rev")
		return w.engine.Indexer.Add(ctx, m)
	})
	if err != nil {
		w.t.Error(err)
	}
	return m
}

func (w *workplace) check(f *finding.Finding) {
	if want := -470 * float64(w.bus) * 1e-6 * math.Log(0.01); len(f.Card.Rows) != 1 || math.Abs(f.Card.Rows[0].Computed-want) > 1e-9 {
		w.t.Errorf("the bus is %d µF, and this is live: %v", w.bus, f.Card.Rows)
	}
}

// Enqueue is called in the transaction that publishes a card, so that is where it checks a new one.
func (w *workplace) Enqueue(ctx context.Context, j job.Stored) error {
	if j.Lane == job.Deliver {
		head, err := w.rig.DB.Head(ctx, j.Thread)
		if err != nil {
			return err
		}
		if head != nil && !w.published[head.Card.ID] {
			w.published[head.Card.ID] = true
			w.check(head)
		}
	}
	w.jobs.Go(func() {
		// An empty transaction ends no sooner than the one that added the job.
		err := w.rig.DB.Atomically(w.t.Context(), func(context.Context) error { return nil })
		for again := err == nil; again; again = errors.Is(err, review.ErrStale) {
			err = w.engine.Queue.Work(w.t.Context(), job.Attempt{Stored: j})
		}
		if err != nil {
			w.t.Error(err)
		}
	})
	return nil
}
