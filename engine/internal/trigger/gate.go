package trigger

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// Message lets the policies decide what a message calls for, once for each claim.
func (tr *Triggers) Message(ctx context.Context, m chat.Message, role policy.Role, claim string) error {
	state, err := tr.Threads.State(ctx, m.Thread())
	if err != nil {
		return err
	}
	in, err := tr.Index.Situation(ctx, m, role)
	if err != nil {
		return err
	}
	in.Message.Followed = tr.Gates.Follows(m.Channel, state)
	decision := tr.Gates.Decide(policy.OnMessage, in)
	// In a quiet thread it takes a real mention, whatever the listen mode.
	named := m.Mention && (!state.Quiet || strings.Contains(m.Text, "@Rev"))
	req := finding.Request{Channel: m.Channel, Thread: m.Thread(), Trigger: m.TS, Edited: m.Edited, By: m.Author, Gate: decision.Gate}
	allowed := decision.Effect != policy.Refuse
	if allowed && (named || in.Message.Followed) {
		if done, err := tr.handleIntent(ctx, m, req, state, named); done || err != nil {
			return err
		}
	}
	due := (decision.Effect == policy.Answer || decision.Effect == policy.ReviewOnly) && (!state.Quiet || named)
	// Unless Rev is named, a question is for it only in a thread that it follows, with nobody else named, and plainly put.
	overheard := !state.Quiet && len(m.Mentioned) == 0 && tr.Policies.Questions.IsPut(m.Text)
	followsUp := allowed && in.Message.Followed && (named || overheard)
	heard := named && due || followsUp
	legible := tr.Policies.Questions.MayAsk(m.Text) || tr.Interprets && named && tr.Policies.Questions.IsPut(m.Text)
	asks := heard && legible && !tr.Policies.Asks(policy.Recheck, m.Text)
	if !due && !asks {
		return nil
	}
	// A mention is answered once. Editing it is like saying anything else.
	first, err := tr.Store.Claim(ctx, claim)
	if first && decision.Effect == policy.Answer {
		req.Answer, err = tr.Store.Claim(ctx, "answer:"+m.Key())
	}
	switch {
	case !first || err != nil:
		return err
	case asks:
		return tr.handleQuestion(ctx, m, req, state, due)
	}
	return tr.Threads.RequestReview(ctx, req)
}

// handleQuestion has a message answered that may be a question. One that brings a file or a value gets its review in any case, if that is due.
func (tr *Triggers) handleQuestion(ctx context.Context, m chat.Message, req finding.Request, state thread.State, due bool) error {
	asserts, errAsserts := tr.Index.Asserts(ctx, m)
	first, err := tr.Store.Claim(ctx, "question:"+m.Key())
	if err := errors.Join(errAsserts, err); err != nil {
		return err
	}
	job, brings := thread.AnswerJob{Request: req, Otherwise: due}, asserts || len(m.Files) > 0
	if first && !brings {
		return tr.Threads.RequestAnswer(ctx, job)
	}
	if first && tr.Policies.Questions.IsPointed(m.Text) {
		// Where there is a card already, it is the answer that the mention is owed, and the review speaks only if it has news.
		owed := state.Replied && len(m.Files) == 0
		job.Otherwise, job.Request.Answer, req.Answer = false, req.Answer && owed, req.Answer && !owed
		if due {
			err = tr.Threads.RequestReview(ctx, req)
		}
		return cmp.Or(err, tr.Threads.RequestAnswer(ctx, job))
	}
	if !due {
		return nil
	}
	return tr.Threads.RequestReview(ctx, req)
}

// FileRead puts a message to the gates again, now that its file can be read. Nobody is owed an answer.
func (tr *Triggers) FileRead(ctx context.Context, m chat.Message, fetch workspace.Fetch) error {
	b, errBackfill := tr.Store.Backfill(ctx, m.Channel.ID)
	head, errHead := tr.Threads.Head(ctx, m.Thread())
	role, errRole := tr.Gates.Role(ctx, m.Author, m.Channel)
	if err := errors.Join(errBackfill, errHead, errRole); err != nil || head != nil || role == policy.Stranger || m.TS.Time().Before(b.DueAfter()) {
		return err
	}
	m.Mention = false
	return tr.Message(ctx, m, role, VersionClaim(m)+"/"+fetch.SHA256)
}

// VersionClaim returns the claim that keeps one version of a message from being put to the gates twice.
func VersionClaim(m chat.Message) string { return "gate:" + m.Key() + "@" + string(m.Edited) }
