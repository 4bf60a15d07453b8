package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// A NoEditError is the reason why an edit cannot be proposed.
type NoEditError string

func (e NoEditError) Error() string { return "that edit cannot be proposed: " + string(e) }

const (
	// maxProposals keeps a card from becoming a wall of buttons.
	maxProposals = 5
	// maxUneditable bounds the proposals that are tried in vain, since each try reads the whole file again.
	maxUneditable = 10
	// maxEdits is more figures than a person would look over before they approve.
	maxEdits = 50
)

// A Correction is what a planner would have changed in a copy of one document.
type Correction struct {
	// Revisions start with the figure that it is about.
	Revisions []finding.Revision
	// Kinds are those of the remarks whose figures it would change.
	Kinds []string
	// CatchUp is set if it follows a change, and does not mend a slip.
	CatchUp bool
	// Left holds the places that it cannot bring up to date.
	Left []evidence.Reference
}

type proposal struct {
	finding.Proposal

	kinds []string
}

// ProposeEdit is the tool that offers to put a row's computed value in place of
// its printed one. Rows holds every row for that printed result: if they differ,
// its inputs are in dispute. It returns the id to put among a draft's edits.
func (s *Session) ProposeEdit(ctx context.Context, rows []finding.Row, kind string) (id string, _ error) {
	switch {
	case len(rows) != 1:
		return "", NoEditError("its inputs are in dispute")
	case rows[0].Printed == nil || rows[0].Computed.To != evidence.Output:
		return "", NoEditError("it must replace a printed result with a run's output")
	}
	row := rows[0]
	printed, err := s.record.Judge(row)
	if err != nil {
		return "", err
	}
	switch figure, _ := s.Source(row.Printed.Source).FigureAt(row.Printed.Span); {
	case printed.Matches:
		return "", NoEditError("the printed result is right")
	case !fact.Same(figure.Value, printed.Value):
		return "", NoEditError("it is not a plain number in a document")
	}
	return s.Propose(ctx, Correction{Revisions: []finding.Revision{{At: *row.Printed, Value: &row.Computed}}, Kinds: []string{kind}})
}

// CanPropose reports whether the card has room for an edit, and someone to approve it.
func (s *Session) CanPropose() bool {
	room := maxProposals
	if s.brief.Alone {
		room = s.brief.Edits
	}
	return s.brief.Substitute == nil && s.brief.Questions == nil && len(s.proposals) < room && s.uneditable < maxUneditable
}

// Propose offers a correction whole, or not at all. It returns the id to put among a draft's edits.
func (s *Session) Propose(ctx context.Context, c Correction) (id string, _ error) {
	switch {
	case !s.CanPropose():
		return "", NoEditError("nobody is there to approve it, or the card has as many as it can hold")
	case len(c.Revisions) == 0 || !s.Source(c.Revisions[0].At.Source).IsDocument():
		return "", NoEditError("it is not a plain number in a document")
	}
	source := s.Source(c.Revisions[0].At.Source)
	edits, err := s.spell(source, c.Revisions)
	if err != nil {
		return "", err
	}
	p := finding.Proposal{ID: evidence.NewID("P"), Source: source.Source, Edit: edits[0], More: edits[1:], Status: finding.Pending}
	data, err := s.reviewer.Store.Blob(ctx, source.SHA256)
	if err != nil {
		return "", err
	}
	if _, err := document.Replace(ctx, source.Name, data, s.Policies.Limits.Document, p.Edits()...); err != nil {
		s.uneditable++
		return "", NoEditError("the place cannot be edited without changing something else")
	}
	p.Text, p.Changes = s.describe(source, c, edits)
	if p.Left = s.left(source, c, edits); p.Left != "" {
		p.Text += " That leaves " + p.Left + " to you."
	}
	s.proposals = append(s.proposals, proposal{p, c.Kinds})
	return p.ID, nil
}

// spell returns one edit for each place whose text would change.
func (s *Session) spell(source *workspace.Source, revisions []finding.Revision) (edits []finding.Edit, _ error) {
	for _, revision := range revisions {
		if source.IsCalculated(revision.At.Span) {
			continue // the copy is recalculated
		}
		edit, spelled := s.record.Spell(revision)
		old, _ := source.Text.Quote(edit.Digits)
		switch {
		case !spelled:
			return nil, NoEditError("a figure is in a notation that Rev cannot write")
		case len(edits) == maxEdits:
			return nil, NoEditError("it would change too many figures")
		case old != edit.With && !slices.ContainsFunc(edits, func(other finding.Edit) bool { return other.Digits.Overlaps(edit.Digits) }):
			edits = append(edits, edit)
		}
	}
	if len(edits) == 0 {
		return nil, NoEditError("it would change nothing")
	}
	return edits, nil
}

// describe words a correction and, if it has several edits, each of those.
func (s *Session) describe(source *workspace.Source, c Correction, edits []finding.Edit) (text string, changes []string) {
	copied := "a copy"
	if len(s.Dossier.Documents) > 1 {
		copied += " of " + source.Name
	}
	switch text = fmt.Sprintf("In %s, %s", copied, describeEdit(source, edits[0], source.Text.Locate(edits[0].Digits).Short())); {
	case len(edits) > 1 && c.CatchUp:
		text = fmt.Sprintf("Bring %s up to date, in %d places", copied, len(edits))
	case len(edits) == 2:
		text += ", and the figure that follows from it"
	case len(edits) > 2:
		text += fmt.Sprintf(", and %d figures that follow from it", len(edits)-1)
	}
	edits = slices.SortedFunc(slices.Values(edits), func(a, b finding.Edit) int { return a.Digits.Compare(b.Digits) })
	for i := 0; len(edits) > 1 && i < len(edits); i++ {
		changes = append(changes, describeEdit(source, edits[i], source.Text.Locate(edits[i].Digits).String()))
	}
	return text + ".", changes
}

// left names the first few places that a correction does not bring up to date.
func (s *Session) left(source *workspace.Source, c Correction, edits []finding.Edit) string {
	const few = 3
	var places []string
	for _, at := range append(c.Left, s.lookalikes(source, edits)...) {
		if place := source.Text.Locate(at.Span).Short(); len(places) <= few && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	if len(places) > few {
		places[few] = "more"
	}
	return strings.Join(places, " and ")
}

// lookalikes returns the figures that repeat an edited one, unit and all, and that nothing accounts for. They may be out of date too.
func (s *Session) lookalikes(source *workspace.Source, edits []finding.Edit) (places []evidence.Reference) {
	isEdited := func(f fact.Fact) bool {
		return slices.ContainsFunc(edits, func(e finding.Edit) bool { return e.Digits.Overlaps(f.Span) })
	}
	edited := map[string]bool{}
	for _, f := range source.Facts {
		edited[f.String()] = edited[f.String()] || !f.Bare() && isEdited(f)
	}
	for _, f := range source.Facts {
		if !edited[f.String()] || f.Operand || isEdited(f) || source.IsCalculated(f.Span) {
			continue
		}
		if q := s.Graph.At(source.Key, f.Span); q == nil || q.Role == graph.Unused {
			places = append(places, source.Cite(evidence.Place, f.Span))
		}
	}
	return places
}

func describeEdit(source *workspace.Source, e finding.Edit, place string) string {
	if e.With == "" {
		return place + ": a step that no longer follows is taken out"
	}
	rest := e.Digits
	rest.End = len(source.Text.Blocks[rest.Block].Text)
	figure, _ := source.FigureAt(rest)
	replacement := figure
	replacement.Number = e.With
	return fmt.Sprintf("%s: %s → %s", place, figure, replacement)
}
