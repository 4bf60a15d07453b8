package finding

import (
	"encoding/json"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

// Delivery is how far a finding's card has got.
type Delivery struct {
	// Attempted is set before the first post, which may succeed unseen.
	Attempted bool    `json:"attempted,omitempty"`
	TS        chat.TS `json:"ts,omitempty"`
	// Digest is that of the card as it was last shown.
	Digest string `json:"digest,omitempty"`
}

// IsDue reports whether the finding has yet to be shown as it now stands. One that
// went stale before it could be posted is never posted.
func (f *Finding) IsDue() bool {
	return (f.Delivery.Attempted || f.Card.Status == card.Live) && (f.Delivery.Digest == "" || f.Delivery.Digest != f.CardDigest())
}

// CardDigest digests what a chat shows of the card.
func (f *Finding) CardDigest() string {
	c := f.withButtons()
	data, _ := json.Marshal([]any{c, c.Buttons}) // it came from JSON
	return evidence.Digest(data)
}

// OtherChannels returns those besides its own that the finding has a source, a cause or a query in. One may be listed twice.
func (f *Finding) OtherChannels() (channels []chat.Channel) {
	for _, s := range f.Sources {
		channels = append(channels, s.Channel)
	}
	for _, c := range f.Causes {
		channels = append(channels, c.Message.Channel)
	}
	for _, q := range f.Queries {
		channels = append(channels, q.By.Channel)
	}
	return slices.DeleteFunc(channels, func(c chat.Channel) bool { return c.ID == f.Card.Thread.Channel })
}
