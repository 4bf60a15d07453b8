package thread

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
)

// Findings returns a thread's findings, oldest first.
func (th *Threads) Findings(ctx context.Context, t chat.Thread) ([]*finding.Finding, error) {
	var findings []*finding.Finding
	for f, err := range th.Store.Findings(ctx, t) {
		if err != nil {
			return nil, err
		}
		findings = append(findings, f)
	}
	return findings, nil
}

// Head returns a thread's current finding, or nil.
func (th *Threads) Head(ctx context.Context, t chat.Thread) (*finding.Finding, error) {
	return th.Store.Head(ctx, t)
}

// SaveFinding stores a finding, logs why, and has its card brought up to date.
func (th *Threads) SaveFinding(ctx context.Context, f *finding.Finding, events ...evidence.Event) error {
	if f.Watching() == nil {
		f.Queries = nil // it would not hear of their deletion
	}
	if f.Card.Status != card.Live {
		if err := th.LapseSignOffs(ctx, f); err != nil {
			return err
		}
	}
	if err := th.Store.SaveFinding(ctx, f); err != nil {
		return err
	}
	for _, event := range events {
		event.Finding = f.Card.ID
		if err := th.LogEvent(ctx, f.Card.Thread, event); err != nil {
			return err
		}
	}
	return th.Queue.Add(ctx, DeliverJob{Thread: f.Card.Thread})
}

// LogEvent appends an event to a thread's log, dated now.
func (th *Threads) LogEvent(ctx context.Context, t chat.Thread, event evidence.Event) error {
	event.At, event.Thread = th.Now(), t
	return th.Store.Append(ctx, event)
}

// LogSilence logs why a request got no reply.
func (th *Threads) LogSilence(ctx context.Context, req finding.Request, reason string) error {
	return th.LogEvent(ctx, req.Thread, evidence.Event{Kind: evidence.Silence, Message: req.Message(), Reason: reason})
}

// Link returns the address of a finding's card or, until that is posted, of its thread.
func (th *Threads) Link(f *finding.Finding) string {
	t := f.Card.Thread
	return th.Surfaces.For(t.Channel).Link(t, cmp.Or(f.Delivery.TS, t.TS))
}

// LogGivenUp notes in a job's thread, if it has one, that the job will not be done.
func (th *Threads) LogGivenUp(ctx context.Context, j job.Info) error {
	if j.Thread == (chat.Thread{}) {
		return nil
	}
	return th.LogEvent(ctx, j.Thread, evidence.Event{Kind: evidence.WorkGivenUp, Reason: j.Kind})
}
