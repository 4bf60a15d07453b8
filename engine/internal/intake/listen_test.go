package intake_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/intake"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// A mentionsChannel is heard in the mentions mode. Its payloads are messages as JSON.
type mentionsChannel struct {
	rig.Mirror
	surface.Feed

	t      *testing.T
	engine *conversation.Engine
	jobs   []job.Stored
}

func newMentionsChannel(t *testing.T) *mentionsChannel {
	db, err := store.Open(t.Context(), t.TempDir())
	rig.Must(t, err)
	r := rig.On(t, db, `listen "mentions" { channels = ["*"] }`)
	c := &mentionsChannel{Mirror: rig.Mirror{DB: db}, t: t}
	r.Surfaces, r.Jobs = surface.Set{{Surface: c, Feed: c}}, c
	c.engine = conversation.New(r.Config)
	rig.Must(t, db.SaveChannel(t.Context(), lab))
	return c
}

func (c *mentionsChannel) Enqueue(_ context.Context, j job.Stored) error {
	c.jobs = append(c.jobs, j)
	return nil
}

func (*mentionsChannel) Peek(payload []byte) (m chat.Message, ok bool) {
	ok = json.Unmarshal(payload, &m) == nil
	return m, ok
}

func (c *mentionsChannel) Decode(_ context.Context, payload []byte) (chat.Event, error) {
	m, _ := c.Peek(payload)
	return chat.Event{Message: &m}, nil
}

func (c *mentionsChannel) payload(m chat.Message) []byte {
	payload, err := json.Marshal(m)
	rig.Must(c.t, err)
	return payload
}

// send returns once the message is in the inbox, if it is let in.
func (c *mentionsChannel) send(id string, m chat.Message) {
	rig.Must(c.t, c.engine.Intake.Accept(c.t.Context(), id, c.payload(m)))
	c.engine.Intake.FillInbox(c.t.Context())
	waitForEmptySpool(c.t, rig.Rig{DB: c.DB})
}

// receive does the jobs of intake, and no review.
func (c *mentionsChannel) receive() {
	for ; len(c.jobs) > 0; c.jobs = c.jobs[1:] {
		if c.jobs[0].Lane == job.Receive {
			rig.Must(c.t, c.engine.Queue.Work(c.t.Context(), job.Attempt{Stored: c.jobs[0]}))
		}
	}
}

func (c *mentionsChannel) expect(want chat.Message) {
	c.t.Helper()
	c.receive()
	got, err := c.DB.Message(c.t.Context(), lab.ID, want.TS)
	if rig.Must(c.t, err); got == nil || got.Text != want.Text || got.Deleted != want.Deleted {
		c.t.Errorf("the index has %+v", got)
	}
}

var mention = chat.Message{Channel: lab, TS: "5.000000", Author: chat.Person{ID: "U1"}, Text: "@Rev it is 5 m", Mention: true}

func TestARevisionIsHeardWhileItsMessageWaitsToBeIndexed(t *testing.T) {
	for name, revision := range map[string]chat.Message{
		"an edit":    {Channel: lab, TS: mention.TS, Edited: "6.000000", Author: mention.Author, Text: "Never mind."},
		"a deletion": {Channel: lab, TS: mention.TS, Deleted: true},
	} {
		t.Run(name+" behind the inbox", func(t *testing.T) {
			c := newMentionsChannel(t)
			c.send("first", mention)
			c.send("second", revision)
			c.expect(revision)
		})
		t.Run(name+" behind the spool", func(t *testing.T) {
			c := newMentionsChannel(t)
			rig.Must(t, c.DB.Spool(t.Context(), []intake.Delivery{{Line: mention.Thread().String(), ID: "first", Payload: c.payload(mention)}}))
			c.send("second", revision)
			c.expect(revision)
		})
	}
}

func TestARevisionIsHeardWhileAReviewIsToReadItsThread(t *testing.T) {
	c := newMentionsChannel(t)
	c.send("first", mention)
	c.receive()
	deletion := chat.Message{Channel: lab, TS: "6.000000", ThreadTS: mention.TS, Deleted: true}
	c.send("second", deletion)
	c.expect(deletion)
}

func TestAWaitingMentionLetsNoOtherMessageIn(t *testing.T) {
	c := newMentionsChannel(t)
	c.send("first", mention)
	c.send("second", chat.Message{Channel: lab, TS: "6.000000", ThreadTS: mention.TS, Author: mention.Author, Text: "Confidential."})
	if stored, err := c.DB.Deliveries(t.Context(), mention.Thread().String(), "second"); err != nil || len(stored) > 0 {
		t.Errorf("the inbox has %v, %v", stored, err)
	}
}
