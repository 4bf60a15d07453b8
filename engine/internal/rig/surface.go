package rig

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// A Mirror is a surface whose threads are as the store has them, and which shows nothing that it is sent.
type Mirror struct {
	surface.Surface // those of its methods that are left out panic

	DB *store.Store
}

func (m Mirror) ReadThread(ctx context.Context, t chat.Thread) ([]chat.Message, error) {
	return m.DB.Thread(ctx, t)
}

func (Mirror) Fate(context.Context, chat.Thread, chat.TS) (chat.Fate, error) {
	return chat.Present, nil
}
func (Mirror) Survey(_ context.Context, known chat.Channel) (chat.Channel, error) { return known, nil }
func (Mirror) Link(chat.Thread, chat.TS) string                                   { return "" }
func (Mirror) React(context.Context, string, chat.TS, string, string) error       { return nil }
func (Mirror) Whisper(context.Context, chat.Thread, string, string) error         { return nil }
func (Mirror) Ask(context.Context, chat.Thread, string, []card.Query) error       { return nil }
func (Mirror) Update(context.Context, chat.Thread, chat.TS, card.Card) error      { return nil }
func (Mirror) Post(context.Context, chat.Thread, card.Card, bool) (chat.TS, error) {
	return "1.000000", nil
}
