package erasure

import (
	"cmp"
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// MessageChanged erases whatever a new version of a message no longer has.
func (e *Eraser) MessageChanged(ctx context.Context, r workspace.Revision) error {
	if err := cmp.Or(e.Asker.MessageChanged(ctx, r), e.eraseEdited(ctx, r)); err != nil {
		return err
	}
	if r.After.Missing {
		return e.unquote(ctx, r.After.Message)
	}
	return e.eraseDeleted(ctx, r)
}

// unquote takes a message that is only missing off the cards that quote it. All else is kept.
func (e *Eraser) unquote(ctx context.Context, m chat.Message) error {
	citations, err := e.Store.Citations(ctx, m.Key())
	if err != nil {
		return err
	}
	return e.eraseCitations(ctx, slices.DeleteFunc(citations, func(c Citation) bool { return c.Run != "" }), loss{requote: finding.Erase})
}

// eraseDeleted removes every copy of the text or the files that a revision has deleted.
func (e *Eraser) eraseDeleted(ctx context.Context, r workspace.Revision) error {
	m, lost, before := r.After.Message, r.LostFiles(), ""
	if !m.Deleted && len(lost) == 0 {
		return nil
	}
	if m.Deleted {
		if r.Before != nil {
			before = r.Before.Text
		}
		if err := e.redactRecords(ctx, m, before); err != nil {
			return err
		}
	}
	for _, f := range lost {
		text, err := e.textOfFile(ctx, f.ID)
		if err == nil {
			before, err = before+"\n"+text, e.Store.EraseFile(ctx, f.ID)
		}
		if err != nil {
			return err
		}
	}
	citations, err := e.Store.Citations(ctx, m.Key())
	if err != nil {
		return err
	}
	return e.eraseCitations(ctx, slices.DeleteFunc(citations, func(c Citation) bool { return !c.isDeletedFrom(m) }), loss{before, finding.Erase})
}
