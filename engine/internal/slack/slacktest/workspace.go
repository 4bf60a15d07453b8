package slacktest

import (
	"cmp"
	"slices"
	"strings"
)

// A User is a member of the workspace, a guest in it, or an outsider from another.
type User struct {
	ID          string // made up if empty
	Name        string
	Admin       bool
	Guest       bool
	Outsider    bool
	Bot         bool
	Deactivated bool
}

// A Channel is a conversation. Every user is in it, but for those who were removed and guests who have not been admitted.
type Channel struct {
	ID         string // made up if empty
	Name       string
	Private    bool
	Direct     bool
	With       string // if set, the one user in a direct message
	External   bool
	WithoutRev bool
}

type channel struct {
	Channel

	messages []*message // oldest first
	guests   []string
	removed  []string
	archived bool
}

// AddUser adds u and returns it with its id.
func (s *Server) AddUser(u User) User {
	defer s.change()()
	u.ID = cmp.Or(u.ID, s.newID("U"))
	s.users[u.ID] = u
	return u
}

// AddChannel adds c and returns it with its id. It delivers nothing.
func (s *Server) AddChannel(c Channel) Channel {
	defer s.change()()
	prefix := "C"
	if c.Direct {
		prefix = "D"
	}
	c.ID = cmp.Or(c.ID, s.newID(prefix))
	s.channels = append(s.channels, &channel{Channel: c})
	return c
}

// Invite adds Rev to a channel, and tells it so.
func (s *Server) Invite(c Channel) {
	c.WithoutRev = false
	s.UpdateChannel(c)
}

// UpdateChannel gives the channel with c's id c's settings, and delivers the
// events that Slack would.
func (s *Server) UpdateChannel(c Channel) {
	s.t.Helper()
	defer s.change()()
	ch := s.mustChannel(c.ID)
	was := ch.Channel
	if c.WithoutRev {
		s.emit(ch, object{"type": either(was.Private, "group_left", "channel_left")})
	}
	ch.Channel = c
	if was.WithoutRev {
		s.emit(ch, object{"type": "member_joined_channel", "user": RevID, "team": TeamID})
	}
	if was.Name != c.Name {
		kind := either(c.Private, "group_rename", "channel_rename")
		s.emit(ch, object{"type": kind, "channel": object{"id": c.ID, "name": c.Name}})
	}
	if was.External != c.External {
		s.emit(ch, object{"type": either(c.External, "channel_shared", "channel_unshared")})
	}
	if was.Private != c.Private {
		subtype := either(c.Private, "channel_convert_to_private", "channel_convert_to_public")
		s.emit(ch, object{"type": "message", "subtype": subtype, "ts": s.newTS()})
	}
}

// Admit adds a guest to a channel.
func (s *Server) Admit(c Channel, guest User) {
	s.t.Helper()
	defer s.change()()
	ch := s.mustChannel(c.ID)
	ch.guests = append(ch.guests, guest.ID)
	s.emit(ch, object{"type": "member_joined_channel", "user": guest.ID, "team": TeamID})
}

// Demote makes a member a guest, who stays in some channels.
func (s *Server) Demote(u User, staysIn ...Channel) {
	s.t.Helper()
	defer s.change()()
	u.Guest = true
	s.users[u.ID] = u
	for _, c := range staysIn {
		ch := s.mustChannel(c.ID)
		ch.guests = append(ch.guests, u.ID)
	}
	s.announce(object{"type": "user_change", "user": u.json()}, false)
}

// Archive closes a channel to new activity. A public one loses its members, and a private one keeps them.
func (s *Server) Archive(c Channel) {
	s.t.Helper()
	defer s.change()()
	ch := s.mustChannel(c.ID)
	s.emit(ch, object{"type": either(ch.Private, "group_archive", "channel_archive")})
	ch.archived, ch.WithoutRev = true, ch.WithoutRev || !ch.Private
}

// Unarchive opens a channel again. Rev has to be invited back to a public one.
func (s *Server) Unarchive(c Channel) {
	s.t.Helper()
	defer s.change()()
	ch := s.mustChannel(c.ID)
	ch.archived = false
	s.emit(ch, object{"type": either(ch.Private, "group_unarchive", "channel_unarchive")})
	s.emit(ch, object{"type": "message", "subtype": "channel_unarchive", "ts": s.newTS()})
}

// DeleteChannel deletes a channel with all its messages.
func (s *Server) DeleteChannel(c Channel) {
	s.t.Helper()
	defer s.change()()
	ch := s.mustChannel(c.ID)
	s.emit(ch, object{"type": either(ch.Private, "group_deleted", "channel_deleted")})
	s.channels = slices.DeleteFunc(s.channels, func(other *channel) bool { return other == ch })
}

// Renumber gives a private channel a new id, as Slack does before it is first shared.
func (s *Server) Renumber(c Channel) Channel {
	s.t.Helper()
	defer s.change()()
	ch := s.mustChannel(c.ID)
	ch.ID = s.newID("C")
	s.announce(object{"type": "channel_id_changed", "old_channel_id": c.ID, "new_channel_id": ch.ID}, false)
	return ch.Channel
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func (s *Server) channel(id string) *channel {
	if i := slices.IndexFunc(s.channels, func(c *channel) bool { return c.ID == id }); i >= 0 {
		return s.channels[i]
	}
	return nil
}

func (s *Server) mustChannel(id string) *channel {
	s.t.Helper()
	ch := s.channel(id)
	if ch == nil {
		s.t.Fatalf("slacktest: no channel %q", id)
	}
	return ch
}

func (c *channel) has(u User) bool {
	switch {
	case u.ID == RevID:
		return !c.WithoutRev
	case slices.Contains(c.removed, u.ID):
		return false
	case c.With != "":
		return u.ID == c.With
	}
	return !u.Guest || slices.Contains(c.guests, u.ID)
}

func (c *channel) kind() string { return either(c.Direct, "im", either(c.Private, "group", "channel")) }

// scope returns the scope that grants access, "read" or "history", to c.
func (c *channel) scope(access string) string {
	return either(c.Direct, "im", c.kind()+"s") + ":" + access
}

func (c *channel) json() object {
	if c.Direct {
		return object{"id": c.ID, "is_im": true, "user": c.With}
	}
	return object{
		"id": c.ID, "name": c.Name, "is_channel": true, "is_private": c.Private, "is_archived": c.archived,
		"is_member": !c.WithoutRev, "is_shared": c.External, "is_ext_shared": c.External,
	}
}

func (u User) team() string { return either(u.Outsider, otherTeamID, TeamID) }

func (u User) json() object {
	return object{
		"id": u.ID, "team_id": u.team(), "name": strings.ToLower(u.Name), "real_name": u.Name,
		"profile": object{"display_name": "", "real_name": u.Name}, "is_admin": u.Admin, "is_bot": u.Bot,
		"deleted": u.Deactivated, "is_restricted": u.Guest,
	}
}
