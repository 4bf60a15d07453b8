package local

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// Ask takes a turn for each question. Nothing in the console is private, since its visitor plays every part.
func (s stored) Ask(ctx context.Context, t chat.Thread, user string, questions []card.Query) error {
	for _, q := range questions {
		if _, err := s.speak(ctx, t, store.Turn{Name: q.ID, Message: chat.Message{Text: q.Text}, To: chat.Person{ID: user, Name: q.Author}, Buttons: q.Buttons}); err != nil {
			return err
		}
	}
	return nil
}

// Answer presses a button under one of Rev's questions, as the person who was asked.
func (h Host) Answer(ctx context.Context, name string, c chat.Click) error {
	turns, err := h.Turns(ctx, name)
	if err != nil {
		return err
	}
	for _, turn := range turns {
		if slices.ContainsFunc(turn.Buttons, func(b card.Button) bool { return b.Action == c.Action && b.Target == c.Target }) {
			c.By, c.Thread = turn.To, turn.Message.Thread()
			return h.Engine.Intake.Handle(ctx, chat.Event{Click: &c})
		}
	}
	return ErrNoConversation
}

// OpenButtons returns an answer's buttons, and a question's for as long as some card is unsure of what it asks.
func (h Host) OpenButtons(ctx context.Context, turn store.Turn) ([]card.Button, error) {
	if len(turn.Buttons) == 0 || turn.Answer != nil {
		return turn.Buttons, nil
	}
	target := finding.ParseQueryTarget(turn.Buttons[0].Target)
	cards, err := h.DB.Querying(ctx, target.Message)
	if !slices.ContainsFunc(cards, func(f *finding.Finding) bool { return f.Query(target.Query) != nil }) {
		return nil, err
	}
	return turn.Buttons, nil
}
