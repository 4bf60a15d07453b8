package reviewing

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// repeat deals with a review that found what the thread's card already says.
func (rv *Runner) repeat(ctx context.Context, f *result, head *finding.Finding) error {
	req := f.Request
	if !req.Answer && f.Card.Answer == "" || head.Covers(req) {
		return rv.Threads.LogSilence(ctx, req, "the thread already has this finding")
	}
	if head.Card.Status == card.Live && head.Delivery.TS == "" {
		// There is no card to point to, so the card is the answer.
		head.Delivery.Digest = ""
		return rv.update(ctx, f, head, head.Card.Change)
	}
	sentences, link := append([]string{f.Card.Answer}, unsaid(f.Card.Inferred, head.Card.Inferred)...), rv.Threads.Link(head)
	memos := []finding.Memo{{Kind: finding.AnswerMemo, Text: f.Card.Answer, Work: f.Work}}
	if f.Card.Answer == "" {
		if aboutCard, err := rv.isAboutCard(ctx, req); err != nil {
			return err
		} else if !aboutCard {
			return rv.Threads.RequestAnswer(ctx, thread.AnswerJob{Request: req, Preface: append(rv.notUnderstood(f), unsaid(f.Card.Notices, head.Card.Notices)...)})
		}
		sentences, memos = []string{stillStands(head)}, nil
	}
	sentences = append(sentences, unsaid(f.Card.Notices, head.Card.Notices)...)
	if err := rv.Threads.LogEvent(ctx, req.Thread, evidence.Event{Kind: evidence.FindingRepeated, Finding: head.Card.ID, By: req.By.ID}); err != nil {
		return err
	}
	return rv.Threads.SayOnce(ctx, req.Thread, "repeat:"+requestKey(req), strings.TrimSpace(strings.Join(sentences, " ")+" "+link), memos...)
}

// isAboutCard reports whether a request only asks after the card.
func (rv *Runner) isAboutCard(ctx context.Context, req finding.Request) (bool, error) {
	m, err := rv.Index.Message(ctx, req.Channel.ID, req.Trigger)
	return m != nil && rv.Policies.Asks(policy.Recheck, m.Text), err
}

func stillStands(head *finding.Finding) string {
	if head.Card.Status == card.Dismissed {
		return "Nothing has changed since card " + head.Card.ID + " was dismissed."
	}
	return "Nothing that card " + head.Card.ID + " rests on has changed, so it still stands."
}

// notUnderstood says what Rev made of each figure in a request. It never says that the card still stands.
func (rv *Runner) notUnderstood(f *result) []string {
	var known, unsure, passed []string
	unitless := false
	for _, r := range f.Graph.Resolutions(f.Request.Message()) {
		switch {
		case r.Verdict == graph.Sure && r.Stance == fact.Asserted && r.Of.Holds(r.Total()) != nil:
			known = append(known, fmt.Sprintf("%s at %s", r.Of.Label, r.Figure))
		case r.Verdict == graph.Unsure && r.Stance == fact.Asserted:
			unsure = append(unsure, fmt.Sprintf("%s is a new value for %s", r.Figure, r.Of.Label))
		case r.Verdict == graph.No && r.Typed.Bare():
			unitless = true // it may be a secret, so it is not repeated
		default:
			passed = append(passed, r.Typed.String())
		}
	}
	sentences := []string{"I did not understand that, so I have not answered it."}
	if len(known) > 0 {
		sentences = []string{"I already have " + few(known, "and") + ". If you asked for more than that, I did not understand it."}
	}
	if len(unsure) > 0 {
		sentences = append(sentences, "I am not sure whether "+few(unsure, "or")+", so the card does not use it yet.")
	}
	if len(passed) > 0 {
		sentences = append(sentences, "I did not take "+few(passed, "or")+" as a change.")
	} else if unitless {
		sentences = append(sentences, "I took no number in it as a change.")
	}
	return []string{rv.Policies.Mask(strings.Join(sentences, " "))}
}

// few lists the first of some items.
func few(items []string, conjunction string) string {
	const most = 4
	if items = slices.Compact(items); len(items) > most {
		items = append(items[:most], "the rest")
	}
	return card.Enumerate(conjunction, items)
}
