package access

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// Guard returns surfaces that show nothing which a publish gate refuses. It does not guard
// edits of what Rev has already posted, since nothing may keep a card from going stale.
func (g *Gates) Guard(surfaces surface.Set) surface.Set {
	if !slices.ContainsFunc(g.Policies.Gates(), func(gate *policy.Gate) bool { return gate.On == policy.OnPublish }) {
		return surfaces
	}
	guarded := slices.Clone(surfaces)
	for i, m := range surfaces {
		guarded[i].Surface = guard{m.Surface, g}
	}
	return guarded
}

type guard struct {
	surface.Surface

	gates *Gates
}

// Amend implements surface.Amender, for a surface that does.
func (g guard) Amend(ctx context.Context, t chat.Thread, id, text string) error {
	if amender, can := g.Surface.(surface.Amender); can {
		return amender.Amend(ctx, t, id, text)
	}
	return nil
}

// ErrRefused is returned for a card or a file that a gate refuses. Other refused posts are dropped with no error.
var ErrRefused = errors.New("a gate of the policy does not let me post it here")

// unlessRefused shows a post, or logs that a gate has stopped it.
func (g guard) unlessRefused(ctx context.Context, t chat.Thread, kind string, show func() error) error {
	channel, err := g.gates.Store.Channel(ctx, t.Channel)
	if err != nil {
		return err
	}
	in := &policy.Situation{Channel: g.gates.Policies.Channel(*cmp.Or(channel, &chat.Channel{ID: t.Channel})), Post: policy.PostOf(kind)}
	decision := g.gates.Decide(policy.OnPublish, in)
	if decision.Effect != policy.Refuse {
		return show()
	} else if kind == policy.PostReaction {
		return nil
	}
	err = g.gates.Threads.LogEvent(ctx, t, evidence.Event{Kind: evidence.PostRefused, Reason: kind + ", by gate " + decision.Gate})
	if err == nil && (kind == policy.PostCard || kind == policy.PostFile) {
		return ErrRefused
	}
	return err
}

// Post asks the gates again, because the policies may have changed since the finding was published.
func (g guard) Post(ctx context.Context, t chat.Thread, c card.Card, retry bool) (ts chat.TS, err error) {
	err = g.unlessRefused(ctx, t, policy.PostCard, func() (err error) {
		ts, err = g.Surface.Post(ctx, t, c, retry)
		return err
	})
	return ts, err
}

func (g guard) Say(ctx context.Context, t chat.Thread, key, text string, retry bool) error {
	return g.unlessRefused(ctx, t, policy.PostNotice, func() error { return g.Surface.Say(ctx, t, key, text, retry) })
}

func (g guard) Reply(ctx context.Context, t chat.Thread, a card.Answer, retry bool) error {
	return g.unlessRefused(ctx, t, policy.PostAnswer, func() error { return g.Surface.Reply(ctx, t, a, retry) })
}

func (g guard) Notify(ctx context.Context, t chat.Thread, key string, to chat.Person, text string, retry bool) error {
	return g.unlessRefused(ctx, t, policy.PostNotice, func() error { return g.Surface.Notify(ctx, t, key, to, text, retry) })
}

func (g guard) Detail(ctx context.Context, t chat.Thread, user string, c card.Card) error {
	return g.unlessRefused(ctx, t, policy.PostDetails, func() error { return g.Surface.Detail(ctx, t, user, c) })
}

func (g guard) Whisper(ctx context.Context, t chat.Thread, user, text string) error {
	return g.unlessRefused(ctx, t, policy.PostWhisper, func() error { return g.Surface.Whisper(ctx, t, user, text) })
}

func (g guard) Ask(ctx context.Context, t chat.Thread, user string, questions []card.Query) error {
	return g.unlessRefused(ctx, t, policy.PostQuestion, func() error { return g.Surface.Ask(ctx, t, user, questions) })
}

func (g guard) React(ctx context.Context, channel string, ts chat.TS, add, remove string) error {
	return g.unlessRefused(ctx, chat.Thread{Channel: channel}, policy.PostReaction, func() error { return g.Surface.React(ctx, channel, ts, add, remove) })
}

func (g guard) Upload(ctx context.Context, t chat.Thread, name string, data []byte, comment string, retry bool) error {
	return g.unlessRefused(ctx, t, policy.PostFile, func() error { return g.Surface.Upload(ctx, t, name, data, comment, retry) })
}
