package conversation

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/finding"
)

// A job has one field set. Jobs outlive the process, so their JSON is a stored format.
type job struct {
	Receive  *Delivery        `json:"receive,omitempty"`
	Sweep    bool             `json:"sweep,omitempty"`
	Review   *chat.Thread     `json:"review,omitempty"`
	WhatIf   *finding.Request `json:"what_if,omitempty"`
	CatchUp  bool             `json:"catch_up,omitempty"`
	Reindex  *chat.TS         `json:"reindex,omitempty"`
	Reassess *reassessment    `json:"reassess,omitempty"`
	Reread   *chat.Thread     `json:"reread,omitempty"`
	Deliver  *chat.Thread     `json:"deliver,omitempty"`
	Say      *remark          `json:"say,omitempty"`
	Apply    *approval        `json:"apply,omitempty"`
	Backfill *chat.Channel    `json:"backfill,omitempty"`
}

// A remark is plain text for a thread or, if To is set, for one person in it.
type remark struct {
	Thread chat.Thread `json:"thread"`
	Key    string      `json:"key,omitempty"`
	To     string      `json:"to,omitempty"`
	Text   string      `json:"text"`
}

// Lanes returns how many workers each of the queue's lanes should have. They
// are apart so that a long review or a backfill never delays a STALE mark.
func Lanes() map[string]int {
	return map[string]int{"receive": 8, "review": 4, "deliver": 4, "backfill": 1}
}

func (j job) lane() string {
	switch {
	case j.Receive != nil || j.Sweep:
		return "receive"
	case j.Review != nil || j.WhatIf != nil || j.Apply != nil:
		return "review"
	case j.Backfill != nil || j.Reread != nil || j.Reindex != nil || j.Reassess != nil || j.CatchUp:
		return "backfill"
	}
	return "deliver"
}

func (e *Engine) enqueue(ctx context.Context, j job) error {
	data, err := json.Marshal(j)
	if err != nil {
		return err
	}
	return e.Queue.Enqueue(ctx, j.lane(), data)
}

// say replies in a thread, which Rev then follows, or speaks in a channel if t has no TS.
func (e *Engine) say(ctx context.Context, t chat.Thread, text string, memos ...finding.Memo) error {
	if t.TS != "" {
		if err := e.remember(ctx, t, memos...); err != nil {
			return err
		}
	}
	return e.enqueue(ctx, job{Say: &remark{Thread: t, Key: evidence.NewID("M"), Text: text}})
}

// sayOnce is say for a job that may be done again after its words were stored.
func (e *Engine) sayOnce(ctx context.Context, t chat.Thread, claim, text string, memos ...finding.Memo) error {
	if first, err := e.Store.Claim(ctx, claim); !first {
		return err
	}
	return e.say(ctx, t, text, memos...)
}

func (e *Engine) whisper(ctx context.Context, t chat.Thread, to chat.Person, text string) error {
	return e.enqueue(ctx, job{Say: &remark{Thread: t, To: to.ID, Text: text}})
}

// Work does one of the engine's jobs. Retry is set if it has been tried before,
// and last if it will not be tried again.
func (e *Engine) Work(ctx context.Context, data []byte, retry, last bool) error {
	var j job
	if err := json.Unmarshal(data, &j); err != nil {
		return err
	}
	err := e.work(ctx, j, retry)
	if err == nil || errors.Is(err, chat.ErrGone) {
		return nil
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	// A job that is cut short by a shutdown is not given up.
	if last && !errors.Is(err, context.Canceled) {
		return errors.Join(err, e.giveUp(context.WithoutCancel(ctx), j, err))
	}
	return err
}

// Describe says what kind of job one is, and its thread if it has one.
func Describe(data []byte) (kind string, t chat.Thread) {
	var j job
	_ = json.Unmarshal(data, &j) // what cannot be read is of no known kind
	return j.describe()
}

func (j job) describe() (kind string, t chat.Thread) {
	switch {
	case j.Receive != nil:
		_ = t.UnmarshalText([]byte(j.Receive.Line)) // only a message's line is a thread
		return "receive", t
	case j.Review != nil:
		return "review", *j.Review
	case j.WhatIf != nil:
		return "what_if", j.WhatIf.Thread
	case j.Reread != nil:
		return "reread", *j.Reread
	case j.Deliver != nil:
		return "deliver", *j.Deliver
	case j.Say != nil:
		return "say", j.Say.Thread
	case j.Apply != nil:
		return "apply", j.Apply.Thread
	case j.Sweep:
		return "sweep", t
	case j.CatchUp:
		return "catch_up", t
	case j.Reindex != nil:
		return "reindex", t
	case j.Reassess != nil:
		return "reassess", t
	case j.Backfill != nil:
		return "backfill", t
	}
	return "unknown", t
}

func (e *Engine) work(ctx context.Context, j job, retry bool) (err error) {
	// As an error, a panic is given up on like any other, and someone is told.
	defer func() {
		if p := recover(); p != nil {
			e.Log.Error("job panicked", "stack", string(debug.Stack()))
			err = fmt.Errorf("of a fault in Rev: %v", p)
		}
	}()
	switch {
	case j.Receive != nil:
		return e.receive(ctx, *j.Receive)
	case j.Review != nil:
		return e.inTurn(ctx, "review", *j.Review, func() error { return e.review(ctx, *j.Review) })
	case j.WhatIf != nil:
		return e.inTurn(ctx, "review", j.WhatIf.Thread, func() error { return e.whatIf(ctx, *j.WhatIf) })
	case j.Sweep:
		return e.sweep(ctx)
	case j.CatchUp:
		return e.catchUp(ctx)
	case j.Reindex != nil:
		return e.reindex(ctx, *j.Reindex)
	case j.Reassess != nil:
		return e.reassess(ctx, *j.Reassess)
	case j.Reread != nil:
		return e.rereadThread(ctx, *j.Reread)
	case j.Deliver != nil:
		return e.deliver(ctx, *j.Deliver)
	case j.Say != nil && j.Say.To != "":
		return e.Surface.Whisper(ctx, j.Say.Thread, j.Say.To, j.Say.Text)
	case j.Say != nil:
		return e.Surface.Say(ctx, j.Say.Thread, j.Say.Key, j.Say.Text, retry)
	case j.Apply != nil:
		return e.inTurn(ctx, "review", j.Apply.Thread, func() error { return e.apply(ctx, *j.Apply, retry) })
	case j.Backfill != nil:
		return e.backfill(ctx, *j.Backfill)
	}
	return errors.New("the job is of a kind that this release does not know")
}

// giveUp logs that a job will not be done, and tells whoever is waiting for it.
func (e *Engine) giveUp(ctx context.Context, j job, cause error) error {
	if kind, t := j.describe(); t != (chat.Thread{}) {
		if err := e.record(ctx, t, evidence.Event{Kind: evidence.WorkGivenUp, Reason: kind}); err != nil {
			return err
		}
	}
	switch {
	case j.Deliver != nil || j.Sweep:
		return e.enqueue(ctx, j) // a card must not go on reading as live
	case j.Receive != nil:
		return e.abandon(ctx, *j.Receive, cause)
	case j.Review != nil:
		state, err := e.thread(ctx, *j.Review)
		if err != nil || state.Running == nil {
			return err
		}
		return errors.Join(e.apologize(ctx, *state.Running, cause), e.finish(ctx, *state.Running, failedSign))
	case j.WhatIf != nil:
		return e.apologize(ctx, *j.WhatIf, cause)
	case j.Apply != nil:
		return e.conclude(ctx, *j.Apply, finding.Failed, fmt.Sprintf("It failed: %v.", cause), evidence.Event{})
	}
	return nil
}
