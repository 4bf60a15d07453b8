package evidence

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// Kind is what an event records.
type Kind string

// The kinds of event.
const (
	MessageRead       Kind = "message_read"
	WorkspaceSearch   Kind = "workspace_search"
	DocumentRead      Kind = "document_read"
	CheckRun          Kind = "check_run"
	FindingPublished  Kind = "finding_published"
	FindingUpdated    Kind = "finding_updated"
	FindingRepeated   Kind = "finding_repeated"
	FindingStale      Kind = "finding_stale"
	FindingSuperseded Kind = "finding_superseded"
	FindingResolved   Kind = "finding_resolved"
	FindingDismissed  Kind = "finding_dismissed"
	FindingRestored   Kind = "finding_restored"
	ChangeAsked       Kind = "change_asked"
	ChangeConfirmed   Kind = "change_confirmed"
	ChangeDenied      Kind = "change_denied"
	NameForgotten     Kind = "name_forgotten"
	PublishRefused    Kind = "publish_refused"
	PostRefused       Kind = "post_refused"
	ModelReview       Kind = "model_review"
	ModelChoice       Kind = "model_choice"
	ModelGloss        Kind = "model_gloss"
	Silence           Kind = "silence"
	ClickRefused      Kind = "click_refused"
	ThreadQuieted     Kind = "thread_quieted"
	ThreadResumed     Kind = "thread_resumed"
	WhatIf            Kind = "what_if"
	QuestionAnswered  Kind = "question_answered"
	DesignAsked       Kind = "design_asked"
	WhatIfAdopted     Kind = "what_if_adopted"
	ContextRecorded   Kind = "context_recorded"
	DecisionRecorded  Kind = "decision_recorded"
	RemarkAccepted    Kind = "remark_accepted"
	RemarkReopened    Kind = "remark_reopened"
	SignOffRecorded   Kind = "sign_off_recorded"
	SignOffLapsed     Kind = "sign_off_lapsed"
	SettingChanged    Kind = "setting_changed"
	VerbRefused       Kind = "verb_refused"
	EditProposed      Kind = "edit_proposed"
	EditDecided       Kind = "edit_decided"
	EditApplied       Kind = "edit_applied"
	EditFailed        Kind = "edit_failed"
	ContentErased     Kind = "content_erased"
	WorkGivenUp       Kind = "work_given_up"
)

// An Event is one entry in a thread's log. It names messages but never holds
// their text, so that text can be erased without breaking the chain.
type Event struct {
	ID     string      `json:"event_id"`
	Kind   Kind        `json:"kind"`
	At     time.Time   `json:"at"`
	Thread chat.Thread `json:"thread"`

	Message  string `json:"message,omitempty"` // "channel/ts"
	Document string `json:"document,omitempty"`
	// Source is the key of the message or file whose content was erased.
	Source  string `json:"source,omitempty"`
	Finding string `json:"finding_id,omitempty"`
	// Successor is the finding that supersedes Finding.
	Successor string   `json:"superseded_by,omitempty"`
	Checker   string   `json:"checker,omitempty"`
	Run       string   `json:"run_id,omitempty"`
	Proposal  string   `json:"proposal_id,omitempty"`
	Record    string   `json:"record_id,omitempty"`
	By        string   `json:"by,omitempty"`
	Reason    string   `json:"reason,omitempty"`
	Terms     []string `json:"terms,omitempty"`
	Hits      []string `json:"hits,omitempty"`
	Truncated bool     `json:"truncated,omitempty"`
	Usage     *Usage   `json:"usage,omitempty"`
	// Query is the id of a possible change, and To the person who was asked about it.
	Query string `json:"query_id,omitempty"`
	To    string `json:"to,omitempty"`
	// Rule and Evidence say how a figure was resolved.
	Rule     string   `json:"rule,omitempty"`
	Evidence []string `json:"evidence,omitempty"`
	// SHA256 is the digest of the document, run or finding as it was stored.
	SHA256 string `json:"sha256,omitempty"`

	// Previous is the hash of the thread's event before this one.
	Previous string `json:"previous,omitempty"`
	Hash     string `json:"hash,omitempty"`
}

// Usage is what one review asked of a model.
type Usage struct {
	Model        string `json:"model"`
	Turns        int    `json:"turns"`
	Calls        []Call `json:"tool_calls"`
	InputTokens  int64  `json:"input_tokens"`
	OutputTokens int64  `json:"output_tokens"`
	// Millis is the whole time, and ModelMillis the part spent waiting for the model.
	Millis      int64 `json:"ms"`
	ModelMillis int64 `json:"model_ms"`
	// Failed is set if the card is the rules' alone, because the model fell short.
	Failed bool `json:"failed,omitempty"`
}

// A Call is one use of a tool. Its arguments may quote people, and are not kept.
type Call struct {
	Tool    string `json:"tool"`
	Refused bool   `json:"refused,omitempty"`
}

// A Link is an event as the log keeps it. The hash is of Body's very bytes, so
// it does not depend on how a later release would encode the event.
type Link struct {
	Body []byte
	Hash string
}

// Seal chains e onto the event whose hash is previous.
func Seal(e Event, previous string) (Link, error) {
	e.Previous, e.Hash = previous, ""
	body, err := json.Marshal(e)
	return Link{body, Digest(body)}, err
}

// Event decodes the link.
func (l Link) Event() (Event, error) {
	var e Event
	err := json.Unmarshal(l.Body, &e)
	e.Hash = l.Hash
	return e, err
}

// A Chain checks links in the order that they were written.
type Chain map[chat.Thread]string

// Follow returns the event in l, and an error if l does not continue its
// thread's chain. The chain carries on from l either way.
func (c Chain) Follow(l Link) (Event, error) {
	e, err := l.Event()
	if err != nil {
		return e, fmt.Errorf("the event with hash %s cannot be decoded: %w", l.Hash, err)
	}
	previous := c[e.Thread]
	c[e.Thread] = l.Hash
	switch {
	case Digest(l.Body) != l.Hash:
		return e, fmt.Errorf("event %s in thread %s has been altered", e.ID, e.Thread)
	case e.Previous != previous:
		return e, fmt.Errorf("the event before %s in thread %s is missing or has been altered", e.ID, e.Thread)
	}
	return e, nil
}
