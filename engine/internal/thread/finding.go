package thread

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
)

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

// Head returns the finding that speaks for a thread, or nil.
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

func (th *Threads) LogEvent(ctx context.Context, t chat.Thread, event evidence.Event) error {
	event.At, event.Thread = th.Now(), t
	return th.Store.Append(ctx, event)
}

func (th *Threads) LogSilence(ctx context.Context, req finding.Request, reason string) error {
	return th.LogEvent(ctx, req.Thread, evidence.Event{Kind: evidence.Silence, Message: req.Message(), Reason: reason})
}

func (th *Threads) Link(f *finding.Finding) string {
	if f.Delivery.TS == "" {
		return th.Surfaces.For(f.Card.Thread.Channel).Link(f.Card.Thread, f.Card.Thread.TS)
	}
	return th.Surfaces.For(f.Card.Thread.Channel).Link(f.Card.Thread, f.Delivery.TS)
}

// LogGivenUp notes in a job's thread, if it has one, that the job will not be done.
func (th *Threads) LogGivenUp(ctx context.Context, j job.Info) error {
	if j.Thread == (chat.Thread{}) {
		return nil
	}
	return th.LogEvent(ctx, j.Thread, evidence.Event{Kind: evidence.WorkGivenUp, Reason: j.Kind})
}
