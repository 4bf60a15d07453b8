package slack

import (
	"context"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/slack/internal/blockkit"
)

// Decode interprets a payload that an Inbox accepted. The event is empty if the
// payload is of no concern to Rev. Unless the payload is not JSON at all, an
// error means that Slack could not be reached, and is worth another try.
//
// A mention is delivered twice, under two ids, and both decode to one message.
func (c *Client) Decode(ctx context.Context, payload []byte) (chat.Event, error) {
	d, err := parse(payload)
	if err != nil || !c.ours(d) {
		return chat.Event{}, err
	}
	switch d.Type {
	case "event_callback":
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
	d, err := parse(payload)
	if err != nil || !c.ours(d) || d.Type != "event_callback" || !d.Event.isMessage() || d.Event.Channel == "" {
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

func (c *Client) decodeEvent(ctx context.Context, d *delivery) (chat.Event, error) {
	e := &d.Event
	switch {
	case e.Type == "file_deleted":
		c.files.drop(e.FileID)
		return chat.Event{DeletedFile: e.FileID}, nil
	case e.Channel == "":
	case e.changesChannel():
		return c.refresh(ctx, e, func(ch *chat.Channel) chat.Event { return chat.Event{Changed: ch} })
	case e.Type == "member_joined_channel" && e.User == c.self.UserID:
		return c.refresh(ctx, e, func(ch *chat.Channel) chat.Event { return chat.Event{Joined: ch} })
	case e.isMessage():
		return c.decodeMessage(ctx, d)
	}
	return chat.Event{}, nil
}

func (e *event) isMessage() bool { return e.Type == "message" || e.Type == "app_mention" }

func (e *event) changesChannel() bool {
	switch e.Type {
	case "channel_rename", "group_rename", "channel_shared", "channel_unshared":
		return true
	}
	return e.Subtype == "channel_convert_to_private" || e.Subtype == "channel_convert_to_public"
}

// refresh reads e's channel anew and reports it as an event.
func (c *Client) refresh(ctx context.Context, e *event, report func(*chat.Channel) chat.Event) (chat.Event, error) {
	c.channels.drop(string(e.Channel))
	channel, err := c.channel(ctx, string(e.Channel))
	if err != nil {
		return chat.Event{}, err
	}
	return report(&channel), nil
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
	return chat.Event{Click: &click}, nil
}
