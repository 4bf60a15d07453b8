package slack

import (
	"errors"
	"net/url"
	"strings"
)

// Where Handler takes deliveries.
const (
	eventsPath      = "/slack/events"
	interactivePath = "/slack/interactive"
)

// Manifest describes the app to Slack, once encoded as JSON. Deliveries go to
// the Handler at baseURL or, if that is empty, over Socket Mode.
//
// It declares no schema for the metadata on Rev's posts: Slack asks for none,
// and Post does not depend on the metadata being kept.
func Manifest(baseURL string) (map[string]any, error) {
	type object = map[string]any
	events, interactivity := object{"bot_events": BotEvents()}, object{"is_enabled": true}
	if baseURL != "" {
		u, err := url.Parse(baseURL)
		isHTTPS := err == nil && u.Scheme == "https" && u.Hostname() != ""
		if !isHTTPS || u.User != nil || strings.ContainsAny(baseURL, "?#") {
			return nil, errors.New("slack: deliveries need an https address with no password or query, such as https://rev.example.com")
		}
		base := strings.TrimSuffix(strings.TrimRight(u.String(), "/"), eventsPath)
		events["request_url"], interactivity["request_url"] = base+eventsPath, base+interactivePath
	}
	return object{
		"display_information": object{
			"name":        "ThreadRev",
			"description": "Recomputes engineering calculations, and says when their inputs change",
		},
		"features": object{
			"app_home":  object{"home_tab_enabled": true, "messages_tab_enabled": true, "messages_tab_read_only_enabled": false},
			"bot_user":  object{"display_name": revName, "always_online": true},
			"shortcuts": Shortcuts(),
		},
		"oauth_config": object{"scopes": object{"bot": BotScopes()}},
		"settings": object{
			"event_subscriptions":    events,
			"interactivity":          interactivity,
			"socket_mode_enabled":    baseURL == "",
			"org_deploy_enabled":     false,
			"token_rotation_enabled": false,
		},
	}, nil
}
