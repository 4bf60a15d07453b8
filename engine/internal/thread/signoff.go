package thread

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// LapseSignOffs ends those that stand on a finding, and tells each signer, even in a quiet thread. The caller saves the finding.
func (th *Threads) LapseSignOffs(ctx context.Context, f *finding.Finding) error {
	if !slices.ContainsFunc(f.Card.SignOffs, func(s card.SignOff) bool { return !s.Lapsed }) {
		return nil
	}
	t := f.Card.Thread
	for r, err := range th.Store.Records(ctx, t) {
		if err != nil {
			return err
		}
		i := slices.IndexFunc(f.Card.SignOffs, func(s card.SignOff) bool { return s.Record == r.ID && !s.Lapsed })
		if i < 0 {
			continue
		}
		f.Card.SignOffs[i].Lapsed, r.Ended = true, th.Now().UTC()
		text := fmt.Sprintf("Your sign-off %s has lapsed. %s %s", r.ID, whyLapsed(f), th.Link(f))
		if err := cmp.Or(
			th.Store.SaveRecord(ctx, r),
			th.LogEvent(ctx, t, evidence.Event{Kind: evidence.SignOffLapsed, Finding: f.Card.ID, Record: r.ID, To: r.By.ID}),
			th.Queue.Add(ctx, NotifyJob{Thread: t, Key: "lapse:" + r.ID, To: r.By, Text: text}),
		); err != nil {
			return err
		}
	}
	return nil
}

// whyLapsed tells only of the card's own channel, since a reply cannot be taken back if another's audience narrows.
func whyLapsed(f *finding.Finding) string {
	switch {
	case f.Card.Status == card.Dismissed:
		return "Its card was dismissed, and Rev no longer watches its inputs."
	case len(f.Causes) > 0 && len(f.OtherChannels()) == 0:
		return f.Story()
	}
	return "The documents or one of their inputs have changed, as the cards here show."
}
