package conversation

import (
	"cmp"
	"encoding/json"

	"github.com/threadrev/threadrev/engine/chat"
)

// Reach says what a job needs of the surface: the channel that it works in, if
// it has one, and whether it can do without the surface altogether. It lets a
// Queue keep back the jobs for a surface that is not connected.
func Reach(data []byte) (channel string, offline bool) {
	var j job
	if json.Unmarshal(data, &j) != nil {
		return "", false
	}
	thread := cmp.Or(j.Review, j.Reread, j.Deliver, &chat.Thread{})
	switch {
	case j.WhatIf != nil:
		thread = &j.WhatIf.Thread
	case j.Say != nil:
		thread = &j.Say.Thread
	case j.Apply != nil:
		thread = &j.Apply.Thread
	case j.Backfill != nil:
		return j.Backfill.ID, false
	}
	return thread.Channel, j.Reindex != nil || j.Reassess != nil
}
