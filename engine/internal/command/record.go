package command

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

var broadcast = regexp.MustCompile(`(?i)(@|<!)(here|channel|everyone|subteam)`)

// sanitize makes a text safe to keep, and to paste back into Slack.
func (h *Handler) sanitize(text string) string {
	return broadcast.ReplaceAllString(h.Policies.Mask(text), "$1\u2060$2")
}

func (inv invocation) newRecord(kind string) thread.Record {
	return thread.Record{ID: evidence.NewID("R"), Type: kind, At: inv.Now().UTC(), By: inv.By, Channel: inv.Channel, Thread: inv.Thread, Link: inv.Surfaces.For(inv.Thread.Channel).Link(inv.Thread, cmp.Or(inv.TS, inv.Thread.TS))}
}

func (inv invocation) keep(ctx context.Context, r thread.Record, kind evidence.Kind) error {
	if err := inv.Store.SaveRecord(ctx, r); err != nil {
		return err
	}
	if err := inv.Threads.LogEvent(ctx, inv.Thread, evidence.Event{Kind: kind, Record: r.ID, Finding: r.Finding, By: inv.By.ID}); err != nil {
		return err
	}
	return inv.Threads.Confirm(ctx, r)
}

// recordContext keeps those of a thread's messages, or versions of them, that no earlier snapshot has.
func (inv invocation) recordContext(ctx context.Context, messages []chat.Message) error {
	recorded := map[[2]chat.TS]bool{}
	for earlier, err := range inv.Store.Records(ctx, inv.Thread) {
		if err != nil {
			return err
		}
		for _, q := range earlier.Messages {
			recorded[[2]chat.TS{q.TS, q.Edited}] = true
		}
	}
	messages = slices.DeleteFunc(messages, func(m chat.Message) bool {
		verb, _ := m.Verb()
		isNoise := m.FromBot || verb == chat.RecordContext || verb == chat.Help
		return isNoise || m.Deleted || recorded[[2]chat.TS{m.TS, m.Edited}]
	})
	if len(messages) == 0 {
		return inv.tell(ctx, "There is nothing new to record in this thread.")
	}
	r, limits := inv.newRecord(thread.Context), inv.Policies.Limits
	room := limits.ContextCharacters
	for _, m := range messages[:min(len(messages), limits.ContextMessages)] {
		q := thread.Quote{TS: m.TS, Edited: m.Edited, Author: m.Author, Text: inv.sanitize(m.Text), Link: inv.Surfaces.For(inv.Thread.Channel).Link(inv.Thread, m.TS)}
		if room -= utf8.RuneCountInString(q.Text); room < 0 && len(r.Messages) > 0 {
			break
		} else if room < 0 {
			q.Text = string([]rune(q.Text)[:limits.ContextCharacters-1]) + "…"
		}
		for _, f := range m.Files {
			q.Files = append(q.Files, f.Name)
		}
		r.Messages = append(r.Messages, q)
	}
	r.More = len(messages) - len(r.Messages)
	return inv.keep(ctx, r, evidence.ContextRecorded)
}

// recordDecision keeps a decision, and indexes it as a message with authority.
// Subject is what it decides, if a card's button says so.
func (inv invocation) recordDecision(ctx context.Context, subject string) error {
	if inv.Edited != "" {
		if err := inv.Eraser.DecisionReworded(ctx, inv.Thread, inv.TS, inv.Text+"\n"+inv.Rationale); err != nil {
			return err
		}
	}
	head, err := inv.Threads.Head(ctx, inv.Thread)
	if err != nil {
		return err
	}
	// With no card here, the gates are asked as if it were about their own.
	own := &finding.Finding{Request: finding.Request{Channel: inv.Channel, By: inv.By}}
	switch may, err := inv.Gates.MayDecide(ctx, inv.By, inv.role, cmp.Or(head, own), "decide"); {
	case err != nil:
		return err
	case !may:
		return inv.refuse(ctx, inv.Gates.WhoDecides())
	case strings.TrimSpace(inv.Text) == "":
		return inv.refuse(ctx, "A decision needs its text: "+decisionGrammar)
	}
	r := inv.newRecord(thread.Decision)
	r.Message, r.From, r.Kind, r.Text, r.Rationale = inv.TS, inv.From, inv.Kind, inv.sanitize(inv.Text), inv.sanitize(inv.Rationale)
	if r.Message == "" {
		if r.Message, err = inv.nextTS(ctx, inv.Thread); err != nil {
			return err
		}
	}
	if err := inv.keep(ctx, r, evidence.DecisionRecorded); err != nil {
		return err
	}
	m := chat.Message{
		Channel: inv.Channel, TS: r.Message, Edited: inv.Edited, ThreadTS: inv.Thread.TS, Author: inv.By, Text: r.Text,
		Decision: &chat.Decision{Authorized: inv.role == policy.Authorized, Subject: subject, Untyped: inv.TS == ""},
	}
	// It takes the place of whatever its message said before the verb, so it keeps that.
	if said, err := inv.Index.Message(ctx, inv.Channel.ID, m.TS); err != nil {
		return err
	} else if said != nil && said.Decision == nil {
		m.Text, m.Files = strings.TrimSpace(said.Text+"\n\n"+m.Text), said.Files
	}
	return inv.Indexer.Add(ctx, m)
}

// nextTS dates what has no message in the chat: now, or after the thread's last
// message if the surface's clock is ahead of ours.
func (h *Handler) nextTS(ctx context.Context, t chat.Thread) (chat.TS, error) {
	messages, err := h.Index.Thread(ctx, t)
	at := h.Now()
	if n := len(messages); n > 0 && !messages[n-1].TS.Time().Before(at.Truncate(time.Microsecond)) {
		at = messages[n-1].TS.Time().Add(time.Microsecond)
	}
	return chat.At(at), err
}
