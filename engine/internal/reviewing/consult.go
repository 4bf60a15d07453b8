package reviewing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/answer"
	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/surface"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// mostConsulted bounds the cards that one question is put to.
const mostConsulted = 8

// consult finds the designs that a question is about, and returns at least one attempt. The first is the answer, and any others add to it.
func (in *inquiry) consult(ctx context.Context) ([]*attempt, error) {
	head, _, err := in.Watcher.Head(ctx, in.Request.Thread)
	if err != nil {
		return nil, err
	}
	// A question that starts a thread is about the cards that stand, and does not make another.
	var own *attempt
	if head != nil || in.Request.Trigger != in.Request.Thread.TS {
		if own, err = in.attempt(ctx, head); err != nil {
			return nil, err
		} else if head != nil || own.Designed {
			return in.withAsides(ctx, own)
		}
	}
	attempts, err := in.consultCards(ctx)
	if err != nil || len(attempts) > 0 && attempts[0].isUnderstood() {
		return attempts, err
	}
	if own == nil {
		if own, err = in.attempt(ctx, nil); err != nil {
			return nil, err
		}
	}
	// Failing anything of its own to answer from or to review, the message gets a card's examples.
	reviewable := own.Designed || in.Otherwise && len(own.session.Dossier.Subjects()) > 0
	if own.isUnderstood() || reviewable || attempts == nil {
		return []*attempt{own}, nil
	}
	return attempts, nil
}

// cards returns those that a question may draw on. In a direct message that has no scope, a member may ask about any that is public.
func (in *inquiry) cards(ctx context.Context, wanted func(*finding.Finding) bool) (_ []watching.Card, cut bool, _ error) {
	channels, errScope := in.Index.Scope(ctx, in.Request.Channel)
	role, errRole := in.Gates.Role(ctx, in.Request.By, in.Request.Channel)
	if err := errors.Join(errScope, errRole); err != nil {
		return nil, false, err
	}
	if here := channels[len(channels)-1]; here.Direct && len(channels) == 1 && (role == policy.Member || role == policy.Authorized) {
		all, err := in.Store.Channels(ctx)
		if err != nil {
			return nil, false, err
		}
		channels = append(slices.DeleteFunc(all, func(c chat.Channel) bool {
			return c.ID == here.ID || surface.InConsole(c.ID) || in.Request.By.Outsider || !c.ReachesPerson(in.Request.By, here)
		}), here)
	}
	return in.Watcher.Cards(ctx, channels, wanted)
}

// withAsides adds what follows on the other cards that have the inputs which an answer is about.
func (in *inquiry) withAsides(ctx context.Context, first *attempt) ([]*attempt, error) {
	attempts := []*attempt{first}
	if first.About == nil {
		return attempts, nil
	}
	cards, _, err := in.cards(ctx, func(f *finding.Finding) bool {
		return f.Card.Thread != first.About[0].Thread && slices.ContainsFunc(first.About, func(t chat.Target) bool {
			held, watched := f.Basis.Quantities[t.Quantity]
			return watched && held.Home == t.Home
		})
	})
	if err != nil {
		return nil, err
	}
	for _, c := range cards[:min(len(cards), mostConsulted)] {
		if !in.isShared(first, c) {
			continue
		}
		a, err := in.attempt(ctx, c.Finding, first.About...)
		if err != nil {
			return nil, err
		}
		// A card on the same document would only say the same again.
		if a.Kind == first.Kind && (a.is(question.Depends) || !slices.ContainsFunc(attempts, a.repeats)) {
			attempts = append(attempts, a)
		}
	}
	return attempts, nil
}

// isShared reports whether a card has an input that an answer is about. Inputs are shared only within a scope.
func (in *inquiry) isShared(a *attempt, c watching.Card) bool {
	return in.Policies.Scope(c.Channel) == in.Policies.Scope(a.session.Dossier.Channel) &&
		slices.ContainsFunc(a.About, func(t chat.Target) bool { return c.Graph.Targeted(t) != nil })
}

func (a *attempt) repeats(other *attempt) bool {
	return a.Text == other.Text || other.head != nil && len(a.head.Basis.Documents) > 0 && slices.Equal(a.head.Basis.Documents, other.head.Basis.Documents)
}

// consultCards puts a question to the cards that have most of its words. If it fits several designs, it asks which is meant.
func (in *inquiry) consultCards(ctx context.Context) (attempts []*attempt, _ error) {
	cards, cut, err := in.cards(ctx, func(f *finding.Finding) bool { return f.Card.Checks()+len(f.Card.Workbooks) > 0 })
	if err != nil || len(cards) == 0 {
		return nil, err
	}
	cards = in.likeliest(cards)
	var missed *attempt
	for _, c := range cards[:min(len(cards), mostConsulted)] {
		a, err := in.attempt(ctx, c.Finding)
		switch {
		case err != nil:
			return nil, err
		case a.is(question.Calculate):
			return []*attempt{a}, nil
		case !a.isUnderstood():
			missed = cmp.Or(missed, a)
		case !slices.ContainsFunc(attempts, a.repeats) && (attempts == nil || !in.isShared(attempts[0], c)):
			attempts = append(attempts, a)
		}
	}
	switch {
	case attempts == nil:
		return []*attempt{missed}, nil
	case attempts[0].is(question.Margin), attempts[0].is(question.Changes):
		slices.SortStableFunc(attempts, func(a, b *attempt) int { return cmp.Compare(a.slack(), b.slack()) })
		if cut || len(cards) > mostConsulted {
			attempts[len(attempts)-1].Say(card.Passage{Text: "There are older cards too. Ask in a card’s own thread, or name its document."})
		}
		return attempts, nil
	case len(attempts) > 1:
		return []*attempt{chooseAmong(attempts)}, nil
	}
	return in.withAsides(ctx, attempts[0])
}

func (a *attempt) slack() float64 {
	least := math.Inf(1)
	for _, l := range a.Limits {
		least = min(least, l.Slack())
	}
	return least
}

func chooseAmong(attempts []*attempt) *attempt {
	a := &finding.Answer{Answer: card.Answer{ID: evidence.NewID("A"), Kind: answer.Choice}}
	a.Memo = finding.Memo{ID: a.ID, Kind: finding.AnswerMemo}
	a.Say(card.Passage{Text: "That could be about more than one design. Choose one, or ask in its card’s thread."})
	for _, option := range attempts {
		c := option.head.Card
		a.Say(card.Passage{Text: fmt.Sprintf("• %s, on card %s", c.Subject, c.ID)})
		a.Offer(c.Thread.String(), c.Subject)
	}
	return &attempt{Answer: a}
}

// likeliest returns the card that was chosen or else those with the most of the question's words, and of those the channel's own if it has any.
func (in *inquiry) likeliest(cards []watching.Card) (best []watching.Card) {
	reader, m := in.Policies.Reader, in.questions[len(in.questions)-1]
	words := slices.DeleteFunc(reader.Words(m.Text), func(word string) bool { return slices.Contains(in.Policies.Questions.Fillers, word) })
	top := -1
	for _, c := range cards {
		score, known := 0, wordsOn(c, reader)
		for _, word := range words {
			if known[word] {
				score += 2
			}
		}
		if c.Channel.ID == in.Request.Channel.ID {
			score++
		}
		if slices.Contains(in.Meant, c.Card.Thread.String()) {
			return []watching.Card{c}
		} else if score > top {
			best, top = nil, score
		}
		if score == top {
			best = append(best, c)
		}
	}
	return best
}

// wordsOn returns those of a card's names and of its subject.
func wordsOn(c watching.Card, reader *fact.Reader) map[string]bool {
	texts, known := []string{c.Card.Subject}, map[string]bool{}
	for _, l := range c.Card.Limits {
		texts = append(texts, l.Label)
	}
	for _, row := range c.Card.Rows[:min(len(c.Card.Rows), 100)] {
		texts = append(texts, row.Name)
	}
	var words []string
	for _, q := range c.Graph.Quantities {
		if words = append(words, slices.Concat(q.Names...)...); q.FromPolicy() {
			texts = slices.Concat(texts, []string{q.Label}, q.Traits.Names, q.Traits.Symbols, q.Traits.Hints)
		}
	}
	for _, word := range append(words, reader.Words(strings.Join(texts, ", "))...) {
		known[word] = true
	}
	return known
}
