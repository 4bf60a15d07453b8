package asking

import (
	"cmp"
	"context"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// MessageChanged erases the answers about a message that has been edited or deleted, with the names that they taught.
func (a *Asker) MessageChanged(ctx context.Context, r workspace.Revision) error {
	if r.Before == nil {
		return nil
	}
	answers, err := a.Store.AnswersAbout(ctx, r.After.Key())
	for _, answer := range answers {
		if err != nil || !r.After.Deleted && answer.Version == string(r.After.Edited) {
			continue
		}
		if err = a.Store.RemoveAnswer(ctx, answer); err == nil && answer.Quantity != "" {
			err = a.Watcher.AnswerChanged(ctx, answer, watching.ChangeBy(r))
		}
	}
	return err
}

// TakeBack turns each Yes that made a message change a finding into a No, and forgets the name that it taught.
// A Yes that was given before a wider audience is kept, since undoing it would reveal this card to them.
func (a *Asker) TakeBack(ctx context.Context, f *finding.Finding, message string, why watching.Change) error {
	answers, err := a.Store.AnswersAbout(ctx, message)
	if err != nil {
		return err
	}
	for _, yes := range answers {
		if _, has := f.Basis.Quantities[yes.Quantity]; yes.Quantity == "" || yes.Card != f.Card.Thread && (yes.Local || !has) {
			continue
		}
		home, errHome := a.Store.Channel(ctx, f.Card.Thread.Channel)
		in, errIn := a.Store.Channel(ctx, yes.In)
		if home == nil || in == nil {
			return cmp.Or(errHome, errIn)
		}
		if yes.Card != f.Card.Thread && !home.Reaches(*in) {
			continue
		}
		no := yes
		no.Quantity, no.Words, no.Local, no.ByModel, no.By = "", nil, true, false, why.Message.Author
		event := evidence.Event{Kind: evidence.ChangeDenied, Finding: f.Card.ID, Message: message, Query: finding.Query{Figure: yes.Confirmation}.ID(), By: no.By.ID}
		if err := cmp.Or(a.Store.SaveAnswer(ctx, no), a.Threads.LogEvent(ctx, f.Card.Thread, event), a.Watcher.AnswerChanged(ctx, yes, why)); err != nil {
			return err
		}
	}
	return nil
}
