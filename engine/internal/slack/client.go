// Package slack connects Rev to a Slack workspace. It receives deliveries over
// Socket Mode or signed HTTP, reads threads and files, and posts cards, all in
// the types of packages chat and card.
//
// Receiving has two steps because Slack wants an answer within three seconds.
// [Client.RunSocket] and [Client.Handler] only hand each delivery to an
// [Inbox]; [Client.Decode] makes sense of it later.
package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/golang-lru/v2/expirable"
	slackgo "github.com/slack-go/slack"
	"golang.org/x/time/rate"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/wire"
)

// Config holds an installation's credentials.
type Config struct {
	BotToken      string
	AppToken      string // for Socket Mode
	SigningSecret string // for deliveries over HTTP
	ConfigToken   string // for reading the app's manifest, which no other token can
	APIURL        string // Slack's own if empty
	// Replicated is set if other processes may share the app token, and the work.
	Replicated bool
}

// mostCached bounds each of a client's caches.
const mostCached = 20_000

// A Client acts as Rev in one workspace. It is safe for concurrent use.
type Client struct {
	// OnConnect, if set before RunSocket starts, is called each time a socket has
	// connected. Deliveries wait for it, so it should do no more than queue work.
	OnConnect func()

	config Config
	http   *transport
	api    *slackgo.Client
	log    *slog.Logger
	self   *slackgo.AuthTestResponse
	home   string // the workspace's address, ending in a slash

	users    *expirable.LRU[string, wire.User]
	channels *expirable.LRU[string, chat.Channel]
	files    *expirable.LRU[string, wire.File]
	guests   *expirable.LRU[string, map[string]bool] // of the whole workspace, under one key
	pacers   map[string]*rate.Limiter

	renumberings atomic.Pointer[[]chat.Renumbering]
	socketUp     atomic.Bool
}

// NewClient checks the bot token and learns whose it is.
func NewClient(ctx context.Context, config Config, log *slog.Logger) (*Client, error) {
	if config.BotToken == "" {
		return nil, errors.New("slack: no bot token: set SLACK_BOT_TOKEN to the app's xoxb- token")
	}
	c, err := unverified(config, cmp.Or(log, slog.New(slog.DiscardHandler)))
	if err != nil {
		return nil, err
	}
	self, err := c.api.AuthTestContext(ctx)
	if err != nil {
		return nil, failed("auth.test", err)
	}
	if self.TeamID == "" || self.UserID == "" {
		return nil, errors.New("slack: auth.test named no team or user: SLACK_BOT_TOKEN must be the app's xoxb- token")
	}
	c.self, c.home = self, withSlash(cmp.Or(self.URL, "https://slack.com"))
	return c, nil
}

// unverified returns a client that does not yet know who it is.
func unverified(config Config, log *slog.Logger) (*Client, error) {
	config.APIURL = withSlash(cmp.Or(config.APIURL, slackgo.APIURL))
	if u, err := url.Parse(config.APIURL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("slack: SLACK_API_URL must be an http or https address")
	}
	c := &Client{
		config: config,
		http:   newTransport(config, log),
		log:    log,
		// Audience and admin rights can change with no event, so they expire soon.
		users:    expirable.NewLRU[string, wire.User](mostCached, nil, 5*time.Minute),
		channels: expirable.NewLRU[string, chat.Channel](mostCached, nil, time.Minute),
		files:    expirable.NewLRU[string, wire.File](mostCached, nil, 24*time.Hour),
		guests:   expirable.NewLRU[string, map[string]bool](mostCached, nil, time.Hour),
		pacers:   newPacers(),
	}
	c.api = slackgo.New(config.BotToken,
		slackgo.OptionHTTPClient(c.http),
		slackgo.OptionAPIURL(config.APIURL),
		slackgo.OptionAppLevelToken(config.AppToken))
	return c, nil
}

func withSlash(address string) string { return strings.TrimRight(address, "/") + "/" }

// Team returns the id of the workspace that the token belongs to.
func (c *Client) Team() string { return c.self.TeamID }

// Link returns the permalink of the message ts in thread t.
func (c *Client) Link(t chat.Thread, ts chat.TS) string {
	ts = cmp.Or(ts, t.TS)
	link := fmt.Sprintf("%sarchives/%s/p%s", c.home, c.current(t.Channel), strings.ReplaceAll(string(ts), ".", ""))
	if t.TS != "" && ts != t.TS {
		link += fmt.Sprintf("?thread_ts=%s&cid=%s", t.TS, c.current(t.Channel))
	}
	return link
}
