package surface

import (
	"context"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
)

// A Host is a surface that gives each person a page of their own.
type Host interface {
	// Visitor says who a person is and what they may read now, from no cache.
	Visitor(ctx context.Context, user string) (Visitor, error)
	// PublishHome replaces a person's page. If that can never succeed the error is chat.ErrGone.
	PublishHome(ctx context.Context, user string, home card.Home) error
}

// A Visitor is a person with the channels that they may read.
type Visitor struct {
	Person chat.Person
	// In holds the channels that they are in.
	In []chat.Channel
	// Open holds those of Rev's channels that they may read without being in them.
	Open []chat.Channel
}

// Host returns the chat service, if it is one.
func (s Set) Host() (Host, bool) {
	host, ok := s.mount("").Surface.(Host)
	return host, ok
}
