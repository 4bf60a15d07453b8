package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/fx"
	"golang.org/x/sync/errgroup"

	"github.com/threadrev/threadrev/engine/console"
	"github.com/threadrev/threadrev/engine/conversation"
	"github.com/threadrev/threadrev/engine/policy"
	"github.com/threadrev/threadrev/engine/sandbox"
	"github.com/threadrev/threadrev/engine/slack"
	"github.com/threadrev/threadrev/engine/store"
)

// serving provides the parts that only serve needs.
var serving = fx.Module("serving", fx.Provide(slackConfig, connectSlack, newServer))

func newServe(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Be @Rev in a Slack workspace, and serve the console",
		Long: `Be @Rev in a Slack workspace, and serve the console.

Set SLACK_BOT_TOKEN, and either SLACK_APP_TOKEN for Socket Mode or
SLACK_SIGNING_SECRET for POST /slack/events and /slack/interactive.
With none of them, it serves the console alone.

The console needs THREADREV_CONSOLE_TOKEN. If that is not set, serve makes a
token. Either way it prints a link that signs a browser in.

SIGHUP reloads the policies.`,
		Args: cobra.NoArgs,
	}
	s.modelFlag(cmd)
	listen := cmd.Flags().String("listen", "127.0.0.1:3100", "`address` to serve HTTP on")
	pages := consoleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var srv *server
		return s.assemble(cmd, func(ctx context.Context) error { return srv.run(ctx, *listen, pages) }, &srv)
	}
	return cmd
}

func slackConfig() (slack.Config, error) {
	config := slack.Config{
		BotToken: os.Getenv("SLACK_BOT_TOKEN"), AppToken: os.Getenv("SLACK_APP_TOKEN"),
		SigningSecret: os.Getenv("SLACK_SIGNING_SECRET"), APIURL: os.Getenv("SLACK_API_URL"),
	}
	if (config.BotToken == "") != (config.AppToken == "" && config.SigningSecret == "") {
		return config, errors.New("set SLACK_BOT_TOKEN, and SLACK_APP_TOKEN or SLACK_SIGNING_SECRET, or none of them for the console alone; docs/slack.md says where to get them")
	}
	return config, nil
}

// connectSlack returns nil if there are no tokens.
func connectSlack(ctx context.Context, config slack.Config, log *slog.Logger) (*slack.Client, error) {
	if config.BotToken == "" {
		return nil, nil
	}
	return slack.NewClient(ctx, config, log)
}

// A server is the engine connected to the job queue, the console and Slack.
type server struct {
	// engine is replaced when the policies are reloaded.
	engine atomic.Pointer[conversation.Engine]
	load   func() (*policy.Set, error)
	client *slack.Client // nil if the console runs alone
	db     *store.Store
	queue  *store.Queue
	socket bool
	log    *slog.Logger
}

func newServer(ctx context.Context, flags *settings, config slack.Config, client *slack.Client, engine *conversation.Engine, db *store.Store, box *sandbox.Sandbox, log *slog.Logger) (*server, error) {
	if client != nil {
		if err := db.BindTeam(ctx, client.Team()); err != nil {
			return nil, err
		}
		if missing := client.MissingScopes(); len(missing) > 0 {
			log.Warn("the bot token lacks OAuth scopes", "scopes", missing)
		}
		engine.Surface, engine.Team = client, client.Team()
	}
	warnings := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	queue, err := store.NewQueue(ctx, db, console.Lanes(client != nil), warnings)
	if err != nil {
		return nil, err
	}
	engine.Queue = queue
	console.Attach(engine, db)
	for _, checker := range engine.Reviewer.Policies.Checkers {
		box.Preload(checker.Module)
	}
	s := &server{client: client, db: db, queue: queue, socket: config.AppToken != "", log: log}
	s.load = func() (*policy.Set, error) { return policy.LoadChecked(describer(ctx, box), flags.packs()...) }
	// It must not start on policies that a reload would refuse.
	if len(flags.policies) > 0 {
		if _, err := s.load(); err != nil {
			return nil, err
		}
	}
	s.engine.Store(engine)
	return s, engine.Adopt(ctx)
}

func (s *server) Accept(ctx context.Context, id string, payload []byte) error {
	return s.engine.Load().Accept(ctx, id, payload)
}

func (s *server) work(ctx context.Context, job []byte, retry, last bool) error {
	return s.engine.Load().Work(ctx, job, retry, last)
}

// reloadOn puts the policies into force again at each signal, unless they are broken.
func (s *server) reloadOn(ctx context.Context, signals <-chan os.Signal) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-signals:
		}
		set, err := s.load()
		if err != nil {
			s.log.Error("keeping the old policies, because the new ones are broken", "digest", s.engine.Load().Reviewer.Policies.Digest)
			fmt.Fprintln(os.Stderr, err)
			continue
		}
		engine := s.engine.Load().With(set)
		s.engine.Store(engine)
		if err := engine.Adopt(ctx); err != nil {
			s.log.Error("cannot have the index read again", "error", err)
		}
		s.log.Info("policies reloaded", "digest", set.Digest)
	}
}

// run serves until ctx ends, and then lets the jobs in progress finish.
func (s *server) run(ctx context.Context, address string, pages *webConsole) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	defer listener.Close()
	mux := http.NewServeMux()
	if err := pages.mount(mux, s.engine.Load, s.db, s.log); err != nil {
		return err
	}
	if err := s.queue.Start(ctx, s.work); err != nil {
		return err
	}
	if s.client != nil {
		mux.Handle("/slack/", s.client.Handler(s))
	}
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	web := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	catchUp := func() {
		if err := s.engine.Load().CatchUp(ctx); err != nil && ctx.Err() == nil {
			s.log.Warn("cannot catch up on what was missed", "error", err)
		}
	}
	if s.socket {
		s.client.OnConnect = catchUp
		group.Go(func() error { return s.client.RunSocket(ctx, s) })
	} else if s.client != nil {
		catchUp()
	}
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	group.Go(func() error {
		s.reloadOn(ctx, hangups)
		stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
		defer cancel()
		return errors.Join(web.Shutdown(stopping), s.queue.Stop(stopping))
	})
	s.log.Info("serving", "team", s.engine.Load().Team, "socket_mode", s.socket, "url", "http://"+listener.Addr().String())
	pages.invite(listener.Addr())
	return group.Wait()
}
