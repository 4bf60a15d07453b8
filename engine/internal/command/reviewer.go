package command

import (
	"context"
	"maps"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// changeReviewers gives the people that a message mentions a say in its thread, or takes that back.
func (inv invocation) changeReviewers(ctx context.Context) error {
	head, err := inv.Threads.Head(ctx, inv.Thread)
	switch {
	case err != nil:
		return err
	case inv.Policies.HasRoster():
		return inv.refuse(ctx, "The policy’s roster says who decides here.")
	case head == nil:
		return inv.refuse(ctx, "Say that in a thread that has a card.")
	case len(inv.Mentioned) == 0:
		return inv.refuse(ctx, "Say “@Rev "+inv.Verb+"” and mention the people, so that I get their ids.")
	}
	if may, err := inv.Gates.MayDecide(ctx, inv.By, inv.role, head, "invite"); err != nil {
		return err
	} else if !may {
		return inv.refuse(ctx, "The policy does not let you do that. By default it is for whoever first asked for the review or posted the document.")
	}
	_, err = inv.Threads.Alter(ctx, inv.Thread, func(s *thread.State) {
		if s.Reviewers = maps.Clone(s.Reviewers); s.Reviewers == nil {
			s.Reviewers = map[string]bool{}
		}
		for _, id := range inv.Mentioned {
			s.Reviewers[id] = inv.Verb == chat.AddReviewer
		}
	})
	if err != nil {
		return err
	}
	confirmation := "They can now approve, decide and sign off in this thread."
	if inv.Verb == chat.RemoveReviewer {
		confirmation = "They are no longer reviewers in this thread."
	}
	return inv.changed(ctx, strings.Join(inv.Mentioned, ", "), confirmation)
}
