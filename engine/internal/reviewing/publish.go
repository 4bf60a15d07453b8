package reviewing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// fileFinding decides what a new finding means for its thread, whose head may be nil.
func (rv *Runner) fileFinding(ctx context.Context, f *result, head *finding.Finding) error {
	req := f.Request
	in, err := rv.Gates.Situation(ctx, f.Finding)
	if err != nil {
		return err
	}
	if decision := rv.Gates.Decide(policy.OnPublish, in); decision.Effect == policy.Refuse {
		return rv.withhold(ctx, req, head, decision.Gate)
	}
	for i, source := range f.Sources {
		f.Card.Sources[i].Link = rv.Surfaces.For(source.Thread.Channel).Link(source.Thread, source.TS)
	}
	if in.Channel.Listen == string(policy.Mentions) {
		f.Card.Notices = append(f.Card.Notices, "Rev hears only mentions and threads that it follows in this channel, so it cannot see later changes made elsewhere in it.")
	}
	switch {
	case head != nil && head.Card.Status == card.Stale:
		return rv.supersede(ctx, f, head)
	case head != nil && head.Card.Status == card.Live:
		return rv.revise(ctx, f, head)
	case req.Answer || len(f.Card.Open(card.Error, card.Conflict)) > 0 && (head == nil || addsTo(f.Finding, head)):
		return rv.announce(ctx, f, head, evidence.FindingPublished)
	}
	return rv.Threads.LogSilence(ctx, req, "nobody asked, and nothing new is wrong")
}

// withhold tells whoever is waiting for a card, and nobody else, that a gate has refused it.
func (rv *Runner) withhold(ctx context.Context, req finding.Request, head *finding.Finding, gate string) error {
	event := evidence.Event{Kind: evidence.PublishRefused, Reason: "gate " + gate}
	why := fmt.Sprintf("I reviewed this, but the policy's gate %q does not let me post the result here.", gate)
	if req.Answer {
		if err := rv.Threads.Whisper(ctx, thread.Beside(req.Thread, req.Trigger), req.By, why); err != nil {
			return err
		}
	}
	if head == nil || head.Card.Status != card.Stale {
		return rv.Threads.LogEvent(ctx, req.Thread, event)
	}
	head.Card.StatusNote = head.Story() + " " + why
	return rv.Threads.SaveFinding(ctx, head, event)
}

// addsTo reports whether f has more wrong with it than an earlier finding.
func addsTo(f, earlier *finding.Finding) bool {
	now, before := f.Card.Wrongs(), earlier.Card.Wrongs()
	if slices.Equal(f.Basis.Documents, earlier.Basis.Documents) {
		return len(unsaid(now, before)) > 0
	}
	return len(now) > len(before) // a new version renames every place
}

// revise deals with a finding that differs from a card that is still true.
func (rv *Runner) revise(ctx context.Context, f *result, head *finding.Finding) error {
	diff := f.drift
	settled := rv.Policies.Mask(strings.Join(diff.Clauses(), "; "))
	reissued, sameOutcome := diff.Drift == graph.Reissued && !addsTo(f.Finding, head), f.Card.Outcome == head.Card.Outcome
	switch {
	case diff.Drift != graph.Steady && len(head.Card.SignOffs) > 0:
		// What was signed stays on record as it was, and is never updated in place.
	case diff.Drift == graph.Narrowed && diff.Settles() && !f.Wrong():
		head.Causes = append(head.Causes, finding.Cause{Message: diff.Changes[0].By.Source, Act: "settled it", Changes: []string{settled}, Settles: true})
	case diff.Drift == graph.Narrowed:
		effect := "settles"
		if !diff.Settles() {
			effect = "narrows"
		}
		if err := rv.Threads.Say(ctx, f.Card.Thread, fmt.Sprintf("That %s it: %s. I have updated card %s: %s. %s", effect, settled, head.Card.ID, f.Card.Headline, rv.Threads.Link(head))); err != nil {
			return err
		}
		return rv.update(ctx, f, head, "Now "+settled+".")
	case reissued && !sameOutcome && !f.Request.Answer:
		// A card must not stay clean over a document that could not be read.
		return rv.update(ctx, f, head, "The thread’s documents have changed, and with them what could be checked.")
	case reissued && sameOutcome && len(f.Draft.Subjects) == len(head.Draft.Subjects):
		if f.Request.Answer {
			if err := rv.Threads.Say(ctx, f.Card.Thread, fmt.Sprintf("The new version changes nothing that card %s rests on, so I have updated it in place. %s", head.Card.ID, rv.Threads.Link(head))); err != nil {
				return err
			}
		}
		return rv.update(ctx, f, head, "The documents that it rests on have changed, but none of the values or results that were checked.")
	case diff.Drift != graph.Moved && !f.Request.Answer && !addsTo(f.Finding, head):
		return rv.Threads.LogSilence(ctx, f.Request, "nobody asked, and nothing new is wrong")
	}
	return rv.supersede(ctx, f, head)
}

// update puts a finding in its predecessor's place, on the same card.
func (rv *Runner) update(ctx context.Context, f *result, head *finding.Finding, change string) error {
	f.Card.ID, f.Card.Supersedes, f.Card.Change = head.Card.ID, head.Card.Supersedes, change
	f.Request, f.Delivery, f.CanBeUndone = head.Request, head.Delivery, head.CanBeUndone
	// What one version has deleted is not put back by the next.
	f.Card.Comparison.Deleted, f.Card.Comparison.Dropped = head.Card.Comparison.Deleted, head.Card.Comparison.Dropped
	f.Retitle()
	for i, p := range f.Proposals {
		if j := slices.IndexFunc(head.Proposals, p.Same); j >= 0 {
			f.Proposals[i] = head.Proposals[j]
		}
	}
	return rv.announce(ctx, f, head, evidence.FindingUpdated)
}

func (rv *Runner) supersede(ctx context.Context, f *result, head *finding.Finding) error {
	if !f.Request.Answer {
		f.Request = head.Request
	}
	f.Follow(head, func(t chat.Thread, ts chat.TS) string { return rv.Surfaces.For(t.Channel).Link(t, ts) })
	if err := rv.lapseIfMoved(ctx, f, head); err != nil {
		return err
	}
	// A sign-off that stands moves to the new card. One that has lapsed stays where it was given.
	lapsed := func(s card.SignOff) bool { return s.Lapsed }
	f.Card.SignOffs = slices.DeleteFunc(slices.Clone(head.Card.SignOffs), lapsed)
	head.Card.SignOffs = slices.DeleteFunc(head.Card.SignOffs, func(s card.SignOff) bool { return !lapsed(s) })
	revisions := []finding.Cause{{Message: evidence.Source{TS: head.Card.Revision}}}
	for _, c := range append(revisions, head.Causes...) {
		if c.Message.TS.Micros() > f.Card.Revision.Micros() {
			f.Card.Revision = c.Message.TS
		}
	}
	head.Card.Status, head.Card.SupersededBy, head.Card.StatusNote = card.Stale, f.Card.ID, head.Story()
	if len(head.Causes) == 0 {
		head.Card.StatusNote = "A later review takes its place."
	}
	if err := rv.Threads.SaveFinding(ctx, head, evidence.Event{Kind: evidence.FindingSuperseded, Successor: f.Card.ID}); err != nil {
		return err
	}
	if resolves(f.Finding, head) {
		head.Card.Status, head.Card.StatusNote = card.Resolved, head.Story()+" Nothing is wrong now."
		if err := rv.Threads.SaveFinding(ctx, head, evidence.Event{Kind: evidence.FindingResolved}); err != nil {
			return err
		}
	}
	return rv.announce(ctx, f, head, evidence.FindingPublished)
}

// resolves reports whether f shows that someone has put right what was wrong on an earlier finding.
// It is not enough that the error can no longer be checked.
func resolves(f, earlier *finding.Finding) bool {
	if !earlier.Wrong() || !slices.ContainsFunc(earlier.Causes, func(c finding.Cause) bool { return c.Settles }) {
		return false
	}
	noWorse := f.Card.Outcome == card.Clean || !f.Wrong() && len(f.Card.Said(card.Unchecked)) <= len(earlier.Card.Said(card.Unchecked))
	stillChecked := len(f.Card.Rows) > 0 && !f.Card.Comparison.HasLost()
	return noWorse && stillChecked && answersQuestions(f, earlier)
}

// lapseIfMoved ends a card's sign-offs, unless its successor has the same documents and inputs, and no dispute about them.
func (rv *Runner) lapseIfMoved(ctx context.Context, f *result, head *finding.Finding) error {
	if f.drift.Drift == graph.Steady && slices.Equal(head.Basis.Documents, f.Basis.Documents) && len(f.Card.Open(card.Conflict)) == 0 {
		return nil
	}
	return rv.Threads.LapseSignOffs(ctx, head)
}

// answersQuestions reports whether f has one value for each quantity that an earlier finding asked about, and asks nothing itself.
func answersQuestions(f, earlier *finding.Finding) bool {
	return len(f.Draft.Questions) == 0 && !slices.ContainsFunc(earlier.Draft.Questions, func(asked finding.Question) bool {
		q := f.Graph.Quantity(asked.Subject)
		return q != nil && !q.Settled()
	})
}

// announce saves a finding, without asking again what an earlier one has asked.
func (rv *Runner) announce(ctx context.Context, f *result, earlier *finding.Finding, kind evidence.Kind) error {
	var proposed []finding.Proposal
	if earlier != nil {
		inherit(f.Finding, earlier)
		proposed = earlier.Proposals
	}
	if _, err := rv.Watcher.NoteQueries(ctx, f.Finding); err != nil {
		return err
	}
	if err := rv.Threads.SaveFinding(ctx, f.Finding, evidence.Event{Kind: kind, SHA256: f.Fingerprint()}); err != nil {
		return err
	}
	if err := cmp.Or(rv.Watcher.SaveGraph(ctx, f.Card.ID, f.graph), rv.Threads.Remember(ctx, f.Card.Thread, f.Memo())); err != nil {
		return err
	}
	for _, p := range f.Proposals {
		if slices.ContainsFunc(proposed, func(old finding.Proposal) bool { return old.ID == p.ID }) {
			continue
		}
		event := evidence.Event{Kind: evidence.EditProposed, Finding: f.Card.ID, Proposal: p.ID, Document: p.Source.Name, SHA256: p.Source.SHA256, Run: p.Value.Run}
		if err := rv.Threads.LogEvent(ctx, f.Card.Thread, event); err != nil {
			return err
		}
	}
	return rv.Eraser.CiteSources(ctx, f.Card.Thread, f.Sources)
}

// inherit carries over open questions, and the decisions on edits.
func inherit(f, earlier *finding.Finding) {
	if earlier.Card.Status != card.Dismissed {
		f.Since = earlier.Began()
	}
	for i, q := range f.Draft.Questions {
		f.Card.Questions[i].Carried = earlier.Delivery.Attempted && slices.ContainsFunc(earlier.Draft.Questions, func(asked finding.Question) bool {
			return asked.Subject == q.Subject && asked.To.ID == q.To.ID
		})
	}
	for i, p := range f.Proposals {
		if j := slices.IndexFunc(earlier.Proposals, p.Same); j >= 0 && earlier.Proposals[j].Status != finding.Pending && earlier.Proposals[j].Status != finding.Failed {
			f.Proposals[i] = earlier.Proposals[j]
			f.Proposals[i].Carried = f.Proposals[i].Carried || f.Card.ID != earlier.Card.ID
		}
	}
}
