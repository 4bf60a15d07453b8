package workspace

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/chat"
)

// Reindex gives the newest messages before a time the terms that the policies
// now call for. It returns the oldest that it read, and whether there may be more.
func (x *Index) Reindex(ctx context.Context, before chat.TS, limit int) (oldest chat.TS, more bool, err error) {
	entries, err := x.store.Lookup(ctx, Lookup{Before: before.Micros(), Limit: limit})
	if err != nil {
		return "", false, err
	}
	for _, old := range entries {
		e, err := x.entry(ctx, old.Message)
		if err == nil && !slices.Equal(e.Terms, old.Terms) {
			err = x.store.ReplaceMessage(ctx, e)
		}
		if oldest = old.TS; err != nil {
			return "", false, err
		}
	}
	return oldest, len(entries) == limit, nil
}
