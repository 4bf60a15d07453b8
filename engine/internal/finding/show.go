package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// The actions of a card's buttons.
const (
	// These target a proposal.
	Approve = "approve"
	Reject  = "reject"
	// These target a finding.
	Details = "details"
	Dismiss = "dismiss"
	Misread = "misread"
	// SignOff targets a finding's Version.
	SignOff = "sign-off"
	// These target a remark, as "finding.remark".
	Accept = "accept"
	Reopen = "reopen"
	// Choose targets a choice, as "finding.question.choice".
	Choose = "choose"
)

// Show returns the card as it now stands, with its proposals, its buttons and what it watches.
func (f *Finding) Show() card.Card {
	c := f.withButtons()
	c.Watching, c.Inputs = f.inputs()
	c.Limits, c.Watched = append([]card.Limit{}, c.Limits...), c.Status == card.Live && len(f.Watches) > 0
	return c
}

func (f *Finding) withButtons() card.Card {
	c := f.Card
	c.Proposals, c.Unconfirmed = f.shownProposals(), f.unconfirmed()
	c.Buttons = []card.Button{{Label: "Details", Action: Details, Target: c.ID}}
	if f.Misreadable() != "" {
		c.Buttons = append(c.Buttons, card.Button{Label: "Not this quantity", Action: Misread, Target: c.ID})
	}
	if c.Status != card.Live {
		return c
	}
	c.Remarks, c.Questions = slices.Clone(c.Remarks), slices.Clone(c.Questions)
	for i, r := range c.Remarks {
		switch target := c.ID + "." + r.ID; {
		case r.Accepted != nil:
			c.Remarks[i].Buttons = []card.Button{{Label: "Reopen", Action: Reopen, Target: target}}
		case r.ID != "" && r.Level != card.Note:
			c.Remarks[i].Buttons = []card.Button{{Label: "Accept", Action: Accept, Target: target, Prompt: "Why does this remark call for no action?"}}
		}
	}
	for i, choices := range f.Choices {
		for j, choice := range choices {
			c.Questions[i].Buttons = append(c.Questions[i].Buttons, card.Button{Label: choice.Label, Action: Choose, Target: f.choiceID(i, j)})
		}
	}
	if f.CanBeUndone {
		c.Buttons = append(c.Buttons, card.Button{Label: "Not this quantity", Action: Misread, Target: c.Supersedes})
	}
	if len(c.Open(card.Error, card.Conflict)) > 0 {
		c.Buttons = append(c.Buttons, card.Button{Label: "Dismiss", Action: Dismiss, Target: c.ID, Prompt: "Why does the whole card not apply? To waive one remark, use Accept under Details."})
	} else if f.WhyUnsignable() == "" {
		c.Buttons = append(c.Buttons, card.Button{Label: "Sign off", Action: SignOff, Target: f.Version(), Prompt: "You approve this version, on these inputs. For what?"})
	}
	return c
}

func (f *Finding) shownProposals() []card.Proposal {
	proposals := []card.Proposal{}
	for _, p := range f.Proposals {
		shown := card.Proposal{ID: p.ID, Status: string(p.Status), Text: strings.TrimSpace(p.Text + " " + p.Result), Changes: p.Changes, Carried: p.Carried}
		if p.Status == Pending && f.Voids(p) {
			shown.Status = string(Void)
		} else if p.Status == Pending {
			shown.Buttons = []card.Button{
				{Label: "Approve", Action: Approve, Target: p.ID, Primary: true},
				{Label: "Reject", Action: Reject, Target: p.ID},
			}
		}
		proposals = append(proposals, shown)
	}
	return proposals
}

// Version names the finding with its documents, since a card can be updated in place while someone is signing it.
func (f *Finding) Version() string {
	return fmt.Sprintf("%s.%.8s", f.Card.ID, evidence.Digest(fmt.Append(nil, f.Basis.Documents)))
}

// Remark returns the remark that a button targets, or nil.
func (f *Finding) Remark(target string) *card.Remark {
	if id, ours := strings.CutPrefix(target, f.Card.ID+"."); ours {
		return f.Card.Remark(id)
	}
	return nil
}

// WhyUnsignable says what keeps anyone from signing the finding off, or returns "".
func (f *Finding) WhyUnsignable() string {
	c := f.Card
	switch {
	case c.Status != card.Live:
		return "the card is " + string(c.Status)
	case len(f.Draft.Subjects) == 0:
		return "the card is about no document"
	case len(c.Open(card.Conflict)) > 0:
		return "its inputs are in dispute"
	case len(f.Queries) > 0:
		return "a change to an input is unconfirmed"
	}
	return ""
}

// inputs lists the values whose change would be followed, by label, and counts the quantities that have them.
func (f *Finding) inputs() (inputs []card.Input, quantities int) {
	inputs = []card.Input{}
	for _, held := range f.Basis.Quantities {
		if held.Watched && len(held.Values) > 0 {
			quantities++
		}
		for i := 0; held.Watched && i < len(held.Values); i++ {
			inputs = append(inputs, card.Input{Label: held.Label, Value: held.Values[i].Number, Unit: held.Values[i].Unit})
		}
	}
	slices.SortFunc(inputs, func(a, b card.Input) int {
		return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Unit, b.Unit), cmp.Compare(a.Value, b.Value))
	})
	return inputs, quantities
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

// Head returns a thread's current finding, which is its newest that is not withdrawn, or nil. Findings are oldest first.
func Head(findings []*Finding) *Finding {
	for _, f := range slices.Backward(findings) {
		if !f.Withdrawn {
			return f
		}
	}
	return nil
}
