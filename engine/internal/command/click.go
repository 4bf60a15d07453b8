package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/reviewing"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// gateActions names each button's action as the approve gates see it. A sign-off is a decision too, and must pass as both.
var gateActions = map[string][]string{
	finding.Approve: {"edit"}, finding.Reject: {"edit"}, finding.Dismiss: {"dismiss"}, finding.Accept: {"dismiss"}, finding.Reopen: {"dismiss"},
	finding.Misread: {"restore"}, finding.Choose: {"decide"}, finding.SignOff: {"decide", "sign-off"},
}

// Click carries out the press of a button on a card.
func (h *Handler) Click(ctx context.Context, c chat.Click) error {
	switch {
	case c.Action == finding.Confirm || c.Action == finding.Deny:
		return h.Asker.Click(ctx, c)
	case c.Action == finding.Adopt || c.Action == finding.Mean:
		return h.clickAnswer(ctx, c)
	case c.Action == finding.Details:
		// Whoever can press it can read the card, and so all that the card rests on.
		return h.Store.Once(ctx, clickClaim(c), func(ctx context.Context) error {
			return h.Queue.Add(ctx, thread.DetailJob{Thread: c.Thread, Finding: c.Target, To: c.By.ID})
		})
	case gateActions[c.Action] == nil:
		return nil
	case c.Action == finding.Approve || c.Action == finding.SignOff:
		if _, err := h.Indexer.Refresh(ctx, c.Thread); err != nil {
			return err
		}
	}
	// After a few tries the job fails, and the queue's waits let the thread calm down.
	err := errOvertaken
	for try := 0; try < 5 && errors.Is(err, errOvertaken); try++ {
		err = h.tryClick(ctx, c)
	}
	return err
}

// clickClaim names a click so that it is done once. One that stands for a verb shares the verb's name.
func clickClaim(c chat.Click) string {
	if strings.HasPrefix(c.ID, verbClaim) {
		return c.ID
	}
	return "click:" + cmp.Or(c.ID, evidence.NewID("C"))
}

var errOvertaken = errors.New("an input of the card changed while the click was being carried out")

func (h *Handler) tryClick(ctx context.Context, c chat.Click) error {
	seen, err := h.preflight(ctx, c)
	if err != nil {
		return err
	}
	return h.Store.Once(ctx, clickClaim(c), func(ctx context.Context) error {
		if lags, err := h.Watcher.Lags(ctx, cmp.Or(seen.restored, seen.head)); lags || err != nil {
			return cmp.Or(err, errOvertaken)
		}
		// A target counts only in its own thread, whatever the payload claims.
		findings, err := h.Threads.Findings(ctx, c.Thread)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(findings, func(f *finding.Finding) bool {
			return strings.HasPrefix(c.Target+".", f.Card.ID+".") || f.Proposal(c.Target) != nil
		})
		channel, err := h.Store.Channel(ctx, c.Thread.Channel)
		if channel == nil {
			return err
		}
		role, err := h.Gates.ClickRole(ctx, c.By, *channel)
		switch {
		case err != nil || role == policy.Stranger:
			return err
		case i < 0:
			return h.Threads.Whisper(ctx, c.Thread, c.By, "That button no longer applies.")
		}
		if may, err := h.Gates.MayDecide(ctx, c.By, role, findings[i], gateActions[c.Action]...); err != nil {
			return err
		} else if !may {
			return h.refuseClick(ctx, c, findings[i], h.Gates.WhoDecides())
		}
		inv := invocation{Handler: h, Command: chat.Command{Verb: chat.RecordDecision, By: c.By, Channel: *channel, Thread: c.Thread}, role: role}
		switch c.Action {
		case finding.Choose:
			return h.choose(ctx, c, inv, findings[i], seen.drift)
		case finding.Accept, finding.Reopen:
			return inv.decideRemark(ctx, c, findings[i])
		case finding.SignOff:
			return inv.signOff(ctx, c, findings[i], seen.drift)
		case finding.Dismiss:
			return h.dismiss(ctx, c, findings[i])
		case finding.Misread:
			return h.takeBack(ctx, c, findings[i], findings[i+1:], seen.restored)
		}
		return h.decideEdit(ctx, c, findings[i], seen.drift)
	})
}

// A preflight is what a click needs to know that is too slow to find out in its transaction.
type preflight struct {
	// head is the thread's head finding or nil, and drift is its drift if it is live.
	head  *finding.Finding
	drift graph.Drift
	// restored is the target with a new graph, if taking back its change would make it true again.
	restored *finding.Finding
}

func (h *Handler) preflight(ctx context.Context, c chat.Click) (preflight, error) {
	head, diff, err := h.Watcher.Head(ctx, c.Thread)
	seen := preflight{head: head, drift: diff.Drift}
	if err != nil || c.Action != finding.Misread {
		return seen, err
	}
	f, err := h.Store.Finding(ctx, c.Target)
	if f == nil || f.Card.Thread != c.Thread || f.Misreadable() == "" {
		return seen, err
	}
	holds, err := h.Watcher.HoldsWithout(ctx, f, f.Misreadable())
	if holds {
		seen.restored = f
	}
	return seen, err
}

func (h *Handler) refuseClick(ctx context.Context, c chat.Click, f *finding.Finding, reason string) error {
	if err := h.Threads.LogEvent(ctx, c.Thread, evidence.Event{Kind: evidence.ClickRefused, Finding: f.Card.ID, By: c.By.ID, Reason: reason}); err != nil {
		return err
	}
	return h.Threads.Whisper(ctx, c.Thread, c.By, reason)
}

// choose records a candidate as the decision, if its question is still open.
func (h *Handler) choose(ctx context.Context, c chat.Click, inv invocation, f *finding.Finding, drift graph.Drift) error {
	choice := f.Choice(c.Target)
	if choice == nil || f.Card.Status != card.Live || drift > graph.Reissued {
		return h.refuseClick(ctx, c, f, "That card has moved on, so its button no longer applies.")
	}
	inv.Text = choice.Decision
	return inv.recordDecision(ctx, choice.Subject)
}

func (h *Handler) dismiss(ctx context.Context, c chat.Click, f *finding.Finding) error {
	switch reason := strings.TrimSpace(c.Reason); {
	case f.Card.Status != card.Live:
		return h.refuseClick(ctx, c, f, fmt.Sprintf("That card is already %s.", f.Card.Status))
	case reason == "":
		return h.refuseClick(ctx, c, f, "A card is dismissed only with a reason.")
	default:
		f.Card.Status, f.Card.StatusNote = card.Dismissed, fmt.Sprintf("%s dismissed this: “%s”", c.By, reason)
	}
	return h.Threads.SaveFinding(ctx, f, evidence.Event{Kind: evidence.FindingDismissed, By: c.By.ID})
}

func (h *Handler) decideEdit(ctx context.Context, c chat.Click, f *finding.Finding, drift graph.Drift) error {
	p := f.Proposal(c.Target)
	if p == nil || p.Status != finding.Pending {
		return h.refuseClick(ctx, c, f, "That edit has already been decided.")
	}
	if f.Voids(*p) || drift != graph.Steady {
		return h.refuseClick(ctx, c, f, "That edit is void, because its card is out of date.")
	}
	p.By, p.Status, p.Result = c.By, finding.Rejected, fmt.Sprintf("Rejected by %s.", c.By)
	if c.Action == finding.Approve {
		p.Status, p.Result = finding.Approved, fmt.Sprintf("Approved by %s.", c.By)
		if err := h.Queue.Add(ctx, reviewing.ApplyJob{Thread: c.Thread, Finding: f.Card.ID, Proposal: p.ID}); err != nil {
			return err
		}
	}
	return h.Threads.SaveFinding(ctx, f, evidence.Event{Kind: evidence.EditDecided, Proposal: p.ID, By: c.By.ID, Reason: string(p.Status)})
}
