package conversation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/card"
	"github.com/threadrev/threadrev/engine/evidence"
	"github.com/threadrev/threadrev/engine/finding"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/review"
)

// maxRounds bounds how often one job starts over because an input moved. After
// that it fails, and the queue's waits let the thread calm down.
const maxRounds = 5

func (e *Engine) review(ctx context.Context, req finding.Request) error {
	defer e.reviewing.lock(req.Thread)()
	err := e.refresh(ctx, req.Thread)
	for round := 1; err == nil; round++ {
		if err = e.reviewOnce(ctx, req); !errors.Is(err, review.ErrStale) || round == maxRounds {
			break
		}
		err = nil
	}
	if errors.Is(err, review.ErrPolicy) {
		e.Log.Error("review failed", "thread", req.Thread, "error", err)
		return e.apologize(ctx, req, err)
	}
	return err
}

func (e *Engine) reviewOnce(ctx context.Context, req finding.Request) error {
	earlier, err := e.findings(ctx, req.Thread)
	if err != nil {
		return err
	}
	head := finding.Head(earlier)
	if done, err := e.alreadyDone(ctx, req, head); done || err != nil {
		return cmp.Or(err, e.keepSilent(ctx, req, "the thread already has this finding"))
	}
	brief, err := e.brief(ctx, req, head)
	if err != nil {
		return err
	}
	session := e.Reviewer.Open(req, brief)
	session.Earlier = earlier
	draft, refusal := e.Planner.Plan(ctx, session)
	if refusal == nil {
		refusal = e.refresh(ctx, req.Thread)
	}
	// Whatever comes of the draft, its runs are kept.
	err = e.Store.Atomically(ctx, func(ctx context.Context) error {
		if refusal != nil {
			return session.Flush(ctx)
		}
		if head, err = e.head(ctx, req.Thread); err != nil {
			return err
		}
		var f *finding.Finding
		f, refusal = session.PublishResult(ctx, draft, head, e.horizon())
		if err := session.Flush(ctx); err != nil {
			return err
		}
		if errors.Is(refusal, review.ErrDuplicate) {
			if f, refusal = session.Vet(ctx, draft); refusal != nil {
				return nil
			}
			return e.repeat(ctx, f, head)
		} else if refusal != nil {
			return nil
		}
		return e.file(ctx, f, head)
	})
	return errors.Join(refusal, err)
}

// alreadyDone reports whether a card that is still true has dealt with a request.
func (e *Engine) alreadyDone(ctx context.Context, req finding.Request, head *finding.Finding) (bool, error) {
	if head == nil || head.Card.Status != card.Live || !head.Covers(req) {
		return false, nil
	}
	d, err := e.revisit(ctx, head, "")
	return err == nil && d.Since(head.Basis).Drift == dossier.Steady, err
}

// repeat deals with a review that found what the thread's card already says.
func (e *Engine) repeat(ctx context.Context, f, head *finding.Finding) error {
	req := f.Request
	if !req.Answer || head.Covers(req) {
		return e.keepSilent(ctx, req, "the thread already has this finding")
	}
	sentences := []string{"Nothing that card " + head.Card.ID + " rests on has changed, so it still stands."}
	if head.Card.Status == card.Dismissed {
		sentences = []string{"Nothing has changed since card " + head.Card.ID + " was dismissed."}
	}
	if f.Card.Answer != "" {
		sentences = append([]string{f.Card.Answer}, unsaid(f.Card.Inferred, head.Card.Inferred)...)
	}
	sentences = append(sentences, unsaid(f.Card.Notices, head.Card.Notices)...)
	if err := e.record(ctx, req.Thread, evidence.Event{Kind: evidence.FindingRepeated, Finding: head.Card.ID, By: req.By.ID}); err != nil {
		return err
	}
	return e.say(ctx, req.Thread, strings.TrimSpace(strings.Join(sentences, " ")+" "+e.link(head)))
}

func unsaid(now, before []string) []string {
	return slices.DeleteFunc(slices.Clone(now), func(text string) bool { return slices.Contains(before, text) })
}

// apologize answers a request that cannot be met, if anyone is waiting.
func (e *Engine) apologize(ctx context.Context, req finding.Request, cause error) error {
	return e.Store.Atomically(ctx, func(ctx context.Context) error {
		head, err := e.head(ctx, req.Thread)
		if err != nil {
			return err
		}
		if !req.Answer && (head == nil || head.Card.Status != card.Stale) {
			return e.keepSilent(ctx, req, "the review failed")
		}
		return e.say(ctx, req.Thread, fmt.Sprintf("I could not check this, because %v.", cause))
	})
}
