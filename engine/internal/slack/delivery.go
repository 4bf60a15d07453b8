package slack

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/wire"
)

// An Inbox keeps deliveries until they can be decoded and acted on.
type Inbox interface {
	// Accept must store payload durably before it returns, and do so within
	// Slack's three seconds. A repeated delivery has the same id.
	Accept(ctx context.Context, id string, payload []byte) error
}

// A delivery is an event or an interaction, by either transport.
type delivery struct {
	interaction

	Type           string `json:"type"`
	Challenge      string `json:"challenge"`
	EventID        string `json:"event_id"`
	TeamID         string `json:"team_id"`
	SharedChannel  bool   `json:"is_ext_shared_channel"`
	Event          event  `json:"event"`
	Authorizations []struct {
		Team       string `json:"team_id"`
		Enterprise string `json:"enterprise_id"`
		OrgWide    bool   `json:"is_enterprise_install"`
	} `json:"authorizations"`
}

type event struct {
	wire.Message

	Type        string `json:"type"`
	Channel     ref    `json:"channel"`
	ChannelType string `json:"channel_type"`
	FileID      string `json:"file_id"`
	Tab         string `json:"tab"`
	OldChannel  string `json:"old_channel_id"`
	NewChannel  string `json:"new_channel_id"`
}

// A ref is an id, which Slack sends either bare or in an object.
type ref string

func (r *ref) UnmarshalJSON(data []byte) error {
	var object struct {
		ID string `json:"id"`
	}
	if json.Unmarshal(data, &object.ID) != nil {
		_ = json.Unmarshal(data, &object) // any other shape names nothing
	}
	*r = ref(object.ID)
	return nil
}

var errMalformed = errors.New("slack: the delivery is not a JSON object")

func (c *Client) parse(payload []byte) (*delivery, error) {
	var d delivery
	if wire.Unmarshal(payload, &d) != nil { // the cause could quote the message
		return nil, errMalformed
	}
	d.Event.Channel, d.Channel = ref(c.first(string(d.Event.Channel))), ref(c.first(string(d.Channel)))
	d.Container.Channel = c.first(d.Container.Channel)
	return &d, nil
}

// ours reports whether d is for this installation. In a shared channel team_id
// can be the sender's team, so the fields that name the installation come first.
func (c *Client) ours(d *delivery) bool {
	for _, a := range d.Authorizations {
		if a.Team == c.self.TeamID || a.OrgWide && a.Enterprise != "" && a.Enterprise == c.self.EnterpriseID {
			return true
		}
	}
	team := cmp.Or(d.View.InstalledTeam, d.TeamID, string(d.Team), d.User.Team)
	return len(d.Authorizations) == 0 && team == c.self.TeamID
}

// receive does what must be done before a delivery is acknowledged, and returns
// the body of the acknowledgement, if it has one. On an error there must be no
// acknowledgement, so that Slack tries again.
func (c *Client) receive(ctx context.Context, inbox Inbox, payload []byte) (reply any, err error) {
	d, err := c.parse(payload)
	if err != nil {
		return nil, err
	}
	var id string
	switch {
	case d.Type == "url_verification":
		return map[string]string{"challenge": d.Challenge}, nil
	case d.Type == "app_rate_limited":
		c.log.WarnContext(ctx, "Slack is dropping events: the workspace passed its hourly cap")
	case !c.ours(d):
		c.log.WarnContext(ctx, "dropped a delivery for another Slack workspace", "type", d.Type)
	case d.Type == "event_callback":
		id = cmp.Or(d.EventID, digest(payload))
	case d.Type == "block_actions":
		if press, ok := d.press(); ok && press.Prompt != "" {
			c.askForReason(ctx, d, press)
		} else if ok {
			id = "click:" + digest(fmt.Append(nil, d.TriggerID, d.User.ID, d.thread(), d.Actions))
		}
	case d.Type == "message_action":
		if command, ok := d.shortcut(); ok && command.Verb == chat.RecordDecision {
			c.askForDecision(ctx, d)
		} else if ok {
			id = command.ID
		}
	case d.Type == "view_submission" && d.View.CallbackID == blockkit.DecisionID:
		command, objection := c.decision(d)
		if id = command.ID; objection != "" {
			reply = reject(blockkit.TextID, objection)
		}
	case d.Type == "view_submission":
		if click, ok := d.submission(); ok && click.Reason == "" {
			reply = reject(blockkit.ReasonID, "Please give a reason.")
		} else if ok {
			id = "view:" + cmp.Or(d.View.ID, digest(payload))
		}
	}
	if id == "" {
		return reply, nil
	}
	if err := inbox.Accept(ctx, id, payload); err != nil {
		return nil, fmt.Errorf("slack: storing delivery %s: %w", id, err)
	}
	return reply, nil
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:16])
}
