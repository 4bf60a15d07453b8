package conversation_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/conversation"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/workspace"
)

var lab = chat.Channel{ID: "C1", Name: "lab"}

// An archive is a surface that has only history, a message a page, and a queue.
type archive struct {
	conversation.Surface

	stamps []chat.TS
	served []chat.TS
	jobs   [][]byte
	said   []string
}

func (a *archive) Enqueue(_ context.Context, _ string, job []byte) error {
	a.jobs = append(a.jobs, job)
	return nil
}

func (a *archive) Channels(context.Context) ([]chat.Channel, error) { return []chat.Channel{lab}, nil }

func (a *archive) History(_ context.Context, c chat.Channel, oldest chat.TS, cursor string) ([]chat.Message, string, error) {
	for _, ts := range slices.Backward(a.stamps) {
		if ts > oldest && (cursor == "" || string(ts) < cursor) {
			a.served = append(a.served, ts)
			return []chat.Message{{Channel: c, TS: ts, Text: "@Rev it is 5 m", Mention: true}}, string(ts), nil
		}
	}
	return nil, "", nil
}

func (a *archive) ReadThread(context.Context, chat.Thread) ([]chat.Message, error) {
	return nil, errors.New("the chat is down")
}

func (a *archive) Say(_ context.Context, _ chat.Thread, _, text string, _ bool) error {
	a.said = append(a.said, text)
	return nil
}

func newArchive(t *testing.T) (*archive, rig.Rig) {
	a, r := &archive{stamps: []chat.TS{"1.000000", "2.000000", "3.000000"}}, rig.New(t, "")
	r.Surface, r.Queue = a, a
	return a, r
}

func TestBackfillReadsEachPageOnceAndActsOnNone(t *testing.T) {
	a, r := newArchive(t)
	// restart loses the queue, and does at most so many jobs.
	restart := func(most int) {
		a.jobs = nil
		rig.Must(t, r.Backfill(t.Context()))
		for i := 0; i < min(most, len(a.jobs)); i++ {
			rig.Must(t, r.Work(t.Context(), a.jobs[i], false, false))
		}
	}
	restart(2)
	restart(9)
	a.stamps = append(a.stamps, "4.000000")
	restart(9)
	if want := []chat.TS{"3.000000", "2.000000", "1.000000", "4.000000"}; !slices.Equal(a.served, want) {
		t.Errorf("it read %v", a.served)
	}
	if found, err := r.Reviewer.Index.Search(t.Context(), workspace.Query{Unit: "m"}); err != nil || found.Total != 4 {
		t.Errorf("the index has %d, %v", found.Total, err)
	}
}

func TestWhoeverAskedIsToldWhenAReviewIsGivenUp(t *testing.T) {
	a, r := newArchive(t)
	rig.Must(t, r.Handle(t.Context(), chat.Event{Message: &chat.Message{Channel: lab, TS: "5.000000", Text: "@Rev check", Mention: true}}))
	if err := r.Work(t.Context(), a.jobs[0], false, false); err == nil || len(a.jobs) != 1 {
		t.Fatalf("a first failure gives %v and %d jobs", err, len(a.jobs))
	}
	if err := r.Work(t.Context(), a.jobs[0], true, true); err == nil {
		t.Fatal("the last failure is hidden from the queue")
	}
	rig.Must(t, r.Work(t.Context(), a.jobs[1], false, false))
	if len(a.said) != 1 || !strings.Contains(a.said[0], "I could not check this, because the chat is down") {
		t.Errorf("Rev said %q", a.said)
	}
}
