// Package surface says what Rev needs from a place where people talk to it, such
// as Slack, the console or a replayed script, and finds the one that has a channel.
package surface

import (
	"context"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A Surface is where a conversation takes place. Where a method has a retry
// parameter, it is set if an earlier call may have succeeded.
type Surface interface {
	workspace.Downloader
	ReadThread(ctx context.Context, t chat.Thread) ([]chat.Message, error)
	// Fate asks after one message that a reading of its thread has lacked.
	Fate(ctx context.Context, t chat.Thread, ts chat.TS) (chat.Fate, error)
	History(ctx context.Context, c chat.Channel, cursor string) (chat.Page, error)
	// Survey returns a channel as it is now, with its guests.
	Survey(ctx context.Context, known chat.Channel) (chat.Channel, error)
	Link(t chat.Thread, ts chat.TS) string

	Post(ctx context.Context, t chat.Thread, c card.Card, retry bool) (chat.TS, error)
	Update(ctx context.Context, t chat.Thread, ts chat.TS, c card.Card) error
	Say(ctx context.Context, t chat.Thread, key, text string, retry bool) error
	// Reply shows an answer, with its buttons and its plot.
	Reply(ctx context.Context, t chat.Thread, a card.Answer, retry bool) error
	// Notify is Say for words that one person must not miss.
	Notify(ctx context.Context, t chat.Thread, key string, to chat.Person, text string, retry bool) error
	// Detail shows one person all of a card.
	Detail(ctx context.Context, t chat.Thread, user string, c card.Card) error
	Whisper(ctx context.Context, t chat.Thread, user, text string) error
	// Ask shows one person some questions, with their buttons. There must be at least one.
	Ask(ctx context.Context, t chat.Thread, user string, questions []card.Query) error
	React(ctx context.Context, channel string, ts chat.TS, add, remove string) error
	Upload(ctx context.Context, t chat.Thread, name string, data []byte, comment string, retry bool) error
}

// An Amender is a surface where messages can be edited and deleted, so that Rev may have to take back what it said.
type Amender interface {
	// Amend gives new text to the reply of Rev's that names an id, if there is one.
	Amend(ctx context.Context, t chat.Thread, id, text string) error
}

// A Feed is the side of a chat service that sends events, which can be late or lost.
type Feed interface {
	// Peek gives what it can of a message with no call over the network: its
	// place, its files, its text as sent, and whether it is a mention.
	Peek(payload []byte) (chat.Message, bool)
	Decode(ctx context.Context, payload []byte) (chat.Event, error)
	// Channels returns those that Rev is in.
	Channels(ctx context.Context) ([]chat.Channel, error)
	// Renumber has the service's channels go on being called by their first ids.
	Renumber(all []chat.Renumbering)
}

// ConsolePrefix starts the ids of the channels and files that exist only in the console.
const ConsolePrefix = "console."

// InConsole reports whether a channel exists only in the console.
func InConsole(channel string) bool { return strings.HasPrefix(channel, ConsolePrefix) }

// Nowhere is the channel of the reviews that are made outside any chat. Nothing
// reaches it, and it reaches nothing.
var Nowhere = chat.Channel{ID: "local", Name: "local", Private: true, External: true}
