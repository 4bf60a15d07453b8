package workspace

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
)

// Reindex gives the newest messages before a time the terms that the policies
// now call for. It returns the oldest that it read, and whether there may be more.
func (x *Index) Reindex(ctx context.Context, before chat.TS, limit int) (oldest chat.TS, more bool, err error) {
	entries, err := x.store.Lookup(ctx, Lookup{AllChannels: true, Before: before.Micros(), Limit: limit})
	if err != nil {
		return "", false, err
	}
	for _, old := range entries {
		e, err := x.entry(ctx, old.Message)
		if err == nil {
			err = x.noteRemark(ctx, &e)
		}
		if err == nil && (!slices.Equal(e.Terms, old.Terms) || e.Unread != old.Unread) {
			err = x.store.ReplaceMessage(ctx, e)
		}
		if oldest = old.TS; err != nil {
			return "", false, err
		}
	}
	return oldest, len(entries) == limit, nil
}

// Reread reads stored content with today's reader. Moved is set if that gives
// other text or other gaps than the stored reading has. Content that cannot be
// read now has no text, and one gap that says why.
func (x *Index) Reread(ctx context.Context, sha256 string) (doc *document.Document, moved bool, _ error) {
	old, err := x.store.Document(ctx, sha256)
	if err != nil {
		return nil, false, err
	}
	data, err := x.store.Blob(ctx, sha256)
	if err != nil {
		return nil, false, err
	}
	if doc, err = document.Read(ctx, old.Name, data, x.policies.Limits.Document); document.IsRefusal(err) {
		doc = &document.Document{Name: old.Name, SHA256: sha256, Gaps: []document.Gap{{Reason: err.Error()}}}
	} else if err != nil {
		return nil, false, err
	}
	sameText := func(a, b document.Block) bool { return a.Text == b.Text }
	return doc, len(doc.Gaps) != len(old.Gaps) || !slices.EqualFunc(doc.Blocks, old.Blocks, sameText), nil
}

// Forget drops what is cached of some content, whose stored reading has been replaced.
func (x *Index) Forget(sha256 string) { x.contents.drop(sha256) }
