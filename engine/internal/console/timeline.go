package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A timelineEntry is an event, or several readings in a row, in words.
type timelineEntry struct {
	At   time.Time
	Kind evidence.Kind
	Text string
	Link span

	readings int
}

// A review's steps name no finding. They belong to the event that ends the review.
var (
	publishes = []evidence.Kind{evidence.FindingPublished, evidence.FindingUpdated}
	discards  = []evidence.Kind{evidence.Silence, evidence.FindingRepeated, evidence.WhatIf, evidence.QuestionAnswered, evidence.DesignAsked, evidence.EditApplied, evidence.EditFailed}
)

// timeline tells a finding's part of its thread's log: the reviews that made it,
// and every event that names it.
func timeline(f *finding.Finding, messages []chat.Message, events []evidence.Event) []timelineEntry {
	names := namesIn(messages, f)
	var entries []timelineEntry
	var steps []evidence.Event
	for _, e := range events {
		var told []evidence.Event
		switch {
		case slices.Contains(publishes, e.Kind):
			told, steps = steps, nil
		case slices.Contains(discards, e.Kind):
			steps = nil
		case e.Finding == "":
			steps = append(steps, e)
		}
		if e.Finding != f.Card.ID || e.Kind == evidence.DesignAsked {
			continue
		}
		for _, e := range append(told, e) {
			entries = tell(entries, e, names)
		}
	}
	return entries
}

// namesIn returns the names that go with people's ids, which are all that the log has.
func namesIn(messages []chat.Message, findings ...*finding.Finding) map[string]string {
	people := []chat.Person{local.Visitor}
	for _, m := range messages {
		people = append(people, m.Author)
	}
	for _, f := range findings {
		people = append(people, f.Request.By)
		for _, c := range f.Causes {
			people = append(people, c.Message.Author)
		}
		for _, p := range f.Proposals {
			people = append(people, p.By)
		}
	}
	names := map[string]string{}
	for _, p := range people {
		names[p.ID] = cmp.Or(p.Name, names[p.ID])
	}
	return names
}

func tell(entries []timelineEntry, e evidence.Event, names map[string]string) []timelineEntry {
	m, who := timelineEntry{At: e.At, Kind: e.Kind}, cmp.Or(names[e.By], e.By, "Someone")
	switch e.Kind {
	case evidence.MessageRead:
		if last := len(entries) - 1; last >= 0 && entries[last].Kind == e.Kind {
			m, entries = entries[last], entries[:last]
		}
		m.readings++
		m.Text = "Read " + plural(m.readings, "message")
	case evidence.DocumentRead:
		m.Text = "Read " + e.Document
	case evidence.WorkspaceSearch:
		m.Text = "Searched the scope: " + plural(len(e.Hits), "message")
	case evidence.CheckRun:
		m.Text, m.Link = "Ran", span{Text: e.Checker, Link: runLink(e.Run)}
	case evidence.PublishRefused:
		m.Text = "Held a result back: " + e.Reason
	case evidence.FindingPublished:
		m.Text = "Published the card"
	case evidence.FindingUpdated:
		m.Text = "Updated the card in place"
	case evidence.FindingRepeated:
		m.Text = who + " asked again, and the card still stood"
	case evidence.Silence:
		m.Text = "Posted nothing: " + e.Reason
	case evidence.QuestionAnswered, evidence.WhatIf:
		m.Text = "Answered a question from " + who
	case evidence.DesignAsked:
		m.Text = "Answered a question on the Design page"
	case evidence.FindingStale:
		m.Text, m.Link = "Marked it stale, after a change by", span{Text: who, Link: graphLink(e.Thread, e.Message)}
	case evidence.FindingSuperseded:
		m.Text, m.Link = "Replaced it with", span{Text: e.Successor, Link: findingLink(e.Successor)}
	case evidence.FindingResolved:
		m.Text = "Marked it resolved"
	case evidence.FindingDismissed:
		m.Text = who + " dismissed it"
	case evidence.FindingRestored:
		m.Text = who + " took a change back, which restored it"
	case evidence.RemarkAccepted:
		m.Text = who + " accepted a remark"
	case evidence.RemarkReopened:
		m.Text = who + " reopened a remark"
	case evidence.SignOffRecorded:
		m.Text = who + " signed off"
	case evidence.SignOffLapsed:
		m.Text = "A sign-off lapsed"
	case evidence.ChangeAsked:
		m.Text = "Asked whether a message changes an input. The rule: " + e.Rule
	case evidence.ChangeConfirmed:
		m.Text = who + " confirmed a change"
	case evidence.ChangeDenied:
		m.Text = who + " said that a figure was no change"
	case evidence.EditProposed:
		m.Text = "Proposed an edit to " + e.Document
	case evidence.EditDecided:
		m.Text = fmt.Sprintf("%s %s the edit", who, e.Reason)
	case evidence.EditApplied:
		m.Text = "Wrote " + e.Document
	case evidence.ClickRefused:
		m.Text = fmt.Sprintf("Refused %s’s click: %s", who, e.Reason)
	default:
		words := strings.ReplaceAll(string(e.Kind), "_", " ")
		m.Text = strings.TrimSuffix(strings.ToUpper(words[:1])+words[1:]+": "+e.Reason, ": ")
	}
	return append(entries, m)
}
