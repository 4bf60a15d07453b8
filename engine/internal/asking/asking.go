// Package asking settles the figures that Rev is unsure of.
//
// Watching lists them on each card as queries. This package puts them to their
// authors in private, takes the answers, and keeps the names that a Yes teaches.
// An answer changes no card itself: it is stored and logged, and the cards'
// graphs are built again with it.
package asking

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Once(ctx context.Context, name string, do func(context.Context) error) error
	Claim(ctx context.Context, name string) (first bool, err error)
	Claimed(ctx context.Context, name string) (bool, error)
	Channel(ctx context.Context, id string) (*chat.Channel, error)
	// Querying returns the findings with an open query that a message's author can answer, oldest first.
	Querying(ctx context.Context, message string) ([]*finding.Finding, error)

	SaveAnswer(ctx context.Context, a watching.Answer) error
	RemoveAnswer(ctx context.Context, a watching.Answer) error
	AnswersAbout(ctx context.Context, message string) ([]watching.Answer, error)
	Denials(ctx context.Context, person string) (int, error)
	SetDenials(ctx context.Context, person string, n int) error
}

// An Asker asks people what they meant, and acts on their answers.
type Asker struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Queue    *job.Queue
	Surfaces surface.Set
	Threads  *thread.Threads
	Gates    *access.Gates
	Watcher  *watching.Watcher
	// Chooser, unless it is nil, is asked before a message's author is.
	Chooser review.Chooser
}

// A questionJob sends a message's author their question. It holds no text, since that may be erased before it runs.
type questionJob struct {
	Thread chat.Thread `json:"thread"`
	TS     chat.TS     `json:"ts"`
}

func (j questionJob) Info() job.Info {
	return job.Info{Kind: "question", Lane: job.Deliver, Thread: j.Thread}
}

// Register adds the asker's workers to a queue.
func (a *Asker) Register(q *job.Queue) {
	job.Handle(q, a.ask)
	job.Handle(q, a.send)
	job.Handle(q, a.choose)
	job.OnGiveUp(q, a.skipModel)
}
