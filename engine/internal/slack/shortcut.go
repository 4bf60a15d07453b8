package slack

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/wire"
)

// A Shortcut is an entry in every message's menu. Its callback id is its verb.
type Shortcut struct {
	Name        string `json:"name"`
	Type        string `json:"type"`
	Verb        string `json:"callback_id"`
	Description string `json:"description"`
}

// Shortcuts returns those that Decode understands.
func Shortcuts() []Shortcut {
	return []Shortcut{
		{"Record context", "message", chat.RecordContext, "Keep a snapshot of this thread"},
		{"Record decision", "message", chat.RecordDecision, "Record a decision, whose values then settle questions"},
	}
}

// shortcut returns the verb that was chosen from a message's menu.
func (in *interaction) shortcut() (chat.Command, bool) {
	command := chat.Command{ID: "shortcut:" + in.TriggerID, Verb: in.CallbackID, Thread: in.thread()}
	known := slices.ContainsFunc(Shortcuts(), func(s Shortcut) bool { return s.Verb == in.CallbackID })
	return command, known && in.TriggerID != "" && in.User.ID != "" && wellFormed(command.Thread)
}

// An opening says for whom a decision's modal was opened, and about what. It
// travels as the modal's metadata.
type opening struct {
	Team   string      `json:"team"`
	User   string      `json:"user"`
	Thread chat.Thread `json:"thread"`
	From   chat.TS     `json:"from,omitempty"`
}

// askForDecision opens the modal, with the chosen message as its first draft.
func (c *Client) askForDecision(ctx context.Context, d *delivery) {
	state, _ := json.Marshal(opening{c.self.TeamID, d.User.ID, d.thread(), d.Message.TS}) // strings always encode
	draft := strings.TrimSpace(wire.Plain(d.Message.Text, cachedDirectory{c}))
	c.open(ctx, d, blockkit.DecisionModal(draft, chat.DecisionKinds, string(state)))
}

// decision returns what was submitted, or else what to tell the person.
func (c *Client) decision(d *delivery) (command chat.Command, objection string) {
	var opened opening
	metadata := json.NewDecoder(strings.NewReader(d.View.Metadata))
	metadata.DisallowUnknownFields()
	intact := metadata.Decode(&opened) == nil && !metadata.More() && wellFormed(opened.Thread) && d.View.ID != ""
	theirs := opened.Team == c.self.TeamID && opened.User != "" && opened.User == d.User.ID
	command = chat.Command{
		ID: "view:" + d.View.ID, Verb: chat.RecordDecision, Thread: opened.Thread, From: opened.From,
		Text: d.answer(blockkit.TextID), Kind: d.answer(blockkit.KindID), Rationale: d.answer(blockkit.RationaleID),
	}
	switch {
	case !intact || !theirs || command.Kind != "" && !slices.Contains(chat.DecisionKinds, command.Kind):
		return chat.Command{}, "This form cannot be used. Close it, and choose the shortcut again."
	case command.Text == "":
		return chat.Command{}, "Please say what was decided."
	}
	return command, ""
}

func (c *Client) decodeCommand(ctx context.Context, d *delivery, command chat.Command) (_ chat.Event, err error) {
	if command.By, command.Channel, err = c.actor(ctx, d, command.Thread); err != nil {
		return chat.Event{}, err
	}
	return chat.Event{Command: &command}, nil
}

var threadShape = regexp.MustCompile(`^[CDG][A-Z0-9]+/\d+\.\d+$`)

func wellFormed(t chat.Thread) bool { return threadShape.MatchString(t.String()) }

// cachedDirectory is a wire.Directory for when there is no time to ask Slack.
type cachedDirectory struct{ client *Client }

func (cachedDirectory) Author(*wire.Message) (chat.Person, bool) { return chat.Person{}, false }
func (cachedDirectory) ChannelName(string) string                { return "" }

func (r cachedDirectory) UserName(id string) string {
	if id == r.client.self.UserID {
		return revName
	}
	user, _ := r.client.users.Get(id)
	return user.Person(false).Name
}
