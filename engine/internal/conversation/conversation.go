// Package conversation connects the parts that make up Rev's conduct in a chat.
// Slack, the console and a replayed script all drive the same Engine.
//
// Every change of state is one transaction with the jobs that it calls for.
package conversation

import (
	"log/slog"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/answer"
	"github.com/threadrev/threadrev/engine/internal/asking"
	"github.com/threadrev/threadrev/engine/internal/channels"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/command"
	"github.com/threadrev/threadrev/engine/internal/delivery"
	"github.com/threadrev/threadrev/engine/internal/erasure"
	"github.com/threadrev/threadrev/engine/internal/home"
	"github.com/threadrev/threadrev/engine/internal/indexing"
	"github.com/threadrev/threadrev/engine/internal/intake"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/reviewing"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/trigger"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// Config is what an engine is made from.
type Config struct {
	Reviewer *review.Reviewer
	Planner  review.Planner
	// Model is nil unless one is named.
	Model Model
	Store *store.Store
	Log   *slog.Logger

	// Jobs and Surfaces may be left out by a command that holds no conversation.
	Jobs     job.Backend
	Surfaces surface.Set
	Team     string
	// Build tells one build of Rev from another, whose readers may differ.
	Build string
	// Horizon, if set, is the time of the last message that may be read. A
	// replay sets it, since its store can hold messages that are yet to come.
	Horizon func() chat.TS
}

// An Engine is Rev under one set of policies. It is safe for concurrent use.
type Engine struct {
	Config

	Queue   *job.Queue
	Intake  *intake.Receiver
	Indexer *indexing.Indexer
	Watcher *watching.Watcher
	Runner  *reviewing.Runner
	Eraser  *erasure.Eraser
	Threads *thread.Threads
}

// A Model settles the changes that the rules are unsure of, and reads the questions that they cannot.
type Model interface {
	review.Chooser
	answer.Interpreter
}

// New connects the parts. Each uses only those that are made before it.
func New(c Config) *Engine {
	db, index, policies, now := c.Store, c.Reviewer.Index, c.Reviewer.Policies, c.Reviewer.Now
	queue := &job.Queue{Backend: c.Jobs, Log: c.Log, Lane: c.Surfaces.Lane}

	threads := &thread.Threads{Store: db, Queue: queue, Surfaces: c.Surfaces, Now: now, Team: c.Team}
	gates := &access.Gates{Store: db, Index: index, Policies: policies, Log: c.Log, Team: c.Team, Threads: threads}
	surfaces := gates.Guard(c.Surfaces)
	watcher := &watching.Watcher{
		Store: db, Index: index, Policies: policies, Reviewer: c.Reviewer, Now: now, Queue: queue, Build: c.Build, Horizon: c.Horizon, Threads: threads,
	}
	asker := &asking.Asker{Store: db, Index: index, Policies: policies, Queue: queue, Surfaces: surfaces, Threads: threads, Gates: gates, Watcher: watcher}
	asker.Chooser = c.Model
	eraser := &erasure.Eraser{Store: db, Index: index, Policies: policies, Threads: threads, Watcher: watcher, Asker: asker}
	triggers := &trigger.Triggers{Store: db, Index: index, Policies: policies, Threads: threads, Gates: gates}
	indexer := &indexing.Indexer{
		Store: db, Index: index, Policies: policies, Queue: queue, Surfaces: surfaces, Log: c.Log, Build: c.Build,
		Gates: gates, Watcher: watcher, Eraser: eraser, Triggers: triggers,
	}
	directory := &channels.Directory{
		Store: db, Index: index, Policies: policies, Queue: queue, Surfaces: surfaces, Now: now, Watcher: watcher, Eraser: eraser,
	}
	sender := &delivery.Sender{Store: db, Policies: policies, Surfaces: surfaces, Threads: threads, Watcher: watcher, Eraser: eraser, Channels: directory}
	runner := &reviewing.Runner{
		Store: db, Index: index, Policies: policies, Reviewer: c.Reviewer, Planner: c.Planner, Surfaces: surfaces, Now: now, Log: c.Log,
		Threads: threads, Gates: gates, Watcher: watcher, Eraser: eraser, Indexer: indexer, Channels: directory, Sender: sender,
	}
	runner.Interpreter, triggers.Interprets = c.Model, c.Model != nil
	commands := &command.Handler{
		Store: db, Index: index, Policies: policies, Queue: queue, Surfaces: surfaces, Now: now,
		Threads: threads, Gates: gates, Watcher: watcher, Asker: asker, Eraser: eraser, Indexer: indexer, Channels: directory,
	}
	receiver := &intake.Receiver{
		Store: db, Index: index, Policies: policies, Queue: queue, Surfaces: surfaces, Now: now, Log: c.Log,
		Threads: threads, Gates: gates, Triggers: triggers, Indexer: indexer, Channels: directory, Commands: commands,
	}
	homes := &home.Publisher{Store: db, Index: index, Policies: policies, Surfaces: c.Surfaces, Now: now, Log: c.Log, Gates: gates}

	queue.Prepare, queue.GivenUp = directory.UseRenumberings, threads.LogGivenUp
	for _, part := range []interface{ Register(*job.Queue) }{watcher, asker, eraser, indexer, directory, sender, runner, receiver, homes} {
		part.Register(queue)
	}
	return &Engine{Config: c, Queue: queue, Intake: receiver, Indexer: indexer, Watcher: watcher, Runner: runner, Eraser: eraser, Threads: threads}
}

// With returns the engine under other policies. Work in progress ends under the
// old ones, and the two take turns in a thread.
func (e *Engine) With(policies *policy.Set) *Engine {
	c, reviewer := e.Config, *e.Reviewer
	reviewer.Policies, reviewer.Index = policies, reviewer.Index.With(policies)
	c.Reviewer = &reviewer
	return New(c)
}
