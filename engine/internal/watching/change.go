package watching

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A Change is something that has happened which may bear on findings. Its JSON is a stored format.
type Change struct {
	// Cause says who did what. Unless that was to write, edit or delete a message, its source has no key.
	finding.Cause

	// Position is its place in the log, once it is there.
	Position int64 `json:"position,omitempty"`
	// Revised is set if there was an earlier version of the message.
	Revised bool `json:"revised,omitempty"`
	// File is the id of the file whose name goes in place of %s in Act. The log keeps no name, since it is not erased.
	File string `json:"file,omitempty"`
	// Policies is the digest of those that have come into force, if that is the change.
	Policies string `json:"policies,omitempty"`
	// Answered is the id of a quantity, if the change is to what people have confirmed of it or call it.
	Answered string `json:"answered,omitempty"`
	// Historic is set for a message that was read from a channel's past.
	Historic bool `json:"historic,omitempty"`
	// Upgrade is set if nothing has changed but Rev itself.
	Upgrade bool `json:"upgrade,omitempty"`
}

func (c Change) isNewMessage() bool { return c.Message.Key != "" && !c.Revised }

func isUpgrade(c Change) bool { return c.Upgrade }

// Act returns a change, other than to a message, in what findings can see.
func Act(by chat.Person, act string) Change {
	return Change{Cause: finding.Cause{Message: evidence.Source{Author: by}, Act: act}}
}

// AudienceChange is the cause that a card gives when what it may draw on has changed. It names no channel.
var AudienceChange = Act(chat.Person{Name: "Someone"}, "changed a channel’s name or audience")

// MessageChanged logs a new version of a message, and has the findings that watch for it updated.
func (w *Watcher) MessageChanged(ctx context.Context, r workspace.Revision) error {
	return w.announce(ctx, r, changeOf(r))
}

// MessageBackfilled is MessageChanged for one from a channel's past, whose author is not to be asked about it.
func (w *Watcher) MessageBackfilled(ctx context.Context, r workspace.Revision) error {
	return w.announce(ctx, r, historic(r))
}

func historic(r workspace.Revision) Change {
	c := changeOf(r)
	c.Historic = true
	return c
}

// MessageRevised is MessageChanged where the message does not show what its author did. Act says
// that, with %s for the name of the file, if it is given a file's id.
func (w *Watcher) MessageRevised(ctx context.Context, r workspace.Revision, act, file string) error {
	return w.announce(ctx, r, Change{Cause: finding.Cause{Message: workspace.SourceOf(r.After.Message), Act: act}, Revised: true, File: file})
}

func (w *Watcher) announce(ctx context.Context, r workspace.Revision, c Change) error {
	j, err := w.logMessage(ctx, r, c)
	if j == nil {
		return err
	}
	if ids, err := w.watchers(ctx, *j, nil); len(ids) == 0 {
		return err
	}
	return w.Queue.Add(ctx, *j)
}

// MessageLearned logs a message from history. A finding hears of it when it is next updated.
func (w *Watcher) MessageLearned(ctx context.Context, r workspace.Revision) error {
	_, err := w.logMessage(ctx, r, historic(r))
	return err
}

func (w *Watcher) logMessage(ctx context.Context, r workspace.Revision, c Change) (*changeJob, error) {
	if r.Before == nil && r.After.Inert {
		return nil, nil
	}
	m := r.After.Message
	terms := append(slices.DeleteFunc(slices.Clone(r.Terms()), func(term string) bool { return !workspace.IsWatchable(term) }), workspace.ThreadTerm(m.Thread()))
	j := &changeJob{Change: c, Terms: slices.Compact(slices.Sorted(slices.Values(terms)))}
	var err error
	j.Change.Position, err = w.Store.AddChange(ctx, j.Change, w.keys(m.Channel, j.Terms))
	return j, err
}

// watchers returns the ids of the findings in a message's scope that watch any of its terms. In, unless it is nil, picks their channels.
func (w *Watcher) watchers(ctx context.Context, j changeJob, in func(chat.Channel) bool) ([]string, error) {
	scope, err := w.Index.Scope(ctx, j.Change.Message.Channel)
	if err != nil {
		return nil, err
	}
	var channels []string
	for _, c := range scope {
		if in == nil || in(c) {
			channels = append(channels, c.ID)
		}
	}
	return w.Store.Watchers(ctx, j.Terms, channels)
}

// keys returns what the changes with some terms, in a channel's scope, are filed under. They are digests, since a term can name a file.
func (w *Watcher) keys(c chat.Channel, terms []string) (keys []string) {
	scope := w.Policies.Scope(c)
	for _, term := range terms {
		keys = append(keys, evidence.Digest([]byte(scope + " " + term))[:24])
	}
	return keys
}

func channelKey(id string) string { return "channel:" + id }

// changeOf says what a revision's author did.
func changeOf(r workspace.Revision) Change {
	m := r.After.Message
	c := Change{Cause: finding.Cause{Message: workspace.SourceOf(m)}, Revised: r.Before != nil}
	switch lost := r.LostFiles(); {
	case m.Missing:
		c.Act = "wrote a message that Slack no longer shows"
	case r.Before != nil && (r.Before.Missing || r.Before.Deleted):
		c.Act = "wrote a message that Slack shows again"
	case m.Decision != nil:
		c.Act, c.Settles = "recorded a decision", true
	case m.Deleted:
		c.Act = "deleted a message"
	case len(lost) > 0:
		c.Act, c.File = "no longer shares %s", lost[0].ID
	case r.Before != nil:
		c.Act = "edited a message"
	case len(m.Files) > 0:
		c.Act, c.File, c.Settles = "posted %s", m.Files[0].ID, true
	default:
		c.Act, c.Misread = "changed an input", dossier.MisreadKey(m)
	}
	return c
}

// LogChannels logs a change to what the findings in some channels can see.
func (w *Watcher) LogChannels(ctx context.Context, channels []chat.Channel, c Change) error {
	var keys []string
	for _, channel := range channels {
		keys = append(keys, channelKey(channel.ID))
	}
	_, err := w.Store.AddChange(ctx, c, keys)
	return err
}

// ChannelsChanged is LogChannels, and has the standing findings there updated.
func (w *Watcher) ChannelsChanged(ctx context.Context, channels []chat.Channel, c Change) error {
	queued := map[string]bool{}
	for _, channel := range channels {
		ids, err := w.Store.Standing(ctx, channel.ID)
		for _, id := range ids {
			if err == nil && !queued[id] {
				queued[id], err = true, w.Queue.Add(ctx, reassessJob{Finding: id})
			}
		}
		if err != nil {
			return err
		}
	}
	return w.LogChannels(ctx, channels, c)
}

// Reassess logs a change to what one finding's thread can see, and has that finding updated.
func (w *Watcher) Reassess(ctx context.Context, f *finding.Finding, c Change) error {
	if _, err := w.Store.AddChange(ctx, c, []string{workspace.ThreadTerm(f.Card.Thread)}); err != nil {
		return err
	}
	return w.Queue.Add(ctx, reassessJob{Finding: f.Card.ID, Alone: true})
}
