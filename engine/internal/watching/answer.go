package watching

import (
	"cmp"
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/dossier"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/job"
	"github.com/threadrev/threadrev/engine/internal/workspace"
)

// An Answer is what a person has said of one card's query. Its JSON is a stored format.
type Answer struct {
	graph.Confirmation

	// Card is the thread of the card that was unsure, and In the id of the channel where the answer was given.
	Card chat.Thread `json:"card"`
	In   string      `json:"in"`
	By   chat.Person `json:"by"`
	// Local is set if it counts in that thread alone, as a No does.
	Local bool `json:"local,omitempty"`
	// Words are the name that it has taught, if any.
	Words []string `json:"words,omitempty"`
}

// Said returns the id of the channel that the figure is in.
func (a Answer) Said() string {
	channel, _ := chat.SplitKey(a.Message)
	return channel
}

// Answers returns those about the messages in a channel's scope, and the scope's channels by their ids.
func (w *Watcher) Answers(ctx context.Context, c chat.Channel) ([]Answer, map[string]chat.Channel, error) {
	scope, err := w.Index.Scope(ctx, c)
	if err != nil {
		return nil, nil, err
	}
	var ids []string
	channels := map[string]chat.Channel{}
	for _, channel := range scope {
		ids, channels[channel.ID] = append(ids, channel.ID), channel
	}
	answers, err := w.Store.Answers(ctx, ids)
	return answers, channels, err
}

// Reaches reports whether a channel's readers may know of both the figure and the answer.
func (a Answer) Reaches(home chat.Channel, scope map[string]chat.Channel) bool {
	said, saidInScope := scope[a.Said()]
	in, answeredInScope := scope[a.In]
	return saidInScope && answeredInScope && said.Reaches(home) && in.Reaches(home)
}

// recallAnswers gives a brief the answers that count in its thread, the thread's own first.
func (w *Watcher) recallAnswers(ctx context.Context, b *dossier.Brief) error {
	answers, scope, err := w.Answers(ctx, b.Channel)
	var others []graph.Confirmation
	for _, a := range answers {
		switch {
		case !a.Reaches(scope[b.Channel.ID], scope):
			continue
		case a.Card == b.Thread:
			b.Confirmed = append(b.Confirmed, a.Confirmation)
		case a.Local:
			continue
		default:
			others = append(others, a.Confirmation)
		}
		if a.Words != nil {
			b.Taught = append(b.Taught, graph.Teaching{Words: a.Words, Quantity: a.Quantity})
		}
	}
	b.Confirmed = append(b.Confirmed, others...)
	return err
}

// AnswerChanged logs that a Yes has been given, undone or stripped of its name, and has the cards with its quantity updated.
func (w *Watcher) AnswerChanged(ctx context.Context, a Answer, c Change) error {
	home, err := w.Store.ChannelNow(ctx, chat.Channel{ID: a.Card.Channel})
	if err != nil {
		return err
	}
	channels, err := w.Index.Scope(ctx, home)
	if err != nil {
		return err
	}
	scope := map[string]chat.Channel{}
	for _, channel := range channels {
		scope[channel.ID] = channel
	}
	keys, j := []string{workspace.ThreadTerm(a.Card)}, answerJob{Channels: []string{home.ID}}
	for _, channel := range channels {
		if !a.Local && a.Reaches(channel, scope) {
			keys, j.Channels = append(keys, channelKey(channel.ID)), append(j.Channels, channel.ID)
		}
	}
	c.Answered, j.Channels = a.Quantity, slices.Compact(slices.Sorted(slices.Values(j.Channels)))
	_, err = w.Store.AddChange(ctx, c, keys)
	return cmp.Or(err, w.Queue.Add(ctx, j))
}

// ChangeBy returns the change that a message makes once it is confirmed, or that its edit or deletion makes.
func ChangeBy(r workspace.Revision) Change {
	c := changeOf(r)
	c.Revised = true // the graphs have heard it before
	return c
}

// An answerJob updates the findings in some channels. Only those with the answer's quantity gather their sources again.
type answerJob struct {
	Channels []string `json:"channels"`
}

func (answerJob) Info() job.Info { return job.Info{Kind: "answer", Lane: job.Watch} }

func (w *Watcher) registerAnswers(q *job.Queue) {
	job.Handle(q, func(ctx context.Context, j answerJob) error {
		ids, err := w.standing(ctx, j.Channels)
		return cmp.Or(err, w.Update(ctx, ids...))
	})
	job.OnGiveUp(q, func(ctx context.Context, j answerJob, _ error) error {
		ids, err := w.standing(ctx, j.Channels)
		return cmp.Or(err, w.assumeMoved(ctx, ids...))
	})
}

func (w *Watcher) standing(ctx context.Context, channels []string) (ids []string, _ error) {
	for _, channel := range channels {
		some, err := w.Store.Standing(ctx, channel)
		if err != nil {
			return nil, err
		}
		ids = append(ids, some...)
	}
	return ids, nil
}
