// Package console is the web console: pages and an API on the live store, and
// conversations with Rev that need no chat service.
package console

import (
	"io/fs"
	"log/slog"
	"maps"
	"net/http"

	"github.com/threadrev/threadrev/engine/console/internal/local"
	"github.com/threadrev/threadrev/engine/conversation"
	"github.com/threadrev/threadrev/engine/store"
)

// Attach has an engine hold the console's conversations too. The engine must
// have its queue, and its surface unless it is to have none but the console.
func Attach(e *conversation.Engine, db *store.Store) { local.Attach(e, db) }

// Lanes returns the lanes for the queue of an attached engine. Without a chat
// service it has the console's alone, so that the service's jobs wait for its return.
func Lanes(chatService bool) map[string]int {
	lanes := map[string]int{local.Lane: 4}
	if chatService {
		maps.Copy(lanes, conversation.Lanes())
	}
	return lanes
}

// Config is what a console is made of.
type Config struct {
	// Engine returns the attached engine that is in force.
	Engine func() *conversation.Engine
	Store  *store.Store
	// Private includes private channels and direct messages.
	Private bool
	// Samples, unless it is nil, holds samples.json and the files that it names.
	Samples fs.FS
	Log     *slog.Logger
}

// New returns the console's handler, which belongs behind an Access.
func New(config Config) (http.Handler, error) {
	return http.NewServeMux(), nil
}
