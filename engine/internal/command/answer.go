package command

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// clickAnswer carries out the press of a button under an answer. A target counts only in its own thread.
func (h *Handler) clickAnswer(ctx context.Context, c chat.Click) error {
	channel, err := h.Store.Channel(ctx, c.Thread.Channel)
	if channel == nil {
		return err
	}
	role, errRole := h.Gates.ClickRole(ctx, c.By, *channel)
	state, errState := h.Threads.State(ctx, c.Thread)
	if err := errors.Join(errRole, errState); err != nil || role == policy.Stranger {
		return err
	}
	memo, rest := state.Recall(c.Target)
	inv := invocation{Handler: h, Command: chat.Command{Verb: c.Action, By: c.By, Channel: *channel, Thread: c.Thread}, role: role}
	if c.Action == finding.Adopt && memo.Settings != nil {
		return inv.adopt(ctx, c, memo)
	}
	return h.Store.Once(ctx, clickClaim(c), func(ctx context.Context) error {
		option, err := strconv.Atoi(rest)
		if err != nil || option < 0 || option >= len(memo.Options) {
			return h.Threads.Whisper(ctx, c.Thread, c.By, "That button no longer applies. Ask again.")
		}
		req := finding.Request{Channel: *channel, Thread: c.Thread, Trigger: memo.Asked, By: c.By, Answer: true}
		return h.Threads.RequestAnswer(ctx, thread.AnswerJob{Request: req, Click: clickClaim(c), Meant: append(slices.Clone(memo.Meant), memo.Options[option])})
	})
}

// adopt makes a what-if's values hold, as if the person had set them there.
func (inv invocation) adopt(ctx context.Context, c chat.Click, memo finding.Memo) error {
	if err := inv.Channels.CheckAudience(ctx, c.Thread); err != nil {
		return err
	}
	t := memo.Settings[0].Target.Thread
	here, errHere := inv.Index.Channel(ctx, inv.Channel)
	there, errThere := inv.Index.Channel(ctx, chat.Channel{ID: t.Channel})
	cards, err := inv.Watcher.Card(ctx, t, there)
	if err := errors.Join(errHere, errThere, err); err != nil {
		return err
	}
	return inv.Store.Once(ctx, clickClaim(c), func(ctx context.Context) error {
		if len(cards) == 0 || cards[0].Card.ID != memo.Card || cards[0].Card.Status != card.Live || !here.Reaches(there) {
			return inv.Threads.Whisper(ctx, c.Thread, c.By, "The card has moved on since that what-if, so its button no longer applies. Ask again.")
		}
		if may, err := inv.Gates.MayDecide(ctx, c.By, inv.role, cards[0].Finding, "decide"); err != nil {
			return err
		} else if !may {
			return inv.refuseClick(ctx, c, cards[0].Finding, inv.Gates.WhoDecides())
		}
		return inv.assign(ctx, cards[0], memo.Settings)
	})
}

// assign indexes a message that sets some inputs, and that the chat does not have.
func (inv invocation) assign(ctx context.Context, on watching.Card, settings []finding.Setting) (err error) {
	m := chat.Message{Channel: inv.Channel, ThreadTS: inv.Thread.TS, Author: inv.By}
	var equations []string
	inputs := on.Graph.Inputs()
	for _, s := range settings {
		i := slices.IndexFunc(inputs, func(l graph.Listed) bool { return l.Quantity == on.Graph.Targeted(s.Target) })
		if i < 0 {
			return inv.Threads.Whisper(ctx, inv.Thread, inv.By, "The card does not watch all of those values, so I have changed nothing.")
		}
		a := chat.Assignment{Unit: s.Unit, Targets: []chat.Target{s.Target}, Untyped: true}
		if inputs[i].FromPolicy() {
			a.Kind = inputs[i].Kind
		}
		equation := fmt.Sprintf("%s = %s %s", inputs[i].Names[0], strconv.FormatFloat(s.Value, 'f', -1, 64), s.Unit)
		m.Assignments, equations = append(m.Assignments, a), append(equations, strings.TrimSpace(equation))
	}
	m.Text = "set " + strings.Join(equations, "\n\nset ")
	if m.TS, err = inv.nextTS(ctx, inv.Thread); err != nil {
		return err
	}
	return errors.Join(
		inv.Indexer.Add(ctx, m),
		inv.Threads.LogEvent(ctx, inv.Thread, evidence.Event{Kind: evidence.WhatIfAdopted, Finding: on.Card.ID, By: inv.By.ID, Message: m.Key()}),
		inv.Threads.Say(ctx, inv.Thread, inv.sanitize(fmt.Sprintf("%s has made the what-if a change: %s.", inv.By, strings.Join(equations, "; ")))),
	)
}
