package policytest

import (
	"context"
	"fmt"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// An Explanation is what the policies make of one message and its documents.
type Explanation struct {
	Scope  string      `json:"scope"`
	Listen policy.Mode `json:"listen"`
	Role   policy.Role `json:"role"`
	Facts  []Fact      `json:"facts"`
	Gates  []Gate      `json:"gates"`
	// Effect is what the gates decide. Bypass says why they would not be asked, if so.
	Effect  string   `json:"effect"`
	Bypass  string   `json:"bypass,omitempty"`
	Reviews []Review `json:"reviews"`
	// Resolutions says what each of the message's figures would do to a card.
	Resolutions []Resolution `json:"resolutions"`
}

// A Fact is one figure as it was read.
type Fact struct {
	Source   string      `json:"source"`
	Locator  string      `json:"locator,omitempty"`
	Text     string      `json:"text"`
	Quantity string      `json:"quantity,omitempty"`
	Stance   fact.Stance `json:"stance"`
	Change   fact.Change `json:"change,omitempty"`
	Example  bool        `json:"example,omitempty"`
	Operand  bool        `json:"operand,omitempty"`
}

// A Gate is one message gate's part in the decision.
type Gate struct {
	Name    string        `json:"name"`
	Then    policy.Effect `json:"then"`
	Observe bool          `json:"observe,omitempty"`
	When    policy.Trace  `json:"when"`
}

// A Review says whether a review applies, and what it would lack.
type Review struct {
	Name    string       `json:"name"`
	Applies bool         `json:"applies"`
	When    policy.Trace `json:"when"`
	// Inputs holds the values of each quantity that has some.
	Inputs  map[string][]string `json:"inputs,omitempty"`
	Missing []string            `json:"missing,omitempty"`
}

// Explain indexes a message and explains it. Opener, unless it is nil, is an earlier one
// whose thread has the card. The reviewer's index must have kept the files of both.
func Explain(ctx context.Context, r *review.Reviewer, m chat.Message, opener *chat.Message) (Explanation, error) {
	e := Explanation{Scope: r.Policies.Scope(m.Channel), Listen: r.Policies.Listen(m.Channel), Facts: []Fact{}, Gates: []Gate{}, Reviews: []Review{}}
	m, in, bypass, err := situate(ctx, r.Index, r.Policies, m)
	if err != nil {
		return e, err
	}
	e.Role, e.Bypass, e.Effect = policy.Role(in.User.Role), bypass, effect(r.Policies.Decide(policy.OnMessage, in))
	for _, gate := range r.Policies.Gates() {
		if gate.On == policy.OnMessage {
			e.Gates = append(e.Gates, Gate{gate.Name, gate.Then, gate.Observe, gate.Trace(in)})
		}
	}
	t := m.Thread()
	if opener != nil {
		if _, err := r.Index.Add(ctx, *opener); err != nil {
			return e, err
		}
		t = opener.Thread()
	}
	if _, err := r.Index.Add(ctx, m); err != nil {
		return e, err
	}
	session := r.Open(finding.Request{Channel: m.Channel, Thread: t}, dossier.Brief{Channel: m.Channel, Thread: t, Until: m.TS})
	if err := session.ReadThread(ctx); err != nil {
		return e, err
	}
	d := session.Dossier
	sources := slices.Concat(d.Messages, d.Documents)
	if t != m.Thread() {
		elsewhere, err := r.Index.Read(ctx, m, nil)
		if err != nil {
			return e, err
		}
		sources = slices.Insert(sources, 0, elsewhere)
	}
	for _, s := range sources {
		e.Facts = append(e.Facts, facts(s)...)
	}
	for _, rule := range r.Policies.Reviews {
		e.Reviews = append(e.Reviews, explainReview(ctx, rule, session))
	}
	e.Resolutions, err = resolutions(ctx, r.Index, session.Graph, m)
	return e, err
}

// situate returns what the gates would see of a message, as the engine places
// it, and why they would not be asked about it, if so.
func situate(ctx context.Context, index *workspace.Index, set *policy.Set, m chat.Message) (placed chat.Message, in *policy.Situation, bypass string, err error) {
	mode, role := set.Listen(m.Channel), set.Role(m.Author, set.Scope(m.Channel), false)
	m.Mention = m.Mention || mode == policy.All
	switch verb, _ := m.Verb(); {
	case role == policy.Stranger:
		bypass = "its author has no role"
	case verb != "":
		bypass = "it is the verb " + verb
	case mode == policy.Mentions && !m.Mention:
		bypass = "Rev hears only mentions and followed threads there"
	}
	in, err = index.Situation(ctx, m, role)
	return m, in, bypass, err
}

func effect(d policy.Decision) string {
	if d.Effect == policy.Nothing {
		return "nothing"
	}
	return fmt.Sprintf("%s (gate %s)", d.Effect, d.Gate)
}

func facts(s *workspace.Source) (read []Fact) {
	for _, f := range s.Facts {
		shown := Fact{Source: "message", Text: f.String(), Quantity: f.Quantity, Stance: f.Stance, Change: f.Change, Example: f.Example != 0, Operand: f.Operand}
		if s.IsDocument() {
			shown.Source, shown.Locator = s.Name, s.Text.Locate(f.Span).String()
		}
		read = append(read, shown)
	}
	return read
}

func explainReview(ctx context.Context, r *policy.Review, s *review.Session) Review {
	d := s.Dossier
	e := Review{Name: r.Name, Applies: slices.Contains(d.Reviews, r), When: r.Trace(ctx, d.Situation)}
	if !e.Applies {
		return e
	}
	e.Inputs = map[string][]string{}
	for id, held := range s.Graph.Basis().Quantities {
		if slices.Contains(r.Quantities, id) && len(held.Values) > 0 {
			e.Inputs[id] = held.Texts()
		}
	}
	e.Missing = r.Missing(func(quantity string) bool { return len(e.Inputs[quantity]) > 0 })
	return e
}
