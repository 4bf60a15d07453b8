package slack

import (
	"slices"
	"strings"
)

// BotScopes returns the OAuth scopes that a Client uses, for the app's manifest.
func BotScopes() []string {
	return []string{
		"app_mentions:read", "channels:history", "channels:read", "chat:write", "commands", "files:read", "files:write",
		"groups:history", "groups:read", "im:history", "im:read", "reactions:write", "users:read",
	}
}

// BotEvents returns the subscriptions that Decode understands.
func BotEvents() []string {
	return []string{
		"app_mention", "channel_rename", "channel_shared", "channel_unshared", "file_deleted", "group_rename",
		"member_joined_channel", "message.channels", "message.groups", "message.im",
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
