package conversation

import (
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/finding"
	"github.com/threadrev/threadrev/engine/policy"
)

// Handle acts on an event. What takes time, it leaves to jobs.
func (e *Engine) Handle(ctx context.Context, event chat.Event) error {
	switch {
	case event.Message != nil:
		return e.hear(ctx, *event.Message)
	case event.Click != nil:
		return e.click(ctx, *event.Click)
	case event.Joined != nil:
		return e.enqueue(ctx, job{Backfill: event.Joined})
	case event.Changed != nil:
		return e.Store.SaveChannel(ctx, *event.Changed)
	}
	return nil
}

func (e *Engine) hear(ctx context.Context, m chat.Message) error {
	if m.FromBot {
		return nil
	}
	if err := e.Reviewer.Index.Fetch(ctx, m, e.Surface); err != nil {
		return err
	}
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		woken, err := e.absorb(ctx, m)
		if err != nil || m.Deleted {
			return err
		}
		return e.gate(ctx, m, slices.Contains(woken, m.Thread()))
	})
}

// absorb indexes a message whose files have been fetched, and marks what that
// makes stale. It returns the threads that it has sent for review.
func (e *Engine) absorb(ctx context.Context, m chat.Message) (woken []chat.Thread, err error) {
	err = e.Store.Atomically(ctx, func(ctx context.Context) error {
		revision, err := e.Reviewer.Index.Add(ctx, m)
		if revision != nil && err == nil {
			woken, err = e.wake(ctx, *revision)
		}
		return err
	})
	return woken, err
}

// gate lets the policies decide whether a message calls for a review.
func (e *Engine) gate(ctx context.Context, m chat.Message, underReview bool) error {
	source, err := e.Reviewer.Index.Read(ctx, m, nil)
	if err != nil {
		return err
	}
	policies := e.Reviewer.Policies
	in := &policy.Situation{
		Message: policy.Message{Text: m.Text, Mention: m.Mention, InThread: m.Thread().TS != m.TS},
		Channel: policies.Channel(m.Channel), User: policy.Person(m.Author), Facts: policy.Facts(source.Facts),
	}
	for _, f := range m.Files {
		if document.Supported(f.Name) {
			in.Message.Documents = append(in.Message.Documents, f.Name)
		}
	}
	decision := e.decide(policy.OnMessage, in)
	req := finding.Request{Channel: m.Channel, Thread: m.Thread(), Trigger: m.TS, Edited: m.Edited, By: m.Author}
	if decision.Effect != policy.Answer && decision.Effect != policy.ReviewOnly {
		return nil
	}
	// A mention is answered once. Editing it is like saying anything else.
	first, err := e.Store.Claim(ctx, "gate:"+m.Key()+"@"+string(m.Edited))
	if first && decision.Effect == policy.Answer {
		req.Answer, err = e.Store.Claim(ctx, "answer:"+m.Key())
	}
	if !first || err != nil || underReview && !req.Answer {
		return err
	}
	return e.enqueue(ctx, job{Review: &req})
}

func (e *Engine) decide(on policy.Occasion, in *policy.Situation) policy.Decision {
	decision := e.Reviewer.Policies.Decide(on, in)
	if err := errors.Join(decision.Errors...); err != nil {
		e.Log.Warn("a gate failed, and is closed", "on", on, "error", err)
	}
	for _, gate := range decision.Observed {
		e.Log.Info("an observing gate held", "gate", gate, "channel", in.Channel.ID)
	}
	return decision
}

// refresh brings the index up to date with a thread as the surface has it now,
// in case a delivery is late or was lost.
func (e *Engine) refresh(ctx context.Context, t chat.Thread) error {
	// Read first what is known: a message that arrives between the two reads
	// must not be taken for one that has been deleted.
	known, err := e.Reviewer.Index.Thread(ctx, t)
	if err != nil {
		return err
	}
	messages, gone := e.Surface.ReadThread(ctx, t)
	if gone != nil {
		return gone
	}
	for _, old := range known {
		if !slices.ContainsFunc(messages, func(m chat.Message) bool { return m.TS == old.TS }) && old.TS.Micros() <= e.horizon().Micros() {
			messages = append(messages, chat.Message{Channel: old.Channel, TS: old.TS, Deleted: true})
		}
	}
	messages = slices.DeleteFunc(messages, func(m chat.Message) bool {
		return slices.ContainsFunc(known, func(old chat.Message) bool { return len(m.Files) == 0 && unchanged(m, old) })
	})
	return e.catchUp(ctx, messages)
}

func unchanged(m, old chat.Message) bool {
	return m.TS == old.TS && !m.Deleted && m.Edited == old.Edited && m.Text == old.Text && m.Channel == old.Channel && len(old.Files) == 0
}

// catchUp absorbs messages that Rev was not sent. No gate sees them.
func (e *Engine) catchUp(ctx context.Context, messages []chat.Message) error {
	messages = slices.DeleteFunc(messages, func(m chat.Message) bool { return m.FromBot })
	for _, m := range messages {
		if err := e.Reviewer.Index.Fetch(ctx, m, e.Surface); err != nil {
			return err
		}
	}
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		for _, m := range messages {
			if _, err := e.absorb(ctx, m); err != nil {
				return err
			}
		}
		return nil
	})
}

func (e *Engine) keepSilent(ctx context.Context, req finding.Request, reason string) error {
	return e.record(ctx, req.Thread, evidence.Event{Kind: evidence.Silence, Message: req.Channel.ID + "/" + string(req.Trigger), Reason: reason})
}
