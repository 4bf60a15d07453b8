package asking

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// How many figures one question holds, and how many quantities it offers for each. The cards have the rest.
const (
	mostFigures    = 3
	mostCandidates = 5
)

// ask decides whether a message's author is asked, and logs it if so.
func (a *Asker) ask(ctx context.Context, j thread.AskJob) error {
	m, err := a.message(ctx, j.Thread.Channel, j.TS)
	if m == nil {
		return err
	}
	if awaits, err := a.awaitsModel(ctx, m); err != nil {
		return err
	} else if awaits {
		return a.Queue.Add(ctx, chooseJob{j})
	}
	claim := "asked:" + m.Key()
	if m.Edited != "" {
		claim += "@" + string(m.Edited) // an edit has closed the question, and erased any answer
	}
	if asked, err := a.Store.Claimed(ctx, claim); asked || err != nil {
		return err
	}
	mayAsk, errAsk := a.mayAsk(ctx, m)
	mayName, errName := a.mayName(ctx, j.Card, m)
	if !mayAsk || !mayName {
		return errors.Join(errAsk, errName)
	}
	// There is only one question, so it waits for every card that may be unsure.
	if err := a.Watcher.UpdateWatchersOf(ctx, m); err != nil {
		return err
	}
	cards, err := a.cardsToName(ctx, m)
	if len(cards) == 0 {
		return err
	}
	return a.Store.Once(ctx, claim, func(ctx context.Context) error {
		return cmp.Or(a.logAsked(ctx, cards, m), a.Queue.Add(ctx, questionJob{j.Thread, j.TS}))
	})
}

// logAsked gives each card one event, with the first of its figures that the question has.
func (a *Asker) logAsked(ctx context.Context, cards []*finding.Finding, m *workspace.Entry) error {
	asked := merge(cards, m.Key())
	for _, f := range cards {
		i := slices.IndexFunc(asked, func(q finding.Query) bool { return f.Query(q.ID()) != nil })
		if i < 0 {
			continue
		}
		q := f.Query(asked[i].ID())
		event := evidence.Event{Kind: evidence.ChangeAsked, Finding: f.Card.ID, Message: m.Key(), To: m.Author.ID, Query: q.ID(), Rule: q.Rule, Evidence: q.Evidence}
		if err := a.Threads.LogEvent(ctx, f.Card.Thread, event); err != nil {
			return err
		}
	}
	return nil
}

// send puts the queries as they stand now, and says nothing if all have been closed meanwhile.
func (a *Asker) send(ctx context.Context, j questionJob) error {
	m, err := a.message(ctx, j.Thread.Channel, j.TS)
	if m == nil {
		return err
	}
	cards, err := a.cardsToName(ctx, m)
	if len(cards) == 0 {
		return err
	}
	var questions []card.Query
	for _, q := range merge(cards, m.Key()) {
		questions = append(questions, q.Question())
	}
	return a.Surfaces.For(m.Channel.ID).Ask(ctx, thread.Beside(j.Thread, j.TS), m.Author.ID, questions)
}

// message returns one with its channel as that is now, or nil if it is gone.
func (a *Asker) message(ctx context.Context, channel string, ts chat.TS) (*workspace.Entry, error) {
	m, err := a.Index.Message(ctx, channel, ts)
	if m == nil || m.Deleted || m.Missing {
		return nil, err
	}
	if m.Channel, err = a.Index.Channel(ctx, m.Channel); err != nil {
		return nil, err
	}
	return m, nil
}

func (a *Asker) messageByKey(ctx context.Context, key string) (*workspace.Entry, error) {
	channel, ts := chat.SplitKey(key)
	return a.message(ctx, channel, ts)
}

// mayAsk reports whether Rev may speak to a message's author about it.
func (a *Asker) mayAsk(ctx context.Context, m *workspace.Entry) (bool, error) {
	role, errRole := a.Gates.Role(ctx, m.Author, m.Channel)
	denials, errDenials := a.Store.Denials(ctx, a.personKey(m.Author, m.Channel))
	state, errState := a.Threads.State(ctx, m.Thread())
	entitled, unwanted := !m.FromBot && role != policy.Stranger, denials >= mostDenials || state.Quiet
	if err := errors.Join(errRole, errDenials, errState); err != nil || !entitled || unwanted {
		return false, err
	}
	return a.Watcher.HeardLive(ctx, m)
}

// mayName reports whether a message's author may be told of the card in a thread, in the message's channel.
func (a *Asker) mayName(ctx context.Context, t chat.Thread, m *workspace.Entry) (bool, error) {
	home, errHome := a.Store.Channel(ctx, t.Channel)
	state, errState := a.Threads.State(ctx, t)
	err := errors.Join(errHome, errState)
	return err == nil && home != nil && home.ReachesPerson(m.Author, m.Channel) && !state.Quiet, err
}

// cardsToName returns those that are unsure of a message, and that its author may be told of.
func (a *Asker) cardsToName(ctx context.Context, m *workspace.Entry) (named []*finding.Finding, _ error) {
	cards, err := a.Store.Querying(ctx, m.Key())
	for _, f := range cards {
		if may, err := a.mayName(ctx, f.Card.Thread, m); err != nil {
			return nil, err
		} else if may {
			named = append(named, f)
		}
	}
	return named, err
}

// merge makes one query of each figure that some cards are unsure of. A quantity that several of them have is offered once.
func merge(cards []*finding.Finding, message string) (merged []finding.Query) {
	for _, f := range cards {
		for _, q := range f.Queries {
			if q.By.Key != message {
				continue
			}
			candidates, i := q.Candidates, slices.IndexFunc(merged, func(known finding.Query) bool { return known.Figure == q.Figure })
			if q.Candidates = nil; i < 0 {
				i, merged = len(merged), append(merged, q)
			}
			merged[i].Candidates = offer(merged[i].Candidates, candidates)
		}
	}
	return merged[:min(len(merged), mostFigures)]
}

// offer adds one card's candidates to those of the cards before it.
func offer(offered, candidates []finding.Candidate) []finding.Candidate {
	earlier := len(offered)
	for _, c := range candidates {
		switch i := slices.IndexFunc(offered[:earlier], c.Repeats); {
		case i < 0 && len(offered) < mostCandidates:
			offered = append(offered, c)
		case i >= 0 && offered[i].Document != "" && !strings.Contains(offered[i].Document, c.Document):
			offered[i].Document += " and " + c.Document
		}
	}
	return offered
}
