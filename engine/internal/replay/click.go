package replay

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
)

func (r *room) click(s Step, m chat.Message, turn Turn) chat.Event {
	turn.Text, turn.Act = s.Reason, "finds no button to "+s.Click
	defer func() { r.turns = append(r.turns, turn) }()
	if a, button := r.buttonOnAnswer(s, m.Thread()); a != nil {
		turn.Act = "clicks “" + button.Label + "”"
		return chat.Event{Click: &chat.Click{Action: s.Click, Target: button.Target, By: m.Author, Thread: m.Thread()}}
	}
	c, button := r.buttonOnCard(s, m.Thread())
	if click, pressed := r.answer(s, m, c != nil); click != nil {
		turn.Act = "answers “" + pressed.Label + "”"
		return chat.Event{Click: click}
	}
	if c == nil {
		return chat.Event{}
	}
	turn.Act = "clicks “" + button.Label + "” on " + c.ID
	return chat.Event{Click: &chat.Click{Action: s.Click, Target: button.Target, By: m.Author, Thread: m.Thread(), Reason: s.Reason}}
}

// buttonOnCard returns the newest of a thread's cards with the button that a step presses, or nil.
func (r *room) buttonOnCard(s Step, t chat.Thread) (*posted, card.Button) {
	for _, c := range slices.Backward(r.cards) {
		buttons := slices.Clone(c.Buttons)
		for _, p := range c.Proposals {
			buttons = append(buttons, p.Buttons...)
		}
		for _, q := range c.Questions {
			buttons = append(buttons, q.Buttons...)
		}
		for _, remark := range c.Remarks {
			if strings.Contains(remark.Text, s.Text) {
				buttons = append(buttons, remark.Buttons...)
			}
		}
		for _, q := range c.Unconfirmed {
			buttons = append(buttons, q.Buttons...)
		}
		if i := slices.IndexFunc(buttons, s.presses); i >= 0 && c.Thread == t {
			return c, buttons[i]
		}
	}
	return nil, card.Button{}
}

// buttonOnAnswer is buttonOnCard for answers.
func (r *room) buttonOnAnswer(s Step, t chat.Thread) (*card.Answer, card.Button) {
	for _, turn := range slices.Backward(r.turns) {
		if turn.Answer == nil || turn.Thread != t {
			continue
		}
		if i := slices.IndexFunc(turn.Answer.Buttons, s.presses); i >= 0 {
			return turn.Answer, turn.Answer.Buttons[i]
		}
	}
	return nil, card.Button{}
}
