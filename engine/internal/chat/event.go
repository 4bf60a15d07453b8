package chat

// A Click is a press of one of a card's buttons.
type Click struct {
	// ID, unless it is empty, is the same each time that one press is handled.
	ID     string `json:"-"`
	Action string `json:"action"`
	Target string `json:"target"`
	By     Person `json:"by"`
	Thread Thread `json:"thread"`
	Reason string `json:"reason,omitempty"` // for buttons that ask for one
	// Removed is set if the surface has taken away the private message that had the button.
	Removed bool `json:"-"`
}

// A Command is a verb, typed or chosen from a message's menu.
type Command struct {
	// ID is the same for every delivery of one use of the verb.
	ID      string  `json:"id"`
	Verb    string  `json:"verb"`
	By      Person  `json:"by"`
	Channel Channel `json:"channel"`
	Thread  Thread  `json:"thread"`
	// TS is the message that it was typed in, and empty for a shortcut.
	TS     TS `json:"ts,omitempty"`
	Edited TS `json:"edited,omitempty"`
	// From is the message whose text a shortcut offered as the decision.
	From TS `json:"from,omitempty"`
	// Before is what the message of a set says ahead of the mention.
	Before string `json:"before,omitempty"`
	// Text is what follows the verb or, for a decision, the decision alone.
	Text      string   `json:"text,omitempty"`
	Kind      string   `json:"kind,omitempty"`
	Rationale string   `json:"rationale,omitempty"`
	Mentioned []string `json:"mentioned,omitempty"`
}

// An Event is one delivery. At most one field is set, and none if the delivery
// is of no concern to Rev.
type Event struct {
	Message *Message
	Click   *Click
	Command *Command
	// Joined is a channel that Rev has just been added to.
	Joined *Channel
	// Changed is the id of a channel whose name or audience may have changed, that Rev may have left, or that is open again.
	Changed string
	// DeletedChannel is the id of a channel that no longer exists.
	DeletedChannel string
	// Renumbered is a channel that has been given another id.
	Renumbered *Renumbering
	// Demoted is the id of a person who may have become a guest.
	Demoted string
	// EditedFile and DeletedFile are the ids of files.
	EditedFile, DeletedFile string
	// HomeOpened is the id of a person who has opened their home page.
	HomeOpened string
}

// A Renumbering pairs the id that Rev knows a channel by with the one that its surface now uses.
type Renumbering struct{ First, Current string }
