package watching

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// tellAuthor gives a message's author one private word on the cards that will not
// speak up. Idle ones were marked and not replaced. Unaware ones were left alone,
// because their readers cannot see the message.
func (w *Watcher) tellAuthor(ctx context.Context, j changeJob) (err error) {
	c := &j.Change
	if c.Message.Channel, err = w.Index.Channel(ctx, c.Message.Channel); err != nil {
		return err
	}
	idle, errIdle := w.idleCards(ctx, *c)
	unaware, errUnaware := w.unawareCards(ctx, j)
	if err := errors.Join(errIdle, errUnaware); err != nil {
		return err
	}
	var sentences []string
	if len(idle) > 0 {
		sentences = append(sentences, "Your change made cards in old threads stale. I marked them and did not recompute them; mention me in one to do so: "+w.list(idle))
	}
	if len(unaware) > 0 {
		sentences = append(sentences, "This changes an input of cards whose readers cannot see it, so I left them alone. If it should count, say it there: "+w.list(unaware))
	}
	if len(sentences) == 0 {
		return nil
	}
	return w.Store.Once(ctx, fmt.Sprint("change:", c.Position), func(ctx context.Context) error {
		return w.Threads.Whisper(ctx, thread.Beside(c.Message.Thread, c.Message.TS), c.Message.Author, strings.Join(sentences, "\n"))
	})
}

func (w *Watcher) idleCards(ctx context.Context, c Change) (idle []*finding.Finding, _ error) {
	old, err := w.Store.InvalidatedAmongOld(ctx, c.Message.Key, w.Now().Add(-idleAfter))
	for _, f := range old {
		if f.Watching() == nil || len(f.Causes) == 0 || f.Causes[0].Message.Key != c.Message.Key || f.Causes[0].Message.Edited != c.Message.Edited {
			continue
		}
		home, errHome := w.Store.ChannelNow(ctx, f.Request.Channel)
		isIdle, errIdle := w.isIdle(ctx, f, c)
		if err = errors.Join(err, errHome, errIdle); isIdle && home.ReachesPerson(c.Message.Author, c.Message.Channel) {
			idle = append(idle, f)
		}
	}
	return idle, err
}

func (w *Watcher) unawareCards(ctx context.Context, j changeJob) (unaware []*finding.Finding, _ error) {
	said := j.Change.Message
	ids, err := w.watchers(ctx, j, func(home chat.Channel) bool {
		return !said.Channel.Reaches(home) && home.ReachesPerson(said.Author, said.Channel)
	})
	for _, id := range ids {
		if f, err := w.wouldMove(ctx, id, j.Change); err != nil {
			return nil, err
		} else if f != nil {
			unaware = append(unaware, f)
		}
	}
	return unaware, err
}

// wouldMove returns a live finding if a message would have made it stale, had it been said more widely.
func (w *Watcher) wouldMove(ctx context.Context, id string, c Change) (*finding.Finding, error) {
	f, err := w.Store.Finding(ctx, id)
	if err != nil || f.Card.Status != card.Live {
		return nil, err
	}
	if err := w.load(ctx, f); err != nil {
		return nil, err
	}
	diff, err := graph.Difference{}, ErrNeedsRebuild
	if f.Graph != nil {
		_, diff, err = w.hear(ctx, f, []Change{c})
	}
	if errors.Is(err, ErrNeedsRebuild) {
		diff, err = w.rebuild(ctx, f, func(b *dossier.Brief) { b.Overhear = c.Message.Channel.ID })
	}
	if err != nil || diff.Drift != graph.Moved || !f.Graph.ChangedBy(c.Message.Key) {
		return nil, err
	}
	return f, nil
}

func (w *Watcher) list(findings []*finding.Finding) string {
	const most = 10
	var items []string
	for _, f := range findings[:min(len(findings), most)] {
		items = append(items, strings.TrimSpace(fmt.Sprintf("%s in %s %s", f.Card.ID, f.Request.Channel, w.Threads.Link(f))))
	}
	if len(findings) > most {
		items = append(items, fmt.Sprintf("and %d more", len(findings)-most))
	}
	return strings.Join(items, ", ")
}
