// Package workspace is Rev's memory of what has been said and shared: an
// exact-match index of messages and their documents.
//
// The index keeps text and search terms, not facts. Whoever asks for a message
// gets it read afresh, by the policies then in force.
package workspace

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// Store is the index's storage.
type Store interface {
	Claimed(ctx context.Context, name string) (bool, error)
	Atomically(ctx context.Context, do func(context.Context) error) error

	SaveChannel(ctx context.Context, c chat.Channel) error
	// Channel returns nil if there is no such channel.
	Channel(ctx context.Context, id string) (*chat.Channel, error)
	Channels(ctx context.Context) ([]chat.Channel, error)

	// AddMessages stores the entries that are new, and returns the others.
	AddMessages(ctx context.Context, entries []Entry) (known []Entry, err error)
	ReplaceMessage(ctx context.Context, e Entry) error
	// Message returns nil if there is no such message.
	Message(ctx context.Context, channel string, ts chat.TS) (*Entry, error)
	Thread(ctx context.Context, t chat.Thread) ([]chat.Message, error)
	// Preceding returns the last few before a message in its conversation, newest first.
	Preceding(ctx context.Context, m chat.Message, limit int) ([]Entry, error)
	// Following returns the next after a message in its thread and, if it starts one, in its channel.
	Following(ctx context.Context, t chat.Thread, ts chat.TS) ([]Entry, error)
	// Lookup returns the newest matches, newest first.
	Lookup(ctx context.Context, l Lookup) ([]Entry, error)
	Count(ctx context.Context, l Lookup) (int, error)
	// People returns the ids of those with this id or name.
	People(ctx context.Context, who string) ([]string, error)

	// File returns nil if the file has not been fetched.
	File(ctx context.Context, id string) (*File, error)
	SaveFile(ctx context.Context, f File, data []byte, doc *document.Document) error
	Document(ctx context.Context, sha256 string) (*document.Document, error)
	DocumentSize(ctx context.Context, sha256 string) (int, error)
	Blob(ctx context.Context, sha256 string) ([]byte, error)
}

// An Entry is a message with the terms that find it.
type Entry struct {
	chat.Message
	Terms []string `json:"terms,omitempty"`
	// Unread is set if the reader broke down on it.
	Unread bool `json:"unread,omitempty"`
	// Inert is set if it has no figure or file, and speaks of no document or earlier message. It is known only when the entry is made.
	Inert bool `json:"-"`
	// Previous is the message before one at the top of a channel. Only a lookup gives it, which saves a query for each hit.
	Previous struct {
		TS chat.TS `json:"ts"`
	} `json:"-"`

	// remarks is set, likewise, if it could answer a proposal, though it has no word that says so.
	remarks bool
	// Certain is set if it was deleted on the surface's word. Without it, the deletion may have been a guess.
	Certain bool `json:"certain,omitempty"`
}

// Changes reports whether the message changes a value or a version.
func (e Entry) Changes() bool { return slices.Contains(e.Terms, AnyChangeTerm) }

// isVerb reports whether the engine made the entry from a verb, so that the surface's copy of the same version says less.
func (e Entry) isVerb() bool { return e.Decision != nil || len(e.Assignments) > 0 }

// An Index finds and reads messages. It is safe for concurrent use.
type Index struct {
	// Says reads a message's text. It starts as the policies' reader.
	Says func(*document.Document, fact.Setting) fact.Message

	store    Store
	policies *policy.Set
	contents *contentCache
	// opening admits one large file at a time to its reader.
	opening chan struct{}
}

// New returns an index that reads by the given policies.
func New(store Store, policies *policy.Set) *Index {
	return &Index{policies.Reader.Message, store, policies, newContentCache(), make(chan struct{}, 1)}
}

// A Revision is what adding a message changed.
type Revision struct {
	// Before is nil for a message that is new.
	Before *Entry
	After  Entry
}

// Terms returns the terms of both versions.
func (r Revision) Terms() []string {
	if r.Before == nil {
		return r.After.Terms
	}
	return slices.Concat(r.Before.Terms, r.After.Terms)
}

// LostFiles returns the files that the message no longer carries.
func (r Revision) LostFiles() []chat.File {
	if r.Before == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Before.Files), func(old chat.File) bool {
		return slices.ContainsFunc(r.After.Files, func(f chat.File) bool { return f.ID == old.ID })
	})
}

// Add indexes a message. It returns nil if that version, or a newer one, is
// already known, so deliveries may repeat and come in any order.
func (x *Index) Add(ctx context.Context, m chat.Message) (*Revision, error) {
	var revision *Revision
	err := x.store.Atomically(ctx, func(ctx context.Context) error {
		before, err := x.store.Message(ctx, m.Channel.ID, m.TS)
		if err != nil {
			return err
		}
		if !m.Deleted {
			m.Files = keepNames(m.Files, before)
			if m.Channel, err = x.keepChannel(ctx, m.Channel); err != nil {
				return err
			}
		} else if before != nil {
			m = chat.Message{Channel: before.Channel, TS: m.TS, ThreadTS: before.ThreadTS, Author: before.Author, Deleted: true}
		}
		after, err := x.entry(ctx, m)
		if err == nil {
			err = x.noteRemark(ctx, &after)
		}
		if err != nil || before != nil && !supersedes(after, *before) && !revives(after, *before) {
			return err
		}
		revision = &Revision{before, after}
		if before != nil {
			return x.store.ReplaceMessage(ctx, after)
		}
		_, err = x.store.AddMessages(ctx, []Entry{after})
		return err
	})
	return revision, err
}

// keepNames gives their names back to files that the surface has come to hide, and now knows only by id.
func keepNames(files []chat.File, before *Entry) []chat.File {
	files = slices.Clone(files)
	for i := 0; before != nil && i < len(files); i++ {
		if j := slices.IndexFunc(before.Files, func(old chat.File) bool { return old.ID == files[i].Name }); j >= 0 {
			files[i] = before.Files[j]
		}
	}
	return files
}

func revives(e, known Entry) bool { return known.Deleted && !known.Certain && !e.Deleted }

func supersedes(e, known Entry) bool {
	sameFile := func(a, b chat.File) bool { return a.ID == b.ID }
	switch {
	case known.Deleted || e.Deleted:
		return !known.Deleted
	case e.Edited.Micros() < known.Edited.Micros(), e.Edited == known.Edited && known.isVerb() && !e.isVerb():
		return false
	}
	saysTheSame := e.Text == known.Text && slices.EqualFunc(e.Files, known.Files, sameFile)
	readsTheSame := e.Missing == known.Missing && e.Unread == known.Unread && slices.Equal(e.Terms, known.Terms)
	return !saysTheSame || !readsTheSame
}

// With returns an index of the same store that reads by other policies.
func (x *Index) With(policies *policy.Set) *Index {
	other := New(x.store, policies)
	other.opening = x.opening
	return other
}

// Message returns nil if the index has no such message.
func (x *Index) Message(ctx context.Context, channel string, ts chat.TS) (*Entry, error) {
	return x.store.Message(ctx, channel, ts)
}

// Thread returns what people have said in a thread, oldest first.
func (x *Index) Thread(ctx context.Context, t chat.Thread) ([]chat.Message, error) {
	messages, err := x.store.Thread(ctx, t)
	return slices.DeleteFunc(messages, func(m chat.Message) bool { return m.Deleted || m.Missing }), err
}
