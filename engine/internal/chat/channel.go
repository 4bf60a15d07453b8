package chat

import (
	"slices"
	"strings"
)

// A Channel is a place where people talk, and so an audience.
type Channel struct {
	ID       string `json:"id"`
	Name     string `json:"name,omitempty"`
	Private  bool   `json:"private,omitempty"`  // also set for direct messages
	Direct   bool   `json:"direct,omitempty"`   // a conversation between one person and Rev
	External bool   `json:"external,omitempty"` // shared with another organization
	// Left is set while Rev is not in it, and so cannot know what it still holds.
	// Left and Guests come from a survey, and never with a message.
	Left   bool   `json:"-"`
	Guests Guests `json:"-"`
	// Settings is filled in by the engine, never by a surface.
	Settings Settings `json:"-"`
}

// Settings are what people have chosen for a channel, in place of the policies' choice.
type Settings struct {
	Scope, Listen string
}

// String names the channel as a sentence would.
func (c Channel) String() string {
	switch {
	case c.Direct:
		return "a direct message"
	case c.Name == "":
		return "#" + c.ID
	}
	return "#" + c.Name
}

// IsNarrowerThan reports whether c has become private or shared since it was known, either of which narrows what may be repeated.
func (c Channel) IsNarrowerThan(known Channel) bool {
	return c.Private && !known.Private || c.External && !known.External
}

// Reaches reports whether what was said in c may be repeated in other.
func (c Channel) Reaches(other Channel) bool {
	quotable := !c.Private && !c.Left
	return c.ID == other.ID || quotable && !other.External && c.Guests.Include(other.Guests)
}

// ReachesPerson reports whether what was said in c may be repeated to one person alone, in another channel.
func (c Channel) ReachesPerson(p Person, in Channel) bool {
	switch in.Guests = ""; {
	case p.Unresolved:
		in.Guests = UnknownGuests
	case p.Guest:
		in.Guests = GuestsOf(p.ID)
	}
	return c.Reaches(in)
}

// Guests are the members of a channel who can see only the channels that they
// are in. They are kept as one text of ids, so that channels can be compared.
type Guests string

// UnknownGuests are those of a channel whose members cannot be listed. No other channel includes them.
const UnknownGuests Guests = "?"

// GuestsOf returns the guests with these ids.
func GuestsOf(ids ...string) Guests {
	return Guests(strings.Join(slices.Compact(slices.Sorted(slices.Values(ids))), " "))
}

// Include reports whether all the others are among g.
func (g Guests) Include(others Guests) bool {
	ids := strings.Fields(string(g))
	return others != UnknownGuests && !slices.ContainsFunc(strings.Fields(string(others)), func(id string) bool { return !slices.Contains(ids, id) })
}
