// Package card is what Rev shows of a finding: one model, which the terminal,
// JSON, SARIF and Slack all render. Every string in it is plain text that may
// quote users, so a renderer escapes all of them.
package card

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// Status is where a finding stands in its life.
type Status string

// A finding is live until an input changes, it is put right or it is waved off.
const (
	Live      Status = "live"
	Stale     Status = "stale"
	Resolved  Status = "resolved"
	Dismissed Status = "dismissed"
)

// Outcome is what a review concluded.
type Outcome string

// The outcomes, from the best to the worst.
const (
	Clean       Outcome = "clean"
	Incomplete  Outcome = "unchecked"
	Open        Outcome = "question"
	Discrepancy Outcome = "discrepancy"
)

// A Card is a finding with its references filled in.
type Card struct {
	ID     string      `json:"finding_id"`
	Thread chat.Thread `json:"thread"`
	Status Status      `json:"status"`
	// StatusNote says why the card is no longer live.
	StatusNote   string  `json:"status_note,omitempty"`
	Outcome      Outcome `json:"outcome"`
	Supersedes   string  `json:"supersedes,omitempty"`
	SupersededBy string  `json:"superseded_by,omitempty"`
	Revision     chat.TS `json:"requirements_revision"`
	// Headline is the outcome in a few words, with what was reviewed.
	Headline string `json:"headline"`
	// Tally says how many printed results were reproduced.
	Tally string `json:"tally"`
	// Change says how this card differs from the one that it supersedes.
	Change string `json:"change,omitempty"`
	// Answer replies to a question that was put to Rev.
	Answer       string     `json:"answer,omitempty"`
	Remarks      []Remark   `json:"remarks"`
	WhyItMatters string     `json:"why_it_matters"`
	Rows         []Row      `json:"reproduced"`
	Limits       []Limit    `json:"limits,omitzero"`
	Watching     []Input    `json:"watching,omitzero"`
	Assumptions  []string   `json:"assumptions"`
	Inferred     []string   `json:"inferred"`
	Notices      []string   `json:"evidence_notices"`
	Resolution   string     `json:"resolution"`
	Questions    []Question `json:"questions"`
	Unconfirmed  []Query    `json:"unconfirmed,omitempty"`
	Proposals    []Proposal `json:"proposals"`
	Sources      []Source   `json:"sources"`
	Runs         []Run      `json:"runs"`
	Policy       string     `json:"policy_digest"`
	Buttons      []Button   `json:"-"`
}

// Level sorts remarks by what they ask of the reader.
type Level string

// Errors and conflicts make up the discrepancy. Notes and gaps do not.
const (
	Error     Level = "error"
	Conflict  Level = "conflict"
	Note      Level = "note"
	Unchecked Level = "unchecked"
)

// A Remark is a sentence or two about a place. Text names the place too.
type Remark struct {
	Level    Level  `json:"level"`
	Text     string `json:"text"`
	Document string `json:"document,omitempty"`
	Line     int    `json:"line,omitempty"`
	// Also lists the other places that the same is true of.
	Also []Place `json:"also,omitempty"`
	// Failed marks a file that could not be read, or a checker that could not finish.
	Failed  bool `json:"failed,omitempty"`
	ByModel bool `json:"by_model,omitempty"`
}

// A Place is somewhere in a document, or in a message if it names none.
type Place struct {
	Document string `json:"document,omitempty"`
	Locator  string `json:"locator,omitempty"`
	Line     int    `json:"line,omitempty"`
}

// A Row is one value that a run computed, beside the printed one if any.
type Row struct {
	Label    string   `json:"label"`
	Computed float64  `json:"computed"`
	Unit     string   `json:"unit"`
	RunID    string   `json:"run_id"`
	Printed  *float64 `json:"printed,omitempty"`
	Matches  *bool    `json:"matches,omitempty"`
	// Passes is the verdict of the check that this value was put to, if any.
	Passes *bool `json:"passes,omitempty"`
	// ComputedText and PrintedText are the values as shown, with their units.
	ComputedText string `json:"computed_text"`
	PrintedText  string `json:"printed_text,omitempty"`
	// ByModel marks a value whose inputs only a model read.
	ByModel bool `json:"by_model,omitempty"`
}

// Wrong reports whether the row shows a mismatch or a failed check.
func (r Row) Wrong() bool {
	return r.Matches != nil && !*r.Matches || r.Passes != nil && !*r.Passes
}

// A Limit is a value beside the bounds that it must keep to.
type Limit struct {
	Label    string   `json:"label"`
	Computed float64  `json:"computed"`
	Unit     string   `json:"unit"`
	Min      *float64 `json:"min,omitempty"`
	Max      *float64 `json:"max,omitempty"`
	Holds    bool     `json:"holds"`
	// Margin is the distance to the nearer bound, and negative past it.
	Margin float64 `json:"margin"`
	// MarginUnit is set if that is not in Unit, as with the dB between two levels in dBm.
	MarginUnit string `json:"margin_unit,omitempty"`
	RunID      string `json:"run_id"`
	// Text is all of it as shown.
	Text string `json:"text"`
}

// Broken reports whether the value is past a bound.
func (l Limit) Broken() bool { return !l.Holds }

// An Input is a value whose change Rev would follow.
type Input struct {
	Label string  `json:"label"`
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

// A Question is a decision that only a person can make.
type Question struct {
	To   string `json:"to"`
	ToID string `json:"to_id,omitempty"`
	Ask  string `json:"ask"`
	// Carried is set when an earlier card asked it, so nobody is pinged again.
	Carried bool `json:"carried,omitempty"`
}

// A Query is a possible change that nobody has confirmed. The card is computed without it.
type Query struct {
	ID   string `json:"query_id"`
	Text string `json:"text"`
	// Message is the key of the one whose author can say.
	Message  string `json:"message"`
	Author   string `json:"author"`
	AuthorID string `json:"author_id"`
	Link     string `json:"link,omitempty"`
	// Rule names the resolver's rule that left it open.
	Rule    string   `json:"rule"`
	Buttons []Button `json:"-"`
}

// A Proposal is an edit that waits for a click, or the record of one.
type Proposal struct {
	ID string `json:"proposal_id"`
	// Status is pending, applied, rejected, failed or void.
	Status string `json:"status"`
	// Text describes the edit and, once it is decided, what came of it.
	Text    string   `json:"text"`
	Buttons []Button `json:"-"`
}

// A Source is a document or a message that the finding rests on.
type Source struct {
	Kind     string `json:"kind"` // "document" or "message"
	ID       string `json:"id"`   // the file's name or the message's ts
	Revision string `json:"revision,omitempty"`
	SHA256   string `json:"sha256,omitempty"`
	Locator  string `json:"locator,omitempty"` // for a message, its channel
	Quote    string `json:"quote,omitempty"`
	Author   string `json:"author,omitempty"`
	Channel  string `json:"channel,omitempty"`
	Link     string `json:"link,omitempty"`
}

// A Run names one execution of a checker.
type Run struct {
	Checker string `json:"checker"`
	Version string `json:"version"`
	RunID   string `json:"run_id"`
}

// A Button comes back as a chat.Click with the same Action and Target.
type Button struct {
	Label   string
	Action  string
	Target  string
	Primary bool
	// Prompt, if set, asks the person for the click's Reason first.
	Prompt string
}

// Said returns the text of the remarks at the given levels, in the card's order.
func (c Card) Said(levels ...Level) []string {
	texts := []string{}
	for _, remark := range c.Remarks {
		for _, level := range levels {
			if remark.Level == level {
				texts = append(texts, remark.Text)
			}
		}
	}
	return texts
}

// Count returns how many places the remarks at a level are about.
func (c Card) Count(level Level) (n int) {
	for _, remark := range c.Remarks {
		if remark.Level == level {
			n += 1 + len(remark.Also)
		}
	}
	return n
}

// Checks counts the results and the limits that were checked.
func (c Card) Checks() int { return len(c.Rows) + len(c.Limits) }

// Fails reports whether the card has a discrepancy, or the review broke down somewhere.
func (c Card) Fails() bool {
	return slices.ContainsFunc(c.Remarks, func(r Remark) bool { return r.Level == Error || r.Level == Conflict || r.Failed })
}
