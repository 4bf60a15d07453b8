// Package slacktest is a strict fake Slack on loopback. It refuses what Slack
// is documented to refuse, and it plays the people in the workspace:
//
//	s := slacktest.New(t)
//	dana := s.AddUser(slacktest.User{Name: "Dana"})
//	general := s.AddChannel(slacktest.Channel{Name: "general"})
//	// Start the program under test with s.Env(slacktest.Socket).
//	ask := s.Post(general, dana, "@Rev is this right?", slacktest.File{Name: "notes.md", Data: notes})
//	card := s.WaitForRev(ask, 1)[0]
//	s.Click(card, dana, "Approve")
//
// It shares no parsing with the client, so that a mistake in one is not
// mirrored in the other.
package slacktest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/slack"
)

// The fake installation's identity.
const (
	TeamID = "T0HOME"
	RevID  = "U0REV"

	revBotID      = "B0REV"
	appID         = "A0REV"
	otherTeamID   = "T0AWAY"
	botToken      = "xoxb-slacktest"
	appToken      = "xapp-slacktest"
	configToken   = "xoxe.xoxp-slacktest"
	signingSecret = "slacktest-signing-secret"

	// patience is how long a wait lasts before it fails the test.
	patience = 60 * time.Second
)

// A Transport is a way for deliveries to reach the app.
type Transport string

// Slack's two transports.
const (
	Socket Transport = "socket"
	HTTP   Transport = "http"
)

// A Server is one workspace with Rev installed. It is safe for concurrent use,
// but the methods that wait or can fail belong on the test's goroutine.
type Server struct {
	t       testing.TB
	http    *httptest.Server
	closing chan struct{}
	running sync.WaitGroup

	mu      sync.Mutex
	changed chan struct{} // closed and replaced by every change
	serial  int
	clock   int64 // the newest timestamp, in microseconds
	skew    time.Duration

	users      map[string]User
	channels   []*channel
	files      map[string]*file
	ephemerals []Ephemeral
	// private holds each person's ephemeral messages, by their id.
	private  map[string][]*message
	triggers map[string]*trigger
	modals   map[string]object // by user
	homes    map[string]object // by user

	scopes  []string
	events  []string
	offline bool
	limits  Limits
	faults  map[string][]Fault
	hooks   map[string][]func()
	watcher func(method string, served bool)
	calls   map[string]int
	// acknowledged holds the ids of the events that the app has taken.
	acknowledged []string
	// timer, if set, has events sent at once and side by side.
	timer           func(took time.Duration, acknowledged bool)
	outbox, dropped []*delivery
	sockets         []*socket
	requestURL      string
}

// New starts a server, which stops when the test ends.
func New(t testing.TB) *Server {
	t.Helper()
	s := &Server{
		t:        t,
		closing:  make(chan struct{}),
		changed:  make(chan struct{}),
		users:    map[string]User{RevID: {ID: RevID, Name: "threadrev", Bot: true}},
		files:    map[string]*file{},
		triggers: map[string]*trigger{},
		private:  map[string][]*message{},
		modals:   map[string]object{},
		homes:    map[string]object{},
		scopes:   slack.BotScopes(),
		events:   slack.BotEvents(),
		limits:   Limits{Page: 200, Blocks: maxTotal, Ack: 3 * time.Second},
		faults:   map[string][]Fault{},
		hooks:    map[string][]func(){},
		calls:    map[string]int{},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/api/{method}", s.serveAPI)
	mux.HandleFunc("GET /link", s.serveSocket)
	mux.HandleFunc("GET /files-pri/{id}/download", s.serveDownload)
	mux.HandleFunc("POST /upload/{id}", s.serveUpload)
	mux.HandleFunc("POST /actions/{user}/{ts}", s.serveResponse)
	mux.HandleFunc("GET /{$}", serveSignIn)
	s.http = httptest.NewServer(mux)
	s.running.Go(s.dispatch)
	t.Cleanup(func() {
		close(s.closing)
		s.http.Close()
		s.running.Wait()
	})
	return s
}

// Config returns credentials for both transports.
func (s *Server) Config() slack.Config {
	return slack.Config{BotToken: botToken, AppToken: appToken, SigningSecret: signingSecret, ConfigToken: configToken, APIURL: s.http.URL + "/api/"}
}

// Env returns the environment for a program that is to use one transport. For
// HTTP, call DeliverTo once the program listens.
func (s *Server) Env(transport Transport) []string {
	token, secret := appToken, ""
	if transport == HTTP {
		token, secret = "", signingSecret
	}
	return []string{
		"SLACK_API_URL=" + s.Config().APIURL, "SLACK_BOT_TOKEN=" + botToken,
		"SLACK_APP_TOKEN=" + token, "SLACK_SIGNING_SECRET=" + secret, "SLACK_CONFIG_TOKEN=" + configToken,
	}
}

// An object is a JSON object.
type object = map[string]any

// change locks the server, and returns the function that unlocks it and wakes
// whoever waits.
func (s *Server) change() (done func()) {
	s.mu.Lock()
	return func() {
		close(s.changed)
		s.changed = make(chan struct{})
		s.mu.Unlock()
	}
}

// until waits for ready, which it calls without the lock after each change.
// A nil timeout waits as long as the server runs.
func (s *Server) until(timeout <-chan time.Time, ready func() bool) bool {
	for {
		changed := locked(s, func() chan struct{} { return s.changed })
		if ready() {
			return true
		}
		select {
		case <-changed:
		case <-timeout:
			return false
		case <-s.closing:
			return false
		}
	}
}

// await fails the test unless ready, which it calls with the lock, comes true.
func (s *Server) await(what string, ready func() bool) {
	s.t.Helper()
	if !s.until(time.After(patience), func() bool { return locked(s, ready) }) {
		s.t.Fatalf("slacktest: gave up waiting for %s", what)
	}
}

func locked[T any](s *Server, read func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return read()
}

func (s *Server) newID(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s%08d", prefix, s.serial)
}

func (s *Server) now() time.Time { return time.Now().Add(s.skew) }
