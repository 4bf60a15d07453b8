package slacktest

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

func (s *Server) authTest(url.Values) object {
	return object{"url": s.http.URL + "/", "team": "Home", "user": "threadrev", "team_id": TeamID, "user_id": RevID, "bot_id": revBotID}
}

func (s *Server) userInfo(args url.Values) object {
	user, ok := s.users[args.Get("user")]
	return either(ok, object{"user": user.json()}, refuse("user_not_found"))
}

func (s *Server) allUsers(args url.Values) object {
	return paged(s, args, "members", nil, slices.Sorted(maps.Keys(s.users)), func(id string) any { return s.users[id].json() })
}

func (s *Server) botInfo(args url.Values) object {
	return either(args.Get("bot") == revBotID, object{"bot": object{"id": revBotID, "app_id": appID, "user_id": RevID}}, refuse("bot_not_found"))
}

func (s *Server) exportManifest(args url.Values) object {
	manifest := object{"settings": object{"event_subscriptions": object{"bot_events": s.events}}}
	return either(args.Get("app_id") == appID, object{"manifest": manifest}, refuse("invalid_app_id"))
}

// describable returns a channel that Rev may know of: any public one, and the others that it is in.
func (s *Server) describable(args url.Values) (ch *channel, refusal object) {
	if ch = s.channel(args.Get("channel")); ch == nil || ch.WithoutRev && ch.kind() != "channel" {
		return nil, refuse("channel_not_found")
	}
	return ch, s.need(ch.scope("read"))
}

func (s *Server) conversationInfo(args url.Values) object {
	ch, refusal := s.describable(args)
	if refusal != nil {
		return refusal
	}
	return object{"channel": ch.json()}
}

func (s *Server) conversationMembers(args url.Values) object {
	ch, refusal := s.describable(args)
	if refusal != nil {
		return refusal
	}
	members := slices.DeleteFunc(slices.Sorted(maps.Keys(s.users)), func(id string) bool { return !ch.has(s.users[id]) })
	return paged(s, args, "members", nil, members, func(id string) any { return id })
}

func (s *Server) allConversations(args url.Values) object {
	return s.conversations(args, func(*channel) bool { return true })
}

// ownConversations lists a user's, or else Rev's.
func (s *Server) ownConversations(args url.Values) object {
	user, ok := s.users[cmp.Or(args.Get("user"), RevID)]
	if !ok {
		return refuse("user_not_found")
	}
	return s.conversations(args, func(ch *channel) bool { return ch.has(user) })
}

// conversations never lists a private one that Rev is not in.
func (s *Server) conversations(args url.Values, wanted func(*channel) bool) object {
	types := strings.Split(cmp.Or(args.Get("types"), "public_channel"), ",")
	var list []*channel
	for _, ch := range s.channels {
		kind := either(ch.Direct, "im", either(ch.Private, "private_channel", "public_channel"))
		hidden, excluded := ch.WithoutRev && kind != "public_channel", ch.archived && flag(args, "exclude_archived")
		if !slices.Contains(types, kind) || !wanted(ch) || hidden || excluded {
			continue
		}
		if refusal := s.need(ch.scope("read")); refusal != nil {
			return refusal
		}
		list = append(list, ch)
	}
	return paged(s, args, "channels", nil, list, func(ch *channel) any { return ch.json() })
}

func (s *Server) history(args url.Values) object {
	ch, refusal := s.readable(args)
	if refusal != nil {
		return refusal
	}
	list := slices.DeleteFunc(slices.Clone(ch.messages), func(m *message) bool {
		return m.thread != "" && m.subtype != "thread_broadcast"
	})
	list = within(args, list)
	all := len(list)
	list = slices.DeleteFunc(list, s.hides)
	// Given only a lower bound, Slack begins there. Each page is still newest first.
	fromOldest := s.limits.OldestFirst || args.Get("oldest") != "" && args.Get("latest") == ""
	if !fromOldest {
		slices.Reverse(list)
	}
	page := s.messagePage(args, nil, list)
	if messages, _ := page["messages"].([]any); fromOldest {
		slices.Reverse(messages)
	}
	if len(list) < all {
		page["is_limited"] = true
	}
	return page
}

func (s *Server) threadReplies(args url.Values) object {
	ch, refusal := s.readable(args)
	if refusal != nil {
		return refusal
	}
	// Given a reply, Slack returns that alone. It does not say what it does for a
	// parent that the plan hides, so this takes the answer that tells the least.
	parent := ch.find(chat.TS(args.Get("ts")))
	if parent == nil || s.hides(parent) {
		return refuse("thread_not_found")
	}
	return s.messagePage(args, []*message{parent}, within(args, parent.replies()))
}

// hides reports whether the workspace's plan hides a message for its age.
func (s *Server) hides(m *message) bool {
	return s.limits.History > 0 && s.now().Sub(m.ts.Time()) > s.limits.History
}

func (s *Server) readable(args url.Values) (ch *channel, refusal object) {
	if ch, refusal = s.joined(args.Get("channel")); refusal != nil {
		return nil, refusal
	}
	return ch, s.need(ch.scope("history"))
}

func within(args url.Values, list []*message) []*message {
	oldest, latest := chat.TS(args.Get("oldest")).Micros(), chat.TS(args.Get("latest")).Micros()
	return slices.DeleteFunc(list, func(m *message) bool {
		at := m.ts.Micros()
		if at == oldest || at == latest {
			return !flag(args, "inclusive")
		}
		return at < oldest || latest != 0 && at > latest
	})
}

func (s *Server) messagePage(args url.Values, head, list []*message) object {
	where := either(flag(args, "include_all_metadata"), withMetadata, inHistory)
	return paged(s, args, "messages", head, list, func(m *message) any { return s.messageJSON(m, where) })
}

func flag(args url.Values, name string) bool {
	return args.Get(name) == "true" || args.Get(name) == "1"
}

// paged answers with the page of list that args ask for. head is on every page.
func paged[T any](s *Server, args url.Values, key string, head, list []T, json func(T) any) object {
	start := 0
	if cursor := args.Get("cursor"); cursor != "" {
		text, _ := base64.StdEncoding.DecodeString(cursor)
		if start, _ = strconv.Atoi(string(text)); start <= 0 {
			return refuse("invalid_cursor")
		}
	}
	limit, _ := strconv.Atoi(args.Get("limit"))
	start = min(start, len(list))
	end := min(start+min(cmp.Or(max(limit, 0), 100), s.limits.Page), len(list))
	items := []any{}
	for _, item := range slices.Concat(head, list[start:end]) {
		items = append(items, json(item))
	}
	next := either(end < len(list), base64.StdEncoding.EncodeToString([]byte(strconv.Itoa(end))), "")
	return object{key: items, "has_more": next != "", "response_metadata": object{"next_cursor": next}}
}
