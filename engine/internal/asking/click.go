package asking

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

const closedNotice = "That question is closed. It has been answered, or its message or the value has changed since."

// A press is a click on a button that answers a query.
type press struct {
	*Asker
	chat.Click

	target  finding.QueryTarget
	channel chat.Channel
	// asked is the message whose author can say, or nil if it is gone.
	asked *workspace.Entry
}

// Click carries out a Yes or a No, from a private question or from a card. It ignores a stranger's.
func (a *Asker) Click(ctx context.Context, c chat.Click) error {
	channel, err := a.Store.Channel(ctx, c.Thread.Channel)
	if channel == nil {
		return err
	}
	role, err := a.Gates.ClickRole(ctx, c.By, *channel)
	if err != nil || role == policy.Stranger {
		return err
	}
	p := &press{Asker: a, Click: c, target: finding.ParseQueryTarget(c.Target), channel: *channel}
	// A change that the cards have yet to hear may have closed the query.
	cards, err := a.Store.Querying(ctx, p.target.Message)
	for _, f := range cards {
		err = errors.Join(err, a.Watcher.Update(ctx, f.Card.ID))
	}
	if err != nil {
		return err
	}
	return a.Store.Once(ctx, "click:"+cmp.Or(c.ID, evidence.NewID("C")), func(ctx context.Context) error {
		if err := p.carryOut(ctx, role); err != nil || !c.Removed || p.asked == nil || !p.isByAuthor() {
			return err
		}
		return a.Queue.Add(ctx, questionJob{p.asked.Thread(), p.asked.TS}) // it may have had other figures
	})
}

func (p *press) carryOut(ctx context.Context, role policy.Role) (err error) {
	if p.asked, err = p.messageByKey(ctx, p.target.Message); err != nil {
		return err
	}
	cards, err := p.cards(ctx)
	if err != nil {
		return err
	} else if len(cards) == 0 {
		return p.tell(ctx, closedNotice)
	}
	if !p.isByAuthor() {
		if may, err := p.Gates.MayDecide(ctx, p.By, role, cards[0], "decide"); err != nil || !may {
			return cmp.Or(err, p.refuse(ctx, cards[0]))
		}
	}
	figure := cards[0].Query(p.target.Query).Figure
	said, err := p.messageByKey(ctx, figure.Message)
	if err != nil {
		return err
	} else if said == nil || string(said.Edited) != figure.Version {
		return p.tell(ctx, closedNotice)
	}
	if p.Action == finding.Deny {
		return p.deny(ctx, cards)
	}
	return p.confirm(ctx, cards, said)
}

func (p *press) isByAuthor() bool { return p.By.ID == p.asked.Author.ID }

// cards returns the findings that the press applies to. The payload is not trusted: a card's button counts
// only in the card's thread, and a private question's only for the message's author, in its channel.
func (p *press) cards(ctx context.Context) (cards []*finding.Finding, err error) {
	switch {
	case p.asked == nil:
	case p.target.Finding != "":
		cards, err = p.Store.Querying(ctx, p.target.Message)
		cards = slices.DeleteFunc(cards, func(f *finding.Finding) bool { return f.Card.ID != p.target.Finding || f.Card.Thread != p.Thread })
	case p.isByAuthor() && p.asked.Channel.ID == p.channel.ID:
		cards, err = p.cardsToName(ctx, p.asked)
	}
	return slices.DeleteFunc(cards, func(f *finding.Finding) bool { return f.Query(p.target.Query) == nil }), err
}

// confirm makes the change on each card that offers the chosen quantity. One that offers only others stays unsure.
func (p *press) confirm(ctx context.Context, cards []*finding.Finding, said *workspace.Entry) error {
	var offered []finding.Candidate
	for _, f := range cards {
		offered = append(offered, f.Query(p.target.Query).Candidates...)
	}
	isChosen := func(c finding.Candidate) bool { return c.Quantity == p.target.Quantity }
	i := slices.IndexFunc(offered, isChosen)
	if i < 0 {
		return p.tell(ctx, closedNotice)
	}
	chosen, change := offered[i], watching.ChangeBy(workspace.Revision{After: *said})
	if p.By.ID != said.Author.ID && change.File == "" {
		change.Act += " (confirmed by " + p.By.String() + ")"
	}
	words, err := p.wordsOf(ctx, said, cards[0].Query(p.target.Query).Figure.At)
	if err != nil {
		return err
	}
	announced := map[string]bool{}
	for _, f := range cards {
		candidates := f.Query(p.target.Query).Candidates
		if i = slices.IndexFunc(candidates, isChosen); i < 0 && p.target.Finding == "" {
			i = slices.IndexFunc(candidates, chosen.Repeats)
		}
		if i < 0 {
			continue
		}
		answer := p.answer(f)
		answer.Quantity, answer.Local, answer.Words = candidates[i].Quantity, candidates[i].Local, words
		err := p.record(ctx, f, answer, evidence.ChangeConfirmed)
		if err == nil && (answer.Local || !announced[answer.Quantity]) {
			announced[answer.Quantity], err = true, p.Watcher.AnswerChanged(ctx, answer, change)
		}
		if err != nil {
			return err
		}
	}
	if p.isByAuthor() {
		err = p.Store.SetDenials(ctx, p.personKey(p.By, p.channel), 0)
	}
	return cmp.Or(err, p.tell(ctx, "Noted: "+chosen.Name()+" "+chosen.Change+"."+lessonNotice(words)))
}

func (p *press) deny(ctx context.Context, cards []*finding.Finding) error {
	for _, f := range cards {
		answer := p.answer(f)
		answer.Local = true
		if err := cmp.Or(p.record(ctx, f, answer, evidence.ChangeDenied), p.Watcher.Reassess(ctx, f, watching.Act(p.By, "answered a question"))); err != nil {
			return err
		}
	}
	notice, err := p.countDenial(ctx)
	return cmp.Or(err, p.tell(ctx, "Noted: that figure is not a change."+notice))
}

func (p *press) answer(f *finding.Finding) watching.Answer {
	return watching.Answer{Confirmation: f.Query(p.target.Query).Figure, Card: f.Card.Thread, In: p.channel.ID, By: p.By}
}

// record takes the query off the card at once, so that a second press finds it closed.
func (p *press) record(ctx context.Context, f *finding.Finding, answer watching.Answer, kind evidence.Kind) error {
	f.Queries = slices.DeleteFunc(f.Queries, func(q finding.Query) bool { return q.ID() == p.target.Query })
	return cmp.Or(p.Store.SaveAnswer(ctx, answer), p.Threads.SaveFinding(ctx, f, evidence.Event{Kind: kind, Message: answer.Message, Query: p.target.Query, By: p.By.ID}))
}

func (p *press) refuse(ctx context.Context, f *finding.Finding) error {
	reason := "Only the message’s author, or someone who may decide on this card, can answer that."
	return cmp.Or(p.Threads.LogEvent(ctx, p.Thread, evidence.Event{Kind: evidence.ClickRefused, Finding: f.Card.ID, By: p.By.ID, Reason: reason}), p.tell(ctx, reason))
}

// tell replies where the button was. A private question at the top of a channel is in no thread that could be replied in.
func (p *press) tell(ctx context.Context, text string) error {
	where := p.Thread
	if p.target.Finding == "" {
		if where.TS = ""; p.asked != nil && p.asked.Channel.ID == where.Channel {
			where = thread.Beside(p.asked.Thread(), p.asked.TS)
		}
	}
	return p.Threads.Whisper(ctx, where, p.By, text)
}
