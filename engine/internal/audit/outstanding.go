package audit

import (
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A Decision is something that a card waits for a person to do.
type Decision struct {
	// Act is answer, fix, approve, post or recompute.
	Act  string
	From chat.Person
	Text string
}

// Outstanding returns what a finding waits for. An error is for whoever posted
// the document, and an edit for whoever asked, though a policy may let others act.
func Outstanding(f *finding.Finding) []Decision {
	c := f.Card
	if f.AwaitsReplacement() {
		return []Decision{{"recompute", f.Request.By, c.StatusNote}}
	} else if c.Status != card.Live {
		return nil
	}
	var decisions []Decision
	for _, q := range c.OpenQuestions() {
		decisions = append(decisions, Decision{"answer", chat.Person{ID: q.ToID, Name: q.To}, q.Ask})
	}
	errors := c.Open(card.Error)
	for _, p := range f.Proposals {
		if p.Status == finding.Applied {
			errors = slices.DeleteFunc(errors, func(r card.Remark) bool { return slices.Contains(p.Remarks, r.ID) })
		}
	}
	if len(errors) > 0 {
		decisions = append(decisions, Decision{"fix", author(f), summarize(errors)})
	}
	if slices.ContainsFunc(f.Proposals, func(p finding.Proposal) bool { return p.Status == finding.Applied }) {
		decisions = append(decisions, Decision{"post", author(f), "Read the edited copy, and post it in the thread. It counts for nothing until then."})
	}
	for _, p := range f.Proposals {
		if p.Status == finding.Pending && !f.Voids(p) {
			decisions = append(decisions, Decision{"approve", f.Request.By, p.Text})
		}
	}
	return decisions
}

// summarize gives the first error, and counts the rest as a card's headline does: a slip once for each place.
func summarize(errors []card.Remark) string {
	more := len(errors) - 1
	for _, r := range errors {
		if r.Topic == card.Slip {
			more += len(r.Also)
		}
	}
	if more > 0 {
		return fmt.Sprintf("%s And %d more.", errors[0].Text, more)
	}
	return errors[0].Text
}

func author(f *finding.Finding) chat.Person {
	for _, s := range f.Sources {
		if s.Thread == f.Card.Thread && slices.Contains(f.Draft.Subjects, s.Key) {
			return s.Author
		}
	}
	return f.Request.By
}
