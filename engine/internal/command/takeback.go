package command

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// takeBack has the thread pass over the change that made f stale. If nothing
// else has changed, f is live again and the cards after it are withdrawn.
func (h *Handler) takeBack(ctx context.Context, c chat.Click, f *finding.Finding, later []*finding.Finding, restored *finding.Finding) error {
	key := f.Misreadable()
	if key == "" {
		return h.refuseClick(ctx, c, f, "There is no change to take back on that card.")
	}
	if err := h.Store.AddMisread(ctx, c.Thread, key); err != nil {
		return err
	}
	misread := f.Causes[slices.IndexFunc(f.Causes, func(cause finding.Cause) bool { return cause.Misread == key })]
	act := watching.Act(c.By, fmt.Sprintf("said that %s’s message was about something else", misread.Message.Author))
	if err := h.Asker.TakeBack(ctx, f, misread.Message.Key, act); err != nil {
		return err
	}
	if restored == nil {
		return h.reviewWithout(ctx, f, later, key, act)
	}
	for _, successor := range later {
		successor.Withdrawn, successor.Card.Status = true, card.Dismissed
		successor.Card.StatusNote = fmt.Sprintf("%s %s, so card %s holds again.", c.By, act.Act, f.Card.ID)
		if err := h.Threads.SaveFinding(ctx, successor, evidence.Event{Kind: evidence.FindingDismissed, By: c.By.ID, Message: misread.Message.Key}); err != nil {
			return err
		}
	}
	f.Causes, f.Card.Status, f.Card.StatusNote, f.Card.SupersededBy = nil, card.Live, "", ""
	if err := h.Threads.SaveFinding(ctx, f, evidence.Event{Kind: evidence.FindingRestored, By: c.By.ID, Message: misread.Message.Key}); err != nil {
		return err
	}
	g, err := h.Watcher.Pack(restored)
	if err != nil {
		return err
	}
	// The change in the log stops a review that is under way with the message in it.
	return cmp.Or(h.Watcher.SaveGraph(ctx, f.Card.ID, g), h.Watcher.Reassess(ctx, f, act))
}

// reviewWithout has the thread's card replaced, when other changes keep f from being restored.
func (h *Handler) reviewWithout(ctx context.Context, f *finding.Finding, later []*finding.Finding, key string, act watching.Change) error {
	for i := range f.Causes {
		if f.Causes[i].Misread == key {
			f.Causes[i].Misread = ""
		}
	}
	head := finding.Head(append([]*finding.Finding{f}, later...))
	return cmp.Or(h.Threads.SaveFinding(ctx, f), h.Watcher.Reassess(ctx, head, act), h.Threads.ReviewAgain(ctx, head))
}
