package thread

import (
	"fmt"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// The types of record.
const (
	Context    = "context"
	Decision   = "decision"
	Acceptance = "acceptance"
	SignOff    = "sign-off"
)

// AcceptancePrefix starts the id of an acceptance, by which the store finds those.
const AcceptancePrefix = "A"

// A Record is a snapshot of a thread, a decision, the acceptance of a remark or a sign-off.
type Record struct {
	ID      string       `json:"record_id"`
	Type    string       `json:"type"`
	At      time.Time    `json:"at"`
	By      chat.Person  `json:"by"`
	Channel chat.Channel `json:"channel"`
	Thread  chat.Thread  `json:"thread"`
	Link    string       `json:"link,omitempty"`

	Messages []Quote `json:"messages,omitempty"`
	// More counts the messages that did not fit, which the next snapshot starts with.
	More int `json:"more,omitempty"`

	// Message is the one that a decision was typed in, or that stands for it in the index.
	Message chat.TS `json:"message,omitempty"`
	// From is the message that a shortcut recorded it from.
	From      chat.TS `json:"from,omitempty"`
	Kind      string  `json:"kind,omitempty"`
	Text      string  `json:"text,omitempty"`
	Rationale string  `json:"rationale,omitempty"`

	// Finding has the remark that was accepted, or the inputs that were signed off. They are not copied
	// here, so that they are erased with their sources.
	Finding   string    `json:"finding_id,omitempty"`
	Remark    string    `json:"remark_id,omitempty"`
	Documents []Version `json:"documents,omitempty"`
	// Ended is when a sign-off lapsed, or a remark was reopened.
	Ended time.Time `json:"ended,omitzero"`
}

// A Version is one version of a document.
type Version struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

// names lists the documents that were signed off.
func (r Record) names() string {
	var names []string
	for _, d := range r.Documents {
		names = append(names, d.Name)
	}
	return strings.Join(names, ", ")
}

// Confirmation is what Rev tells the thread of the record.
func (r Record) Confirmation() string {
	if r.Type == SignOff {
		text := fmt.Sprintf("%s signed off %s, on the inputs of card %s. That is recorded as %s, and lapses if one of them moves.", r.By, r.names(), r.Finding, r.ID)
		if r.Text != "" {
			text += "\nNote: " + r.Text
		}
		return text
	}
	if r.Type == Context {
		text := fmt.Sprintf("%s recorded %d of this thread’s messages as %s.", r.By, len(r.Messages), r.ID)
		if r.More > 0 {
			text += fmt.Sprintf(" +%d more: say record-context again for those.", r.More)
		}
		return text
	}
	text := fmt.Sprintf("%s recorded %s %s: “%s”", r.By, strings.TrimSpace(r.Kind+" decision"), r.ID, r.Text)
	if r.Rationale != "" {
		text += "\nWhy: " + r.Rationale
	}
	return text
}

// A Quote is a message as a snapshot has it.
type Quote struct {
	TS     chat.TS     `json:"ts"`
	Edited chat.TS     `json:"edited,omitempty"`
	Author chat.Person `json:"author"`
	Text   string      `json:"text"`
	Files  []string    `json:"files,omitempty"`
	Link   string      `json:"link,omitempty"`
}
