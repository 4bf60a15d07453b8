package thread

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// A State is where Rev stands in one thread.
type State struct {
	// Replied is set once Rev has replied here. The follow gate then decides whether it hears replies with no mention.
	Replied bool `json:"replied,omitempty"`
	// Requester is the first person who asked Rev here. Asking later gives no say.
	Requester string `json:"requester,omitempty"`
	// Reviewers is true for each id that add-reviewer has added, and false once remove-reviewer has removed it.
	Reviewers map[string]bool `json:"reviewers,omitempty"`
	// Quiet has Rev speak only when it is mentioned.
	Quiet bool `json:"quiet,omitempty"`
	// Running is the request under review. Those that come meanwhile merge into Waiting.
	Running *finding.Request `json:"running,omitempty"`
	Waiting *finding.Request `json:"waiting,omitempty"`
	// Answering is the newest question, until it has been dealt with.
	Answering chat.TS `json:"answering,omitempty"`
	// Logged is the time up to which the log has the thread's messages as read.
	Logged chat.TS `json:"logged,omitempty"`
	// Unconfirmed has the ids of the records that the thread has yet to be told of, oldest first.
	Unconfirmed []string `json:"unconfirmed,omitempty"`
	// Memory holds the newest things that Rev has made here, oldest first.
	Memory []finding.Memo `json:"memory,omitempty"`
}

const maxMemory = 30

func (th *Threads) State(ctx context.Context, t chat.Thread) (State, error) {
	return th.Store.ThreadState(ctx, th.teamOf(t), t)
}

// Alter changes a thread's state, and returns the result.
func (th *Threads) Alter(ctx context.Context, t chat.Thread, change func(*State)) (state State, err error) {
	err = th.Store.Atomically(ctx, func(ctx context.Context) error {
		if state, err = th.State(ctx, t); err != nil {
			return err
		}
		before := state
		if change(&state); reflect.DeepEqual(state, before) {
			return nil
		}
		return th.Store.SaveThreadState(ctx, th.teamOf(t), t, state)
	})
	return state, err
}

// Remember notes that Rev has replied in a thread, and with what.
func (th *Threads) Remember(ctx context.Context, t chat.Thread, memos ...finding.Memo) error {
	_, err := th.Alter(ctx, t, func(s *State) {
		s.Replied, s.Memory = true, append(s.Memory, memos...)
		s.Memory = s.Memory[max(0, len(s.Memory)-maxMemory):]
	})
	return err
}

// LastWork returns the last thing that Rev computed.
func LastWork(memory []finding.Memo) finding.Memo {
	for _, memo := range slices.Backward(memory) {
		if memo.Work != "" {
			return memo
		}
	}
	return finding.Memo{}
}

// Recall returns the answer that a button targets, and what follows its id there. The memo is empty if it has been forgotten.
func (s State) Recall(target string) (_ finding.Memo, rest string) {
	id, rest, _ := strings.Cut(target, ".")
	if i := slices.IndexFunc(s.Memory, func(memo finding.Memo) bool { return memo.ID == id }); i >= 0 && id != "" {
		return s.Memory[i], rest
	}
	return finding.Memo{}, rest
}

// LastWhatIf returns the newest what-if since the last card. If there is none, the memo supposes nothing.
func (s State) LastWhatIf() finding.Memo {
	for _, memo := range slices.Backward(s.Memory) {
		if memo.Supposed != nil || memo.Kind == finding.CardMemo {
			return memo
		}
	}
	return finding.Memo{}
}

// InTurn calls do under a lock, which all replicas share, on one kind of work in a thread.
func (th *Threads) InTurn(ctx context.Context, work string, t chat.Thread, do func() error) error {
	release, err := th.Store.Hold(ctx, work+" "+t.String())
	if err != nil {
		return err
	}
	defer release()
	return do()
}

// teamOf files the console's threads under no team, so that they keep their
// state when a Slack team comes or goes.
func (th *Threads) teamOf(t chat.Thread) string {
	if surface.InConsole(t.Channel) {
		return ""
	}
	return th.Team
}
