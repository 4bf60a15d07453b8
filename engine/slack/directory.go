package slack

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/slack/internal/wire"
)

// Channels returns the public and private channels that Rev is in.
func (c *Client) Channels(ctx context.Context) ([]chat.Channel, error) {
	channels, err := c.list(ctx, "users.conversations", func(wire.Conversation) bool { return true })
	if err != nil && !uncertain(err) { // not every server that speaks this API has the quick way
		return c.list(ctx, "conversations.list", func(conv wire.Conversation) bool { return conv.Member })
	}
	return channels, err
}

func (c *Client) list(ctx context.Context, method string, keep func(wire.Conversation) bool) ([]chat.Channel, error) {
	var channels []chat.Channel
	for page, err := range c.pages(ctx, method, url.Values{"types": {"public_channel,private_channel"}, "exclude_archived": {"true"}}) {
		if err != nil {
			return nil, err
		}
		for _, conv := range page.Channels {
			if keep(conv) {
				channels = append(channels, conv.Channel())
			}
		}
	}
	return channels, nil
}

// channel describes a channel. One that Slack will not describe is both private
// and external, so nothing is quoted from it or into it. An outage is an error
// instead, lest a public correction be filed for good as a private one.
func (c *Client) channel(ctx context.Context, id string) (chat.Channel, error) {
	if known, ok := c.channels.get(id); ok {
		return known, nil
	}
	got, err := c.read(ctx, "conversations.info", url.Values{"channel": {id}})
	if uncertain(err) {
		return chat.Channel{}, err
	}
	channel := got.Channel.Channel()
	if channel.ID != id {
		c.log.WarnContext(ctx, "treating a Slack channel of unknown audience as private", "channel", id, "error", err)
		channel = chat.Channel{ID: id, Private: true, External: true, Direct: strings.HasPrefix(id, "D")}
	}
	c.channels.put(id, channel)
	return channel, nil
}

// user looks a user up, and reports whether it could.
func (c *Client) user(ctx context.Context, id string) (wire.User, bool) {
	user, ok := c.users.get(id)
	if !ok {
		got, err := c.read(ctx, "users.info", url.Values{"user": {id}})
		if err != nil {
			c.log.WarnContext(ctx, "cannot look up a Slack user", "user", id, "error", err)
		}
		if user = got.User; !uncertain(err) {
			c.users.put(id, user)
		}
	}
	return user, user.ID == id
}

// person describes someone seen in a channel. team is theirs according to the
// delivery, if it said. With nothing to go by, whoever is in a shared channel
// is an outsider.
func (c *Client) person(ctx context.Context, id, team string, in chat.Channel) (person chat.Person, bot bool) {
	user, ok := c.user(ctx, id)
	if !ok {
		user = wire.User{ID: id}
	}
	outsider := in.External
	if team = cmp.Or(user.Team, team); team != "" {
		organization := c.self.EnterpriseID
		outsider = team != c.self.TeamID && (organization == "" || organization != cmp.Or(user.Enterprise.ID, team))
	}
	return user.Person(outsider || user.Stranger), user.Bot
}

// message converts a message that wire.Message.Subject returned.
func (c *Client) message(ctx context.Context, m *wire.Message, in chat.Channel) chat.Message {
	for i, file := range m.Files {
		if !file.Stub() {
			c.files.put(file.ID, file)
		} else if full, err := c.fileInfo(ctx, file.ID); err == nil { // else Download will say why
			m.Files[i] = full
		}
	}
	msg := m.Chat(in, directory{c, ctx, in})
	msg.Mention = m.Mentions(c.self.UserID)
	return msg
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
}

func (d directory) Author(m *wire.Message) (chat.Person, bool) {
	switch {
	case d.client.wrote(m):
		return chat.Person{ID: d.client.self.UserID, Name: revName}, true
	case m.User == "":
		return chat.Person{ID: m.AuthorID(), Name: cmp.Or(m.Username, m.AuthorID())}, true
	}
	return d.client.person(d.ctx, m.User, cmp.Or(m.UserTeam, m.Team), d.in)
}

func (d directory) UserName(id string) string {
	if id == d.client.self.UserID {
		return revName
	}
	user, _ := d.client.user(d.ctx, id)
	return user.Person(false).Name
}

// ChannelName withholds the name of a channel that the readers may not know of.
func (d directory) ChannelName(id string) string {
	channel, err := d.client.channel(d.ctx, id)
	if err != nil || !channel.Reaches(d.in) {
		return ""
	}
	return channel.Name
}
