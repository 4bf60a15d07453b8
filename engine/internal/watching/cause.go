package watching

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// causes attributes each move in a difference to the change that made it. It skips those that the finding already lists.
func (w *Watcher) causes(ctx context.Context, f *finding.Finding, diff graph.Difference, changes []Change) (causes []finding.Cause, _ error) {
	for _, moved := range diff.Changes {
		clause := w.Policies.Mask(moved.Clause)
		if slices.ContainsFunc(f.Causes, func(earlier finding.Cause) bool { return slices.Contains(earlier.Changes, clause) }) {
			continue
		}
		cause, err := w.findCause(ctx, f, moved, changes)
		if err != nil {
			return nil, err
		}
		if moved.Amends && cause.Misread != "" {
			cause.Act, cause.Settles = "corrected a calculation", true
		}
		i := slices.IndexFunc(causes, func(c finding.Cause) bool { return c.Message.Key == cause.Message.Key })
		if i < 0 {
			i, causes = len(causes), append(causes, cause)
		}
		causes[i].Changes = append(causes[i].Changes, clause)
		if q := moved.Of; q != nil && moved.Before != moved.After {
			label := w.Policies.Mask(strings.TrimPrefix(q.Label, graph.Unnamed))
			causes[i].Moves = append(causes[i].Moves, card.Move{Quantity: q.ID, Label: label, Was: moved.Before, Now: moved.After})
		}
		if said := moved.Said; said != nil && causes[i].Rule == "" && cause.Message.Key == moved.By.Key {
			causes[i].Rule, causes[i].Evidence = said.Rule, f.Graph.EvidenceFor(*said)
		}
	}
	if len(causes) == 0 && f.Card.Status == card.Live {
		cause, err := w.findCause(ctx, f, graph.Change{}, changes)
		if err != nil {
			return nil, err
		}
		causes = append(causes, cause)
	}
	for i, c := range causes {
		answers := func(a graph.Ask) bool { return graph.Answers(f.Asks, a.Subject, &graph.Origin{Source: c.Message}) }
		causes[i].Settles = c.Settles || slices.ContainsFunc(f.Asks, answers)
	}
	return causes, nil
}

// findCause finds the change that moved a quantity.
func (w *Watcher) findCause(ctx context.Context, f *finding.Finding, moved graph.Change, changes []Change) (finding.Cause, error) {
	by := moved.By
	for _, fits := range []func(Change) bool{
		func(c Change) bool { return by != nil && c.Message.Key == by.Message() },
		// A source that was deleted or edited is no longer in the graph to be its By.
		func(c Change) bool {
			return c.Revised && slices.ContainsFunc(moved.Was, func(key string) bool { return strings.HasPrefix(key+"/", c.Message.Key+"/") })
		},
		func(c Change) bool { return !c.isNewMessage() },
		func(c Change) bool { return c.Settles },
	} {
		if i := slices.IndexFunc(changes, fits); i >= 0 {
			return w.causeOf(ctx, f, changes[i])
		}
	}
	// The message that did it was stored with no change logged, as an import does.
	if by != nil {
		if m, err := w.Index.Message(ctx, by.Channel.ID, by.TS); err != nil {
			return finding.Cause{}, err
		} else if m != nil {
			return w.causeOf(ctx, f, changeOf(workspace.Revision{After: *m}))
		}
	}
	return w.causeOf(ctx, f, changes[len(changes)-1])
}

// causeOf names the file that a change is about, as its message or else the finding has it.
func (w *Watcher) causeOf(ctx context.Context, f *finding.Finding, c Change) (finding.Cause, error) {
	if c.File == "" {
		return c.Cause, nil
	}
	name := "a file"
	if i := slices.IndexFunc(f.Sources, func(s evidence.Source) bool { return s.Key == c.Message.Key+"/"+c.File }); i >= 0 {
		name = f.Sources[i].Name
	}
	m, err := w.Index.Message(ctx, c.Message.Channel.ID, c.Message.TS)
	for i := 0; m != nil && i < len(m.Files); i++ {
		if m.Files[i].ID == c.File {
			name = m.Files[i].Name
		}
	}
	c.Act = fmt.Sprintf(c.Act, name)
	return c.Cause, err
}
