package slack

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/wire"
)

// Channels returns the channels that Rev is in, and its direct messages.
func (c *Client) Channels(ctx context.Context) ([]chat.Channel, error) {
	channels, err := c.list(ctx, "users.conversations")
	if err != nil && !uncertain(err) { // not every server that speaks this API has the quick way
		return c.list(ctx, "conversations.list")
	}
	return channels, err
}

func (c *Client) list(ctx context.Context, method string) ([]chat.Channel, error) {
	var channels []chat.Channel
	for page, err := range c.pages(ctx, method, url.Values{"types": {"public_channel,private_channel,im"}, "exclude_archived": {"true"}}) {
		if err != nil {
			return nil, err
		}
		for _, conv := range page.Channels {
			if conv.ID = c.first(conv.ID); !conv.Left() {
				channels = append(channels, conv.Channel())
			}
		}
	}
	return channels, nil
}

// channel describes a channel. One that Slack will not describe is both private
// and external, so nothing is quoted from it or into it. An outage is an error
// instead, so that a public correction is not stored for good as a private one.
func (c *Client) channel(ctx context.Context, id string) (chat.Channel, error) {
	if known, ok := c.channels.Get(id); ok {
		return known, nil
	}
	channel, err := c.describe(ctx, id)
	channel.Left = false // whatever names the channel has come from it
	return channel, err
}

// describe asks Slack about a channel, whatever the cache holds.
func (c *Client) describe(ctx context.Context, id string) (chat.Channel, error) {
	got, err := c.read(ctx, "conversations.info", url.Values{"channel": {id}})
	if uncertain(err) {
		return chat.Channel{}, err
	}
	channel := got.Channel.Channel()
	if channel.ID = c.first(channel.ID); channel.ID != id {
		c.log.WarnContext(ctx, "treating a Slack channel of unknown audience as private", "channel", id, "error", err)
		channel = chat.Channel{ID: id, Private: true, External: true, Direct: strings.HasPrefix(id, "D")}
	}
	c.channels.Add(id, channel)
	channel.Left = got.Channel.Left() || refused(err, "channel_not_found")
	return channel, nil
}

// user looks a user up. The user has no ID if Slack will not say who it is. An
// outage is an error instead, since it says nothing about the person.
func (c *Client) user(ctx context.Context, id string) (wire.User, error) {
	if known, ok := c.users.Get(id); ok {
		return known, nil
	}
	got, err := c.read(ctx, "users.info", url.Values{"user": {id}})
	if uncertain(err) {
		return wire.User{}, err
	}
	if got.User.ID != id {
		c.log.WarnContext(ctx, "cannot look up a Slack user", "user", id, "error", err)
		got.User = wire.User{}
	}
	c.users.Add(id, got.User)
	return got.User, nil
}

// person describes someone seen in a channel. team is theirs according to the
// delivery, if it said. With nothing to go by, whoever is in a shared channel
// is an outsider.
func (c *Client) person(ctx context.Context, id, team string, in chat.Channel) (person chat.Person, bot bool, err error) {
	user, err := c.user(ctx, id)
	if err != nil {
		return person, false, err
	}
	unresolved := user.ID == "" || user.Deactivated
	user.ID = id
	outsider := in.External
	if team = cmp.Or(user.Team, team); team != "" {
		organization := c.self.EnterpriseID
		outsider = team != c.self.TeamID && (organization == "" || organization != cmp.Or(user.Enterprise.ID, team))
	}
	person = user.Person(outsider || user.Stranger)
	person.Unresolved, person.Admin = unresolved, person.Admin && !unresolved
	return person, user.Bot, nil
}

// message converts a message that wire.Message.Subject returned.
func (c *Client) message(ctx context.Context, m *wire.Message, in chat.Channel) (chat.Message, error) {
	for _, file := range m.AllFiles() {
		if !file.Stub() {
			c.files.Add(file.ID, *file)
		} else if full, err := c.fileInfo(ctx, file.ID); err == nil { // else Download will say why
			*file = full
		}
	}
	names := &directory{client: c, ctx: ctx, in: in}
	msg := m.Chat(in, names)
	msg.Mention, msg.Mentioned = m.Mentions(c.self.UserID), m.Mentioned(c.self.UserID)
	return msg, names.outage
}

func (c *Client) wrote(m *wire.Message) bool {
	return m.User == c.self.UserID || m.BotID != "" && m.BotID == c.self.BotID
}

const revName = "Rev"

// A directory answers wire's questions while one message is converted.
type directory struct {
	client *Client
	ctx    context.Context // it lives for a single call
	in     chat.Channel
	outage error // the first, after which no user is looked up
}

func (d *directory) Author(m *wire.Message) (chat.Person, bool) {
	switch {
	case d.client.wrote(m):
		return chat.Person{ID: d.client.self.UserID, Name: revName}, true
	case m.User == "":
		return chat.Person{ID: m.AuthorID(), Name: cmp.Or(m.Username, m.AuthorID())}, true
	}
	author, bot, err := d.client.person(d.ctx, m.User, cmp.Or(m.UserTeam, m.Team), d.in)
	d.outage = cmp.Or(d.outage, err)
	return author, bot
}

func (d *directory) UserName(id string) string {
	if id == d.client.self.UserID {
		return revName
	}
	var user wire.User
	if d.outage == nil {
		user, d.outage = d.client.user(d.ctx, id)
	}
	return user.Person(false).Name
}

// ChannelName withholds the name of a channel that the readers may not know of.
func (d *directory) ChannelName(id string) string {
	channel, err := d.client.channel(d.ctx, id)
	if err != nil || !channel.Reaches(d.in) {
		return ""
	}
	if guests, err := d.client.guestsIn(d.ctx, d.in.ID); err != nil || guests != "" && id != d.in.ID {
		return ""
	}
	return channel.Name
}
