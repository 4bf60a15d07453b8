package surface

import (
	"context"
	"errors"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
)

// absent stands where Slack would. No job that needs it is worked without it,
// but one that were would fail and be tried again, rather than pass for done.
type absent struct{}

func (absent) Peek([]byte) (chat.Message, bool)                   { return chat.Message{}, false }
func (absent) Link(chat.Thread, chat.TS) string                   { return "" }
func (absent) Decode(context.Context, []byte) (chat.Event, error) { return chat.Event{}, errNoSlack }
func (absent) Channels(context.Context) ([]chat.Channel, error)   { return nil, errNoSlack }

func (absent) Download(context.Context, chat.File, int64) ([]byte, error) { return nil, errNoSlack }

func (absent) ReadThread(context.Context, chat.Thread) ([]chat.Message, error) {
	return nil, errNoSlack
}

func (absent) History(context.Context, chat.Channel, string) (chat.Page, error) {
	return chat.Page{}, errNoSlack
}

func (absent) Fate(context.Context, chat.Thread, chat.TS) (chat.Fate, error) {
	return chat.Present, errNoSlack
}

func (absent) Survey(_ context.Context, known chat.Channel) (chat.Channel, error) {
	return known, errNoSlack
}

func (absent) Renumber([]chat.Renumbering) {}

func (absent) Post(context.Context, chat.Thread, card.Card, bool) (chat.TS, error) {
	return "", errNoSlack
}

func (absent) Update(context.Context, chat.Thread, chat.TS, card.Card) error { return errNoSlack }
func (absent) Say(context.Context, chat.Thread, string, string, bool) error  { return errNoSlack }
func (absent) Whisper(context.Context, chat.Thread, string, string) error    { return errNoSlack }
func (absent) React(context.Context, string, chat.TS, string, string) error  { return errNoSlack }

func (absent) Detail(context.Context, chat.Thread, string, card.Card) error { return errNoSlack }

func (absent) Reply(context.Context, chat.Thread, card.Answer, bool) error { return errNoSlack }

func (absent) Notify(context.Context, chat.Thread, string, chat.Person, string, bool) error {
	return errNoSlack
}

func (absent) Ask(context.Context, chat.Thread, string, []card.Query) error { return errNoSlack }

func (absent) Upload(context.Context, chat.Thread, string, []byte, string, bool) error {
	return errNoSlack
}

var errNoSlack = errors.New("this server is not connected to Slack")
