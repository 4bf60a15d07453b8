package thread

import (
	"cmp"
	"context"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// Say replies in a thread, which Rev then follows, or speaks in a channel if t has no TS.
func (th *Threads) Say(ctx context.Context, t chat.Thread, text string, memos ...finding.Memo) error {
	if t.TS != "" {
		if err := th.Remember(ctx, t, memos...); err != nil {
			return err
		}
	}
	return th.Queue.Add(ctx, SayJob{Thread: t, Key: evidence.NewID("M"), Text: text})
}

// SayOnce is Say for a job that may be done again after its words were stored.
func (th *Threads) SayOnce(ctx context.Context, t chat.Thread, claim, text string, memos ...finding.Memo) error {
	return th.Store.Once(ctx, claim, func(ctx context.Context) error { return th.Say(ctx, t, text, memos...) })
}

// Confirm has a record's thread told of it, and remembers that.
func (th *Threads) Confirm(ctx context.Context, r Record) error {
	_, err := th.Alter(ctx, r.Thread, func(s *State) { s.Unconfirmed = append(s.Unconfirmed, r.ID) })
	return cmp.Or(err, th.Remember(ctx, r.Thread, finding.Memo{Kind: r.Type, Text: r.Confirmation()}), th.Queue.Add(ctx, ConfirmJob{Thread: r.Thread, Record: r.ID}))
}

// Whisper queues a reply that only one person sees.
func (th *Threads) Whisper(ctx context.Context, t chat.Thread, to chat.Person, text string) error {
	return th.Queue.Add(ctx, SayJob{Thread: t, To: to.ID, Text: text})
}

// Beside returns where a whisper about a message can be seen. Slack shows
// nothing in a thread with no replies, so for its parent that is the channel.
func Beside(t chat.Thread, ts chat.TS) chat.Thread {
	if ts == t.TS {
		t.TS = ""
	}
	return t
}

// Apology is the reply to a request that has failed.
func Apology(cause error) string { return fmt.Sprintf("I could not check this, because %v.", cause) }
