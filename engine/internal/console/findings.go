package console

import (
	"errors"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// A findingRow is a finding in a list.
type findingRow struct {
	card.Card
	Venue venue
	Since time.Time
}

func (v *visit) row(c card.Card, since time.Time) findingRow {
	return findingRow{c, v.venue(c.Thread.Channel), since}
}

func (v *visit) rows(listed []store.Listed) []findingRow {
	rows := make([]findingRow, len(listed))
	for i, l := range listed {
		rows[i] = v.row(l.Card, l.Since)
	}
	return rows
}

func listedID(l store.Listed) string { return l.Card.ID }

// A filter is a list to choose from, whose first option is to choose nothing.
type filter struct {
	Name, Label, Any, Chosen string
	Options                  []option
}

type option struct{ Value, Label string }

func optionsOf(values ...string) []option {
	options := make([]option, len(values))
	for i, value := range values {
		options[i] = option{value, value}
	}
	return options
}

var (
	statuses = []string{string(card.Live), string(card.Stale), string(card.Resolved), string(card.Dismissed)}
	outcomes = []string{string(card.Discrepancy), string(card.Open), string(card.Incomplete), string(card.Clean)}
)

func (v *visit) findingsPage() error {
	status, errStatus := v.oneOf("status", statuses...)
	outcome, errOutcome := v.oneOf("outcome", outcomes...)
	if err := errors.Join(errStatus, errOutcome); err != nil {
		return err
	}
	view, tag := v.view, store.State(card.Status(status), card.Outcome(outcome))
	channels := filter{Name: "channel", Label: "Channel", Any: "All channels", Chosen: v.query("channel")}
	if channels.Chosen != "" {
		view = view.Within(channels.Chosen)
	}
	for _, c := range v.channels {
		channels.Options = append(channels.Options, option{c.ID, v.venue(c.ID).ChoiceName()})
	}
	listed, errList := v.list(view, v.page(pageSize), tag)
	totals, errTotals := view.Totals(v.ctx, store.States)
	if err := errors.Join(errList, errTotals); err != nil {
		return err
	}
	listed, pages := paginate(v, listed, pageSize, listedID)
	return v.render("findings", "/findings", "Findings", struct {
		Filters  []filter
		Filtered bool
		Total    int
		Rows     []findingRow
		Pager    pager
	}{
		[]filter{{"status", "Status", "Any status", status, optionsOf(statuses...)}, {"outcome", "Outcome", "Any outcome", outcome, optionsOf(outcomes...)}, channels},
		status+outcome+channels.Chosen != "", totals[tag.Label], v.rows(listed), pages,
	})
}

func (v *visit) findingPage() error {
	f, err := v.finding(v.r.PathValue("id"))
	if err != nil {
		return err
	}
	t := f.Card.Thread
	findings, errFindings := v.findingsIn(t)
	messages, errMessages := v.engine.Reviewer.Index.Thread(v.ctx, t)
	events, errEvents := v.eventsIn(t)
	occasion, errOccasion := v.occasionOfCard(f)
	if err := errors.Join(errFindings, errMessages, errEvents, errOccasion); err != nil {
		return err
	}
	page := struct {
		transcript
		Card     cardView
		Occasion occasionView
		Chain    []findingRow
		Timeline []timelineEntry
		Slack    string
	}{transcript: v.transcriptOf(messages, f), Card: v.cardOf(f), Occasion: occasion, Timeline: timeline(f, messages, events), Slack: v.engine.Surfaces.For(t.Channel).Link(t, t.TS)}
	for _, link := range chainOf(f, findings) {
		page.Chain = append(page.Chain, v.row(link.Card, link.Published))
	}
	// A change that was made elsewhere belongs to the story too.
	for _, cause := range f.Causes {
		if m, err := v.message(cause.Message.Key); err != nil {
			return err
		} else if m != nil && m.Thread() != t {
			page.Messages = append(page.Messages, v.said(*m, f))
		}
	}
	v.markSeen(f.Card)
	return v.render("finding", "/findings", f.Card.Headline, page)
}

// chainOf returns the findings that f replaced, f, and those that replaced it, oldest first.
func chainOf(f *finding.Finding, thread []*finding.Finding) []*finding.Finding {
	chain := []*finding.Finding{f}
	for _, earlier := range slices.Backward(thread) {
		if earlier.Card.ID == chain[0].Card.Supersedes {
			chain = slices.Insert(chain, 0, earlier)
		}
	}
	for _, later := range thread {
		if later.Card.ID == chain[len(chain)-1].Card.SupersededBy {
			chain = append(chain, later)
		}
	}
	return chain
}

// said is a message as a thread shows it.
type said struct {
	chat.Message
	Venue       venue
	Attachments []span
	// ShowChannel is set where the page does not make plain which channel it is from.
	ShowChannel bool
	// Invalidates is the link to what it made stale, if it did.
	Invalidates string
	// Passages and Plot are set if it is Rev's answer to a question.
	Passages []card.Passage
	Plot     *span
	// Answers are the buttons under a question or an answer of Rev's.
	Answers offer
}

// said shows a message beside a finding, or on its own if f is nil.
func (v *visit) said(m chat.Message, f *finding.Finding) said {
	s := said{Message: m, Venue: v.venue(m.Channel.ID)}
	for _, file := range m.Files {
		s.Attachments = append(s.Attachments, span{Text: file.Name, Link: documentLink(m.Key() + "/" + file.ID)})
	}
	if f != nil && slices.ContainsFunc(f.Causes, func(c finding.Cause) bool { return c.Message.Key == m.Key() }) {
		s.ShowChannel, s.Invalidates = m.Thread() != f.Card.Thread, graphLink(f.Card.Thread, m.Key())
	}
	return s
}
