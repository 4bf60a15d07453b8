package finding

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// A Finding is a published draft, with all that it takes to keep it true.
type Finding struct {
	Card    card.Card `json:"card"`
	Draft   Draft     `json:"draft"`
	Request Request   `json:"request"`
	// Sources are in the order of Card.Sources.
	Sources   []evidence.Source `json:"sources"`
	Verdicts  []Verdict         `json:"verdicts,omitempty"`
	Proposals []Proposal        `json:"proposals,omitempty"`
	// Choices holds, for each question, the answers that a button can give.
	Choices [][]Choice `json:"choices,omitempty"`
	// Quotations holds what the card quotes from each source, so that it can be erased.
	Quotations map[string][]string `json:"quotations,omitempty"`
	// Work sets out the runs' inputs and results. It is kept in the thread's memory.
	Work      string    `json:"-"`
	Published time.Time `json:"published"`

	Basis Basis `json:"basis"`
	// Graph is stored apart, and only while the finding is watched. Heard is the position of the last change that it has heard.
	Graph *graph.Graph `json:"-"`
	Heard int64        `json:"-"`
	// Watches holds the index terms of the messages that could change the basis.
	Watches []string `json:"watches"`
	// Seen is the time of the newest message or edit in the thread that the review read.
	Seen chat.TS `json:"seen"`
	// Asks holds what this finding and those before it have asked.
	Asks []graph.Ask `json:"asks,omitempty"`
	// Queries holds the possible changes that are unconfirmed, while it is watched.
	Queries []Query `json:"queries,omitempty"`
	// Since is what Began gives, if that is not the time of its own request.
	Since chat.TS `json:"since,omitempty"`

	// Causes lists the changes since it was published, if it is stale.
	Causes []Cause `json:"causes,omitempty"`
	// CanBeUndone is set if the change that called for it can be taken back, on the finding that it supersedes.
	CanBeUndone bool `json:"can_be_undone,omitempty"`
	// Reread holds the digests of its documents that a later release reads otherwise. Its places in those are void.
	Reread []string `json:"reread,omitempty"`
	// Withdrawn marks a finding that only a misread change had called for.
	Withdrawn bool     `json:"withdrawn,omitempty"`
	Delivery  Delivery `json:"delivery,omitzero"`

	// kinds holds the id of the remark of each Kind, in a finding that has just been rendered.
	kinds map[string]string
}

// A Basis is what a finding rests on, with what it takes to gather the same sources again.
type Basis struct {
	graph.Basis

	Unseen map[string]chat.TS  `json:"unseen,omitempty"`
	Quoted []dossier.Quotation `json:"quoted,omitempty"`
}

// A Request is who wanted a thread reviewed.
type Request struct {
	Channel chat.Channel `json:"channel"`
	Thread  chat.Thread  `json:"thread"`
	Trigger chat.TS      `json:"trigger"`
	// Edited is when the trigger was written, if it has been edited.
	Edited chat.TS     `json:"edited,omitempty"`
	By     chat.Person `json:"by"`
	// Answer is set if Rev owes a reply whatever it finds.
	Answer bool `json:"answer,omitempty"`
	// Gate, Replacing, After and Unposted are as in an evidence.Occasion.
	Gate      string `json:"gate,omitempty"`
	Replacing string `json:"replacing,omitempty"`
	After     string `json:"after,omitempty"`
	Unposted  bool   `json:"-"`
}

// Occasion returns what a run keeps of the request.
func (r Request) Occasion() evidence.Occasion {
	return evidence.Occasion{Message: r.Message(), By: chat.Person{ID: r.By.ID, Name: r.By.Name}, Gate: r.Gate, Replacing: r.Replacing, After: r.After, Unposted: r.Unposted}
}

// Message returns the key of the message that asked.
func (r Request) Message() string { return chat.Message{Channel: r.Channel, TS: r.Trigger}.Key() }

// Written returns when the request's message was last written, in microseconds.
func (r Request) Written() int64 { return max(r.Trigger.Micros(), r.Edited.Micros()) }

// A Verdict counts the cases in which a conclusion's check passed and failed.
type Verdict struct {
	Claim  string `json:"claim"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`
}

// A Cause is a message that changed what a finding rests on.
type Cause struct {
	Message evidence.Source `json:"message"`
	// Act says what its author did, and Changes what came of it.
	Act     string   `json:"act"`
	Changes []string `json:"changes,omitempty"`
	// Moves has those of the changes that are to an input, in their parts.
	Moves []card.Move `json:"moves,omitempty"`
	// Misread is the key under which the message can be taken back, if it can.
	Misread string `json:"misread,omitempty"`
	// Settles marks a new document, or a word from someone who was asked.
	Settles bool `json:"settles,omitempty"`
	// Rule and Evidence say how the message's first change was resolved, in none of its words.
	Rule     string   `json:"rule,omitempty"`
	Evidence []string `json:"evidence,omitempty"`
}

// Wrong reports whether the finding has a discrepancy.
func (f *Finding) Wrong() bool { return f.Draft.Wrong() }

// Covers reports whether the finding's review had read the message that makes a request.
func (f *Finding) Covers(req Request) bool {
	return f.Seen.Micros() >= req.Written()
}

// Watching returns the terms that concern the finding now. A stale one goes on
// collecting causes until it is replaced.
func (f *Finding) Watching() []string {
	if f.Card.Status == card.Live || f.Card.Status == card.Stale && f.Card.SupersededBy == "" && !f.Withdrawn {
		return f.Watches
	}
	return nil
}

// Fingerprint digests all that a card says and that never changes. Its list of
// fields is a stored format: a later field may add to it only where a finding has that field.
func (f *Finding) Fingerprint() string {
	c := f.Card
	said := []any{
		c.ID, c.Thread, c.Outcome, c.Supersedes, c.Revision, c.Headline, c.Tally, c.Change, c.Answer, c.WhyItMatters, c.Resolution,
		c.Policy, c.Assumptions, c.Inferred, c.Notices, f.Basis.Documents,
	}
	for _, r := range c.Remarks {
		said = append(said, r.Level, r.Text)
	}
	for _, r := range c.Rows {
		said = append(said, r.Label, r.Computed, r.Unit, r.RunID, r.Printed, r.Matches, r.Passes, r.ComputedText, r.PrintedText)
	}
	for _, l := range c.Limits {
		said = append(said, l)
	}
	for _, w := range c.Workbooks {
		said = append(said, w)
	}
	for _, q := range c.Questions {
		said = append(said, q.ToID, q.To, q.Ask)
	}
	for _, s := range c.Sources {
		said = append(said, s.Kind, s.ID, s.SHA256, s.Locator, s.Quote)
	}
	for _, r := range c.Runs {
		said = append(said, r.RunID)
	}
	if c.Subject != "" {
		said = append(said, briefs(c)...)
	}
	data, _ := json.Marshal(said) // all of it came from JSON
	return evidence.Digest(data)
}

// briefs returns the fields that a card has if it has a subject.
func briefs(c card.Card) []any {
	said := []any{c.Subject, c.Comparison.Mended, c.Comparison.Deleted, c.Comparison.Dropped}
	for _, cause := range c.Comparison.Causes {
		said = append(said, cause.By, cause.Act)
		for _, m := range cause.Inputs {
			said = append(said, m.Label, m.Was, m.Now)
		}
	}
	for _, r := range c.Replaced {
		said = append(said, r.Label, r.Printed, r.Used, r.From)
	}
	for _, r := range c.Remarks {
		if said = append(said, r.ID, r.Brief); r.Accepted != nil {
			said = append(said, r.Accepted.Record, r.Accepted.By, r.Accepted.Reason)
		}
		for _, at := range r.Also {
			said = append(said, at.Text)
		}
	}
	for _, r := range c.Rows {
		said = append(said, r.Name, r.Was, r.Behind, r.Working)
	}
	return said
}

// AddsNothingTo reports whether a finding says no more than a standing one. A
// model words things anew each time, so only its rows count.
func (f *Finding) AddsNothingTo(standing *Finding) bool {
	modelled := slices.ContainsFunc(standing.Card.Rows, func(r card.Row) bool { return r.ByModel })
	gist := func(f *Finding) []card.Remark {
		return slices.DeleteFunc(slices.Clone(f.Card.Remarks), func(r card.Remark) bool { return r.ByModel || modelled && r.Level == card.Unchecked })
	}
	same := func(a, b card.Remark) bool { return a.Level == b.Level && a.Text == b.Text && a.Document == b.Document }
	sameLimit := func(a, b card.Limit) bool { return a.Text == b.Text }
	shown := map[string]bool{}
	for _, row := range standing.Card.Rows {
		shown[row.ComputedText+" "+row.PrintedText] = true
	}
	return slices.Equal(f.Basis.Documents, standing.Basis.Documents) && slices.EqualFunc(gist(f), gist(standing), same) &&
		(standing.Wrong() || !f.Wrong()) && (standing.Card.Limits == nil || slices.EqualFunc(f.Card.Limits, standing.Card.Limits, sameLimit)) &&
		!slices.ContainsFunc(f.Card.Rows, func(row card.Row) bool { return !shown[row.ComputedText+" "+row.PrintedText] })
}
