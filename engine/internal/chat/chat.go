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

// SplitKey returns the channel's id and the timestamp in a message's key.
func SplitKey(key string) (channel string, ts TS) {
	channel, rest, _ := strings.Cut(key, "/")
	return channel, TS(rest)
}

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

// The verbs that a message shortcut can stand for.
const (
	RecordContext  = "record-context"
	RecordDecision = "record-decision"
)

// DecisionKinds are the kinds that a recorded decision can be given.
var DecisionKinds = []string{"product", "design", "tech"}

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
