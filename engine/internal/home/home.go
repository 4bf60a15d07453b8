// Package home shows a person their open questions, and the cards and tightest
// margins of their scopes, on a page that only they see. It changes no card.
package home

import (
	"context"
	"log/slog"
	"time"

	"github.com/threadrev/threadrev/engine/internal/access"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Store is the storage that this package uses.
type Store interface {
	Hold(ctx context.Context, name string) (release func(), err error)
	Finding(ctx context.Context, id string) (*finding.Finding, error)
	// These return the ids of findings in some channels, newest first.
	LiveIn(ctx context.Context, channels []string, outcome card.Outcome, limit int) ([]string, error)
	StaleIn(ctx context.Context, channels []string, limit int) ([]string, error)
	AskingIn(ctx context.Context, channels []string, person string, limit int) ([]string, error)
	UnsureIn(ctx context.Context, channels []string, limit int) ([]string, error)
}

// A Publisher makes each person's page when they open it.
type Publisher struct {
	Store    Store
	Index    *workspace.Index
	Policies *policy.Set
	Surfaces surface.Set
	Now      func() time.Time
	Log      *slog.Logger
	Gates    *access.Gates
}

// A PublishJob brings one person's page up to date.
type PublishJob struct {
	User string `json:"user"`
}

// Info implements job.Job.
func (PublishJob) Info() job.Info { return job.Info{Kind: "home", Lane: job.Deliver, FinalPanic: true} }

// Register adds the publisher's worker to a queue.
func (p *Publisher) Register(q *job.Queue) { job.Handle(q, p.publish) }

// patience bounds the making of a page, because cards are delivered in the same lane.
const patience = 10 * time.Second

func (p *Publisher) publish(ctx context.Context, j PublishJob) error {
	host, ok := p.Surfaces.Host()
	if !ok {
		return nil
	}
	// One at a time, so that an older page cannot replace a newer one.
	release, err := p.Store.Hold(ctx, "home "+j.User)
	if err != nil {
		return err
	}
	defer release()
	making, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	page, err := p.page(making, host, j.User)
	if err != nil {
		// The surface still shows the last page, which may have cards that the person can no longer read.
		p.Log.Warn("cannot make a person's home page, so it is emptied", "user", j.User, "error", err)
		page = card.Home{Failed: true}
	}
	return host.PublishHome(ctx, j.User, page)
}

func (p *Publisher) page(ctx context.Context, host surface.Host, user string) (card.Home, error) {
	page := card.Home{At: p.Now()}
	visitor, err := host.Visitor(ctx, user)
	if err != nil {
		return page, err
	}
	r, err := p.reader(ctx, visitor)
	if err == nil {
		err = p.addQuestions(ctx, r, &page)
	}
	if err == nil {
		err = p.addCards(ctx, r, &page)
	}
	return page, err
}
