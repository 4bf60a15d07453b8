package reviewing

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/answer"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// An inquiry is one question on its way to an answer.
type inquiry struct {
	*Runner
	thread.AnswerJob

	// questions has the message last, after the what-ifs that it may build on.
	questions []chat.Message
	// settled holds the choices that were made for those what-ifs.
	settled []string
	// glosses holds the model's accounts of the questions, by message.
	glosses map[string]question.Gloss
}

// An attempt is an answer from one design.
type attempt struct {
	*finding.Answer
	answer.Outcome

	session *review.Session
	// head is the design's card, or nil if it has none.
	head *finding.Finding
}

func (a *attempt) isUnderstood() bool { return a != nil && a.Kind != answer.Unknown }

func (a *attempt) is(kind question.Kind) bool { return a.Kind == string(kind) }

// answer replies to a question. If the message turns out to be none, it gets whatever review it was due.
func (rv *Runner) answer(ctx context.Context, j thread.AnswerJob) error {
	in := &inquiry{Runner: rv, AnswerJob: j}
	err := in.run(ctx)
	if errors.Is(err, review.ErrPolicy) || errors.Is(err, review.ErrRefused) {
		rv.Log.Error("answering failed", "thread", j.Request.Thread, "error", err)
		return rv.abandonAnswer(ctx, j, err)
	} else if err != nil && !errors.Is(err, chat.ErrGone) {
		return err
	}
	return rv.closeQuestion(ctx, j)
}

func (rv *Runner) abandonAnswer(ctx context.Context, j thread.AnswerJob, cause error) error {
	if j.Otherwise {
		return errors.Join(rv.Threads.RequestReview(ctx, j.Request), rv.closeQuestion(ctx, j))
	}
	return errors.Join(rv.apologize(ctx, j.Request, cause), rv.closeQuestion(ctx, j))
}

func (rv *Runner) closeQuestion(ctx context.Context, j thread.AnswerJob) error {
	_, err := rv.Threads.Alter(ctx, j.Request.Thread, func(s *thread.State) {
		if s.Answering == j.Request.Trigger {
			s.Answering = ""
		}
	})
	return err
}

func (in *inquiry) run(ctx context.Context) error {
	if _, err := in.Indexer.Refresh(ctx, in.Request.Thread); err != nil {
		return err
	}
	if err := errors.Join(in.Channels.CheckAudience(ctx, in.Request.Thread), in.loadQuestions(ctx)); err != nil || in.questions == nil {
		return err
	}
	attempts, err := in.consult(ctx)
	if err == nil {
		attempts, err = in.interpret(ctx, attempts)
	}
	if err != nil {
		return err
	}
	first := attempts[0]
	reviews := in.Otherwise && in.needsReview(first)
	replies := in.isWorthSending(first, reviews)
	gate, err := in.refusingGate(ctx, attempts)
	if err != nil {
		return err
	}
	claim := fmt.Sprint("reply:", requestKey(in.Request), in.Click, in.Preface != nil)
	return in.Store.Once(ctx, claim, func(ctx context.Context) (err error) {
		if replies && gate != "" {
			err = in.withholdAnswer(ctx, gate)
		} else if replies {
			err = in.reply(ctx, attempts)
		}
		if reviews && err == nil {
			err = in.Threads.RequestReview(ctx, in.Request)
		}
		return err
	})
}

// needsReview reports whether a message is a request for a card, besides or instead of being a question.
func (in *inquiry) needsReview(a *attempt) bool {
	switch {
	case a.isUnderstood():
		return a.head == nil && a.Designed && !a.is(question.Calculate)
	case in.Interpreter != nil: // a model's review may answer it
		return true
	case a.head == nil:
		return !a.Premature
	}
	return a.head.Card.Thread == in.Request.Thread
}

// isWorthSending reports whether an attempt is to be sent, given whether a review will answer the message too.
func (in *inquiry) isWorthSending(a *attempt, reviewed bool) bool {
	switch a.Kind {
	case answer.Unknown:
		return in.Request.Answer && !reviewed
	case answer.Choice, answer.Refused:
		return in.Request.Answer // whoever has not named Rev may have been talking to someone else
	}
	return true
}

// loadQuestions leaves none if the message has been deleted.
func (in *inquiry) loadQuestions(ctx context.Context) error {
	state, err := in.Threads.State(ctx, in.Request.Thread)
	if err != nil {
		return err
	}
	own := in.Request.Message()
	in.settled, in.glosses = state.LastWhatIf().Meant, map[string]question.Gloss{}
	maps.Copy(in.glosses, state.LastWhatIf().Glosses)
	for _, key := range append(slices.DeleteFunc(slices.Clone(state.LastWhatIf().Supposed), func(key string) bool { return key == own }), own) {
		channel, ts := chat.SplitKey(key)
		switch m, err := in.Index.Message(ctx, channel, ts); {
		case err != nil:
			return err
		case m != nil && !m.Deleted:
			in.questions = append(in.questions, m.Message)
		case key == own:
			in.questions = nil
		}
	}
	return nil
}

// attempt answers from the design of a card or, if head is nil, of the question's own thread. It starts again if an input moves meanwhile.
// If it is given the inputs that the card shares with another, it is an aside to that one's answer.
func (in *inquiry) attempt(ctx context.Context, head *finding.Finding, shared ...chat.Target) (*attempt, error) {
	planner := &answer.Planner{Now: in.Now(), Meant: slices.Clone(in.Meant), Settled: in.settled, Preface: in.Preface, Aside: shared != nil, Glosses: in.glosses}
	planner.Requesting = in.Otherwise && (head == nil || head.Card.Thread != in.Request.Thread)
	for _, t := range shared {
		planner.Meant = append(planner.Meant, t.Quantity)
	}
	for range maxRounds {
		session, draft, err := in.plan(ctx, planner, in.Request, head, func(b *dossier.Brief, _ thread.State) { b.Questions = in.questions })
		if err != nil {
			return nil, err
		}
		basis := &finding.Finding{Request: in.Request, Card: card.Card{Thread: session.Dossier.Thread}}
		if head != nil {
			basis.Request, basis.Asks = head.Request, head.Asks
		}
		session.SetBasis(basis)
		if moved, err := in.Watcher.CatchUp(ctx, basis); err != nil {
			return nil, err
		} else if !moved {
			a, err := session.VetAnswer(ctx, draft)
			return &attempt{a, planner.Outcome, session, head}, err
		}
	}
	return nil, review.ErrStale
}

// reply keeps the attempts' runs, and sends their answers as one.
func (in *inquiry) reply(ctx context.Context, attempts []*attempt) error {
	t, first := in.Request.Thread, attempts[0]
	whole, memo := card.Answer{ID: first.ID, Kind: first.Kind, Buttons: first.Buttons}, first.Memo
	for _, a := range attempts {
		if a.session != nil {
			if err := in.flush(ctx, a.session); err != nil {
				return err
			}
		}
		if a.head != nil && (a.head.Card.Thread != t || a.is(question.Depends)) && !a.is(question.Calculate) {
			whole.Say(card.Passage{Text: strings.TrimSpace(fmt.Sprintf("Card %s, on %s: %s", a.head.Card.ID, a.head.Card.Subject, in.Threads.Link(a.head)))})
		}
		whole.Add(a.Answer.Answer)
	}
	memo.Asked, memo.Meant, memo.Supposed = in.Request.Trigger, in.Meant, nil
	event := evidence.Event{Kind: evidence.QuestionAnswered, Reason: whole.Kind, By: in.Request.By.ID, Message: in.Request.Message()}
	if in.Preface != nil {
		event.Kind, event.Reason = evidence.FindingRepeated, "" // a review was run, and found what the card says
	} else if first.is(question.WhatIf) {
		event.Kind, event.Reason, memo.Supposed = evidence.WhatIf, "", first.Supposed
		if memo.Glosses = in.glossesOf(memo.Supposed); len(memo.Supposed) > 1 {
			memo.Meant = slices.Concat(in.settled, in.Meant)
		}
		whole.Say(card.Passage{Text: "The what-if changes nothing."})
	}
	if adoptable, err := in.isAdoptable(ctx, first); err != nil {
		return err
	} else if adoptable {
		memo.Card, whole.Buttons = first.head.Card.ID, append(whole.Buttons, card.Button{Label: "Make this change", Action: finding.Adopt, Target: whole.ID})
	} else {
		memo.Settings = nil
	}
	// Only a card's own thread hears when its audience narrows, so no other remembers its words.
	cited := first.Cited
	if first.head == nil || first.head.Card.Thread != t {
		memo.Text, memo.Work, cited = "", "", nil
	} else {
		event.Finding = first.head.Card.ID
	}
	return errors.Join(
		in.Threads.LogEvent(ctx, t, event), in.Threads.Remember(ctx, t, memo), in.Eraser.CiteSources(ctx, t, cited),
		in.Threads.Queue.Add(ctx, thread.ReplyJob{Thread: t, Answer: whole, Buttons: whole.Buttons}),
	)
}

// isAdoptable reports whether a what-if's values could be made to hold from where it was asked.
func (in *inquiry) isAdoptable(ctx context.Context, a *attempt) (bool, error) {
	if a.Memo.Settings == nil || a.head == nil || a.head.Card.Status != card.Live {
		return false, nil
	}
	return in.Gates.Reaches(ctx, in.Request.Channel, a.head.Request.Channel)
}
