package finding

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// A Proposal is a change to a copy of one document, which takes one approval.
type Proposal struct {
	// Edit is the figure that the proposal is about, and More those that follow from it.
	Edit

	More   []Edit          `json:"more,omitempty"`
	ID     string          `json:"id"`
	Source evidence.Source `json:"source"`
	Text   string          `json:"text"`
	// Changes describes each edit, if there are several.
	Changes []string `json:"changes,omitempty"`
	// Left names the places that it cannot bring up to date.
	Left string `json:"left,omitempty"`
	// Remarks holds the ids of the remarks whose figures it would change.
	Remarks []string `json:"remarks,omitempty"`

	Status ProposalStatus `json:"status"`
	By     chat.Person    `json:"by,omitzero"`
	// Result says what came of it.
	Result string `json:"result,omitempty"`
	// Copy is the file that it has been applied to.
	Copy chat.File `json:"copy,omitzero"`
	// Carried is set if it was decided on an earlier card.
	Carried bool `json:"carried,omitempty"`
}

// An Edit replaces one printed number.
type Edit struct {
	// Digits is where the number is, and Value what With spells. Both of those are empty if it only takes text out.
	Digits document.Span      `json:"digits"`
	Value  evidence.Reference `json:"value"`
	With   string             `json:"with"`
}

// ProposalStatus is where a proposal stands.
type ProposalStatus string

// A proposal is decided once. An approved one is then applied, or fails.
const (
	Pending  ProposalStatus = "pending"
	Approved ProposalStatus = "approved"
	Applied  ProposalStatus = "applied"
	Failed   ProposalStatus = "failed"
	Rejected ProposalStatus = "rejected"
	// Void is how a pending proposal shows once it can no longer be made.
	Void ProposalStatus = "void"
)

// Edits returns all that it writes.
func (p Proposal) Edits() (edits []document.Edit) {
	for _, e := range append([]Edit{p.Edit}, p.More...) {
		edits = append(edits, document.Edit{At: e.Digits, With: e.With})
	}
	return edits
}

// Same reports whether two proposals make the same edits.
func (p Proposal) Same(other Proposal) bool {
	return p.Source.SHA256 == other.Source.SHA256 && slices.Equal(p.Edits(), other.Edits())
}

// Voids reports whether the finding is out of date, no longer knows the place of a proposal, or has had a figure accepted that it would change.
func (f *Finding) Voids(p Proposal) bool {
	return f.Card.Status != card.Live || slices.Contains(f.Reread, p.Source.SHA256) || slices.ContainsFunc(p.Remarks, f.Card.IsAccepted)
}

// Proposal returns the proposal with an id, or nil.
func (f *Finding) Proposal(id string) *Proposal {
	if i := slices.IndexFunc(f.Proposals, func(p Proposal) bool { return p.ID == id }); i >= 0 {
		return &f.Proposals[i]
	}
	return nil
}

// Offer gives a finding that has just been rendered a proposal, which would change the figures of the remarks of some kinds.
func (f *Finding) Offer(p Proposal, kinds []string) {
	for _, kind := range kinds {
		p.Remarks = append(p.Remarks, f.kinds[kind])
	}
	f.Proposals = append(f.Proposals, p)
}
