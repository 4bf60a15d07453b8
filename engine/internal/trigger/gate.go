package trigger

import (
	"context"
	"errors"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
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
	req := finding.Request{Channel: m.Channel, Thread: m.Thread(), Trigger: m.TS, Edited: m.Edited, By: m.Author}
	if decision.Effect != policy.Refuse && (named || in.Message.Followed) {
		if done, err := tr.handleIntent(ctx, m, req, in.Facts, state, named); done || err != nil {
			return err
		}
	}
	if decision.Effect != policy.Answer && decision.Effect != policy.ReviewOnly || state.Quiet && !named {
		return nil
	}
	// A mention is answered once. Editing it is like saying anything else.
	first, err := tr.Store.Claim(ctx, claim)
	if first && decision.Effect == policy.Answer {
		req.Answer, err = tr.Store.Claim(ctx, "answer:"+m.Key())
	}
	if !first || err != nil {
		return err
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

// VersionClaim has one version of a message put to the gates only once.
func VersionClaim(m chat.Message) string { return "gate:" + m.Key() + "@" + string(m.Edited) }
