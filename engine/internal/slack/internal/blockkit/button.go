package blockkit

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
)

// A Press is what a button carries as its value, so that a click can be
// understood, and its question asked, with no look-up.
type Press struct {
	Action string `json:"action"`
	Target string `json:"target"`
	Label  string `json:"label,omitempty"`
	Prompt string `json:"prompt,omitempty"`
	// Thread is set in a message that only one person sees.
	Thread chat.TS `json:"thread,omitempty"`
}

// ParsePress reads a button's value. It reports false if Rev did not write it.
func ParsePress(value string) (Press, bool) {
	var press Press
	err := json.Unmarshal([]byte(value), &press)
	return press, err == nil && press.Action != ""
}

func (p *page) value(b card.Button) string {
	press := Press{Action: b.Action, Target: b.Target, Thread: p.thread}
	if b.Prompt != "" {
		press.Label, press.Prompt = label(b.Label, maxLabel), plainText(b.Prompt, maxHeader).Text
	}
	encoded, _ := json.Marshal(press) // strings always encode
	return string(encoded)
}

func (p *page) actions(buttons []card.Button) {
	buttons = slices.DeleteFunc(slices.Clone(buttons), func(b card.Button) bool { return len(p.value(b)) > maxValue })
	if buttons = buttons[:min(len(buttons), maxButtons)]; len(buttons) == 0 {
		return
	}
	elements := make([]slack.BlockElement, len(buttons))
	for i, b := range buttons {
		// One action may appear twice in a block, but its id may not.
		button := slack.NewButtonBlockElement(fmt.Sprint(label(b.Action, maxLabel), ":", i), p.value(b), plainText(b.Label, maxLabel))
		if b.Primary {
			button.Style = slack.StylePrimary
		}
		elements[i] = button
	}
	p.blocks = append(p.blocks, slack.NewActionBlock(p.nextID(), elements...))
}

// ReasonID is the callback, block and action id of the modal that asks why.
const ReasonID = "reason"

// ReasonModal asks a button's question. Slack returns state with the answer.
func ReasonModal(press Press, state string) slack.ModalViewRequest {
	const maxReason = 500
	input := textArea(ReasonID, maxReason)
	input.FocusOnLoad = true
	return modal(ReasonID, press.Label, "Confirm", state, field(ReasonID, press.Prompt, input))
}
