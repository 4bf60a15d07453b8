package workspace

import (
	"context"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// A Tally counts what an import did. Each message is counted once.
type Tally struct {
	Added   int `json:"added"`
	Updated int `json:"updated"`
	Known   int `json:"known"`
	// Unheard counts those left out because Rev hears only mentions in their channel.
	Unheard int `json:"unheard"`
	// Bots and Commands count those left out because a bot wrote them, or because
	// they only tell Rev to do something.
	Bots     int `json:"bots"`
	Commands int `json:"commands"`
}

// importBatch is how many messages share a transaction: enough to amortize its
// commit, and few enough that a running server's writes do not wait long.
const importBatch = 5000

// Import indexes history. Nothing is acted on, and importing the same messages
// again changes nothing. Reading and writing overlap, on a core each.
func (x *Index) Import(ctx context.Context, messages iter.Seq[chat.Message]) (Tally, error) {
	var tally Tally
	batches := make(chan []Entry, 1)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(batches)
		return x.batch(ctx, messages, batches, &tally)
	})
	group.Go(func() error {
		for batch := range batches {
			if err := x.store.Atomically(ctx, func(ctx context.Context) error { return x.write(ctx, batch, &tally) }); err != nil {
				return err
			}
		}
		return nil
	})
	err := group.Wait()
	return tally, err
}

// batch counts in fields of the tally that write does not touch.
func (x *Index) batch(ctx context.Context, messages iter.Seq[chat.Message], batches chan<- []Entry, tally *Tally) error {
	var batch []Entry
	send := func() error {
		select {
		case batches <- batch:
			batch = nil
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for m := range messages {
		m, said, err := x.Evidence(ctx, m)
		if err != nil {
			return err
		} else if m.FromBot {
			tally.Bots++
			continue
		} else if !said {
			tally.Commands++
			continue
		}
		e, err := x.entry(ctx, m)
		if batch = append(batch, e); err == nil && len(batch) == importBatch {
			err = send()
		}
		if err != nil {
			return err
		}
	}
	return send()
}

func (x *Index) write(ctx context.Context, batch []Entry, tally *Tally) error {
	stored, err := x.store.Channels(ctx)
	if err != nil {
		return err
	}
	channels := map[string]chat.Channel{}
	for _, c := range stored {
		channels[c.ID] = c
	}
	for _, e := range batch {
		// An export is older than what Slack has said since, so it may narrow
		// a known channel's audience but never widen it.
		c, known := channels[e.Channel.ID]
		if !known {
			c = e.Channel
		}
		c.Private, c.External = c.Private || e.Channel.Private, c.External || e.Channel.External
		if c != channels[c.ID] {
			if channels[c.ID], err = c, x.store.SaveChannel(ctx, c); err != nil {
				return err
			}
		}
	}
	modes := map[string]policy.Mode{}
	for id, c := range channels {
		modes[id] = x.policies.Listen(c)
	}
	heard := slices.DeleteFunc(slices.Clone(batch), func(e Entry) bool { return modes[e.Channel.ID] == policy.Mentions })
	tally.Unheard, batch = tally.Unheard+len(batch)-len(heard), heard
	known, err := x.store.AddMessages(ctx, batch)
	if err != nil {
		return err
	}
	tally.Added += len(batch) - len(known)
	for _, e := range known {
		e.Channel = channels[e.Channel.ID]
		before, err := x.store.Message(ctx, e.Channel.ID, e.TS)
		if err != nil {
			return err
		}
		if !supersedes(e, *before) {
			tally.Known++
			continue
		}
		tally.Updated++
		if err := x.store.ReplaceMessage(ctx, e); err != nil {
			return err
		}
	}
	return nil
}
