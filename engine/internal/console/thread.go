package console

import (
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A thread's page shows at most so many of its newest messages, after its first, and so many of its newest events.
const mostMessages, mostEntries = 60, 200

// A transcript is a thread's messages, less the Earlier ones.
type transcript struct {
	Messages []said
	Earlier  int
}

// transcriptOf shows messages beside a finding, or on their own if f is nil.
func (v *visit) transcriptOf(messages []chat.Message, f *finding.Finding) transcript {
	t := transcript{Earlier: max(0, len(messages)-mostMessages-1)}
	for i, m := range messages {
		if i == 0 || i > t.Earlier {
			t.Messages = append(t.Messages, v.said(m, f))
		}
	}
	return t
}

// threadPage shows what was said in a thread and all that Rev did there, with or without a card.
func (v *visit) threadPage() error {
	t := chat.Thread{Channel: v.r.PathValue("channel"), TS: chat.TS(v.r.PathValue("ts"))}
	if !v.sees(t.Channel) {
		return notFound("thread")
	}
	findings, errFindings := v.findingsIn(t)
	messages, errMessages := v.engine.Reviewer.Index.Thread(v.ctx, t)
	events, errEvents := v.eventsIn(t)
	if err := errors.Join(errFindings, errMessages, errEvents); err != nil {
		return err
	} else if len(messages)+len(events) == 0 {
		return notFound("thread")
	}
	page := struct {
		transcript
		Thread   chat.Thread
		Venue    venue
		Slack    string
		Cards    []findingRow
		Timeline []timelineEntry
	}{transcript: v.transcriptOf(messages, nil), Thread: t, Venue: v.venue(t.Channel), Slack: v.engine.Surfaces.For(t.Channel).Link(t, t.TS)}
	for _, f := range slices.Backward(findings) {
		page.Cards = append(page.Cards, v.row(f.Card, f.Published))
	}
	names := namesIn(messages, findings...)
	for _, e := range events {
		page.Timeline = tell(page.Timeline, e, names)
	}
	page.Timeline = page.Timeline[max(0, len(page.Timeline)-mostEntries):]
	return v.render("thread", "/findings", "A thread in "+page.Venue.String(), page)
}
