package watching_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// A stage has an engine whose jobs wait until they are drained, so that a test can choose what comes between.
type stage struct {
	t      *testing.T
	rig    rig.Rig
	engine *conversation.Engine
	jobs   []job.Stored
	clock  int64
	// planned, if it is set, is called once, after the next review has made its draft.
	planned func(context.Context, *review.Session)
}

var (
	home    = chat.Channel{ID: "C1", Name: "ks4-electrical"}
	sibling = chat.Channel{ID: "C2", Name: "ks4-hv"}
)

const (
	circuit   = "The bus capacitance is 600 µF. The precharge resistor is 470 Ω."
	precharge = "@Rev how long does precharge take to reach 99 %?"
	cable     = "@Rev check this:\nLoad current I = 12 A\nCable resistance R = 0.5 Ω\nVoltage drop = I × R = 12 A × 0.5 Ω = 6 V"
)

func newStage(t *testing.T) *stage {
	t.Parallel()
	s := &stage{t: t, rig: rig.New(t, "")}
	s.rig.Jobs, s.rig.Planner, s.rig.Surfaces = s, s, surface.Set{{Surface: rig.Mirror{DB: s.rig.DB}}}
	s.start("first")
	s.drain()
	return s
}

// start runs a build of Rev on the store.
func (s *stage) start(build string) {
	s.rig.Build = build
	s.engine = conversation.New(s.rig.Config)
	rig.Must(s.t, s.engine.Indexer.Adopt(s.t.Context()))
}

func (s *stage) now() chat.TS {
	s.clock++
	return chat.At(time.Unix(1_790_000_000+s.clock, 0))
}

func (s *stage) add(m chat.Message) chat.Message {
	rig.Must(s.t, s.engine.Indexer.Add(s.t.Context(), m))
	return m
}

func (s *stage) say(in chat.Channel, text string) chat.Message {
	return s.add(chat.Message{Channel: in, TS: s.now(), Author: chat.Person{ID: "U1", Name: "Ann"}, Text: text, Mention: strings.Contains(text, "@Rev")})
}

func (s *stage) edit(m chat.Message, text string) {
	m.Text, m.Edited = text, s.now()
	s.add(m)
}

// request posts a question, and leaves its review in the queue.
func (s *stage) request(text string) chat.Thread {
	m := s.say(home, text)
	rig.Must(s.t, s.engine.Threads.RequestReview(s.t.Context(), finding.Request{Channel: home, Thread: m.Thread(), Trigger: m.TS, By: m.Author, Answer: true}))
	return m.Thread()
}

func (s *stage) ask(text string) chat.Thread {
	defer s.drain()
	return s.request(text)
}

func (s *stage) step(last bool) error {
	next := s.jobs[0]
	s.jobs = s.jobs[1:]
	return s.engine.Queue.Work(s.t.Context(), job.Attempt{Stored: next, Last: last})
}

func (s *stage) drain() {
	s.t.Helper()
	for len(s.jobs) > 0 {
		rig.Must(s.t, s.step(false))
	}
}

func (s *stage) head(t chat.Thread) *finding.Finding {
	f, err := s.rig.DB.Head(s.t.Context(), t)
	rig.Must(s.t, err)
	return f
}

// expect takes the status and the first result of each of a thread's cards.
func (s *stage) expect(t chat.Thread, want string) {
	s.t.Helper()
	findings, err := s.engine.Threads.Findings(s.t.Context(), t)
	rig.Must(s.t, err)
	var cards []string
	for _, f := range findings {
		shown := string(f.Card.Status)
		if len(f.Card.Rows) > 0 {
			shown += fmt.Sprintf(" %.4g", f.Card.Rows[0].Computed)
		}
		cards = append(cards, shown)
	}
	if got := strings.Join(cards, ", "); got != want {
		s.t.Errorf("the cards are %q, and should be %q", got, want)
	}
}

func (s *stage) Enqueue(_ context.Context, j job.Stored) error {
	s.jobs = append(s.jobs, j)
	return nil
}

func (s *stage) Plan(ctx context.Context, session *review.Session) (*finding.Draft, error) {
	draft, err := rules.Planner{}.Plan(ctx, session)
	if planned := s.planned; planned != nil {
		s.planned = nil
		planned(ctx, session)
	}
	return draft, err
}
