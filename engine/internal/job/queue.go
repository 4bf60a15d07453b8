package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"

	"github.com/threadrev/threadrev/engine/internal/allowance"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A Queue adds typed jobs to a backend, and gives each attempt to the worker for
// its kind. It is safe for concurrent use once its workers are registered.
type Queue struct {
	Backend Backend
	Log     *slog.Logger
	// Lane chooses the lane that a job is stored in.
	Lane func(Info) string
	// Prepare is called before each attempt, and GivenUp after the last has failed.
	Prepare func(context.Context) error
	GivenUp func(context.Context, Info) error

	workers map[string]*worker
}

type worker struct {
	decode func(payload []byte) (Job, error)
	work   func(context.Context, Job) error
	giveUp func(context.Context, Job, error) error
}

// Handle registers the worker for jobs of type J. It panics if their kind has one.
func Handle[J Job](q *Queue, work func(context.Context, J) error) {
	kind := kindOf[J]()
	if q.workers[kind] != nil {
		panic("job: two workers for " + kind)
	} else if q.workers == nil {
		q.workers = map[string]*worker{}
	}
	q.workers[kind] = &worker{
		decode: func(payload []byte) (Job, error) {
			var j J
			err := json.Unmarshal(payload, &j)
			return j, err
		},
		work:   func(ctx context.Context, j Job) error { return work(ctx, j.(J)) },
		giveUp: func(context.Context, Job, error) error { return nil },
	}
}

// OnGiveUp says what to do when a job of type J will not be tried again. It must follow Handle.
func OnGiveUp[J Job](q *Queue, do func(ctx context.Context, j J, cause error) error) {
	q.workers[kindOf[J]()].giveUp = func(ctx context.Context, j Job, cause error) error { return do(ctx, j.(J), cause) }
}

func kindOf[J Job]() string {
	var j J
	return j.Info().Kind
}

// Add stores jobs, in ctx's transaction if it has one.
func (q *Queue) Add(ctx context.Context, jobs ...Job) error {
	for _, j := range jobs {
		info := j.Info()
		payload, err := json.Marshal(j)
		if err == nil {
			err = q.Backend.Enqueue(ctx, Stored{Kind: info.Kind, Lane: q.Lane(info), Thread: info.Thread, Payload: payload})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Work makes one attempt at a job. A job whose channel or thread is gone counts as done.
func (q *Queue) Work(ctx context.Context, a Attempt) error {
	w := q.workers[a.Kind]
	if w == nil {
		return fmt.Errorf("the job is of a kind, %q, that this release does not know", a.Kind)
	}
	j, err := w.decode(a.Payload)
	if err != nil {
		return err
	}
	err = q.attemptOrMove(context.WithValue(ctx, retryKey{}, a.Retry), w, j, a)
	if err == nil || errors.Is(err, chat.ErrGone) {
		return nil
	}
	fault, panicked := errors.AsType[*workspace.Panic](err)
	if panicked {
		q.Log.Error("job panicked", "stack", string(fault.Stack))
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	switch {
	case panicked && j.Info().FinalPanic:
		return errors.Join(fmt.Errorf("%w: %w", ErrHopeless, err), q.giveUp(ctx, w, j, err))
	case a.Last && !errors.Is(err, context.Canceled): // one that a shutdown cut short is not given up
		return errors.Join(err, q.giveUp(ctx, w, j, err))
	}
	return err
}

// attemptOrMove stores a job again in the Large lane if it goes over its
// allowance. Every job can be cut short and done again, as it is after a crash.
func (q *Queue) attemptOrMove(ctx context.Context, w *worker, j Job, a Attempt) error {
	info := j.Info()
	large := q.Lane(Info{Lane: Large, Thread: info.Thread})
	movable := !info.Urgent && (info.Lane == Receive || info.Lane == Review)
	if !movable || a.Allowance == 0 || a.Lane == large {
		return q.attempt(ctx, w, j)
	}
	limited, cancel := allowance.With(ctx, a.Allowance)
	defer cancel()
	err := q.attempt(limited, w, j)
	if !errors.Is(context.Cause(limited), allowance.ErrExceeded) {
		return err
	}
	a.Lane, a.Begun = large, true
	return q.Backend.Enqueue(ctx, a.Stored)
}

func (q *Queue) attempt(ctx context.Context, w *worker, j Job) error {
	if err := q.Prepare(ctx); err != nil {
		return err
	}
	switch j.Info().Lane {
	case Backfill, Archive, Survey:
		ctx = chat.InBackground(ctx)
	}
	// As an error, a panic is given up on like any other, and someone is told.
	return workspace.Contain(func() error { return w.work(ctx, j) })
}

func (q *Queue) giveUp(ctx context.Context, w *worker, j Job, cause error) error {
	ctx = context.WithoutCancel(ctx)
	if err := q.GivenUp(ctx, j.Info()); err != nil {
		return err
	}
	return w.giveUp(ctx, j, cause)
}
