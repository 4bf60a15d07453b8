package watching

import (
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review"
)

// rebase has a finding rest on what this build makes of the sources that it was
// made from, so that an upgrade alone makes no card stale. It leaves out the
// messages that are new since a position, and then hears them like any other change.
// An edit, a deletion or a change of scope cannot be left out, so those are judged by the old basis.
func (w *Watcher) rebase(ctx context.Context, f *finding.Finding, after int64) (diff graph.Difference, err error) {
	var session *review.Session
	var changes []Change
	for f.Graph = nil; ; {
		now, _, err := w.pending(ctx, f, after)
		if err != nil {
			return diff, err
		} else if session != nil && len(now) == len(changes) {
			break
		}
		changes = now
		if session, err = w.revisit(ctx, f, func(b *dossier.Brief) { b.Omit = newMessages(changes) }); err != nil {
			return diff, err
		}
		f.Watches = slices.Compact(slices.Sorted(slices.Values(append(session.Dossier.Watches(), f.Watches...))))
	}
	old := f.Basis.Basis
	session.SetBasis(f)
	changes = slices.DeleteFunc(changes, isUpgrade)
	moved := revisionsMove(session.Dossier, f, old, slices.DeleteFunc(slices.Clone(changes), Change.isNewMessage))
	f.Basis.Documents = old.Documents // the card's fingerprint covers them
	_, _, err = w.hear(ctx, f, slices.DeleteFunc(changes, func(c Change) bool { return !c.isNewMessage() }))
	if errors.Is(err, ErrNeedsRebuild) {
		_, err = w.rebuild(ctx, f, nil)
	}
	if diff = f.Graph.Since(f.Basis.Basis); moved {
		diff.Drift = graph.Moved
	}
	return diff, err
}

// revisionsMove reports whether changes other than new messages may be why a finding's basis differs from its old one.
func revisionsMove(d *dossier.Dossier, f *finding.Finding, old graph.Basis, changes []Change) bool {
	touched := func(message string) bool {
		return slices.ContainsFunc(changes, func(c Change) bool { return c.Message.Key == "" || c.Message.Key == message })
	}
	// A basis has no printed results, so an edit to a message with workings cannot be ruled out.
	reworked := slices.ContainsFunc(changes, func(c Change) bool {
		source := d.Source(c.Message.Key)
		return source != nil && source.Thread == f.Card.Thread && dossier.Worked(source)
	})
	return len(changes) > 0 && (reworked || !slices.Equal(old.Documents, f.Basis.Documents) || old.DiffersIn(f.Basis.Basis, touched))
}

func newMessages(changes []Change) (keys []string) {
	for _, c := range changes {
		if c.isNewMessage() {
			keys = append(keys, c.Message.Key)
		}
	}
	return keys
}
