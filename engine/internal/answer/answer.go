// Package answer drafts the reply to a question about a design. Like a card's draft it
// holds references and no numbers, and nothing that it does changes the design.
package answer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// The kinds of answer that are not those of a question.
const (
	// Choice asks which thing is meant.
	Choice = "choice"
	// Refused says what is wrong with a question that was understood.
	Refused = "refused"
	// Unknown says what can be asked.
	Unknown = "unknown"
)

// A Planner answers the last of its session's questions, on top of those before it if the wording builds on them.
// It is for one goroutine, and keeps what came of its last plan.
type Planner struct {
	Now time.Time
	// Requesting is set if the message would otherwise get its thread's first card.
	Requesting bool
	// Meant holds the ids of the things that the asker has chosen, and Settled those that were chosen for the earlier questions.
	Meant, Settled []string
	// Preface, if it is set, says why the message is not understood. It is then not read again.
	Preface []string
	// Aside is set for a card that only shares an input with the one that was asked about.
	Aside bool
	// Glosses holds a model's accounts of some of the questions, by message.
	Glosses map[string]question.Gloss
	// ValueOf, if it is set, is the id of a quantity for which the message is only a value to suppose.
	ValueOf string

	Outcome
}

// An Outcome is what a caller needs to know of an answer, besides its draft.
type Outcome struct {
	// Designed is set if the thread has a result or a limit to ask about.
	Designed bool
	// Premature is set if it is plainly a question, and there is nothing at all to ask it of.
	Premature bool
	// About holds the inputs whose change the answer follows, which other cards may have too.
	About []chat.Target
	// Supposed holds the keys of the messages that its values come from.
	Supposed []string
	// Puzzle is set if a part of the message, or a name in it, was not understood.
	Puzzle *Puzzle
}

type (
	phrase = finding.Phrase
	node   = rules.Node
)

var (
	say  = finding.Say
	cite = finding.Cite
)

// A writer is one answer in the making.
type writer struct {
	*Planner
	*review.Session
	*rules.Explorer
	*lexicon

	// asked is the message with the question.
	asked *workspace.Source
	draft finding.Draft
	reply finding.Reply
	// given holds the values that the question supposes, and order their nodes as it names them.
	given rules.Case
	order []*node
	// skipped is set if some question in the message was not understood.
	skipped bool
	// puzzled is set if one was understood only in part.
	puzzled bool
	// unplaced quotes a figure that fits no input, if there was one.
	unplaced phrase
}

// Plan implements review.Planner.
func (p *Planner) Plan(ctx context.Context, s *review.Session) (*finding.Draft, error) {
	e, err := rules.Explore(ctx, s)
	if err != nil {
		return nil, err
	}
	messages := s.Dossier.Questions
	w := &writer{Planner: p, Session: s, Explorer: e, lexicon: newLexicon(s, e, p), asked: s.Source(messages[len(messages)-1].Key())}
	w.draft.Reply, w.reply.Digits = &w.reply, map[evidence.Reference]int{}
	if s.Dossier.Thread == s.Request.Thread {
		w.draft.Subjects = e.Subjects()
	}
	p.Outcome = Outcome{Designed: len(e.Limits) > 0 || slices.ContainsFunc(e.Nodes, func(n *node) bool { return n.Worked && n.Held.Known() })}
	for _, q := range w.questions() {
		if err := w.answer(ctx, q); errors.As(err, new(rules.Obstacle)) {
			w.refuse("I cannot work that out, because " + err.Error() + ".")
		} else if err != nil {
			return nil, err
		}
	}
	if p.Designed && (w.skipped || w.puzzled) {
		p.Puzzle = w.puzzle()
	}
	if w.reply.Kind == "" {
		w.help()
	} else if w.skipped {
		w.line("I did not understand the rest of your message.")
	}
	return &w.draft, w.recomputeQuoted(ctx)
}

func (w *writer) opening() string { return strings.TrimPrefix(w.asked.Text.Blocks[0].Text, "@Rev") }

func (w *writer) questions() []question.Question {
	length := 0
	for _, b := range w.asked.Text.Blocks {
		length += len(b.Text)
	}
	if w.Preface != nil || length == 0 {
		return nil
	} else if length > question.Longest {
		w.refuse(fmt.Sprintf("A question may have at most %d bytes, and that has %d.", question.Longest, length))
		return nil
	}
	if w.ValueOf != "" {
		return []question.Question{w.reader.Supposing(w.asked.Text, w.NodeID(w.ValueOf))}
	}
	if _, glossed := w.Glosses[w.asked.Key]; glossed && !w.Aside {
		w.line("A model read your question, so check that this is what you asked.")
	}
	return w.read(w.reader, w.asked)
}

func (w *writer) read(reader *question.Reader, message *workspace.Source) []question.Question {
	if gloss, glossed := w.Glosses[message.Key]; glossed && gloss.Version == message.Version() {
		return []question.Question{reader.Glossed(message.Text, gloss)}
	}
	return reader.Read(message.Text)
}

func (w *writer) answer(ctx context.Context, q question.Question) error {
	operations := map[question.Kind]func(context.Context, question.Question) error{
		question.Value: w.value, question.Why: w.why, question.Depends: w.depends, question.Margin: w.margins, question.WhatIf: w.whatIf,
		question.Sweep: w.sweep, question.Solve: w.solve, question.WorstCase: w.worstCase, question.Rank: w.rank, question.Changes: w.changes,
		question.Calculate: w.calculate,
	}
	switch {
	case q.Kind == "" || !w.Designed && q.Kind != question.Calculate && q.Kind != question.Value:
		w.skipped, w.Premature = true, (q.Kind != "" || w.Policies.Questions.Has(question.Interrogative, w.opening())) && len(w.Dossier.Subjects())+len(w.Dossier.Reviews) == 0
		return nil
	case q.Doubt != nil:
		w.puzzled = w.puzzled || q.Doubt.Reason == question.Unfamiliar
		w.ask(q.Doubt)
		return nil
	}
	if err := w.suppose(ctx, q); err != nil {
		return err
	}
	said := len(w.reply.Passages)
	err := operations[q.Kind](ctx, q)
	if len(w.reply.Passages) == said {
		return err
	}
	w.reply.Kind = cmp.Or(w.reply.Kind, string(q.Kind))
	for _, n := range w.order {
		w.oddity(n, w.given[n])
	}
	if q.Unread.End > q.Unread.Start {
		w.puzzled = true
		w.line("! I did not understand {}, and have left it out.", cite(w.asked.Cite(evidence.Quote, q.Unread)))
	}
	return err
}

// suppose works out the values that a question gives, after those of the what-ifs that it builds on.
func (w *writer) suppose(ctx context.Context, q question.Question) error {
	if !q.BuildsOn {
		w.given, w.order, w.Outcome.Supposed = nil, nil, nil
	}
	// "Now how much margin do we have?" is about the design as it stands.
	q.BuildsOn = q.BuildsOn && q.Settings != nil
	earlier := w.Dossier.Questions[:len(w.Dossier.Questions)-1]
	for i := 0; q.BuildsOn && w.reply.Kind == "" && i < len(earlier); i++ {
		source := w.Source(earlier[i].Key())
		reader := *w.reader
		reader.Meant = w.Settled
		for _, whatIf := range w.read(&reader, source) {
			if whatIf.Kind != question.WhatIf || whatIf.Doubt != nil {
				continue
			}
			if err := w.set(ctx, whatIf.Settings, source); err != nil {
				return err
			}
		}
	}
	return w.set(ctx, q.Settings, w.asked)
}

func (w *writer) set(ctx context.Context, settings []question.Setting, source *workspace.Source) error {
	for _, s := range settings {
		n := w.nodes[s.Thing]
		base, supposed := w.given[n]
		if !supposed {
			base, w.order = n.Held, append(w.order, n)
		}
		v, err := w.Supposed(ctx, n, s.Value, &source.Origin, base)
		if err != nil {
			return err
		} else if !v.Known() {
			return rules.ErrIncalculable
		}
		w.given, w.reply.Digits[v.Ref] = w.given.With(n, v), inputDigits
		// Shown work takes the name of a run's input from here.
		w.draft.Replaced = append(w.draft.Replaced, finding.Replacement{Name: n.Name, Used: cite(v.Ref)})
		if !slices.Contains(w.Outcome.Supposed, source.Key) {
			w.Outcome.Supposed = append(w.Outcome.Supposed, source.Key)
		}
	}
	return nil
}
