package finding

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/graph"
)

// Blank takes away all that the finding concluded, since any of that may give away
// a source. It keeps its runs, its place among the thread's cards and the sources that may stay.
func (f *Finding) Blank(stays func(evidence.Source) bool) {
	c := f.Card
	blank := Finding{
		Request: f.Request, Published: f.Published, Seen: f.Seen, Asks: f.Asks, Withdrawn: f.Withdrawn, Delivery: f.Delivery,
		Basis: Basis{Basis: graph.Basis{Documents: f.Basis.Documents}},
		Card: card.Card{
			ID: c.ID, Thread: c.Thread, Status: c.Status, Outcome: c.Outcome, Supersedes: c.Supersedes, SupersededBy: c.SupersededBy,
			Revision: c.Revision, Policy: c.Policy, Runs: c.Runs, SignOffs: c.SignOffs, Headline: Erased,
			// The contract has these as lists, never as null.
			Remarks: []card.Remark{}, Rows: []card.Row{}, Questions: []card.Question{}, Sources: []card.Source{},
			Assumptions: []string{}, Inferred: []string{}, Notices: []string{},
		},
	}
	for i, source := range f.Sources {
		if stays(source) {
			blank.Sources, blank.Card.Sources = append(blank.Sources, source), append(blank.Card.Sources, c.Sources[i])
			if slices.Contains(f.Draft.Subjects, source.Key) {
				blank.Draft.Subjects = append(blank.Draft.Subjects, source.Key)
			}
		}
	}
	*f = blank
}

// Recause replaces the finding's causes, and rewrites its status note to match.
func (f *Finding) Recause(causes []Cause) {
	_, rest, told := strings.Cut(f.Card.StatusNote, f.Story())
	if f.Causes = causes; told {
		f.Card.StatusNote = f.Story() + rest
	} else if f.Card.Status != card.Dismissed {
		f.Card.StatusNote = f.Story()
	}
}
