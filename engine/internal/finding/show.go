package finding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
)

// The actions of a card's buttons. The first two target a proposal, and the
// next two a finding.
const (
	Approve = "approve"
	Reject  = "reject"
	Dismiss = "dismiss"
	Misread = "misread"
	// Choose targets a choice, as "finding.question.choice".
	Choose = "choose"
)

// Show returns the card as it now stands, with its proposals, its buttons and what it watches.
func (f *Finding) Show() card.Card {
	c := f.withButtons()
	c.Watching, c.Limits = f.inputs(), append([]card.Limit{}, c.Limits...)
	return c
}

// Voids reports whether the finding is out of date, or no longer knows the place of a proposal.
func (f *Finding) Voids(p Proposal) bool {
	return f.Card.Status != card.Live || slices.Contains(f.Reread, p.Source.SHA256)
}

func (f *Finding) withButtons() card.Card {
	c := f.Card
	c.Proposals, c.Unconfirmed = []card.Proposal{}, f.unconfirmed()
	for _, p := range f.Proposals {
		shown := card.Proposal{ID: p.ID, Status: string(p.Status), Text: strings.TrimSpace(p.Text + " " + p.Result)}
		if p.Status == Pending && f.Voids(p) {
			shown.Status = string(Void)
		} else if p.Status == Pending {
			shown.Buttons = []card.Button{
				{Label: "Approve", Action: Approve, Target: p.ID, Primary: true},
				{Label: "Reject", Action: Reject, Target: p.ID},
			}
		}
		c.Proposals = append(c.Proposals, shown)
	}
	for i, choices := range f.Choices {
		for j, choice := range choices {
			if c.Status == card.Live {
				c.Buttons = append(c.Buttons, card.Button{Label: choice.Label, Action: Choose, Target: f.choiceID(i, j)})
			}
		}
	}
	if c.Status == card.Live && f.Wrong() {
		c.Buttons = append(c.Buttons, card.Button{Label: "Dismiss", Action: Dismiss, Target: c.ID, Prompt: "Why does this finding not apply?"})
	}
	if f.Misreadable() != "" {
		c.Buttons = append(c.Buttons, card.Button{Label: "Not this quantity", Action: Misread, Target: c.ID})
	}
	return c
}

// inputs lists the values whose change would be followed, by label.
func (f *Finding) inputs() []card.Input {
	inputs := []card.Input{}
	for _, held := range f.Basis.Quantities {
		for i := 0; held.Watched && i < len(held.Values); i++ {
			inputs = append(inputs, card.Input{Label: held.Label, Value: held.Values[i].Number, Unit: held.Values[i].Unit})
		}
	}
	slices.SortFunc(inputs, func(a, b card.Input) int {
		return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Unit, b.Unit), cmp.Compare(a.Value, b.Value))
	})
	return inputs
}

// Misreadable returns the key of the change that made the finding stale, if a
// person can still say that it was about something else.
func (f *Finding) Misreadable() string {
	i := slices.IndexFunc(f.Causes, func(c Cause) bool { return c.Misread != "" })
	if i < 0 || f.Card.Status != card.Stale && f.Card.Status != card.Resolved || f.Withdrawn {
		return ""
	}
	return f.Causes[i].Misread
}

// Proposal returns the proposal with an id, or nil.
func (f *Finding) Proposal(id string) *Proposal {
	if i := slices.IndexFunc(f.Proposals, func(p Proposal) bool { return p.ID == id }); i >= 0 {
		return &f.Proposals[i]
	}
	return nil
}

// Head returns the finding that speaks for a thread, given all of the thread's
// oldest first, or nil.
func Head(findings []*Finding) *Finding {
	for _, f := range slices.Backward(findings) {
		if !f.Withdrawn {
			return f
		}
	}
	return nil
}
