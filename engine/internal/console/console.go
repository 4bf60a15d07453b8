// Package console is the web console: pages and an API on the live store, and
// conversations with Rev that need no chat service.
package console

import (
	"errors"
	"io/fs"
	"log/slog"
	"net/http"

	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/store"
	"github.com/threadrev/threadrev/engine/internal/surface"
)

// Surface returns the surface on which an engine holds the console's conversations.
func Surface(db *store.Store) surface.Mount { return local.Mount(db) }

// Config is what a console is made of.
type Config struct {
	// Engine returns the engine that is in force, which must have the console's Surface.
	Engine func() *conversation.Engine
	Store  *store.Store
	// Private includes private channels and direct messages.
	Private bool
	// Samples, unless it is nil, holds samples.json and the files that it names.
	Samples fs.FS
	Log     *slog.Logger
}

type console struct {
	Config

	samples   *local.Samples
	templates templates
}

// New returns the console's handler, which belongs behind an Access.
func New(config Config) (http.Handler, error) {
	samples, errSamples := local.ReadSamples(config.Samples)
	templates, errTemplates := parseTemplates()
	if err := errors.Join(errSamples, errTemplates); err != nil {
		return nil, err
	}
	c := &console{config, samples, templates}
	mux := http.NewServeMux()
	mux.Handle("GET /static/", assets())
	for pattern, handle := range routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { c.serve(w, r, handle) })
	}
	return mux, nil
}

var routes = map[string]func(*visit) error{
	"GET /{$}":                             (*visit).overviewPage,
	"GET /findings":                        (*visit).findingsPage,
	"GET /findings/{id}":                   (*visit).findingPage,
	"GET /findings/{id}/numbers/{number}":  (*visit).provenancePage,
	"POST /findings/{id}/numbers/{number}": (*visit).provenancePage,
	"GET /threads/{channel}/{ts}":          (*visit).threadPage,
	"GET /documents":                       (*visit).documentsPage,
	"GET /documents/{key...}":              (*visit).documentPage,
	"GET /graph":                           (*visit).graphPage,
	"GET /design":                          (*visit).designPage,
	"POST /design":                         (*visit).designPage,
	"GET /runs":                            (*visit).runsPage,
	"GET /runs/{id}":                       (*visit).runPage,
	"POST /runs/{id}":                      (*visit).runPage,
	"GET /policies":                        (*visit).policiesPage,
	"GET /analytics":                       (*visit).analyticsPage,
	"GET /companion":                       (*visit).companionPage,

	"GET /try":                       (*visit).tryPage,
	"POST /try":                      (*visit).startConversation,
	"GET /try/{name}":                (*visit).conversationPage,
	"POST /try/{name}":               (*visit).reply,
	"POST /try/{name}/click":         (*visit).click,
	"POST /try/{name}/archive":       (*visit).archive,
	"GET /try/{name}/files/{file}":   (*visit).download,
	"GET /try/{name}/plots/{answer}": (*visit).plot,
	"POST /samples":                  (*visit).loadSamples,
	"POST /try/{name}/restore":       (*visit).restore,
	"POST /samples/archive":          (*visit).archiveSamples,

	"GET /api/evidence":     (*visit).evidenceAPI,
	"GET /api/pet/findings": (*visit).companionAPI,
	"POST /api/pet/seen":    (*visit).seenAPI,
	"GET /api/pulse":        (*visit).pulseAPI,

	"/": func(*visit) error { return notFound("page") },
}
