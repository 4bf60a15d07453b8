package watching

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A Card is a standing finding whose graph has heard every change so far.
type Card struct {
	*finding.Finding

	// Channel is the card's, with the audience that it has now.
	Channel chat.Channel
}

// MostCards bounds the findings that one request looks at.
const MostCards = 200

// Card returns a thread's standing card, if it has one. It must not be called in a transaction.
func (w *Watcher) Card(ctx context.Context, t chat.Thread, in chat.Channel) ([]Card, error) {
	head, _, err := w.Head(ctx, t)
	if err != nil || head == nil || head.Watching() == nil {
		return nil, err
	}
	head.Graph, err = w.Graph(ctx, head)
	return []Card{{head, in}}, err
}

// Cards returns the standing cards of some channels, from the last channel back and the newest first, as far as the last one's readers may
// see them. It loads the graphs of only those that are wanted, and reports whether there were too many to look at all.
func (w *Watcher) Cards(ctx context.Context, channels []chat.Channel, wanted func(*finding.Finding) bool) (cards []Card, cut bool, _ error) {
	seen := 0
	for _, c := range slices.Backward(channels) {
		if !c.Reaches(channels[len(channels)-1]) {
			continue
		}
		ids, err := w.Store.Standing(ctx, c.ID)
		for i := len(ids) - 1; i >= 0 && err == nil; i-- {
			if seen++; seen > MostCards {
				return cards, true, nil
			}
			var f *finding.Finding
			if f, err = w.Store.Finding(ctx, ids[i]); f != nil && wanted(f) {
				var found []Card
				found, err = w.Card(ctx, f.Card.Thread, c)
				cards = append(cards, found...)
			}
		}
		if err != nil {
			return nil, false, err
		}
	}
	return cards, false, nil
}
