package console

import (
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
)

// A venue is a channel as pages name it.
type venue struct {
	chat.Channel
	// Conversation is set for the console's own channels.
	Conversation string
	Sample       bool

	v *visit
}

func (v *visit) venue(id string) venue {
	name := local.Conversation(id)
	return venue{v.byID[id], name, local.IsSample(name), v}
}

// String gives a conversation from Try it by its title, since nobody chose its channel's name.
func (at venue) String() string {
	if at.Conversation == "" || at.Sample {
		return at.Channel.String()
	}
	return "“" + at.v.conversation(at.Conversation).Title + "”"
}

// Within ends a phrase about a message with its channel. A conversation from Try it has only one, so it gives nothing.
func (at venue) Within() string {
	if at.Conversation != "" && !at.Sample {
		return ""
	}
	return " in " + at.String()
}

// ScopeName tells one of the console's conversations from the others, and from Slack's scopes.
func (at venue) ScopeName() string {
	c := at.v.conversation(at.Conversation)
	if at.Sample {
		return "Synthetic sample: " + c.Title
	}
	return "Try it: " + c.Title + ", " + clock(c.Started)
}

// ChoiceName is the venue's name in a list of channels.
func (at venue) ChoiceName() string {
	if at.Conversation == "" || at.Sample {
		return at.String()
	}
	return at.ScopeName()
}

// conversation returns one of the console's. They are read only for a page that names one.
func (v *visit) conversation(name string) conversationRow {
	if v.conversations == nil {
		v.conversations = map[string]conversationRow{}
		openings, _ := v.Store.Openings(v.ctx) // without them a page only lacks titles
		for _, opening := range openings {
			row := v.conversationRow(opening)
			v.conversations[row.Name] = row
		}
	}
	return v.conversations[name]
}
