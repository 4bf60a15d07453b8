package reviewing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// whatIf reviews the thread on supposed values, and replies with what differs
// from its card. If the message gives no value that fits, it is an ordinary request.
func (rv *Runner) whatIf(ctx context.Context, req finding.Request) error {
	if err := rv.Channels.CheckAudience(ctx, req.Thread); err != nil {
		return err
	}
	head, err := rv.Threads.Head(ctx, req.Thread)
	if err != nil {
		return err
	}
	message := req.Channel.ID + "/" + string(req.Trigger)
	session, draft, err := rv.plan(ctx, rv.Rules, req, head, func(b *dossier.Brief, state thread.State) {
		b.Suppose = append(slices.Clone(thread.LastWork(state.Memory).Supposed), message)
	})
	if errors.Is(err, review.ErrPolicy) {
		return rv.apologize(ctx, req, err)
	} else if err != nil {
		return err
	}
	supposed := session.Supposed
	if head == nil || len(supposed) == 0 || supposed[len(supposed)-1].Message != message {
		return rv.Threads.RequestReview(ctx, req)
	}
	f, err := session.Vet(ctx, draft)
	if err != nil {
		return err
	}
	memo := finding.Memo{Kind: "what_if", Text: compare(f, head, supposed), Work: f.Work, Supposed: session.Dossier.Suppose}
	return rv.Store.Once(ctx, "what-if:"+message, func(ctx context.Context) error {
		session.Log(evidence.Event{Kind: evidence.WhatIf, Finding: head.Card.ID, By: req.By.ID})
		if err := rv.flush(ctx, session); err != nil {
			return err
		}
		return rv.Threads.Say(ctx, req.Thread, memo.Text, memo)
	})
}

// compare words a what-if beside the card that it leaves as it is.
func compare(f, head *finding.Finding, supposed []graph.Supposition) string {
	var values, lines []string
	for _, s := range supposed {
		values = append(values, s.Text)
	}
	for _, row := range f.Card.Rows {
		if !slices.ContainsFunc(head.Card.Rows, func(old card.Row) bool { return old.Computed == row.Computed && old.Unit == row.Unit }) {
			row.PrintedText = ""
			lines = append(lines, fmt.Sprintf("• %s (%s)", row, row.RunID))
		}
	}
	const most = 12
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("+%d more", len(lines)-most))
	} else if len(lines) == 0 {
		lines = []string{"That gives no result that the card does not have."}
	}
	for _, v := range f.Verdicts {
		lines = append(lines, fmt.Sprintf("That %s would be %s.", v.Claim, v.Standing()))
	}
	for _, gap := range unsaid(f.Card.Said(card.Unchecked), head.Card.Said(card.Unchecked)) {
		lines = append(lines, "Not checked: "+gap)
	}
	if slices.ContainsFunc(supposed, func(s graph.Supposition) bool { return s.Last }) {
		lines = append(lines, "I work out one value of an input at a time, and took the last. Ask again for each of the others.")
	}
	return fmt.Sprintf("What if, with %s:\n%s\nCard %s is unchanged.", strings.Join(values, " and "), strings.Join(lines, "\n"), head.Card.ID)
}
