package slack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	slackgo "github.com/slack-go/slack"
)

// BotScopes returns the OAuth scopes that a Client uses, for the app's manifest.
func BotScopes() []string {
	return []string{
		"app_mentions:read", "channels:history", "channels:read", "chat:write", "commands", "files:read", "files:write",
		"groups:history", "groups:read", "im:history", "im:read", "reactions:write", "users:read",
	}
}

// HomeEvent is the subscription that only the Home tab needs.
const HomeEvent = "app_home_opened"

// BotEvents returns the subscriptions that Decode understands.
func BotEvents() []string {
	return []string{
		"app_mention", "channel_deleted", "channel_id_changed", "channel_left", "channel_rename", "channel_shared", "channel_unarchive",
		"channel_unshared", "file_change", "file_deleted", "group_deleted", "group_left", "group_rename", "group_unarchive",
		"member_joined_channel", "member_left_channel", "message.channels", "message.groups", "message.im", "user_change",
		HomeEvent,
	}
}

// Scopes returns those that the token had when the client was made, if the
// server listed them.
func (c *Client) Scopes() []string {
	return strings.Fields(strings.ReplaceAll(c.self.Header.Get("X-OAuth-Scopes"), ",", " "))
}

// MissingScopes returns those of BotScopes that the token lacked when the
// client was made. It returns none if the server did not list the token's.
func (c *Client) MissingScopes() []string {
	granted := c.Scopes()
	if len(granted) == 0 {
		return nil
	}
	return slices.DeleteFunc(BotScopes(), func(scope string) bool { return slices.Contains(granted, scope) })
}

// MissingEvents returns those of BotEvents that the installed app does not subscribe to. It needs Config.ConfigToken.
func (c *Client) MissingEvents(ctx context.Context) ([]string, error) {
	bot, err := c.api.GetBotInfoContext(ctx, slackgo.GetBotInfoParameters{Bot: c.self.BotID})
	if err != nil {
		return nil, failed("bots.info", err)
	}
	config := c.config
	config.BotToken = config.ConfigToken
	owner, err := unverified(config, c.log)
	if err != nil {
		return nil, err
	}
	manifest, err := owner.api.ExportManifestContext(ctx, config.ConfigToken, bot.AppID)
	if err != nil {
		return nil, fmt.Errorf("slack: apps.manifest.export: %w", err) // the usual remedies are for other tokens
	}
	subscribed := cmp.Or(manifest.Settings.EventSubscriptions, &slackgo.EventSubscriptions{}).BotEvents
	return slices.DeleteFunc(BotEvents(), func(event string) bool { return slices.Contains(subscribed, event) }), nil
}
