package intake

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/command"
	"github.com/threadrev/threadrev/engine/internal/home"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/trigger"
)

// Handle acts on an event. What takes time, it leaves to jobs.
func (rc *Receiver) Handle(ctx context.Context, event chat.Event) error {
	switch {
	case event.Message != nil:
		return rc.hear(ctx, *event.Message)
	case event.Click != nil:
		return rc.Commands.Click(ctx, *event.Click)
	case event.Command != nil:
		return rc.Commands.Run(ctx, *event.Command)
	case event.Joined != nil:
		return rc.join(ctx, *event.Joined)
	case event.Changed != "":
		return rc.Channels.Changed(ctx, event.Changed)
	case event.DeletedChannel != "":
		return rc.Channels.Drop(ctx, event.DeletedChannel)
	case event.Renumbered != nil:
		return rc.Channels.Renumber(ctx, *event.Renumbered)
	case event.Demoted != "":
		return rc.Channels.NoteGuest(ctx, event.Demoted)
	case event.EditedFile != "":
		return rc.Indexer.FileEdited(ctx, event.EditedFile)
	case event.DeletedFile != "":
		return rc.Indexer.DropFile(ctx, event.DeletedFile)
	case event.HomeOpened != "":
		return rc.Queue.Add(ctx, home.PublishJob{User: event.HomeOpened})
	}
	return nil
}

func (rc *Receiver) hear(ctx context.Context, m chat.Message) error {
	m, err := rc.Gates.WithSettings(ctx, m)
	if err != nil || m.FromBot {
		return err
	}
	if verb, rest := m.Verb(); verb != "" {
		return rc.hearVerb(ctx, m, command.Parse(m, verb, rest))
	}
	if heard, err := rc.Gates.Hears(ctx, m); !heard {
		return err
	}
	role, err := rc.Gates.Role(ctx, m.Author, m.Channel)
	if err != nil {
		return err
	}
	// A stranger's words are evidence where everyone's are, and never a request.
	if role == policy.Stranger && m.Mention {
		if _, err := rc.Store.Claim(ctx, trigger.VersionClaim(m)); err != nil {
			return err
		}
		unaddressed := m
		unaddressed.Mention = false
		if heard, err := rc.Gates.Hears(ctx, unaddressed); !heard {
			return err
		}
	}
	if err := rc.Indexer.FetchFiles(ctx, m); err != nil {
		return err
	}
	return rc.Store.Atomically(ctx, func(ctx context.Context) error {
		if err := rc.Indexer.Add(ctx, m); err != nil || m.Deleted || role == policy.Stranger {
			return err
		}
		return rc.Triggers.Message(ctx, m, role, trigger.VersionClaim(m))
	})
}

// hearVerb takes in whatever comes before a verb, and then does the verb.
func (rc *Receiver) hearVerb(ctx context.Context, m chat.Message, c chat.Command) error {
	said, _ := m.Said()
	heard, err := rc.Gates.Hears(ctx, said)
	if err == nil && heard {
		err = rc.Indexer.AddHistory(ctx, []chat.Message{m})
	}
	if err == nil && m.Edited != "" && c.Verb != chat.Set {
		err = rc.withdrawAssignments(ctx, said)
	}
	if err != nil {
		return err
	}
	return rc.Commands.Run(ctx, c)
}

// withdrawAssignments indexes what is left of a set that has been edited into another verb.
func (rc *Receiver) withdrawAssignments(ctx context.Context, said chat.Message) error {
	known, err := rc.Index.Message(ctx, said.Channel.ID, said.TS)
	if known == nil || len(known.Assignments) == 0 {
		return err
	}
	return rc.Indexer.Add(ctx, said)
}

// join greets a channel that Rev has been invited to, and has its history read.
func (rc *Receiver) join(ctx context.Context, c chat.Channel) error {
	before, err := rc.Index.Channel(ctx, c)
	if err != nil {
		return err
	}
	if c, err = rc.Surfaces.For(before.ID).Survey(ctx, before); err != nil {
		return err
	}
	return rc.Store.Atomically(ctx, func(ctx context.Context) error {
		if err := cmp.Or(rc.Channels.Update(ctx, c), rc.Channels.StartBackfill(ctx, c, chat.At(rc.Now())), rc.rereadSources(ctx, c, []chat.Channel{c}, map[chat.Thread]bool{})); err != nil {
			return err
		}
		c.Settings = before.Settings
		return rc.Threads.Say(ctx, chat.Thread{Channel: c.ID}, "Hello. Mention me on a document, and I will recompute what it prints. "+rc.Channels.DescribeSettings(c)+" Say “@Rev help” for more.")
	})
}
