package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/store"
)

// A threadRecord is what the engine has recorded of one of a conversation's threads.
type threadRecord struct {
	events   []evidence.Event
	findings []*finding.Finding
	// graph is nil unless a card is standing. It lags while it has a message yet to hear.
	graph *graph.Graph
	lags  bool
}

// recordOf reads the graph first, so that the rest includes all that came of what it has heard.
func (v *visit) recordOf(t chat.Thread) (*threadRecord, error) {
	head, err := v.Store.Head(v.ctx, t)
	if err != nil {
		return nil, err
	}
	var r threadRecord
	var errGraph, errLags, errFindings, errEvents error
	if head != nil && head.Watching() != nil {
		r.graph, errGraph = v.engine.Watcher.Graph(v.ctx, head)
		r.lags, errLags = v.engine.Watcher.Lags(v.ctx, head)
	}
	r.findings, errFindings = v.findingsIn(t)
	r.events, errEvents = v.eventsIn(t)
	return &r, errors.Join(errGraph, errLags, errFindings, errEvents)
}

// explainSilences returns a note for each of the visitor's turns that got no
// reply, by its index, and whether Rev is still at work.
func (v *visit) explainSilences(turns []store.Turn) (notes map[int]string, busy bool, err error) {
	if busy, err = v.host().Busy(v.ctx, turns); err != nil {
		return nil, false, err
	}
	notes, records := map[int]string{}, map[chat.Thread]*threadRecord{}
	for i, turn := range turns {
		m := turn.Message
		if m.Author != local.Visitor || m.Mention && !v.isThanks(m) { // any other mention is answered
			continue
		}
		r := records[m.Thread()]
		if r == nil {
			if r, err = v.recordOf(m.Thread()); err != nil {
				return nil, false, err
			}
			records[m.Thread()], busy = r, busy || r.lags
		}
		if later := turns[i+1:]; r.hasReply(m, later) || busy && len(later) == 0 {
			continue
		}
		if notes[i], err = v.whySilent(m, r, busy); err != nil {
			return nil, false, err
		}
	}
	return notes, busy, nil
}

func (v *visit) isThanks(m chat.Message) bool {
	return len(m.Files) == 0 && v.policies.Intent(m.Text) == policy.Thanks
}

var (
	// replies are the events that name the message which Rev replied to.
	replies = []evidence.Kind{evidence.QuestionAnswered, evidence.WhatIf, evidence.ChangeAsked}
	// clicks are those of the buttons that can have Rev speak.
	clicks = []evidence.Kind{
		evidence.EditDecided, evidence.EditApplied, evidence.EditFailed, evidence.ChangeConfirmed, evidence.ChangeDenied, evidence.WhatIfAdopted,
		evidence.DecisionRecorded, evidence.RemarkAccepted, evidence.RemarkReopened, evidence.FindingDismissed, evidence.FindingRestored, evidence.ClickRefused,
	}
)

// hasReply takes Rev's next turn for the reply to a message, unless a click came between them.
func (r *threadRecord) hasReply(m chat.Message, later []store.Turn) bool {
	if slices.ContainsFunc(r.events, func(e evidence.Event) bool { return e.Message == m.Key() && slices.Contains(replies, e.Kind) }) {
		return true
	}
	return len(later) > 0 && later[0].Message.FromBot && !slices.ContainsFunc(r.events, func(e evidence.Event) bool {
		return slices.Contains(clicks, e.Kind) && e.At.After(m.TS.Time()) && e.At.Before(later[0].Message.TS.Time())
	})
}

const (
	askForCard = "Say “@Rev check this” to get a card."
	howToSet   = "To change an input, say “@Rev set NAME = VALUE”, with a name from “@Rev inputs”."
)

// whySilent says what became of a message. It never says that anything holds, which only a card may.
func (v *visit) whySilent(m chat.Message, r *threadRecord, busy bool) (string, error) {
	staled, err := v.Store.Invalidated(v.ctx, m.Key())
	reviewed := slices.IndexFunc(r.events, func(e evidence.Event) bool { return e.Kind == evidence.Silence && e.Message == m.Key() })
	switch {
	case err != nil:
		return "", err
	case !busy && slices.ContainsFunc(staled, func(f *finding.Finding) bool { return f.Card.Status == card.Stale && f.Watching() != nil }):
		return "This made a card stale, and Rev has not replaced it. " + askForCard, nil
	case len(staled) > 0:
		return "This made a card stale.", nil
	case v.isThanks(m):
		return "No reply. Rev took this as thanks, and nothing more.", nil
	case reviewed >= 0 && r.events[reviewed].Reason == "the review failed":
		return "No reply. Rev’s review of this failed, so nothing in it was checked. Say “@Rev check this” to try again, or to hear why.", nil
	case len(m.Files) > 0 && r.citesFilesOf(m):
		return "No reply. Rev read " + namesOf(m.Files) + ", which a card in this conversation now lists under Details.", nil
	case r.wasQuiet(m):
		return "No reply. Rev had been told to be quiet, so it did not review or answer this. Mention “@Rev”, or say “@Rev resume”.", nil
	case reviewed >= 0 && len(m.Files) > 0:
		return nothingNew(namesOf(m.Files)), nil
	case len(m.Files) > 0 && busy:
		return "", nil
	case len(m.Files) > 0:
		return "No reply. Rev has no result for " + namesOf(m.Files) + ". " + askForCard, nil
	case r.graph == nil:
		return "No reply. No card is standing here, so Rev follows no input. " + askForCard, nil
	case reviewed >= 0 && r.hasWorking(m):
		return nothingNew("the calculation in this message"), nil
	case r.hasWorking(m):
		return "No reply. Rev read a calculation here, and was not asked to check it. " + askForCard, nil
	}
	if taken := r.takenFrom(m); len(taken) > 0 {
		return v.policies.Mask("No reply. Rev took "+strings.Join(taken, ", and ")) + ". That made no card stale, and it used nothing else in the message. " + howToSet, nil
	}
	return "No reply. Rev did not understand this as a question or as a new value for an input, so no card takes it into account. " +
		"To have it checked or answered, say it again after “@Rev”. " + howToSet, nil
}

// nothingNew does not say "clean": a review that nobody asked for is also silent about what it could not check.
func nothingNew(subject string) string {
	return "No reply. Rev reviewed " + subject + " and found no new error. Say “@Rev check this” to see what it checked, and what it could not."
}

func namesOf(files []chat.File) string {
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
	}
	return strings.Join(names, ", ")
}

// citesFilesOf reports whether one card rests on all of a message's files.
func (r *threadRecord) citesFilesOf(m chat.Message) bool {
	return slices.ContainsFunc(r.findings, func(f *finding.Finding) bool {
		return !slices.ContainsFunc(m.Files, func(file chat.File) bool {
			return !slices.ContainsFunc(f.Sources, func(s evidence.Source) bool { return s.Message() == m.Key() && s.Name == file.Name })
		})
	})
}

func (r *threadRecord) wasQuiet(m chat.Message) (quiet bool) {
	for _, e := range r.events {
		if (e.Kind == evidence.ThreadQuieted || e.Kind == evidence.ThreadResumed) && e.At.Before(m.TS.Time()) {
			quiet = e.Kind == evidence.ThreadQuieted
		}
	}
	return quiet
}

func (r *threadRecord) hasWorking(m chat.Message) bool {
	return slices.ContainsFunc(r.graph.Derivations, func(d *graph.Derivation) bool {
		return d.Review == "" && r.graph.Readings[d.Reading].Source == m.Key()
	})
}

// takenFrom words each figure of a message that was taken for a quantity.
func (r *threadRecord) takenFrom(m chat.Message) (taken []string) {
	for _, q := range r.graph.Quantities {
		for _, s := range q.Heard {
			if s.Source.Key != m.Key() {
				continue
			}
			as := "a value of"
			if s.Stance == fact.Tentative {
				as = "only a tentative value of"
			} else if s.Change == "" && isRestated(s) {
				as = "a restatement of"
			}
			taken = append(taken, fmt.Sprintf("%s as %s %s", s.Figure, as, q.Label))
		}
	}
	return slices.Compact(taken)
}

// isRestated reports whether another source had given the value first.
func isRestated(s graph.Statement) bool {
	first := slices.IndexFunc(s.Of.Heard, func(earlier graph.Statement) bool { return fact.Same(earlier.Total(), s.Total()) })
	return first >= 0 && s.Of.Heard[first].Source != s.Source
}
