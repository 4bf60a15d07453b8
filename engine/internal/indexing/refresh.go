package indexing

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// Refresh brings the index up to date with a thread as the surface has it now,
// in case a delivery is late or was lost.
func (x *Indexer) Refresh(ctx context.Context, t chat.Thread) (Reading, error) {
	r, err := x.Reread(ctx, t)
	if err == nil {
		err = x.AddChanges(ctx, r, r.Messages)
	}
	return r, cmp.Or(err, r.gone)
}

// A Reading is a thread as the surface has it now.
type Reading struct {
	// Messages also has those that are known to be deleted or missing, as such.
	Messages []chat.Message
	// Known is what the index had before.
	Known map[chat.TS]chat.Message
	// Hidden is the newest of those that the surface may be hiding for its age.
	Hidden chat.TS
	// gone is set if the surface shows nothing of the thread.
	gone error
}

// Hides reports whether the surface may be hiding one of the thread's messages.
func (r Reading) Hides(ts chat.TS) bool { return ts.Micros() <= r.Hidden.Micros() }

// Reread reads a thread with the files that can be edited, and asks after each known message that it lacks.
func (x *Indexer) Reread(ctx context.Context, t chat.Thread) (r Reading, _ error) {
	// What is known comes first, so that a message that arrives meanwhile is not missed from the reading.
	known, err := x.Store.Thread(ctx, t)
	if err != nil {
		return r, err
	}
	if r.Messages, err = x.Surfaces.For(t.Channel).ReadThread(ctx, t); errors.Is(err, chat.ErrGone) {
		r.gone = err
	} else if err != nil {
		return r, err
	}
	shown := map[chat.TS]bool{}
	for _, m := range r.Messages {
		shown[m.TS] = true
	}
	if err := x.refetchEditable(ctx, r.Messages); err != nil {
		return r, err
	}
	r.Known = map[chat.TS]chat.Message{}
	for _, old := range slices.Backward(known) {
		r.Known[old.TS] = old
		fate := chat.Present
		if !shown[old.TS] && !old.Deleted && !old.IsUntyped() && r.Hidden == "" {
			if fate, err = x.Surfaces.For(t.Channel).Fate(ctx, t, old.TS); err != nil {
				return r, err
			}
		}
		switch {
		case fate == chat.Hidden:
			r.Hidden = old.TS
		case fate == chat.Deleted:
			r.Messages = append(r.Messages, chat.Message{Channel: old.Channel, TS: old.TS, ThreadTS: old.ThreadTS, Deleted: true})
		case fate == chat.Missing && !old.Missing, old.Missing && shown[old.TS]:
			old.Missing = !old.Missing
			r.Messages = slices.Insert(r.Messages, 0, old)
		}
	}
	return r, nil
}

// AddChanges indexes those of some messages in a reading that the index may not have as they are.
func (x *Indexer) AddChanges(ctx context.Context, r Reading, messages []chat.Message) error {
	var changed []chat.Message
	for _, m := range messages {
		old, known := r.Known[m.TS]
		if !known || !Unchanged(m, old) || len(m.Files) > 0 { // a file may not have been fetched yet
			changed = append(changed, m)
		}
	}
	return x.AddHistory(ctx, changed)
}

// Unchanged reports whether m adds nothing to the version of it that the index has.
func Unchanged(m, old chat.Message) bool {
	sameFate := m.Deleted == old.Deleted && m.Missing == old.Missing
	sameContent := m.Edited == old.Edited && m.Text == old.Text && slices.Equal(m.Files, old.Files)
	return sameFate && sameContent && !m.Channel.IsNarrowerThan(old.Channel)
}
