package channels

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// Survey asks the surface about a channel that Rev knows, and records the answer.
func (dir *Directory) Survey(ctx context.Context, id string) error {
	known, err := dir.Store.Channel(ctx, id)
	if known == nil {
		return err
	}
	c, err := dir.Surfaces.For(id).Survey(ctx, *known)
	if err != nil {
		return err
	}
	return dir.Update(ctx, c)
}

// SurveyAll has every channel surveyed. A direct message is left until a review there needs it.
func (dir *Directory) SurveyAll(ctx context.Context) error {
	channels, err := dir.Index.Channels(ctx)
	for _, c := range slices.DeleteFunc(channels, isInternal) {
		if err == nil && !c.Direct {
			err = dir.Queue.Add(ctx, surveyJob{c.ID})
		}
	}
	return err
}

// NoteGuest has the channels surveyed when someone who is not known as a guest may be one.
func (dir *Directory) NoteGuest(ctx context.Context, person string) error {
	channels, err := dir.Index.Channels(ctx)
	if err != nil || slices.ContainsFunc(channels, func(c chat.Channel) bool { return c.Guests.Include(chat.GuestsOf(person)) }) {
		return err
	}
	// A guest in none of Rev's channels is reported at each change of their status.
	return dir.Store.Once(ctx, "guest:"+person, dir.SurveyAll)
}

// CheckAudience asks the surface who can read a thread now, and removes what they may not see
// from the cards that Rev is about to show or use.
func (dir *Directory) CheckAudience(ctx context.Context, t chat.Thread) error {
	if err := dir.Survey(ctx, t.Channel); err != nil {
		return err
	}
	return dir.Eraser.WithdrawFromNext(ctx, t)
}

// isInternal reports whether a channel exists only in Rev, and not on its surface.
func isInternal(c chat.Channel) bool { return c.ID == surface.Nowhere.ID || surface.InConsole(c.ID) }
