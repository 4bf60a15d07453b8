package slacktest

import (
	"encoding/json"
	"net/url"
	"slices"
)

// maxView is Slack's limit on a view, in bytes.
const maxView = 250_000

// OpenTab has a user open one of the app's tabs, "home" or "messages".
func (s *Server) OpenTab(by User, tab string) {
	defer s.change()()
	event := object{"type": "app_home_opened", "user": by.ID, "channel": "D0" + by.ID, "tab": tab}
	if view := s.homes[by.ID]; view != nil && tab == "home" {
		event["view"] = view
	}
	s.announce(event, false)
}

// OpenHome has a user open the Home tab, and returns what it shows once the app has published it again.
func (s *Server) OpenHome(by User) Message {
	s.t.Helper()
	before := locked(s, func() string { return str(s.homes[by.ID], "hash") })
	s.OpenTab(by, "home")
	s.await("a Home view for "+by.Name, func() bool { return str(s.homes[by.ID], "hash") != before })
	return s.Home(by)
}

// Home returns what a user's Home tab shows, as if it were a message.
func (s *Server) Home(of User) Message {
	return locked(s, func() Message {
		blocks, _ := s.homes[of.ID]["blocks"].([]any)
		return (&message{channel: &channel{}, blocks: blocks}).view()
	})
}

// Remove takes users out of a channel.
func (s *Server) Remove(c Channel, users ...User) {
	s.t.Helper()
	defer s.change()()
	ch := s.mustChannel(c.ID)
	for _, u := range users {
		ch.removed = append(ch.removed, u.ID)
		s.emit(ch, object{"type": "member_left_channel", "user": u.ID, "team": TeamID})
	}
}

func (s *Server) publishView(args url.Values) object {
	var view object
	user, known := s.users[args.Get("user_id")]
	if !known || json.Unmarshal([]byte(args.Get("view")), &view) != nil || view["type"] != "home" {
		return refuse("invalid_arguments")
	}
	switch blocks, _ := view["blocks"].([]any); {
	case !slices.Contains(s.events, "app_home_opened"): // the manifest gained the tab with the event
		return refuse("not_enabled")
	case len(args.Get("view")) > maxView:
		return refuse("view_too_large")
	case checkBlocks(blocks, 100, maxView) != nil:
		return refuse("invalid_arguments")
	}
	view["id"], view["hash"], view["team_id"] = s.newID("V"), s.newID("H"), TeamID
	s.homes[user.ID] = view
	return object{"view": view}
}
