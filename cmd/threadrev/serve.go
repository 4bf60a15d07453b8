package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/fx"
	"golang.org/x/sync/errgroup"

	"github.com/threadrev/threadrev/engine/conversation"
	"github.com/threadrev/threadrev/engine/sandbox"
	"github.com/threadrev/threadrev/engine/slack"
	"github.com/threadrev/threadrev/engine/store"
)

// serving provides the parts that only serve needs.
var serving = fx.Module("serving", fx.Provide(slackConfig, slack.NewClient, newServer))

func newServe(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Be @Rev in a Slack workspace",
		Long: `Be @Rev in a Slack workspace.

Set SLACK_BOT_TOKEN, and either SLACK_APP_TOKEN for Socket Mode or
SLACK_SIGNING_SECRET for POST /slack/events and /slack/interactive.`,
		Args: cobra.NoArgs,
	}
	s.modelFlag(cmd)
	listen := cmd.Flags().String("listen", "127.0.0.1:3100", "`address` to serve HTTP on")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var srv *server
		return s.assemble(cmd, func(ctx context.Context) error { return srv.run(ctx, *listen) }, &srv)
	}
	return cmd
}

func slackConfig() (slack.Config, error) {
	config := slack.Config{
		BotToken: os.Getenv("SLACK_BOT_TOKEN"), AppToken: os.Getenv("SLACK_APP_TOKEN"),
		SigningSecret: os.Getenv("SLACK_SIGNING_SECRET"), APIURL: os.Getenv("SLACK_API_URL"),
	}
	if config.BotToken == "" || config.AppToken == "" && config.SigningSecret == "" {
		return config, errors.New("set SLACK_BOT_TOKEN, and SLACK_APP_TOKEN or SLACK_SIGNING_SECRET; docs/slack.md says where to get them")
	}
	return config, nil
}

// A server is the engine connected to Slack and to the job queue.
type server struct {
	engine *conversation.Engine
	client *slack.Client
	queue  *store.Queue
	socket bool
	log    *slog.Logger
}

func newServer(ctx context.Context, config slack.Config, client *slack.Client, engine *conversation.Engine, db *store.Store, box *sandbox.Sandbox, log *slog.Logger) (*server, error) {
	if err := db.BindTeam(ctx, client.Team()); err != nil {
		return nil, err
	}
	warnings := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	queue, err := store.NewQueue(ctx, db, conversation.Lanes(), warnings)
	if err != nil {
		return nil, err
	}
	engine.Surface, engine.Queue, engine.Team = client, queue, client.Team()
	for _, checker := range engine.Reviewer.Policies.Checkers {
		box.Preload(checker.Module)
	}
	if missing := client.MissingScopes(); len(missing) > 0 {
		log.Warn("the bot token lacks OAuth scopes", "scopes", missing)
	}
	return &server{engine, client, queue, config.AppToken != "", log}, nil
}

// run serves until ctx ends, and then lets the jobs in progress finish.
func (s *server) run(ctx context.Context, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	defer listener.Close()
	if err := s.queue.Start(ctx, s.engine.Work); err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("/slack/", s.client.Handler(s.engine))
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
		if err := s.engine.CatchUp(ctx); err != nil && ctx.Err() == nil {
			s.log.Warn("cannot catch up on what was missed", "error", err)
		}
	}
	if s.socket {
		s.client.OnConnect = catchUp
		group.Go(func() error { return s.client.RunSocket(ctx, s.engine) })
	} else {
		catchUp()
	}
	group.Go(func() error {
		<-ctx.Done()
		stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
		defer cancel()
		return errors.Join(web.Shutdown(stopping), s.queue.Stop(stopping))
	})
	s.log.Info("serving", "team", s.client.Team(), "socket_mode", s.socket, "url", "http://"+listener.Addr().String())
	return group.Wait()
}
