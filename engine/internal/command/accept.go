package command

import (
	"cmp"
	"context"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// decideRemark accepts one remark, or reopens it.
func (inv invocation) decideRemark(ctx context.Context, c chat.Click, f *finding.Finding) (err error) {
	remark, reason := f.Remark(c.Target), strings.TrimSpace(c.Reason)
	event := evidence.Event{Kind: evidence.RemarkAccepted, By: c.By.ID}
	switch {
	case remark == nil || f.Card.Status != card.Live:
		return inv.refuseClick(ctx, c, f, "That card has moved on, so its button no longer applies.")
	case c.Action == finding.Reopen && remark.Accepted == nil:
		return inv.refuseClick(ctx, c, f, "That remark is already open.")
	case c.Action == finding.Reopen:
		event.Kind, event.Record, err = evidence.RemarkReopened, remark.Accepted.Record, inv.endAcceptances(ctx, f, remark.ID)
	case remark.Accepted != nil:
		return inv.refuseClick(ctx, c, f, "That remark is already accepted.")
	case reason == "":
		return inv.refuseClick(ctx, c, f, "A remark is accepted only with a reason.")
	default:
		r := inv.newRecord(thread.Acceptance)
		r.ID, r.Finding, r.Remark, r.Text = evidence.NewID(thread.AcceptancePrefix), f.Card.ID, remark.ID, inv.sanitize(reason)
		event.Record, err = r.ID, inv.Store.SaveRecord(ctx, r)
	}
	if err := cmp.Or(err, inv.Gates.MarkAccepted(ctx, f)); err != nil {
		return err
	}
	if len(f.Card.Open(card.Conflict)) > 0 {
		if err := inv.Threads.LapseSignOffs(ctx, f); err != nil {
			return err
		}
	}
	event.SHA256 = f.Fingerprint()
	return inv.Threads.SaveFinding(ctx, f, event)
}

func (inv invocation) endAcceptances(ctx context.Context, f *finding.Finding, remark string) error {
	records, err := inv.Gates.Acceptances(ctx, f)
	for _, r := range records {
		if err == nil && r.Remark == remark {
			r.Ended = inv.Now().UTC()
			err = inv.Store.SaveRecord(ctx, r)
		}
	}
	return err
}
