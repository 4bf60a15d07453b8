package command

import (
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// recordSignOff does for the thread's card what its button would, which a card with an open error lacks.
func (inv invocation) recordSignOff(ctx context.Context) error {
	head, err := inv.Threads.Head(ctx, inv.Thread)
	if err != nil {
		return err
	}
	// A card that was published after the message is not the one that its author saw.
	if head == nil || head.Delivery.TS == "" || head.Published.After(inv.TS.Time()) {
		return inv.Store.Once(ctx, verbClaim+inv.ID, func(ctx context.Context) error {
			return inv.refuse(ctx, "A sign-off is of a card that you have seen. Say this again in the card’s thread, once it is there.")
		})
	}
	return inv.Click(ctx, chat.Click{ID: verbClaim + inv.ID, Action: finding.SignOff, Target: head.Version(), By: inv.By, Thread: inv.Thread})
}

// signOff records that a person approves the documents of a card, on its inputs.
func (inv invocation) signOff(ctx context.Context, c chat.Click, f *finding.Finding, drift graph.Drift) error {
	isOwn := func(s card.SignOff) bool { return s.ByID == c.By.ID }
	switch why := f.WhyUnsignable(); {
	case why != "":
		return inv.refuseClick(ctx, c, f, "I have not recorded a sign-off, because "+why+".")
	case drift != graph.Steady || c.Target != f.Version():
		return inv.refuseClick(ctx, c, f, "I have not recorded a sign-off, because the card is out of date.")
	case slices.ContainsFunc(f.Card.SignOffs, func(s card.SignOff) bool { return isOwn(s) && !s.Lapsed }):
		return inv.refuseClick(ctx, c, f, "You have already signed this off.")
	}
	r := inv.newRecord(thread.SignOff)
	r.Finding, r.Text = f.Card.ID, inv.sanitize(strings.TrimSpace(c.Reason))
	for _, s := range f.Sources {
		// A record outlasts the audience of another channel, so it keeps no name from there.
		if s.Channel.ID != f.Card.Thread.Channel {
			s.Name = "a document in another channel"
		}
		if slices.Contains(f.Draft.Subjects, s.Key) {
			r.Documents = append(r.Documents, thread.Version{Name: s.Name, SHA256: s.SHA256})
		}
	}
	f.Card.SignOffs = append(slices.DeleteFunc(f.Card.SignOffs, isOwn), card.SignOff{Record: r.ID, By: c.By.String(), ByID: c.By.ID})
	if err := inv.Threads.SaveFinding(ctx, f); err != nil {
		return err
	}
	return inv.keep(ctx, r, evidence.SignOffRecorded)
}
