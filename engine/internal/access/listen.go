package access

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// WithSettings fills in the settings of a message's channel. Where the listen mode is "all", every message is a mention.
func (g *Gates) WithSettings(ctx context.Context, m chat.Message) (chat.Message, error) {
	var err error
	m.Channel, err = g.Index.Channel(ctx, m.Channel)
	m.Mention = m.Mention || g.Policies.Listen(m.Channel) == policy.All
	return m, err
}

// Hears reports whether a channel's listen mode lets a message in. A change to
// one that Rev already has always gets in, or Rev would go on citing it.
func (g *Gates) Hears(ctx context.Context, m chat.Message) (bool, error) {
	if m.Mention || g.Policies.Listen(m.Channel) != policy.Mentions {
		return true, nil
	}
	state, err := g.Threads.State(ctx, m.Thread())
	// A review reads the whole thread, and must not miss what changes after it has.
	if err != nil || state.Waiting != nil || state.Running != nil || g.Follows(m.Channel, state) {
		return err == nil, err
	}
	known, err := g.Index.Message(ctx, m.Channel.ID, m.TS)
	return known != nil, err
}

// Follows reports whether replies reach Rev without a mention. The gate is
// asked each time, so that following can be rolled back as well as out.
func (g *Gates) Follows(c chat.Channel, state thread.State) bool {
	if !state.Replied {
		return false
	}
	return g.Decide(policy.OnFollow, &policy.Situation{Team: g.Team, Channel: g.Policies.Channel(c)}).Effect == policy.Allow
}

// Reaches reports whether what was said in one channel may be repeated in another, as the two are now known.
func (g *Gates) Reaches(ctx context.Context, from, to chat.Channel) (bool, error) {
	from, errFrom := g.Store.ChannelNow(ctx, from)
	to, errTo := g.Store.ChannelNow(ctx, to)
	return from.Reaches(to), cmp.Or(errFrom, errTo)
}
