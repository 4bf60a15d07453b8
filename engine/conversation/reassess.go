package conversation

import (
	"context"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/workspace"
)

// A reassessment looks again at one finding, after something other than a
// message has changed what it can see. Each is a job of its own, so that a change
// that touches every finding does not hold up the acknowledging of deliveries.
type reassessment struct {
	Finding string `json:"finding"`
	// By did Act, in the channel In.
	By  chat.Person  `json:"by"`
	Act string       `json:"act"`
	In  chat.Channel `json:"in"`
}

func (e *Engine) reassess(ctx context.Context, r reassessment) error {
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		f, err := e.Store.Finding(ctx, r.Finding)
		if err != nil || f.Watching() == nil {
			return err
		}
		channel, err := e.Reviewer.Index.Channel(ctx, f.Request.Channel)
		if err != nil {
			return err
		}
		if r.In.ID == "" || !r.In.Reaches(channel) {
			r.In = channel
		}
		w := &wave{Engine: e, Revision: workspace.Revision{After: workspace.Entry{Message: chat.Message{Channel: r.In, Author: r.By}}}, act: r.Act}
		return w.reach(ctx, f)
	})
}

// reassessAll has the standing findings in some channels looked at again.
func (e *Engine) reassessAll(ctx context.Context, channels []chat.Channel, r reassessment) error {
	done := map[string]bool{}
	for _, c := range channels {
		ids, err := e.Store.Standing(ctx, c.ID)
		if err != nil {
			return err
		}
		for _, r.Finding = range ids {
			if done[r.Finding] {
				continue
			}
			done[r.Finding] = true
			if err := e.enqueue(ctx, job{Reassess: &r}); err != nil {
				return err
			}
		}
	}
	return nil
}

// rescope makes a change to a channel, and has the findings that may gain or
// lose its facts by it looked at again.
func (e *Engine) rescope(ctx context.Context, c chat.Channel, r reassessment, change func(context.Context) error) error {
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		before, err := e.Reviewer.Index.Scope(ctx, c)
		if err == nil {
			err = change(ctx)
		}
		if err != nil {
			return err
		}
		after, err := e.Reviewer.Index.Scope(ctx, c)
		if err != nil {
			return err
		}
		r.In = after[len(after)-1]
		return e.reassessAll(ctx, append(before, after...), r)
	})
}

// describe records what the surface has just said of a channel. Only this can
// rename one, or widen its audience.
func (e *Engine) describe(ctx context.Context, c chat.Channel) error {
	known, err := e.Store.Channel(ctx, c.ID)
	if err != nil {
		return err
	}
	save := func(ctx context.Context) error { return e.Store.SaveChannel(ctx, c) }
	if known == nil {
		return save(ctx)
	}
	if c.Settings = known.Settings; c == *known {
		return nil
	}
	return e.rescope(ctx, c, reassessment{By: chat.Person{Name: "Someone"}, Act: "changed a channel’s name or audience"}, save)
}
