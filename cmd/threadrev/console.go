package main

import (
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/threadrev/threadrev/engine/console"
	"github.com/threadrev/threadrev/engine/conversation"
	"github.com/threadrev/threadrev/engine/store"
	"github.com/threadrev/threadrev/fixtures"
)

// A webConsole is the console as serve's flags and environment set it up. Its
// Guard puts any handler behind the console token.
type webConsole struct {
	*console.Access

	private bool
	stdout  func() io.Writer
}

func consoleFlags(cmd *cobra.Command) *webConsole {
	c := &webConsole{Access: console.NewAccess(os.Getenv("THREADREV_CONSOLE_TOKEN")), stdout: cmd.OutOrStdout}
	cmd.Flags().BoolVar(&c.private, "include-private", false, "show private channels and direct messages in the console, to everyone with its token")
	return c
}

// mount gives the console every path that mux has no other use for.
func (c *webConsole) mount(mux *http.ServeMux, engine func() *conversation.Engine, db *store.Store, log *slog.Logger) error {
	pages, err := console.New(console.Config{Engine: engine, Store: db, Private: c.private, Samples: fixtures.Samples, Log: log})
	if err == nil {
		mux.Handle("/", c.Guard(pages))
	}
	return err
}

// invite prints the link that signs a browser in. It is a secret, so it stays out of the log.
func (c *webConsole) invite(listening net.Addr) {
	address := listening.String()
	if host, port, _ := net.SplitHostPort(address); net.ParseIP(host).IsUnspecified() {
		address = net.JoinHostPort("localhost", port)
	}
	fmt.Fprintf(c.stdout(), "Open the console: %s\n", c.Link("http://"+address))
}
