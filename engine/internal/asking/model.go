package asking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/policy"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/thread"
	"github.com/threadrev/threadrev/engine/internal/watching"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// mostChoices bounds the calls to the model that one message causes. Its author is asked about the rest.
const mostChoices = 4

// A chooseJob puts a message's queries to the model, and then has its author asked about those that are left.
type chooseJob struct{ thread.AskJob }

func (j chooseJob) Info() job.Info { return job.Info{Kind: "choose", Lane: job.Review, Thread: j.Card} }

func chosenClaim(m *workspace.Entry) string { return "chosen:" + m.Key() + "@" + string(m.Edited) }

// awaitsModel reports whether the model has yet to be shown a message. History and strangers cause no call.
func (a *Asker) awaitsModel(ctx context.Context, m *workspace.Entry) (bool, error) {
	if a.Chooser == nil {
		return false, nil
	}
	shown, errShown := a.Store.Claimed(ctx, chosenClaim(m))
	role, errRole := a.Gates.Role(ctx, m.Author, m.Channel)
	if err := errors.Join(errShown, errRole); err != nil || shown || role == policy.Stranger {
		return false, err
	}
	return a.Watcher.HeardLive(ctx, m)
}

// choose waits its turn, so that many cards which are unsure of one message share its calls.
func (a *Asker) choose(ctx context.Context, j chooseJob) error {
	return a.Threads.InTurn(ctx, "choose", chat.Thread{Channel: j.Thread.Channel, TS: j.TS}, func() error {
		m, err := a.message(ctx, j.Thread.Channel, j.TS)
		if m == nil {
			return err
		}
		awaits, err := a.awaitsModel(ctx, m)
		if awaits {
			err = a.consult(ctx, m)
		}
		if err != nil {
			return err
		}
		return a.Queue.Add(ctx, j.AskJob)
	})
}

// skipModel asks the message's author instead, once the model's job has been given up.
func (a *Asker) skipModel(ctx context.Context, j chooseJob, _ error) error {
	m, err := a.message(ctx, j.Thread.Channel, j.TS)
	if m == nil {
		return err
	}
	_, err = a.Store.Claim(ctx, chosenClaim(m))
	return cmp.Or(err, a.Queue.Add(ctx, j.AskJob))
}

// A verdict is the model's answer to one card's query.
type verdict struct {
	card   string
	query  finding.Query
	chosen int
	event  evidence.Event
}

// consult asks the model about each card's queries separately, so that one card's answer
// never depends on quantities that only another card's readers may see.
func (a *Asker) consult(ctx context.Context, m *workspace.Entry) error {
	if err := a.Watcher.UpdateWatchersOf(ctx, m); err != nil {
		return err
	}
	cards, err := a.Store.Querying(ctx, m.Key())
	if err != nil {
		return err
	}
	var verdicts []verdict
	answered := map[string]verdict{}
	for _, f := range cards {
		for _, q := range slices.DeleteFunc(f.Queries, func(q finding.Query) bool { return q.By.Key != m.Key() }) {
			choice, err := a.choiceOf(ctx, q, m)
			if err != nil {
				return err
			}
			key := fmt.Sprint(q.ID(), choice.Meanings)
			v, known := answered[key]
			if !known && (len(answered) == mostChoices || choice.Message == "") {
				continue
			} else if !known {
				v = a.askModel(ctx, choice)
				answered[key] = verdict{chosen: v.chosen, event: evidence.Event{Reason: v.event.Reason}} // its cost is logged once
			}
			v.card, v.query = f.Card.ID, q
			verdicts = append(verdicts, v)
		}
	}
	return cmp.Or(ctx.Err(), a.Store.Once(ctx, chosenClaim(m), func(ctx context.Context) error { return a.recordVerdicts(ctx, m, verdicts) }))
}

// choiceOf returns what the model is asked about a query. It is empty if the figure's message is gone, or may not be sent.
func (a *Asker) choiceOf(ctx context.Context, q finding.Query, by *workspace.Entry) (c review.Choice, _ error) {
	said, err := a.messageByKey(ctx, q.Figure.Message)
	if said == nil {
		return c, err
	}
	shown := func(text string) string {
		const most = 4000 // bytes
		return strings.ToValidUTF8(text[:min(len(text), most)], "")
	}
	c.Figure, _ = document.Parse("", said.Text).Quote(q.Figure.At)
	if c.Message = shown(a.Policies.Mask(said.Text)); said.Key() != by.Key() {
		c.Reply = shown(a.Policies.Mask(by.Text))
	}
	// A figure that was masked, or cut off, is not sent.
	if !strings.Contains(c.Message, strings.Fields(c.Figure + " .")[0]) {
		return review.Choice{}, nil
	}
	for _, candidate := range q.Candidates {
		c.Meanings = append(c.Meanings, candidate.Meaning())
	}
	return c, nil
}

func (a *Asker) askModel(ctx context.Context, c review.Choice) verdict {
	chosen, usage, err := a.Chooser.Choose(ctx, a.Policies.Model, c)
	v := verdict{chosen: chosen, event: evidence.Event{Usage: &usage, Reason: "chose a quantity"}}
	switch {
	case err != nil:
		v.chosen, v.event.Reason = review.Undecided, err.Error()
	case chosen == review.NoMeaning:
		v.event.Reason = "chose none"
	case chosen < 0 || chosen >= len(c.Meanings):
		v.chosen, v.event.Reason = review.Undecided, "was unsure"
	}
	return v
}

// recordVerdicts stores the verdicts on the queries that are still open. A person may have answered, or edited the message, meanwhile.
func (a *Asker) recordVerdicts(ctx context.Context, m *workspace.Entry, verdicts []verdict) error {
	cards, err := a.Store.Querying(ctx, m.Key())
	for _, v := range verdicts {
		if i := slices.IndexFunc(cards, func(f *finding.Finding) bool { return f.Card.ID == v.card }); i >= 0 && err == nil {
			err = a.recordVerdict(ctx, cards[i], v)
		}
	}
	return err
}

func (a *Asker) recordVerdict(ctx context.Context, f *finding.Finding, v verdict) error {
	q, event := v.query, v.event
	event.Kind, event.Finding, event.Message, event.Query = evidence.ModelChoice, f.Card.ID, q.Figure.Message, q.ID()
	said, err := a.messageByKey(ctx, q.Figure.Message)
	if err != nil {
		return err
	} else if v.chosen == review.Undecided || f.Query(q.ID()) == nil || said == nil || string(said.Edited) != q.Figure.Version {
		return a.Threads.LogEvent(ctx, f.Card.Thread, event)
	}
	// It counts on this card alone, and teaches no name: only a person does that.
	answer := watching.Answer{Confirmation: q.Figure, Card: f.Card.Thread, In: said.Channel.ID, Local: true}
	if answer.ByModel = true; v.chosen != review.NoMeaning {
		answer.Quantity = q.Candidates[v.chosen].Quantity
	}
	f.Queries = slices.DeleteFunc(f.Queries, func(open finding.Query) bool { return open.ID() == q.ID() })
	if err := cmp.Or(a.Store.SaveAnswer(ctx, answer), a.Threads.SaveFinding(ctx, f, event)); err != nil {
		return err
	}
	if answer.Quantity == "" {
		return a.Watcher.Reassess(ctx, f, watching.Act(chat.Person{Name: "A model"}, "answered a question"))
	}
	change := watching.ChangeBy(workspace.Revision{After: *said})
	if change.File == "" {
		change.Act += " (as a model reads it)"
	}
	return a.Watcher.AnswerChanged(ctx, answer, change)
}
