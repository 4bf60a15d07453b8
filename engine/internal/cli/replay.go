package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"
	"github.com/spf13/cobra"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/conversation"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/store"
)

func newReplay(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay SCRIPT",
		Short: "Play a scripted conversation through the engine",
		Long:  "Play a scripted conversation through the engine. It starts from an empty store and keeps nothing, unless the --data flag is given.",
		Args:  cobra.ExactArgs(1),
	}
	s.modelFlag(cmd)
	format := formatFlag(cmd)
	history := cmd.Flags().String("workspace", "", "a script `file` to index as history")
	expected := cmd.Flags().String("expect", "", "a JSON `file` of the findings that must result; exit 1 if they do not")
	transcript := cmd.Flags().String("transcript", "", "a `file` to record the exchanges with the model in, as JSON Lines")
	all := cmd.Flags().Bool("all", false, "add each card's details")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		steps, err := loadScript(args[0], *history)
		if err != nil {
			return err
		}
		var want *replay.Expectation
		if *expected != "" {
			if want, err = replay.LoadExpectation(*expected); err != nil {
				return err
			}
		}
		if *transcript != "" {
			file, err := createPrivate(*transcript)
			if err != nil {
				return err
			}
			defer file.Close()
			s.transcript = file
		}
		s.ephemeral = !cmd.Flags().Changed("data") && !cmd.Flags().Changed("database")
		var config conversation.Config
		var db *store.Store
		return s.assemble(cmd, func(ctx context.Context) error {
			player := replay.New(config)
			if err := player.Play(ctx, steps...); err != nil {
				return err
			}
			result, err := readOutcome(ctx, db)
			for _, turn := range player.Transcript() {
				if turn.Answer != nil {
					result.Answers = append(result.Answers, *turn.Answer)
				}
			}
			if err == nil {
				err = format.print(cmd, result, func(w io.Writer) { printTranscript(w, player.Transcript(), *all) })
			}
			if err != nil {
				return err
			}
			return grade(cmd.ErrOrStderr(), result, want)
		}, &config, &db)
	}
	return cmd
}

func loadScript(script, history string) ([]replay.Step, error) {
	steps, err := replay.Load(script)
	if err != nil || history == "" {
		return steps, err
	}
	earlier, err := replay.LoadHistory(history)
	return append(replay.Without(earlier, steps), steps...), err
}

// grade reports what the model cost and, unless want is nil, what was not as expected.
func grade(w io.Writer, result outcome, want *replay.Expectation) error {
	for _, e := range result.Events {
		if u := e.Usage; u != nil {
			fmt.Fprintf(w, "%s: %s, %s, %d tokens in, %d out, %d ms: %s\n",
				u.Model, count(u.Turns, "turn"), count(len(u.Calls), "tool call"), u.InputTokens, u.OutputTokens, u.Millis, e.Reason)
		}
	}
	if want == nil {
		return nil
	}
	misses := want.Misses(result.Findings, result.Events)
	for _, miss := range misses {
		fmt.Fprintln(w, "✗", card.Printable(miss))
	}
	if len(misses) > 0 {
		return errFailed
	}
	fmt.Fprintln(w, "✓ The result is as expected.")
	return nil
}

type outcome struct {
	Findings []card.Card      `json:"findings"`
	Events   []evidence.Event `json:"events"`
	Answers  []card.Answer    `json:"answers"`
}

func readOutcome(ctx context.Context, db *store.Store) (outcome, error) {
	o := outcome{[]card.Card{}, []evidence.Event{}, []card.Answer{}}
	for f, err := range db.Findings(ctx, chat.Thread{}) {
		if err != nil {
			return o, err
		}
		o.Findings = append(o.Findings, f.Show())
	}
	err := eachEvent(ctx, db, chat.Thread{}, func(e evidence.Event) error {
		o.Events = append(o.Events, e)
		return nil
	})
	return o, err
}

// printTranscript leaves out the history of the threads in which nothing happened.
func printTranscript(w io.Writer, turns []replay.Turn, all bool) {
	active := map[chat.Thread]bool{}
	for _, turn := range turns {
		active[turn.Thread] = active[turn.Thread] || !turn.History
	}
	const margin = "  │ "
	layout := terminal()
	layout.Width = max(cmp.Or(layout.Width, 100)-4, 40)
	for _, turn := range turns {
		if !active[turn.Thread] {
			continue
		}
		fmt.Fprintln(w, card.Printable(fmt.Sprintf("%s · %s · %s", turn.TS.Time().Format("2 Jan 15:04"), turn.Channel, strings.TrimSpace(turn.Who+" "+turn.Act))))
		var body string
		for line := range strings.Lines(turn.Text) {
			body += wordwrap.WrapString(card.Printable(strings.TrimSuffix(line, "\n")), uint(layout.Width)) + "\n"
		}
		if turn.Answer != nil {
			body = layOut(*turn.Answer, layout.Width)
		}
		for _, name := range turn.Files {
			body += "[" + card.Printable(name) + "]\n"
		}
		if layout.All = all || turn.Details; turn.Card != nil {
			printCard(w, layout, margin, *turn.Card)
		} else {
			for line := range strings.Lines(strings.Trim(body, "\n")) {
				fmt.Fprintln(w, strings.TrimRight(margin+line, " \n"))
			}
		}
		fmt.Fprintln(w)
	}
	if !slices.ContainsFunc(turns, func(turn replay.Turn) bool { return turn.Who == "Rev" }) {
		fmt.Fprintln(w, "Rev said nothing.")
	}
}
