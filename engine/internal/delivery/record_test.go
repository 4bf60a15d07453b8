package delivery_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// A channel keeps what Rev says in it, and the jobs that are yet to be done.
type channel struct {
	rig.Mirror

	jobs []job.Stored
	keys []string
	said []string
	// loseReply has the next post succeed and report a failure.
	loseReply bool
}

func (c *channel) Enqueue(_ context.Context, j job.Stored) error {
	c.jobs = append(c.jobs, j)
	return nil
}

func (c *channel) Say(_ context.Context, _ chat.Thread, key, text string, retry bool) error {
	if !retry || !slices.Contains(c.keys, key) {
		c.keys, c.said = append(c.keys, key), append(c.said, text)
	}
	if c.loseReply {
		c.loseReply = false
		return errors.New("the connection was reset")
	}
	return nil
}

func TestConfirmationsPostOnceAndInOrderWhicheverJobRunsFirst(t *testing.T) {
	for _, loseReply := range []bool{false, true} {
		r := rig.New(t, "")
		c := &channel{Mirror: rig.Mirror{DB: r.DB}, loseReply: loseReply}
		r.Surfaces, r.Jobs = surface.Set{{Surface: c}}, c
		engine := conversation.New(r.Config)
		for i, choice := range []string{"steel", "brass"} {
			rig.Must(t, engine.Intake.Handle(t.Context(), chat.Event{Message: &chat.Message{
				Channel: chat.Channel{ID: "C1", Name: "lab"}, TS: chat.TS(fmt.Sprint(6+i, ".000000")), ThreadTS: "5.000000",
				Author: chat.Person{ID: "U1"}, Text: "@Rev record-decision " + choice, Mention: true,
			}}))
		}
		for _, j := range slices.Backward(c.jobs) {
			if err := engine.Queue.Work(t.Context(), job.Attempt{Stored: j}); err != nil {
				c.jobs = append(c.jobs, j)
			}
		}
		for _, j := range c.jobs[2:] {
			rig.Must(t, engine.Queue.Work(t.Context(), job.Attempt{Stored: j, Retry: true}))
		}
		if len(c.said) != 2 || !strings.Contains(c.said[0], "steel") || !strings.Contains(c.said[1], "brass") {
			t.Errorf("with a lost reply %t, Rev said %q", loseReply, c.said)
		}
	}
}
