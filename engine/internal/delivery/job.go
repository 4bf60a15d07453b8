package delivery

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// Register adds the sender's workers to a queue.
func (sn *Sender) Register(q *job.Queue) {
	job.Handle(q, sn.say)
	job.Handle(q, sn.detail)
	job.Handle(q, func(ctx context.Context, j thread.ReplyJob) error {
		j.Answer.Buttons = j.Buttons
		return sn.Surfaces.For(j.Thread.Channel).Reply(ctx, j.Thread, j.Answer, job.IsRetry(ctx))
	})
	job.Handle(q, func(ctx context.Context, j thread.NotifyJob) error {
		return sn.Surfaces.For(j.Thread.Channel).Notify(ctx, j.Thread, j.Key, j.To, j.Text, job.IsRetry(ctx))
	})
	job.Handle(q, sn.confirm)
	// One that cannot be posted must not hold up those after it for ever.
	job.OnGiveUp(q, func(ctx context.Context, j thread.ConfirmJob, _ error) error {
		return sn.dropConfirmation(ctx, j.Thread, j.Record)
	})
	job.Handle(q, func(ctx context.Context, j thread.DeliverJob) error {
		sn.Watcher.AwaitMarking()
		return sn.Deliver(ctx, j.Thread)
	})
	// A stale card must not go on reading as live, so its job is begun again without end.
	job.OnGiveUp(q, func(ctx context.Context, j thread.DeliverJob, _ error) error { return q.Add(ctx, j) })
}

func (sn *Sender) say(ctx context.Context, j thread.SayJob) error {
	to := sn.Surfaces.For(j.Thread.Channel)
	if j.To != "" {
		return to.Whisper(ctx, j.Thread, j.To, j.Text)
	}
	return to.Say(ctx, j.Thread, j.Key, j.Text, job.IsRetry(ctx))
}
