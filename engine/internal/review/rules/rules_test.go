package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/rig"
)

// A thread is one document and what has been said under it. Each review reuses the readings of the last.
type thread struct {
	t    *testing.T
	rig  rig.Rig
	root chat.Message
	said int
	last *review.Session
}

func post(t *testing.T, markdown string) *thread { return postFile(t, "", "note.md", []byte(markdown)) }

func postFile(t *testing.T, policy, name string, data []byte) *thread {
	th := &thread{t: t, rig: rig.New(t, policy)}
	file := chat.File{ID: "F1", Name: name}
	rig.Must(t, th.rig.Reviewer.Index.Keep(t.Context(), file, data))
	th.say("@Rev check this", file)
	return th
}

func (th *thread) say(text string, files ...chat.File) {
	m := chat.Message{
		Channel: chat.Channel{ID: "C1", Name: "lift-mech"}, TS: chat.At(time.Unix(int64(1_790_000_000+th.said), 0)), ThreadTS: th.root.TS,
		Author: chat.Person{ID: "U1", Name: "Ann"}, Text: text, Files: files, Mention: strings.Contains(text, "@Rev"),
	}
	if th.said++; th.root.TS == "" {
		th.root = m
	}
	_, err := th.rig.Reviewer.Index.Add(th.t.Context(), m)
	rig.Must(th.t, err)
}

func (th *thread) review() card.Card {
	ctx, root := th.t.Context(), th.root
	s := th.rig.Reviewer.Open(
		finding.Request{Channel: root.Channel, Thread: root.Thread(), Trigger: root.TS, By: root.Author},
		dossier.Brief{Channel: root.Channel, Thread: root.Thread(), Until: chat.EndOfTime},
	)
	if th.last != nil {
		s.Earlier = th.last.Graph.Readings
	}
	draft, err := rules.Planner{}.Plan(ctx, s)
	rig.Must(th.t, err)
	f, err := s.Finish(ctx, draft)
	rig.Must(th.t, err)
	rig.Must(th.t, s.Flush(ctx))
	th.last = s
	return f.Show()
}

// rows gives each row's computed value, and marks one that does not match.
func rows(c card.Card) string {
	var values []string
	for _, row := range c.Rows {
		value := fmt.Sprintf("%.4g", row.Computed)
		if row.Wrong() {
			value += "!"
		}
		values = append(values, value)
	}
	slices.Sort(values)
	return strings.Join(values, " ")
}

const hoist = `The load is 200 kg. The lifting speed is 0.5 m/s.

Force = 200 kg × 9.81 m/s² = 1962 N

Power = 1962 N × 0.5 m/s = 981 W

Rope mass = 30 m × 0.2 kg/m = 6 kg
`

func TestWhatChatSaysReachesTheResultsThatRestOnIt(t *testing.T) {
	for _, c := range []struct {
		name, said, rows string
		outcome          card.Outcome
	}{
		{"nothing", "Looks fine to me.", "1962 6 981", card.Clean},
		{"an input of a chain", "The load is 300 kg, not 200 kg.", "1472! 2943! 6", card.Discrepancy},
		{"an input of its last step", "The lifting speed went from 0.5 to 0.4 m/s.", "1962 6 784.8!", card.Discrepancy},
		{"in another unit", "The load is 0.3 t, not 0.2 t.", "1472! 2943! 6", card.Discrepancy},
		{"a result", "The force is 2500 N, not 1962 N.", "1250! 1962 6", card.Discrepancy},
		{"the same value", "The load is 200 kg.", "1962 6 981", card.Clean},
		{"a contradiction", "The load is 300 kg.", "1472! 1962 2943! 6 981", card.Open},
		{"a question", "What if the load were 300 kg?", "1962 6 981", card.Clean},
	} {
		t.Run(c.name, func(t *testing.T) {
			th := post(t, hoist)
			th.say(c.said)
			if got := th.review(); rows(got) != c.rows || got.Outcome != c.outcome {
				t.Errorf("it is %s, with %s:\n%s", got.Outcome, rows(got), card.Terminal{Width: 200, All: true}.Render(got))
			}
		})
	}
}

func TestACorrectionDoesNotReadTheDocumentAgain(t *testing.T) {
	th := post(t, hoist)
	th.review()
	th.say("The load is 300 kg, not 200 kg.")
	if got := rows(th.review()); got != "1472! 2943! 6" {
		t.Errorf("the rows are %s", got)
	}
	for _, run := range th.last.Runs() {
		for pointer, origin := range run.Origins {
			if origin.To == evidence.Whole || strings.Contains(string(run.Inputs), "lifting") {
				t.Errorf("a run was given text, at %s: %s", pointer, run.Inputs)
			}
		}
	}
}

func TestAChangeThatMayNotBeAnOperandLeavesItsResultUnchecked(t *testing.T) {
	th := post(t, "The tank is 4 m wide and 4 m high.\n\nWall area = 4 m × 10 m = 40 m²\n")
	if got := th.review(); got.Outcome != card.Clean {
		t.Fatalf("as printed it is %s", got.Outcome)
	}
	th.say("The tank is 5 m high, not 4 m.")
	if got := th.review(); got.Outcome == card.Clean || strings.Contains(rows(got), "50") {
		t.Errorf("it is %s:\n%s", got.Outcome, card.Terminal{Width: 200, All: true}.Render(got))
	}
}

func TestEachPartInATableIsAnInstance(t *testing.T) {
	th := post(t, "| Part | Voltage (V) | Current (A) | Power (W) |\n|---|---|---|---|\n| Fan | 12 | 2 | 24 |\n| Pump | 12 | 3 | 36 |\n| Heater | 24 | 2 | 48 |\n")
	th.say("The heater current is 5 A, not 2 A.")
	if got := th.review(); rows(got) != "120! 24 36" {
		t.Errorf("%s", card.Terminal{Width: 200, All: true}.Render(got))
	}
}

func TestARetiredValueInWordsNeedsNoCalculator(t *testing.T) {
	const note = "# Precharge\n\nThe precharge resistor is 470 Ω. The bus capacitance is 680 µF.\n\nThe bus reaches 95 % in 3.57 s.\n"
	th := postFile(t, "calculations {\n enabled = false\n}", "note.md", []byte(note))
	th.say("The precharge resistor is now five hundred ohms.")
	th.say("The precharge resistor is now 560 Ω.")
	if got := th.review(); got.Outcome != card.Discrepancy {
		t.Errorf("it is %s:\n%s", got.Outcome, card.Terminal{Width: 200, All: true}.Render(got))
	}
}

func TestACardSaysWhatItWatches(t *testing.T) {
	th := post(t, hoist)
	th.say("The load is 300 kg, not 200 kg.")
	watching := th.review().Watching
	for _, want := range []card.Input{{Label: "load", Value: 300, Unit: "kg"}, {Label: "lifting speed", Value: 0.5, Unit: "m/s"}} {
		if !slices.Contains(watching, want) {
			t.Errorf("%v is not among %v", want, watching)
		}
	}
	if slices.ContainsFunc(watching, func(in card.Input) bool { return in.Value == 200 || in.Value == 981 }) {
		t.Errorf("a retired value or a result is among %v", watching)
	}
}
