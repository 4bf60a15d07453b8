package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/threadrev/threadrev/engine/card"
)

// A format is the value of a --format flag.
type format struct {
	chosen  string
	choices []string
}

func formatFlag(cmd *cobra.Command, extra ...string) *format {
	f := &format{"text", append([]string{"text", "json"}, extra...)}
	cmd.Flags().Var(f, "format", "how to print the result")
	return f
}

func (f *format) String() string { return f.chosen }

func (f *format) Type() string { return strings.Join(f.choices, "|") }

func (f *format) Set(value string) error {
	if f.chosen = strings.ToLower(value); !slices.Contains(f.choices, f.chosen) {
		return fmt.Errorf("the formats are %s", strings.Join(f.choices, ", "))
	}
	return nil
}

// print writes the value as JSON, or else what text writes.
func (f *format) print(cmd *cobra.Command, value any, text func(w io.Writer)) error {
	if f.chosen != "text" {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	var page strings.Builder
	text(&page)
	_, err := io.WriteString(cmd.OutOrStdout(), page.String())
	return err
}

// terminal returns the layout that suits standard output.
func terminal() card.Terminal {
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	return card.Terminal{Width: min(max(width, 0), 120), Color: err == nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// A progress is a bar on standard error that shows only once work has taken a while.
type progress struct {
	bar  *progressbar.ProgressBar
	done int
	from time.Time
}

func newProgress(what string, steps int) *progress {
	// A log file gets a line now and then, where a terminal gets a moving bar.
	every := 100 * time.Millisecond
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		every = 5 * time.Second
	}
	return &progress{from: time.Now().Add(300 * time.Millisecond), bar: progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(what), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(every), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(30),
	)}
}

// step counts one step as done. A bar that cannot be drawn is no reason to stop.
func (p *progress) step() {
	if p.done++; time.Now().After(p.from) {
		_ = p.bar.Set(min(p.done, p.bar.GetMax()))
	}
}

func (p *progress) finish() {
	if p.bar.IsStarted() {
		_ = p.bar.Finish()
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
