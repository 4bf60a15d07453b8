package watching

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// ErrNeedsRebuild says that a graph cannot take in some change without its sources being gathered again.
var ErrNeedsRebuild = errors.New("the change calls for a new graph")

// errOldPolicies fails work that began before a reload, so that it is done again under the new policies.
var errOldPolicies = errors.New("the policies have changed since this work began")

// pending returns the changes after a position that a finding watches for and
// that its readers may hear of, and the position that they bring it to.
// The terms are any that it used to watch.
func (w *Watcher) pending(ctx context.Context, f *finding.Finding, after int64, terms ...string) (changes []Change, through int64, _ error) {
	home, err := w.Store.ChannelNow(ctx, f.Request.Channel)
	if err != nil {
		return nil, 0, err
	}
	logged, err := w.Store.Changes(ctx, append(w.keys(home, slices.Concat(f.Watches, terms)), channelKey(home.ID), workspace.ThreadTerm(f.Card.Thread)), after)
	if len(logged) == 0 {
		return nil, after, err
	}
	policies := w.Policies.Digest
	for _, c := range logged {
		policies = cmp.Or(c.Policies, policies)
		if c.Message.Channel, err = w.Index.Channel(ctx, c.Message.Channel); err != nil {
			return nil, 0, err
		}
		switch reaches := c.Message.Channel.ID != "" && c.Message.Channel.Reaches(home); {
		case !reaches && c.Message.Key != "":
			continue
		case !reaches:
			c.Message.Channel = home
		}
		changes = append(changes, c)
	}
	if policies != w.Policies.Digest {
		return nil, 0, errOldPolicies
	}
	return changes, logged[len(logged)-1].Position, nil
}

// hear has a finding's graph take in some changes, and returns how it then differs
// from the finding's basis. It reads their messages and nothing else.
func (w *Watcher) hear(ctx context.Context, f *finding.Finding, changes []Change) (effect graph.Effect, diff graph.Difference, _ error) {
	f.Graph.Asks = f.Asks
	for _, c := range changes {
		if c.Answered != "" && f.Graph.Quantity(c.Answered) == nil {
			continue
		}
		message, err := w.read(ctx, f, c)
		if err != nil {
			return 0, diff, err
		}
		effect = max(effect, f.Graph.Hear(message))
	}
	if effect > graph.Unaffected {
		diff = f.Graph.Since(f.Basis.Basis)
	}
	// Later messages may now mean something else, which only their text can show. That cannot undo a move.
	if effect == graph.Rewrote && diff.Drift != graph.Moved {
		return 0, diff, ErrNeedsRebuild
	}
	return effect, diff, nil
}

// read returns a change's message as the finding's review would now read it.
func (w *Watcher) read(ctx context.Context, f *finding.Finding, c Change) (*graph.Origin, error) {
	here := c.Message.Thread == f.Card.Thread
	// The thread's own words decide which reviews apply.
	if c.Message.Key == "" || c.Answered != "" || here && c.Revised {
		return nil, ErrNeedsRebuild
	}
	m, err := w.Index.Message(ctx, c.Message.Channel.ID, c.Message.TS)
	if err != nil {
		return nil, err
	}
	message := &graph.Origin{Source: c.Message}
	gone := m == nil || m.Deleted || m.Missing
	watched := func(term string) bool { return slices.Contains(f.Watches, term) }
	switch {
	case gone, !here && !slices.ContainsFunc(m.Terms, watched): // it is heard as saying nothing
	case len(m.Files) > 0:
		return nil, ErrNeedsRebuild
	default:
		if message, err = w.readText(ctx, m, f.Graph.Setting); err != nil {
			return nil, err
		}
	}
	if !f.Graph.CanHear(message) {
		return nil, ErrNeedsRebuild
	}
	return message, nil
}

func (w *Watcher) readText(ctx context.Context, m *workspace.Entry, in graph.Setting) (*graph.Origin, error) {
	if m.Thread() != in.Thread {
		in.Topic = nil
	}
	source, err := w.Index.Read(ctx, m.Message, in.Topic)
	if err != nil {
		return nil, err
	}
	source.WeighDecision(in)
	return &source.Origin, nil
}
