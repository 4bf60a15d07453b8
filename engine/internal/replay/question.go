package replay

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// A question is one that a person was asked in private, and has yet to answer.
type question struct {
	card.Query

	where chat.Thread
	user  string
}

func (r *room) Ask(_ context.Context, t chat.Thread, user string, questions []card.Query) error {
	for _, q := range questions {
		text := q.Text
		for _, b := range q.Buttons {
			text += " [" + b.Label + "]"
		}
		r.post(policy.PostQuestion, t, Turn{Act: "asks only " + r.people[user].String(), Text: text})
	}
	// The newest message's come last, and its first figure last of all.
	for _, q := range slices.Backward(questions) {
		r.questions = append(r.questions, question{q, t, user})
	}
	return nil
}

// answer presses a button in the newest private question that a step's person has in its channel.
// One that is in another thread than the step's is passed over if that thread's card has the button.
func (r *room) answer(s Step, m chat.Message, cardHasIt bool) (*chat.Click, card.Button) {
	for i, q := range slices.Backward(r.questions) {
		j := slices.IndexFunc(q.Buttons, s.presses)
		theirs, meantForCard := q.user == s.User && q.where.Channel == s.Channel, cardHasIt && q.where != m.Thread()
		if j < 0 || !theirs || meantForCard {
			continue
		}
		r.questions = slices.Delete(r.questions, i, i+1)
		return &chat.Click{Action: s.Click, Target: q.Buttons[j].Target, By: m.Author, Thread: q.where}, q.Buttons[j]
	}
	return nil, card.Button{}
}

// presses reports whether a step is a click on a button. Its text names a value to choose, and may name a quantity to confirm.
func (s Step) presses(b card.Button) bool {
	named := s.Click == finding.Choose || (s.Click == finding.Confirm || s.Click == finding.Mean) && s.Text != ""
	return b.Action == s.Click && (!named || b.Label == s.Text)
}
