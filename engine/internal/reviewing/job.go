package reviewing

import (
	"context"
	"errors"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// An ApplyJob writes an approved edit into a copy of its document.
type ApplyJob struct {
	Thread   chat.Thread `json:"thread"`
	Finding  string      `json:"finding"`
	Proposal string      `json:"proposal"`
}

func (j ApplyJob) Info() job.Info { return job.Info{Kind: "apply", Lane: job.Review, Thread: j.Thread} }

// Register adds the runner's workers to a queue. Whoever waits for a job that is given up is told.
func (rv *Runner) Register(q *job.Queue) {
	job.Handle(q, inTurn(rv, func(ctx context.Context, j thread.ReviewJob) error { return rv.review(ctx, j.Thread) }))
	job.OnGiveUp(q, rv.abandonReview)

	job.Handle(q, inTurn(rv, rv.answer))
	job.OnGiveUp(q, rv.abandonAnswer)

	job.Handle(q, inTurn(rv, rv.apply))
	job.OnGiveUp(q, func(ctx context.Context, j ApplyJob, cause error) error {
		return rv.conclude(ctx, j, finding.Failed, fmt.Sprintf("It failed: %v.", cause), evidence.Event{})
	})
}

// inTurn has a worker wait until no other review runs in its job's thread.
func inTurn[J job.Job](rv *Runner, work func(context.Context, J) error) func(context.Context, J) error {
	return func(ctx context.Context, j J) error {
		return rv.Threads.InTurn(ctx, "review", j.Info().Thread, func() error { return work(ctx, j) })
	}
}

func (rv *Runner) abandonReview(ctx context.Context, j thread.ReviewJob, cause error) error {
	state, err := rv.Threads.State(ctx, j.Thread)
	if err != nil || state.Running == nil {
		return err
	}
	return errors.Join(rv.apologize(ctx, *state.Running, cause), rv.finish(ctx, *state.Running, failedSign))
}
