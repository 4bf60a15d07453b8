package indexing

import (
	"cmp"
	"context"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Add indexes a message whose files have been fetched, marks what that makes
// stale, and erases what it deletes.
func (x *Indexer) Add(ctx context.Context, m chat.Message) error {
	return x.add(ctx, m, x.Watcher.MessageChanged)
}

// An announcer tells the watcher of a revision.
type announcer func(context.Context, workspace.Revision) error

func (x *Indexer) add(ctx context.Context, m chat.Message, announce announcer) error {
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		known, err := x.Store.Channel(ctx, m.Channel.ID)
		if known != nil && !m.Deleted && m.Channel.IsNarrowerThan(*known) {
			err = x.Queue.Add(ctx, NarrowedJob{known.ID})
		}
		if err != nil {
			return err
		}
		revision, err := x.Index.Add(ctx, m)
		if revision == nil || err != nil {
			return err
		}
		if revision.After.Unread {
			err = x.Queue.Add(ctx, setAsideJob{m.Thread(), m.TS})
		}
		return cmp.Or(err, announce(ctx, *revision), x.Eraser.MessageChanged(ctx, *revision))
	})
}

// AddHistory indexes messages that Rev was not sent. No gate sees them.
func (x *Indexer) AddHistory(ctx context.Context, messages []chat.Message) error {
	return x.addUnsent(ctx, messages, x.Watcher.MessageChanged)
}

// Backfill is AddHistory for a channel's past, about which nobody is asked.
func (x *Indexer) Backfill(ctx context.Context, messages []chat.Message) error {
	var past []chat.Message
	for _, m := range messages {
		if m, said, err := x.Index.Evidence(ctx, m); err != nil {
			return err
		} else if said {
			past = append(past, m)
		}
	}
	return x.addUnsent(ctx, past, x.Watcher.MessageBackfilled)
}

func (x *Indexer) addUnsent(ctx context.Context, messages []chat.Message, announce announcer) error {
	var heard []chat.Message
	for _, m := range messages {
		m, err := x.Gates.WithSettings(ctx, m)
		if m, said := m.Said(); err == nil && !m.FromBot && said {
			heard, err = append(heard, m), x.FetchFiles(ctx, m)
		}
		if err != nil {
			return err
		}
	}
	if len(heard) == 0 {
		return nil
	}
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		for _, m := range heard {
			if err := x.add(ctx, m, announce); err != nil {
				return err
			}
		}
		return nil
	})
}

// Learn indexes a message as history, if its channel's mode allows. Nothing is acted on.
func (x *Indexer) Learn(ctx context.Context, m chat.Message) error {
	m, err := x.Gates.WithSettings(ctx, m)
	if err != nil {
		return err
	}
	m, said, err := x.Index.Evidence(ctx, m)
	if err != nil || m.FromBot || !said {
		return err
	}
	if heard, err := x.Gates.Hears(ctx, m); !heard {
		return err
	}
	if err := x.FetchFiles(ctx, m); err != nil {
		return err
	}
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		revision, err := x.Index.Add(ctx, m)
		if revision == nil || err != nil {
			return err
		}
		return x.Watcher.MessageLearned(ctx, *revision)
	})
}

// reportUnread fails with the fault that a message sets off in the reader, so that it is listed as given up.
func (x *Indexer) reportUnread(ctx context.Context, j setAsideJob) error {
	m, err := x.Index.Message(ctx, j.Thread.Channel, j.TS)
	if m == nil {
		return err
	}
	source, err := x.Index.Read(ctx, m.Message, nil)
	if err != nil || source.Fault == nil {
		return err
	}
	return fmt.Errorf("message %s is stored and not read, because %w", m.TS, source.Fault)
}

// eraseChannel erases a page of the messages in a channel that has been deleted.
func (x *Indexer) eraseChannel(ctx context.Context, id string) error {
	return x.Store.Atomically(ctx, func(ctx context.Context) error {
		found, err := x.Index.Search(ctx, workspace.Query{Within: []string{id}, Private: true, Limit: 100})
		for _, m := range found.Hits {
			if err == nil {
				err = x.Add(ctx, chat.Message{Channel: m.Channel, TS: m.TS, Deleted: true})
			}
		}
		if err != nil || !found.Truncated {
			return err
		}
		return x.Queue.Add(ctx, EraseChannelJob{Channel: id})
	})
}
