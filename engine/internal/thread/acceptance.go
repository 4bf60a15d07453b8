package thread

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// MarkAccepted has a finding show which of its remarks stand accepted. An acceptance holds throughout
// its channel, where a new version may start a thread of its own, and so reaches no wider audience.
func (th *Threads) MarkAccepted(ctx context.Context, f *finding.Finding) error {
	if len(f.Card.Remarks) == 0 {
		return nil
	}
	records, err := th.Store.Acceptances(ctx, f.Card.Thread.Channel)
	for i, remark := range f.Card.Remarks {
		f.Card.Remarks[i].Accepted = nil
		if j := slices.IndexFunc(records, func(r Record) bool { return r.Remark == remark.ID && r.Ended.IsZero() }); j >= 0 {
			f.Card.Remarks[i].Accepted = &card.Acceptance{Record: records[j].ID, By: records[j].By.String(), Reason: records[j].Text}
		}
	}
	f.Retitle()
	return err
}
