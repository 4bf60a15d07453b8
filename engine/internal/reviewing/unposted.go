package reviewing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/threadrev/threadrev/engine/internal/answer"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/thread"
)

// A Question is one that is asked outside the chat. Its runs are stored, and its text is not.
type Question struct {
	By   chat.Person
	Text string
	// ValueOf and Meant are as in an answer.Planner.
	ValueOf string
	Meant   []string
}

// AskCard answers a question about a card's design, and posts nothing.
func (rv *Runner) AskCard(ctx context.Context, q Question, f *finding.Finding) (*finding.Answer, error) {
	m := chat.Message{Channel: f.Request.Channel, TS: chat.At(rv.Now()), ThreadTS: f.Card.Thread.TS, Author: q.By, Text: q.Text, Mention: true}
	a, err := rv.answerUnposted(ctx, q, m, func(req finding.Request) (*review.Session, error) {
		return rv.open(ctx, req, f, func(b *dossier.Brief, _ thread.State) { b.Questions, b.Unseen = []chat.Message{m}, f.Basis.Unseen })
	})
	if err != nil {
		return nil, err
	}
	a.session.Log(evidence.Event{Kind: evidence.DesignAsked, Reason: a.Kind, By: q.By.ID, Finding: f.Card.ID})
	return a.Answer, rv.flush(ctx, a.session)
}

// AskAlone answers a question about a finding that ReviewAlone has made, or about nothing if that is nil.
func (rv *Runner) AskAlone(ctx context.Context, text string, f *finding.Finding) (card.Answer, error) {
	m := chat.Message{Channel: surface.Nowhere, TS: chat.At(rv.Now()), Author: localAuthor, Text: text, Mention: true}
	if f != nil {
		m.TS, m.ThreadTS = chat.At(f.Card.Thread.TS.Time().Add(time.Microsecond)), f.Card.Thread.TS
	}
	a, err := rv.answerUnposted(ctx, Question{}, m, func(req finding.Request) (*review.Session, error) {
		session := rv.Reviewer.Open(req, dossier.Brief{Channel: surface.Nowhere, Thread: m.Thread(), Until: m.TS, Alone: true, Questions: []chat.Message{m}})
		if f != nil {
			session.Earlier, session.Logged = f.Graph.Readings, m.TS
		}
		return session, nil
	})
	if err != nil {
		return card.Answer{}, err
	}
	a.session.Log(evidence.Event{Kind: evidence.QuestionAnswered, Reason: a.Kind})
	return a.Answer.Answer, rv.Store.Atomically(ctx, func(ctx context.Context) error {
		if kept, err := rv.Index.Message(ctx, m.Channel.ID, m.Thread().TS); err != nil || kept != nil && kept.Deleted {
			return cmp.Or(err, errors.New("the review was forgotten while the question was answered"))
		}
		return a.session.Flush(ctx)
	})
}

// answerUnposted answers m by the rules and, if they are puzzled, as the model reads it. Each try has a session of its own.
func (rv *Runner) answerUnposted(ctx context.Context, q Question, m chat.Message, open func(finding.Request) (*review.Session, error)) (*attempt, error) {
	try := func(glosses map[string]question.Gloss) (*attempt, error) {
		session, err := open(finding.Request{Channel: m.Channel, Thread: m.Thread(), Trigger: m.TS, By: m.Author, Answer: true, Unposted: true})
		if err != nil {
			return nil, err
		}
		planner := &answer.Planner{Now: rv.Now(), Glosses: glosses, ValueOf: q.ValueOf, Meant: q.Meant}
		draft, err := planner.Plan(ctx, session)
		if err != nil {
			return nil, err
		}
		a, err := session.VetAnswer(ctx, draft)
		return &attempt{Answer: a, Outcome: planner.Outcome, session: session}, err
	}
	a, err := try(nil)
	if err != nil || rv.Interpreter == nil || a.Puzzle == nil || q.ValueOf != "" {
		return a, err
	}
	gloss, event := rv.gloss(ctx, a.Puzzle)
	if glossed, err := try(map[string]question.Gloss{m.Key(): gloss}); err != nil {
		return nil, err
	} else if glossed.isUnderstood() {
		a = glossed
	}
	a.session.Log(event)
	return a, nil
}
