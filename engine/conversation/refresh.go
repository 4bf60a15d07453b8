package conversation

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/chat"
)

// refresh brings the index up to date with a thread as the surface has it now,
// in case a delivery is late or was lost.
func (e *Engine) refresh(ctx context.Context, t chat.Thread) error {
	messages, err := e.reread(ctx, t)
	if err != nil {
		return err
	}
	return e.absorbAll(ctx, messages)
}

// reread returns those of a thread's messages that the index may not have as they are.
func (e *Engine) reread(ctx context.Context, t chat.Thread) ([]chat.Message, error) {
	// Read first what is known: a message that arrives between the two reads
	// must not be taken for one that has been deleted.
	known, err := e.Reviewer.Index.Thread(ctx, t)
	if err != nil {
		return nil, err
	}
	messages, err := e.Surface.ReadThread(ctx, t)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(append(messages, e.deleted(known, messages)...), func(m chat.Message) bool {
		return slices.ContainsFunc(known, func(old chat.Message) bool { return unchanged(m, old) })
	}), nil
}

// deleted returns a deletion for each known message that the surface no longer has.
func (e *Engine) deleted(known, present []chat.Message) (deletions []chat.Message) {
	for _, old := range known {
		remains := slices.ContainsFunc(present, func(m chat.Message) bool { return m.TS == old.TS })
		if !remains && (old.Decision == nil || !old.Decision.Untyped) && old.TS.Micros() <= e.horizon().Micros() {
			deletions = append(deletions, chat.Message{Channel: old.Channel, TS: old.TS, ThreadTS: old.ThreadTS, Deleted: true})
		}
	}
	return deletions
}

// unchanged is false of any message with files, so that a failed download is tried again.
func unchanged(m, old chat.Message) bool {
	m.Channel.Settings = old.Channel.Settings
	return m.TS == old.TS && !m.Deleted && m.Edited == old.Edited && m.Text == old.Text && m.Channel == old.Channel && len(m.Files)+len(old.Files) == 0
}

// Learn indexes a message as history, if its channel's mode allows. Nothing is acted on.
func (e *Engine) Learn(ctx context.Context, m chat.Message) error {
	m, err := e.place(ctx, m)
	m, said := m.Said()
	if err != nil || m.FromBot || !said {
		return err
	}
	if heard, err := e.hears(ctx, m); !heard {
		return err
	}
	if err := e.Reviewer.Index.Fetch(ctx, m, e.Surface); err != nil {
		return err
	}
	_, err = e.Reviewer.Index.Add(ctx, m)
	return err
}

// absorbAll indexes messages that Rev was not sent. No gate sees them.
func (e *Engine) absorbAll(ctx context.Context, messages []chat.Message) error {
	var heard []chat.Message
	for _, m := range messages {
		m, err := e.place(ctx, m)
		if m, said := m.Said(); err == nil && !m.FromBot && said {
			heard, err = append(heard, m), e.Reviewer.Index.Fetch(ctx, m, e.Surface)
		}
		if err != nil {
			return err
		}
	}
	if len(heard) == 0 {
		return nil
	}
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		for _, m := range heard {
			if err := e.absorb(ctx, m); err != nil {
				return err
			}
		}
		return nil
	})
}
