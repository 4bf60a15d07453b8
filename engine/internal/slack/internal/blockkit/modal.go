package blockkit

import (
	"strings"

	"github.com/slack-go/slack"
)

// DecisionID is the callback id of the modal that records a decision. The
// others are the block and action ids of its fields.
const (
	DecisionID  = "decision"
	TextID      = "text"
	KindID      = "kind"
	RationaleID = "rationale"
)

// DecisionModal asks for a decision, starting from draft. Slack returns state
// with the answer.
func DecisionModal(draft string, kinds []string, state string) slack.ModalViewRequest {
	const maxDecision, maxRationale = 3000, 1000
	text := textArea(TextID, maxDecision)
	text.InitialValue, text.FocusOnLoad = wholeWords(draft, maxDecision), true
	kind := slack.NewOptionsSelectBlockElement(slack.OptTypeStatic, nil, KindID)
	for _, name := range kinds {
		kind.Options = append(kind.Options, slack.NewOptionBlockObject(name, plainText(name, maxLabel), nil))
	}
	return modal(DecisionID, "Record decision", "Record", state,
		field(TextID, "Decision", text),
		field(KindID, "Kind", kind).WithOptional(true),
		field(RationaleID, "Rationale", textArea(RationaleID, maxRationale)).WithOptional(true))
}

// wholeWords cuts s to limit bytes between words, so that 820 does not become 82.
func wholeWords(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := strings.LastIndexAny(s[:limit-len(ellipsis)], " \n")
	return s[:end+1] + ellipsis
}

func modal(id, title, submit, state string, fields ...slack.Block) slack.ModalViewRequest {
	const maxTitle = 24
	return slack.ModalViewRequest{
		Type:            slack.VTModal,
		CallbackID:      id,
		PrivateMetadata: state,
		Title:           plainText(title, maxTitle),
		Submit:          plainText(submit, maxTitle),
		Close:           plainText("Cancel", maxTitle),
		Blocks:          slack.Blocks{BlockSet: fields},
	}
}

func field(id, label string, input slack.BlockElement) *slack.InputBlock {
	return slack.NewInputBlock(id, plainText(label, maxHeader), nil, input)
}

func textArea(id string, limit int) *slack.PlainTextInputBlockElement {
	input := slack.NewPlainTextInputBlockElement(nil, id)
	input.Multiline, input.MaxLength = true, limit
	return input
}
