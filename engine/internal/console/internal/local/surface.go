package local

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// stored is a surface that keeps its conversations in the store.
type stored struct{ db *store.Store }

func (s stored) ReadThread(ctx context.Context, t chat.Thread) ([]chat.Message, error) {
	turns, err := s.db.Turns(ctx, Conversation(t.Channel))
	var messages []chat.Message
	for _, turn := range turns {
		if turn.Message.Thread() == t {
			messages = append(messages, turn.Message)
		}
	}
	return messages, err
}

func (s stored) History(ctx context.Context, c chat.Channel, cursor string) (chat.Page, error) {
	return chat.Page{}, nil // the engine has heard all of it
}

func (s stored) Fate(ctx context.Context, t chat.Thread, ts chat.TS) (chat.Fate, error) {
	return chat.Present, nil
}

func (s stored) Survey(ctx context.Context, known chat.Channel) (chat.Channel, error) {
	return known, nil
}

// Download reads back what the index kept when the file was posted.
func (s stored) Download(ctx context.Context, f chat.File, limit int64) ([]byte, error) {
	return Content(ctx, s.db, f)
}

// Content returns a file that was posted in a local conversation.
func Content(ctx context.Context, db *store.Store, f chat.File) ([]byte, error) {
	kept, err := db.File(ctx, f.ID)
	if kept == nil || kept.SHA256 == "" {
		return nil, cmp.Or(err, fmt.Errorf("%w: %s is no longer in the store", chat.ErrUnavailable, f.Name))
	}
	return db.Blob(ctx, kept.SHA256)
}

func (s stored) Link(t chat.Thread, ts chat.TS) string {
	return ""
}

func (s stored) Post(ctx context.Context, t chat.Thread, c card.Card, retry bool) (chat.TS, error) {
	return s.speak(ctx, t, store.Turn{Name: c.ID, Finding: c.ID})
}

// Update has nothing to do for a local card, which is shown from its finding.
func (s stored) Update(ctx context.Context, t chat.Thread, ts chat.TS, c card.Card) error {
	return nil
}

func (s stored) React(ctx context.Context, channel string, ts chat.TS, add, remove string) error {
	return nil
}

func (s stored) Say(ctx context.Context, t chat.Thread, key, text string, retry bool) error {
	_, err := s.speak(ctx, t, store.Turn{Name: key, Message: chat.Message{Text: text}})
	return err
}

// Reply has an answer's buttons pressed as whoever first asked Rev in its thread, as a card's are.
func (s stored) Reply(ctx context.Context, t chat.Thread, a card.Answer, retry bool) error {
	turns, err := s.db.Turns(ctx, Conversation(t.Channel))
	turn := store.Turn{Name: a.ID, Message: chat.Message{Text: a.Text}, Answer: &a, Buttons: a.Buttons}
	if i := slices.IndexFunc(turns, func(turn store.Turn) bool { return turn.Message.Mention && turn.Message.Thread() == t }); i >= 0 {
		turn.To = turns[i].Message.Author
	}
	if err == nil {
		_, err = s.speak(ctx, t, turn)
	}
	return err
}

func (s stored) Notify(ctx context.Context, t chat.Thread, key string, to chat.Person, text string, retry bool) error {
	return s.Say(ctx, t, key, to.String()+": "+text, retry)
}

// Detail has nothing to do, since the console's cards unfold in place.
func (stored) Detail(context.Context, chat.Thread, string, card.Card) error { return nil }

func (s stored) Whisper(ctx context.Context, t chat.Thread, user, text string) error {
	_, err := s.speak(ctx, t, store.Turn{Name: evidence.NewID("W"), Message: chat.Message{Text: text}})
	return err
}

func (s stored) Upload(ctx context.Context, t chat.Thread, name string, data []byte, comment string, retry bool) error {
	// The engine has kept the copy, in order to review it.
	f := fileOf(name, data)
	if err := s.db.SaveFile(ctx, workspace.File{ID: f.ID, SHA256: evidence.Digest(data), Final: true}, nil, nil); err != nil {
		return err
	}
	_, err := s.speak(ctx, t, store.Turn{Name: t.String() + "/" + f.ID, Message: chat.Message{Text: comment, Files: []chat.File{f}}})
	return err
}

func fileOf(name string, data []byte) chat.File {
	return chat.File{ID: prefix + evidence.Digest([]byte(name + evidence.Digest(data)))[:20], Name: name, Size: int64(len(data))}
}

func (s stored) speak(ctx context.Context, t chat.Thread, turn store.Turn) (chat.TS, error) {
	m := &turn.Message
	m.Channel, m.ThreadTS, m.Author, m.FromBot = chat.Channel{ID: t.Channel}, t.TS, chat.Person{Name: "Rev"}, true
	turn, _, err := take(ctx, s.db, turn)
	return turn.Message.TS, err
}

// take adds a turn to its conversation. If one of that name has been taken, it
// returns that instead. A turn with no time is dated now, and after every other.
func take(ctx context.Context, db *store.Store, turn store.Turn) (_ store.Turn, added bool, err error) {
	name := Conversation(turn.Message.Channel.ID)
	err = db.Atomically(ctx, func(ctx context.Context) error {
		turns, err := db.Turns(ctx, name)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(turns, func(t store.Turn) bool { return t.Name == turn.Name }); i >= 0 {
			turn = turns[i]
			return nil
		}
		at := time.Now().UnixMicro()
		for _, earlier := range turns {
			at = max(at, earlier.Message.TS.Micros()+1)
		}
		turn.Message.TS = cmp.Or(turn.Message.TS, chat.At(time.UnixMicro(at)))
		added, err = db.AddTurn(ctx, name, turn)
		return err
	})
	return turn, added, err
}
