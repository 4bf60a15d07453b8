// Package chat is the engine's view of a conversation. Slack, a replay script
// and the command line all speak to the engine in these types.
package chat

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A TS is a message's timestamp, "seconds.microseconds". With its channel it
// is the message's identity, so it is kept as the text that it arrived in.
type TS string

// EndOfTime is later than any message.
const EndOfTime TS = "21474836470"

// At returns the timestamp of an instant.
func At(t time.Time) TS { return TS(fmt.Sprintf("%d.%06d", t.Unix(), t.Nanosecond()/1000)) }

// Micros returns microseconds since the Unix epoch, or 0 if ts is malformed.
func (ts TS) Micros() int64 {
	whole, fraction, _ := strings.Cut(string(ts), ".")
	micros, err := strconv.ParseUint(whole+(fraction + "000000")[:6], 10, 63)
	if err != nil || whole == "" {
		return 0
	}
	return int64(micros)
}

// Time returns the instant of ts, in UTC.
func (ts TS) Time() time.Time { return time.UnixMicro(ts.Micros()).UTC() }

// A Person is identified by ID alone. Name is for display.
type Person struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Outsider is set for people from another organization.
	Outsider bool `json:"outsider,omitempty"`
	Admin    bool `json:"admin,omitempty"`
	// Guest is set for those who can see only the channels that they are in.
	Guest bool `json:"guest,omitempty"`
	// Unresolved is set if the surface could not say who the id is.
	Unresolved bool `json:"unresolved,omitempty"`
}

// String returns the person's name, or their id if the name is not known.
func (p Person) String() string {
	if p.Name == "" {
		return p.ID
	}
	return p.Name
}

// A Thread is a parent message and its replies.
type Thread struct {
	Channel string
	TS      TS
}

// String returns CHANNEL/TS.
func (t Thread) String() string { return t.Channel + "/" + string(t.TS) }

// MarshalText writes the thread as "channel/ts".
func (t Thread) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (t *Thread) UnmarshalText(text []byte) error {
	channel, ts, ok := strings.Cut(string(text), "/")
	if !ok {
		return fmt.Errorf("thread %q is not of the form CHANNEL/TS", text)
	}
	*t = Thread{channel, TS(ts)}
	return nil
}

// A Message is the newest known version of something that was said.
type Message struct {
	Channel  Channel `json:"channel,omitzero"`
	TS       TS      `json:"ts"`
	ThreadTS TS      `json:"thread_ts,omitempty"`
	Author   Person  `json:"author"`
	// Text is plain text. Pasted tables follow it as Markdown tables, and a
	// mention of Rev reads "@Rev".
	Text    string `json:"text"`
	Files   []File `json:"files,omitempty"`
	Mention bool   `json:"mention,omitempty"`  // it mentions Rev
	FromBot bool   `json:"from_bot,omitempty"` // Rev included
	Edited  TS     `json:"edited,omitempty"`   // when this version was written
	// Mentioned holds the ids of the people that it mentions, in order, without Rev's.
	Mentioned []string `json:"mentioned,omitempty"`
	// Decision is set by the engine on the message that stands for a recorded decision.
	Decision *Decision `json:"decision,omitempty"`
	// Assignments is set by the engine on a message that sets inputs. Its text then ends in a paragraph for each.
	Assignments []Assignment `json:"assignments,omitempty"`
	// Deleted messages need carry no more than Channel and TS.
	Deleted bool `json:"deleted,omitempty"`
	// Missing is set by the engine while that is the message's Fate. It is kept, and not used.
	Missing bool `json:"missing,omitempty"`
}

// Thread returns the thread that m is in, or would start.
func (m Message) Thread() Thread {
	if m.ThreadTS == "" {
		return Thread{m.Channel.ID, m.TS}
	}
	return Thread{m.Channel.ID, m.ThreadTS}
}

// Key identifies the message, whatever its version.
func (m Message) Key() string { return m.Channel.ID + "/" + string(m.TS) }

// A Decision gives a message's values authority.
type Decision struct {
	// Authorized is set if a roster gave its author a say in every finding.
	Authorized bool `json:"authorized,omitempty"`
	// Subject names what its value is of, if it answers a card's question.
	Subject string `json:"subject,omitempty"`
	// Untyped is set if it came from a button or a shortcut, and so has no message in the chat.
	Untyped bool `json:"untyped,omitempty"`
}

// A File is an attachment. Only the surface that named it can download it.
type File struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Size int64  `json:"size,omitempty"`
	// Editable is set if its content can change under the same id, as a snippet's can.
	Editable bool `json:"editable,omitempty"`
}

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

// The verbs that a message shortcut can stand for.
const (
	RecordContext  = "record-context"
	RecordDecision = "record-decision"
)

// DecisionKinds are the kinds that a recorded decision can be given.
var DecisionKinds = []string{"product", "design", "tech"}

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

// Failures that trying again cannot mend. Surfaces wrap them with the cause.
var (
	ErrGone        = errors.New("the message or thread no longer exists")
	ErrUnavailable = errors.New("the file cannot be downloaded")
	ErrCursor      = errors.New("the cursor has expired")
)

// ErrUnavailableNow is an ErrUnavailable that may pass, as when a scope is granted.
var ErrUnavailableNow = fmt.Errorf("%w", ErrUnavailable)

// ErrClosed is an ErrGone that may pass: the channel is archived, or Rev is not in it.
var ErrClosed = fmt.Errorf("%w", ErrGone)
