package slack

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/wire"
)

// Decode interprets a payload that an Inbox accepted. The event is empty if the
// payload is of no concern to Rev. Unless the payload is not JSON at all, an
// error means that Slack could not be reached, and is worth another try.
//
// A mention is delivered twice, under two ids, and both decode to one message.
func (c *Client) Decode(ctx context.Context, payload []byte) (chat.Event, error) {
	d, err := c.parse(payload)
	if err != nil || !c.ours(d) {
		return chat.Event{}, err
	}
	switch d.Type {
	case "event_callback":
		if d.Event.Type == "user_change" {
			return c.decodeUser(payload), nil
		}
		return c.decodeEvent(ctx, d)
	case "block_actions":
		if press, ok := d.press(); ok && press.Prompt == "" {
			return c.decodeClick(ctx, d, d.click(press))
		}
	case "message_action":
		if command, ok := d.shortcut(); ok && command.Verb != chat.RecordDecision {
			return c.decodeCommand(ctx, d, command)
		}
	case "view_submission":
		if command, objection := c.decision(d); d.View.CallbackID == blockkit.DecisionID && objection == "" {
			return c.decodeCommand(ctx, d, command)
		}
		if click, ok := d.submission(); ok && click.Reason != "" {
			return c.decodeClick(ctx, d, click)
		}
	}
	return chat.Event{}, nil
}

// Peek says where a new, edited or deleted message is and whether it mentions
// Rev, without a call to Slack. Only Channel.ID, Channel.Direct, TS, ThreadTS,
// Mention, the ids of Files and the Text as sent are set. It reports false for any other payload.
func (c *Client) Peek(payload []byte) (m chat.Message, ok bool) {
	d, err := c.parse(payload)
	if err != nil || !c.ours(d) || !d.isMessageEvent() {
		return m, false
	}
	subject := d.Event.Subject()
	if subject == nil {
		return m, false
	}
	m.Channel = chat.Channel{ID: string(d.Event.Channel), Direct: d.Event.ChannelType == "im"}
	if m.TS = subject.TS; subject.ThreadTS != m.TS {
		m.ThreadTS = subject.ThreadTS
	}
	m.Mention = !subject.Tombstone() && (d.Event.Type == "app_mention" || subject.Mentions(c.self.UserID))
	for _, f := range subject.Attached() {
		m.Files = append(m.Files, chat.File{ID: f.ID})
	}
	m.Text = subject.Text
	return m, true
}

func (d *delivery) isMessageEvent() bool {
	return d.Type == "event_callback" && d.Event.isMessage() && d.Event.Channel != ""
}

func (c *Client) decodeEvent(ctx context.Context, d *delivery) (chat.Event, error) {
	e, id := &d.Event, string(d.Event.Channel)
	switch {
	case e.Type == "file_deleted":
		c.files.Remove(e.FileID)
		return chat.Event{DeletedFile: e.FileID}, nil
	case e.Type == "file_change":
		c.files.Remove(e.FileID)
		return chat.Event{EditedFile: e.FileID}, nil
	case e.Type == "channel_id_changed" && e.OldChannel != "" && e.NewChannel != "":
		return chat.Event{Renumbered: &chat.Renumbering{First: c.first(e.OldChannel), Current: e.NewChannel}}, nil
	case e.Type == HomeEvent && e.Tab == "home":
		return chat.Event{HomeOpened: e.User}, nil
	case id == "":
	case e.Type == "channel_deleted", e.Type == "group_deleted":
		c.channels.Remove(id)
		return chat.Event{DeletedChannel: id}, nil
	case e.Type == "member_joined_channel" && e.User == c.self.UserID:
		c.channels.Remove(id)
		channel, err := c.channel(ctx, id)
		if err != nil {
			return chat.Event{}, err
		}
		return chat.Event{Joined: &channel}, nil
	case e.Type == "member_joined_channel", e.Type == "member_left_channel" && e.User != c.self.UserID:
		c.users.Remove(e.User)
		if user, err := c.user(ctx, e.User); err != nil || user.ID != "" && !user.Guest() {
			return chat.Event{}, err // only a guest changes who may be told what
		}
		return chat.Event{Changed: id}, nil
	case e.changesChannel():
		c.channels.Remove(id)
		return chat.Event{Changed: id}, nil
	case e.isMessage():
		return c.decodeMessage(ctx, d)
	}
	return chat.Event{}, nil
}

func (e *event) isMessage() bool { return e.Type == "message" || e.Type == "app_mention" }

func (e *event) changesChannel() bool {
	switch cmp.Or(e.Subtype, e.Type) {
	case "channel_rename", "group_rename", "channel_shared", "channel_unshared", "channel_left", "group_left", "member_left_channel",
		"channel_convert_to_private", "channel_convert_to_public", "channel_unarchive", "group_unarchive":
		return true
	}
	return false
}

// decodeUser reads a change to a person, whose "user" is an object and not an id.
func (c *Client) decodeUser(payload []byte) chat.Event {
	var d struct {
		Event struct {
			User wire.User `json:"user"`
		} `json:"event"`
	}
	_ = wire.Unmarshal(payload, &d) // it has been parsed once
	user := d.Event.User
	if c.users.Remove(user.ID); !user.Guest() {
		return chat.Event{}
	}
	if guests, listed := c.guests.Get(""); listed && !guests[user.ID] {
		c.guests.Remove("")
	}
	return chat.Event{Demoted: user.ID}
}

func (c *Client) decodeMessage(ctx context.Context, d *delivery) (chat.Event, error) {
	subject := d.Event.Subject()
	if subject == nil {
		return chat.Event{}, nil
	}
	channel, err := c.channel(ctx, string(d.Event.Channel))
	if err != nil {
		return chat.Event{}, err
	}
	// The event may be newer than the cache, and the stricter word holds.
	kind := d.Event.ChannelType
	channel.Direct = channel.Direct || kind == "im"
	channel.Private = channel.Private || kind == "im" || kind == "mpim" || kind == "group"
	channel.External = channel.External || d.SharedChannel

	msg, err := c.message(ctx, subject, channel)
	if err != nil {
		return chat.Event{}, err
	}
	msg.Mention = msg.Mention || d.Event.Type == "app_mention" && !msg.Deleted
	return chat.Event{Message: &msg}, nil
}

func (c *Client) decodeClick(ctx context.Context, d *delivery, click chat.Click) (_ chat.Event, err error) {
	if click.By, _, err = c.actor(ctx, d, click.Thread); err != nil {
		return chat.Event{}, err
	}
	click.Removed = d.Container.Ephemeral && c.removeEphemeral(ctx, d.ResponseURL)
	return chat.Event{Click: &click}, nil
}
