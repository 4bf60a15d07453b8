package watching_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/command"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

func TestAnUpgradeHidesNoChangeAndMakesNone(t *testing.T) {
	const correction = "The load current is 20 A, not 12 A."
	elsewhere := chat.Channel{ID: "C3", Name: "mv2-hv"}
	for name, c := range map[string]struct {
		meanwhile func(s *stage, remark chat.Message)
		cards     string
	}{
		"nothing":      {func(*stage, chat.Message) {}, "live 6"},
		"a correction": {func(s *stage, _ chat.Message) { s.say(home, correction) }, "stale 6, live 10"},
		"an edit":      {func(s *stage, remark chat.Message) { s.edit(remark, correction) }, "stale 6, live 10"},
		"a typo":       {func(s *stage, remark chat.Message) { s.edit(remark, "Thanks, 2 of us will look.") }, "live 6"},
		"a channel joins the scope": {func(s *stage, _ chat.Message) {
			rig.Must(s.t, s.engine.Runner.Channels.Update(s.t.Context(), chat.Channel{ID: elsewhere.ID, Name: "ks4-harness"}))
		}, "stale 6, live 10"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t)
			thread := s.ask(cable)
			s.say(elsewhere, correction)
			remark := s.say(home, "Thnaks, 2 of us will look.")
			s.drain()

			// The earlier build named the quantities, and signed the results, in its own way.
			f := s.head(thread)
			for id, held := range maps.Clone(f.Basis.Quantities) {
				delete(f.Basis.Quantities, id)
				f.Basis.Quantities["old "+id] = held
			}
			f.Basis.Claims = []uint64{1}
			rig.Must(t, s.rig.DB.SaveFinding(t.Context(), f))

			s.start("second")
			c.meanwhile(s, remark)
			s.drain()
			s.expect(thread, c.cards)
		})
	}
}

// gatherings counts how often sources are gathered.
type gatherings struct {
	watching.Store

	count int
}

func (g *gatherings) Misreads(ctx context.Context, t chat.Thread) ([]string, error) {
	g.count++
	return g.Store.Misreads(ctx, t)
}

func TestACorrectionAfterAnUpgradeGathersTheSourcesOnce(t *testing.T) {
	s := newStage(t)
	s.say(home, circuit)
	thread := s.ask(precharge)
	s.start("second")
	s.say(home, "The bus is 900 µF, not 600.")
	store := &gatherings{Store: s.rig.DB}
	s.engine.Watcher.Store = store
	rig.Must(t, s.engine.Watcher.Update(t.Context(), s.head(thread).Card.ID))
	if s.expect(thread, "stale 1.299"); store.count != 1 {
		t.Errorf("they were gathered %d times", store.count)
	}
}

func TestACorrectionMarksSeveralPagesOfCards(t *testing.T) {
	s := newStage(t)
	s.say(home, circuit)
	var threads []chat.Thread
	for range 20 {
		threads = append(threads, s.ask(precharge))
	}
	s.say(home, "The bus is 900 µF, not 600.")
	rig.Must(t, s.step(false))
	for _, thread := range threads {
		s.expect(thread, "stale 1.299")
	}
}

func TestACardGoesStaleWhenAFigureThatAPlannerPickedOutIsDeleted(t *testing.T) {
	s := newStage(t)
	s.say(home, circuit)
	said := s.say(home, "The harness weighs 14 kg.")
	s.planned = func(ctx context.Context, session *review.Session) {
		hits, _, err := session.SearchWorkspace(ctx, workspace.Query{Unit: "kg"})
		rig.Must(t, err)
		_, err = session.Adopt(ctx, hits[0].Key, hits[0].Facts[0].Figure)
		rig.Must(t, err)
	}
	thread := s.ask(precharge)
	s.add(chat.Message{Channel: home, TS: said.TS, Deleted: true})
	s.drain()
	s.expect(thread, "stale 1.299, live 1.299")
}

// interrupted does something just before the watcher next takes the write lock.
type interrupted struct {
	watching.Store

	by func()
}

func (i *interrupted) Atomically(ctx context.Context, do func(context.Context) error) error {
	if by := i.by; by != nil {
		i.by = nil
		by()
	}
	return i.Store.Atomically(ctx, do)
}

func TestAChangeIsHeardUnderATermThatOnlyANewGraphWatches(t *testing.T) {
	s := newStage(t)
	s.say(home, circuit)
	thread := s.ask(precharge)
	reply := s.add(chat.Message{Channel: home, TS: s.now(), ThreadTS: thread.TS, Author: chat.Person{ID: "U1"}, Text: "One moment."})
	s.edit(reply, "Box mass m = 12 kg\nTotal mass = 3 × 12 kg = 36 kg")
	s.engine.Watcher.Store = &interrupted{s.rig.DB, func() { s.say(home, "The box mass is 20 kg, not 12 kg.") }}
	s.drain()
	s.expect(thread, "stale 1.299, live 1.299")
}

// overtaken does something just before a click takes the write lock.
type overtaken struct {
	command.Store

	by func()
}

func (o overtaken) Once(ctx context.Context, name string, do func(context.Context) error) error {
	o.by()
	return o.Store.Once(ctx, name, do)
}

func TestAClickDoesNotActOnACardWhoseInputHasJustMoved(t *testing.T) {
	s := newStage(t)
	said := s.say(home, circuit)
	thread := s.ask(precharge)
	commands := s.engine.Intake.Commands
	commands.Store = overtaken{s.rig.DB, sync.OnceFunc(func() { s.say(home, "The bus is 900 µF, not 600.") })}
	rig.Must(t, commands.Click(t.Context(), chat.Click{ID: "1", Thread: thread, By: said.Author, Action: finding.Dismiss, Target: s.head(thread).Card.ID, Reason: "known"}))
	s.drain()
	s.expect(thread, "stale 1.299, live 1.948")
}

func TestADamagedGraphIsBuiltAgain(t *testing.T) {
	s := newStage(t)
	s.say(home, circuit)
	damaged, sound := s.ask(precharge), s.ask(precharge)
	rig.Must(t, s.engine.Watcher.SaveGraph(t.Context(), s.head(damaged).Card.ID, watching.StoredGraph{Build: s.rig.Build, Body: "{"}))
	s.say(home, "The bus is 900 µF, not 600.")
	s.drain()
	s.expect(damaged, "stale 1.299, live 1.948")
	s.expect(sound, "stale 1.299, live 1.948")
}

// unreadable cannot say what a thread has taken back, so no sources can be gathered.
type unreadable struct{ watching.Store }

func (unreadable) Misreads(context.Context, chat.Thread) ([]string, error) {
	return nil, errors.New("a fault")
}

func TestACardThatCannotHearAChangeGoesStale(t *testing.T) {
	s := newStage(t)
	said := s.say(home, circuit)
	thread := s.ask(precharge)
	s.add(chat.Message{Channel: home, TS: s.now(), ThreadTS: thread.TS, Author: said.Author, Files: []chat.File{{ID: "F1", Name: "review.md"}}})
	s.engine.Watcher.Store = unreadable{s.rig.DB}
	if err := s.step(true); err == nil {
		t.Fatal("the job did not fail")
	}
	s.expect(thread, "stale 1.299")
}

func TestAReviewThatAReloadOvertakesIsNotPublished(t *testing.T) {
	s := newStage(t)
	s.say(home, circuit)
	thread := s.request(precharge)
	reloaded := s.engine.With(rig.New(t, `scope "bench" { channels = ["bench-*"] }`).Reviewer.Policies)
	s.planned = func(ctx context.Context, _ *review.Session) { rig.Must(t, reloaded.Indexer.Adopt(ctx)) }
	again := s.jobs[0]
	if err := s.step(false); err == nil || s.head(thread) != nil {
		t.Fatalf("it ended with %v", err)
	}
	s.engine, s.jobs = reloaded, append(s.jobs, again)
	if s.drain(); s.head(thread).Card.Policy != reloaded.Reviewer.Policies.Digest {
		t.Error("the card is under the old policies")
	}
}

func TestACardIsWithdrawnWhenAMessageShowsThatItsSourceHasGonePrivate(t *testing.T) {
	s := newStage(t)
	s.say(sibling, circuit)
	thread := s.ask(precharge)
	private := sibling
	private.Private = true
	s.say(private, "Hello.")
	s.drain()
	s.expect(thread, "stale, live")
}

func TestTheLogOfChangesKeepsNoFileName(t *testing.T) {
	s := newStage(t)
	m := s.add(chat.Message{Channel: home, TS: s.now(), Author: chat.Person{ID: "U1"}, Files: []chat.File{{ID: "F1", Name: "nightjar.md"}}})
	var kept string
	s.engine.Watcher.Store = logged{s.rig.DB, func(c watching.Change, keys []string) { kept = fmt.Sprint(c, keys) }}
	m.Files = nil
	if s.edit(m, "Never mind."); !strings.Contains(kept, "no longer shares") || strings.Contains(kept, "nightjar") {
		t.Errorf("it keeps %q", kept)
	}
}

type logged struct {
	watching.Store

	see func(watching.Change, []string)
}

func (l logged) AddChange(ctx context.Context, c watching.Change, keys []string) (int64, error) {
	l.see(c, keys)
	return l.Store.AddChange(ctx, c, keys)
}

func TestOnlyAnImportIntoAnEmptyStoreSparesTheNextStartFromReadingItAgain(t *testing.T) {
	for _, empty := range []bool{true, false} {
		s := &stage{t: t, rig: rig.New(t, "")}
		s.rig.Jobs = s
		if s.engine = conversation.New(s.rig.Config); !empty {
			s.say(home, circuit)
		}
		rig.Must(t, s.engine.Indexer.BeginImport(t.Context(), "first"))
		s.say(sibling, circuit)
		s.jobs = nil
		s.start("first")
		if rereads := slices.ContainsFunc(s.jobs, func(j job.Stored) bool { return j.Kind == "rebuild" }); rereads == empty {
			t.Errorf("empty: %t, but the jobs are %v", empty, s.jobs)
		}
	}
}
