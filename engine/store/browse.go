package store

import (
	"context"

	"github.com/threadrev/threadrev/engine/chat"
)

// A View is the part of a store that one audience may browse. It goes by each
// channel's audience as it is now, and leaves out channels that are unknown.
type View struct {
	store   *Store
	private bool
	// within, unless it is nil, holds the ids of the only channels to show.
	within []string
}

// View returns the public channels' part of the store or, with private, every channel's.
func (s *Store) View(private bool) View { return View{store: s, private: private} }

// Within narrows the view to some channels.
func (v View) Within(channels ...string) View {
	v.within = append([]string{}, channels...)
	return v
}

// shown is the condition on a row of channels.
func (v View) shown(args *arguments) string {
	condition := `id NOT IN (SELECT a.channel FROM archived a)`
	if !v.private {
		condition += ` AND NOT is_private AND NOT is_direct`
	}
	if v.within != nil {
		condition += ` AND id IN ` + args.in(v.within)
	}
	return condition
}

// admits is the condition on a row of any table that has a channel column.
// Joining the column to nothing keeps a planner from walking each channel's
// rows and sorting them all, when it could walk them in order and stop.
func (v View) admits(args *arguments) string {
	condition := `channel || '' IN (SELECT id FROM channels WHERE ` + v.shown(args) + `)`
	if len(v.within) == 1 {
		condition += ` AND channel = ` + args.add(v.within[0])
	}
	return condition
}

// Channels returns the channels in view.
func (v View) Channels(ctx context.Context) ([]chat.Channel, error) {
	var args arguments
	return all(ctx, v.store, channelFields, `SELECT * FROM channels WHERE `+v.shown(&args)+` ORDER BY name, id`, args...)
}
