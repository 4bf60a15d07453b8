package audit

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A Decision is something that a card waits for a person to do.
type Decision struct {
	// Act is answer, fix, approve or recompute.
	Act  string
	From chat.Person
	Text string
}

// Outstanding returns what a finding waits for. An error is for whoever posted
// the document, and an edit for whoever asked, though a policy may let others act.
func Outstanding(f *finding.Finding) []Decision {
	c := f.Card
	if c.Status == card.Stale && c.SupersededBy == "" && !f.Withdrawn {
		return []Decision{{"recompute", f.Request.By, c.StatusNote}}
	} else if c.Status != card.Live {
		return nil
	}
	var decisions []Decision
	for _, q := range c.OpenQuestions() {
		decisions = append(decisions, Decision{"answer", chat.Person{ID: q.ToID, Name: q.To}, q.Ask})
	}
	if errors := c.Open(card.Error); len(errors) > 0 {
		decisions = append(decisions, Decision{"fix", author(f), errors[0].Text})
	}
	for _, p := range f.Proposals {
		if p.Status == finding.Pending && !f.Voids(p) {
			decisions = append(decisions, Decision{"approve", f.Request.By, p.Text})
		}
	}
	return decisions
}

func author(f *finding.Finding) chat.Person {
	for _, s := range f.Sources {
		if s.Thread == f.Card.Thread && slices.Contains(f.Draft.Subjects, s.Key) {
			return s.Author
		}
	}
	return f.Request.By
}
