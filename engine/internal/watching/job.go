package watching

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/job"
)

// A changeJob updates the findings that watch for a message.
type changeJob struct {
	Change Change   `json:"change"`
	Terms  []string `json:"terms"`
}

func (changeJob) Info() job.Info { return job.Info{Kind: "change", Lane: job.Watch} }

// A reassessJob updates one finding. Each has its own, because each gathers its sources again.
type reassessJob struct {
	Finding string `json:"finding"`
	// Alone is set if it is not one of many, and so need not wait its turn among them.
	Alone bool `json:"alone,omitempty"`
}

func (j reassessJob) Info() job.Info {
	if j.Alone {
		return job.Info{Kind: "reassess", Lane: job.Watch}
	}
	return job.Info{Kind: "reassess", Lane: job.Upkeep}
}

// Register adds the watcher's workers to a queue.
func (w *Watcher) Register(q *job.Queue) {
	w.registerAnswers(q)
	job.Handle(q, w.updateWatchers)
	job.OnGiveUp(q, func(ctx context.Context, j changeJob, _ error) error {
		ids, err := w.watchers(ctx, j, nil)
		return cmp.Or(err, w.assumeMoved(ctx, ids...))
	})
	job.Handle(q, func(ctx context.Context, j reassessJob) error { return w.Update(ctx, j.Finding) })
	job.OnGiveUp(q, func(ctx context.Context, j reassessJob, _ error) error { return w.assumeMoved(ctx, j.Finding) })
}

func (w *Watcher) updateWatchers(ctx context.Context, j changeJob) error {
	ids, err := w.watchers(ctx, j, nil)
	if err == nil {
		err = w.Update(ctx, ids...)
	}
	if err != nil {
		return err
	}
	return w.tellAuthor(ctx, j)
}
