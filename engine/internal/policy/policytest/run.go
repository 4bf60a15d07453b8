package policytest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/replay"
	"github.com/threadrev/threadrev/engine/internal/review"
)

// A Result is how one test went.
type Result struct {
	Name     string   `json:"name"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Failures []string `json:"failures"`
	// Findings are those that a failed test gave.
	Findings []card.Card `json:"findings,omitempty"`
}

// A Runner runs tests, and notes which way each gate has gone in them.
type Runner struct {
	Policies *policy.Set
	Sandbox  review.Sandbox

	seen map[outcome]bool
}

type outcome struct {
	gate string
	held bool
}

// Untested returns, for each gate declared under a path that the tests so far
// have not seen both true and false, what it has never been.
func (r *Runner) Untested(under string) map[string]string {
	untested := map[string]string{}
	for _, gate := range r.Policies.Gates() {
		relative, err := filepath.Rel(under, gate.File)
		declaredThere := err == nil && filepath.IsLocal(relative) && !strings.HasPrefix(relative, "<")
		switch wasTrue, wasFalse := r.seen[outcome{gate.Name, true}], r.seen[outcome{gate.Name, false}]; {
		case !declaredThere, wasTrue && wasFalse:
		case wasTrue:
			untested[gate.Name] = "false"
		case wasFalse:
			untested[gate.Name] = "true"
		default:
			untested[gate.Name] = "evaluated"
		}
	}
	return untested
}

// A trial is one test in progress.
type trial struct {
	*Runner
	Result

	// decisions are those that the current message has led to.
	decisions map[policy.Occasion][]policy.Decision
}

// Run plays a test on an empty store.
func (r *Runner) Run(ctx context.Context, test *Test) (Result, error) {
	t := &trial{Runner: r, Result: Result{Name: test.Name, File: test.At.Filename, Line: test.At.Start.Line, Failures: []string{}}}
	dir, err := os.MkdirTemp("", "threadrev")
	if err != nil {
		return t.Result, err
	}
	defer os.RemoveAll(dir)
	for name, data := range test.files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
			return t.Result, err
		}
	}
	stage, err := replay.NewStage(ctx, r.Policies.Watched(t.watch), r.Sandbox)
	if err != nil {
		return t.Result, err
	}
	defer stage.Close()
	var step replay.Step
	for i, m := range test.Messages {
		step, t.decisions = m.step(i, step, dir), map[policy.Occasion][]policy.Decision{}
		posted := len(stage.Posts())
		if err := stage.Play(ctx, step); err != nil {
			return t.Result, err
		}
		t.checkGates(m)
		t.checkPosts(m, stage.Posts()[posted:], len(test.Findings) == 0)
		if err := t.checkVerdicts(ctx, stage, m, step); err != nil {
			return t.Result, err
		}
	}
	findings, err := stage.Findings(ctx)
	t.Failures = append(t.Failures, test.want.Misses(findings, nil)...)
	t.Failures = append(t.Failures, stage.Faults()...)
	if len(t.Failures) > 0 {
		t.Findings = findings
	}
	return t.Result, err
}

func (t *trial) watch(on policy.Occasion, _ *policy.Situation, d policy.Decision) {
	t.decisions[on] = append(t.decisions[on], d)
	if t.seen == nil {
		t.seen = map[outcome]bool{}
	}
	for _, gate := range t.Policies.Gates() {
		if gate.On == on {
			t.seen[outcome{gate.Name, slices.Contains(d.Held, gate.Name)}] = true
		}
	}
}

func (t *trial) fail(m message, format string, args ...any) {
	t.Failures = append(t.Failures, fmt.Sprintf("line %d: ", m.At.Start.Line)+fmt.Sprintf(format, args...))
}

// checkPosts compares what Rev posted after a message with what the test expects. If it expects
// no post, reply or finding, Rev may post nothing that the channel can read.
func (t *trial) checkPosts(m message, posts []replay.Post, noFindings bool) {
	var kinds []string
	expectsSilence := noFindings && m.Posts == nil && m.Replies == nil
	for _, p := range posts {
		// A mention's reaction changes as the review goes on.
		if p.Kind != policy.PostReaction || !slices.Contains(kinds, p.Kind) {
			kinds = append(kinds, p.Kind)
		}
		if expectsSilence && !p.Private && p.Kind != policy.PostReaction && p.Kind != policy.PostCard {
			t.fail(m, "the test expects silence, but Rev posted in %s: %.80q. If that is right, add posts = [%q]", p.Channel, p.Text, p.Kind)
		}
	}
	if m.Posts != nil && !slices.Equal(slices.Sorted(slices.Values(kinds)), slices.Sorted(slices.Values(*m.Posts))) {
		t.fail(m, "Rev posted %q, not %q", kinds, *m.Posts)
	}
	for _, words := range m.Replies {
		if !slices.ContainsFunc(posts, func(p replay.Post) bool { return strings.Contains(p.Text, words) }) {
			t.fail(m, "no reply has %q", words)
		}
	}
}

// checkGates compares the gates' decision on a message with what the test expects. A click is decided by the approve gates.
func (t *trial) checkGates(m message) {
	var d policy.Decision
	on := policy.OnMessage
	if m.Click != "" {
		on = policy.OnApprove
	}
	if len(t.decisions[on]) > 0 {
		d = t.decisions[on][0]
	}
	if effect := cmp.Or(string(d.Effect), "nothing"); m.Effect != nil && *m.Effect != effect {
		t.fail(m, "the effect is %q, not %q", effect, *m.Effect)
	}
	if m.Gates != nil && !slices.Equal(slices.Sorted(slices.Values(d.Held)), slices.Sorted(slices.Values(*m.Gates))) {
		t.fail(m, "the gates that held are %q, not %q", d.Held, *m.Gates)
	}
	if m.Click != "" && m.Effect != nil && len(t.decisions[on]) == 0 {
		t.fail(m, "no approve gate was asked: there is no such button, or the person has no role that may press it")
	}
}

// checkVerdicts compares the resolver's verdicts on a message's figures with what the test expects.
func (t *trial) checkVerdicts(ctx context.Context, stage *replay.Stage, m message, step replay.Step) error {
	if m.Verdicts == nil {
		return nil
	}
	g, err := stage.Graph(ctx)
	if err != nil {
		return err
	}
	said, err := stage.Reviewer.Index.Message(ctx, step.Channel, chat.TS(step.TS))
	if g == nil || said == nil {
		t.fail(m, "there are no verdicts, since there is no card or Rev did not hear the message")
		return err
	}
	resolved, err := resolutions(ctx, stage.Reviewer.Index, g, said.Message)
	var verdicts, rules []string
	for _, r := range resolved {
		verdicts, rules = append(verdicts, string(r.Verdict)), append(rules, r.Rule)
	}
	if !slices.Equal(verdicts, *m.Verdicts) {
		t.fail(m, "the verdicts are %q, by the rules %q, not %q", verdicts, rules, *m.Verdicts)
	}
	return err
}

// step starts a thread if the message names a channel, and otherwise replies in the last one.
func (m message) step(i int, last replay.Step, dir string) replay.Step {
	from := cmp.Or(m.From, "someone")
	s := replay.Step{
		TS: replay.Stamp(chat.At(time.Date(2026, 1, 5, 9, i, 0, 0, time.UTC))), User: from, UserName: from,
		Text: m.Text, Private: m.Private, Click: m.Click, Reason: m.Text,
	}
	if m.Channel == "" && i > 0 {
		s.Channel, s.ThreadTS = last.Channel, cmp.Or(last.ThreadTS, last.TS)
	} else {
		s.Channel = strings.TrimPrefix(cmp.Or(m.Channel, "general"), "#")
	}
	if s.ChannelName = s.Channel; m.History {
		s.Role = "seed"
	}
	for _, name := range m.Files {
		s.Files = append(s.Files, filepath.Join(dir, name))
	}
	return s
}
