package access

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// Acceptances returns the records that accept a finding's remarks. One from another thread of the channel
// counts too, since a new version of a document may start its own thread. Its author must then be entitled
// to dismiss this finding, or anyone could post a copy of the document and accept its remarks there.
func (g *Gates) Acceptances(ctx context.Context, f *finding.Finding) (standing []thread.Record, _ error) {
	if len(f.Card.Remarks) == 0 {
		return nil, nil
	}
	records, err := g.Store.Acceptances(ctx, f.Card.Thread.Channel)
	for _, r := range records {
		counts := r.Ended.IsZero() && f.Card.Remark(r.Remark) != nil
		if counts && r.Thread != f.Card.Thread && err == nil {
			counts, err = g.hasSay(ctx, r, f)
		}
		if counts {
			standing = append(standing, r)
		}
	}
	return standing, err
}

func (g *Gates) hasSay(ctx context.Context, r thread.Record, f *finding.Finding) (bool, error) {
	role, err := g.ClickRole(ctx, r.By, r.Channel)
	if err != nil {
		return false, err
	}
	return g.MayDecide(ctx, r.By, role, f, "dismiss")
}

// MarkAccepted has a finding show which of its remarks stand accepted.
func (g *Gates) MarkAccepted(ctx context.Context, f *finding.Finding) error {
	records, err := g.Acceptances(ctx, f)
	for i, remark := range f.Card.Remarks {
		f.Card.Remarks[i].Accepted = nil
		if j := slices.IndexFunc(records, func(r thread.Record) bool { return r.Remark == remark.ID }); j >= 0 {
			f.Card.Remarks[i].Accepted = &card.Acceptance{Record: records[j].ID, By: records[j].By.String(), Reason: records[j].Text}
		}
	}
	f.Retitle()
	return err
}
