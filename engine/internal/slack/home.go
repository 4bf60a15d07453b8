package slack

import (
	"context"
	"fmt"
	"net/url"

	slackgo "github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

var _ surface.Host = (*Client)(nil)

// Visitor says who a person is and which channels they may read. It asks Slack
// each time, because the events that would say so can be late or lost.
func (c *Client) Visitor(ctx context.Context, id string) (v surface.Visitor, err error) {
	c.users.Remove(id)
	user, err := c.user(ctx, id)
	if err != nil {
		return v, err
	}
	if v.Person, _, err = c.person(ctx, id, "", chat.Channel{External: true}); err != nil {
		return v, err
	} else if v.Person.Unresolved {
		return v, fmt.Errorf("slack: users.info does not say who %s is", id)
	}
	if v.In, err = c.channelsOf(ctx, id, "public_channel,private_channel,im"); err != nil {
		return v, err
	}
	// Someone from another workspace of the same organization is no outsider, but cannot browse this one.
	if !v.Person.Guest && !v.Person.Outsider && user.Team == c.self.TeamID {
		v.Open, err = c.channelsOf(ctx, c.self.UserID, "public_channel")
	}
	return v, err
}

// channelsOf returns the channels that a user is in. Slack gives a private one only if Rev is in it too.
func (c *Client) channelsOf(ctx context.Context, user, types string) (channels []chat.Channel, _ error) {
	for page, err := range c.pages(ctx, "users.conversations", url.Values{"user": {user}, "types": {types}, "exclude_archived": {"true"}}) {
		if err != nil {
			return nil, err
		}
		for _, conv := range page.Channels {
			// A direct message must name the user, so that Rev's others can never pass for theirs.
			if conv.ID = c.first(conv.ID); !conv.IM || conv.User == user {
				channels = append(channels, conv.Channel())
			}
		}
	}
	return channels, nil
}

// PublishHome replaces what a user sees in Rev's Home tab. If the app has no such tab the error is chat.ErrGone.
func (c *Client) PublishHome(ctx context.Context, user string, home card.Home) error {
	_, err := c.api.PublishViewContext(ctx, slackgo.PublishViewContextRequest{UserID: user, View: blockkit.Home(home, c.home)})
	if err = failed("views.publish", err); refused(err, "not_enabled") {
		c.log.WarnContext(ctx, "the Slack app has no Home tab: paste the output of threadrev slack manifest under App Manifest")
		return fmt.Errorf("%w: %w", chat.ErrGone, err)
	}
	return err
}
