package finding

import (
	"encoding/json"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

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
		said = append(said, laterFields(c)...)
	}
	data, _ := json.Marshal(said) // all of it came from JSON
	return evidence.Digest(data)
}

// laterFields returns the fields that were added to cards along with Subject. An older card has none of them.
func laterFields(c card.Card) []any {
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
