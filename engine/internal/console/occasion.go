package console

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// An occasionView says why a review or a run took place.
type occasionView struct {
	evidence.Occasion

	Thread chat.Thread
	// Request is the message that asked, unless that is gone.
	Request *said
	// Prompt is the message that called for the replaced card to be worked out again, if it did not make it stale.
	Prompt *said
	// Changes are what had made the replaced card stale by then.
	Changes []change
}

type change struct {
	finding.Cause
	// Said is nil for an act, or for a message that is gone.
	Said *said
}

func (v *visit) occasionOf(o evidence.Occasion, t chat.Thread, at time.Time) (_ occasionView, err error) {
	shown := occasionView{Occasion: o, Thread: t}
	if shown.Request, err = v.saidAt(o.Message); err != nil || o.Replacing == "" {
		return shown, err
	}
	replaced, errReplaced := v.finding(o.Replacing)
	shown.Prompt, err = v.saidAt(o.After)
	if err := errors.Join(errReplaced, err); err != nil {
		return shown, err
	}
	for _, cause := range slices.DeleteFunc(replaced.Causes, func(c finding.Cause) bool { return c.Message.TS.Time().After(at) }) {
		m, err := v.saidAt(cause.Message.Key)
		if err != nil {
			return shown, err
		}
		shown.Changes = append(shown.Changes, change{cause, m})
	}
	return shown, nil
}

func (v *visit) saidAt(key string) (*said, error) {
	m, err := v.message(key)
	if m == nil {
		return nil, err
	}
	s := v.said(*m, nil)
	s.Text = clip(s.Text, 280)
	return &s, nil
}

func (v *visit) occasionOfCard(f *finding.Finding) (occasionView, error) {
	o := f.Request.Occasion()
	// A card that was updated in place has its own id there.
	if o.Replacing = cmp.Or(f.Card.Supersedes, o.Replacing); o.Replacing == f.Card.ID {
		o.Replacing = ""
	}
	return v.occasionOf(o, f.Card.Thread, f.Published)
}
