package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/threadrev/threadrev/engine/internal/card"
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
	var page bytes.Buffer
	text(&escaper{out: &page})
	_, err := page.WriteTo(stdout.out)
	return err
}

// terminal returns the layout that suits standard output.
func terminal() card.Terminal {
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	return card.Terminal{Width: min(max(width, 0), 120), Color: err == nil && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// A progress is a bar on standard error that shows only in a terminal, and once work has taken a while.
type progress struct {
	done         atomic.Int64
	stop, closed chan struct{}
}

func newProgress(what string, steps int) *progress {
	const delay, every = 500 * time.Millisecond, 100 * time.Millisecond
	p := &progress{stop: make(chan struct{}), closed: make(chan struct{})}
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		close(p.closed)
		return p
	}
	bar := progressbar.NewOptions(max(steps, 1), progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(what),
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(30), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true))
	go func() {
		defer close(p.closed)
		// A bar that cannot be drawn is no reason to stop.
		for wait := delay; ; wait = every {
			select {
			case <-time.After(wait):
				_ = bar.Set(min(int(p.done.Load()), steps))
				_ = bar.RenderBlank()
			case <-p.stop:
				if bar.IsStarted() {
					_ = bar.Clear()
				}
				return
			}
		}
	}()
	return p
}

func (p *progress) step() { p.done.Add(1) }

func (p *progress) finish() {
	close(p.stop)
	<-p.closed
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
