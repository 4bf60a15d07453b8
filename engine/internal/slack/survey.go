package slack

import (
	"cmp"
	"context"
	"net/url"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/wire"
)

// Survey returns a channel as it is now: its name, its audience with its guests,
// and whether Rev is in it. What Slack will not say is taken on the safe side.
func (c *Client) Survey(ctx context.Context, known chat.Channel) (chat.Channel, error) {
	channel, err := c.describe(ctx, known.ID)
	if err != nil {
		return known, err
	}
	channel.Name, channel.Direct = cmp.Or(channel.Name, known.Name), channel.Direct || known.Direct
	if !channel.Left && !channel.External { // otherwise nothing is repeated there, whoever is in it
		channel.Guests, err = c.guestsIn(ctx, known.ID)
	}
	return channel, err
}

func (c *Client) guestsIn(ctx context.Context, channel string) (chat.Guests, error) {
	members, err := listMembers[string](ctx, c, "conversations.members", url.Values{"channel": {channel}})
	switch {
	case uncertain(err):
		return "", err
	case refused(err, "unknown_method"):
		return "", nil // only an emulator says this, and it has no guests
	case err != nil:
		c.log.WarnContext(ctx, "treating a Slack channel of unknown members as one with guests", "channel", channel, "error", err)
		return chat.UnknownGuests, nil
	}
	// For a crowd, the workspace's whole list takes fewer calls than asking about each.
	const crowd = 40
	var listed map[string]bool
	if len(members) > crowd {
		if listed, err = c.everyone(ctx); err != nil {
			return "", err
		}
	}
	var guests []string
	for _, id := range members {
		guest, known := listed[id]
		if !known && id != c.self.UserID {
			user, err := c.user(ctx, id)
			if err != nil {
				return "", err
			}
			guest = user.ID == "" || user.Guest()
		}
		if guest {
			guests = append(guests, id)
		}
	}
	return chat.GuestsOf(guests...), nil
}

// everyone says of each of the workspace's people whether they are a guest. It is empty if Slack refuses to.
func (c *Client) everyone(ctx context.Context) (map[string]bool, error) {
	if guests, ok := c.guests.Get(""); ok {
		return guests, nil
	}
	users, err := listMembers[wire.User](ctx, c, "users.list", url.Values{})
	if uncertain(err) {
		return nil, err
	}
	guests := map[string]bool{}
	for _, user := range users {
		guests[user.ID] = user.Guest()
	}
	c.guests.Add("", guests)
	return guests, nil
}

// listMembers joins the pages of a method that answers with members.
func listMembers[T any](ctx context.Context, c *Client, method string, args url.Values) (all []T, _ error) {
	for page, err := range c.pages(ctx, method, args) {
		var some []T
		if err == nil {
			err = wire.Unmarshal(page.Members, &some)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}
