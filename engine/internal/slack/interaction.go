package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	slackgo "github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/slack/internal/blockkit"
)

// An interaction is a press of a button, a shortcut or the submission of a modal.
type interaction struct {
	Team        ref    `json:"team"`
	Channel     ref    `json:"channel"`
	TriggerID   string `json:"trigger_id"`
	CallbackID  string `json:"callback_id"`
	ResponseURL string `json:"response_url"`
	User        struct {
		ID   string `json:"id"`
		Team string `json:"team_id"`
	} `json:"user"`
	Container struct {
		Channel   string  `json:"channel_id"`
		TS        chat.TS `json:"message_ts"`
		ThreadTS  chat.TS `json:"thread_ts"`
		Ephemeral bool    `json:"is_ephemeral"`
	} `json:"container"`
	Message struct {
		TS       chat.TS `json:"ts"`
		ThreadTS chat.TS `json:"thread_ts"`
		Text     string  `json:"text"`
	} `json:"message"`
	Actions []struct {
		Value string `json:"value"`
		TS    string `json:"action_ts"`
	} `json:"actions"`
	View struct {
		ID            string `json:"id"`
		CallbackID    string `json:"callback_id"`
		InstalledTeam string `json:"app_installed_team_id"`
		Metadata      string `json:"private_metadata"`
		State         struct {
			Values map[string]map[string]struct {
				Value  string `json:"value"`
				Chosen struct {
					Value string `json:"value"`
				} `json:"selected_option"`
			} `json:"values"`
		} `json:"state"`
	} `json:"view"`
}

func (in *interaction) thread() chat.Thread {
	return chat.Thread{
		Channel: cmp.Or(in.Container.Channel, string(in.Channel)),
		TS:      cmp.Or(in.Container.ThreadTS, in.Message.ThreadTS, in.Container.TS, in.Message.TS),
	}
}

// press returns the button that was pressed, if it is one of Rev's.
func (in *interaction) press() (blockkit.Press, bool) {
	if len(in.Actions) == 0 || in.User.ID == "" || in.thread().Channel == "" {
		return blockkit.Press{}, false
	}
	return blockkit.ParsePress(in.Actions[0].Value)
}

func (in *interaction) click(press blockkit.Press) chat.Click {
	t := in.thread()
	t.TS = cmp.Or(press.Thread, t.TS)
	return chat.Click{Action: press.Action, Target: press.Target, By: chat.Person{ID: in.User.ID}, Thread: t}
}

// submission returns the click that opened a modal, with the reason given. It
// reports false unless Rev opened that modal for the person who submitted it.
func (in *interaction) submission() (chat.Click, bool) {
	var click chat.Click
	if in.View.CallbackID != blockkit.ReasonID || json.Unmarshal([]byte(in.View.Metadata), &click) != nil {
		return click, false
	}
	click.Reason = in.answer(blockkit.ReasonID)
	intact := click.Action != "" && click.Thread.Channel != "" && click.Thread.TS.Micros() != 0
	theirs := click.By.ID != "" && click.By.ID == in.User.ID
	return click, intact && theirs
}

// answer returns what was typed or chosen in one of a modal's fields.
func (in *interaction) answer(field string) string {
	state := in.View.State.Values[field][field]
	return strings.TrimSpace(cmp.Or(state.Value, state.Chosen.Value))
}

// actor looks up who interacted, and in which channel.
func (c *Client) actor(ctx context.Context, d *delivery, t chat.Thread) (by chat.Person, in chat.Channel, err error) {
	if in, err = c.channel(ctx, t.Channel); err == nil {
		by, _, err = c.person(ctx, d.User.ID, d.User.Team, in)
	}
	return by, in, err
}

func (c *Client) askForReason(ctx context.Context, d *delivery, press blockkit.Press) {
	state, _ := json.Marshal(d.click(press)) // strings always encode
	c.open(ctx, d, blockkit.ReasonModal(press, string(state)))
}

// open shows a modal. This cannot wait for a job, as the trigger lasts three
// seconds. Nothing is stored: if it fails, the person tries again.
func (c *Client) open(ctx context.Context, d *delivery, modal slackgo.ModalViewRequest) {
	ctx, cancel := context.WithTimeout(ctx, 2500*time.Millisecond)
	defer cancel()
	if _, err := c.api.OpenViewContext(ctx, d.TriggerID, modal); err != nil {
		c.log.WarnContext(ctx, "cannot open a modal", "modal", modal.CallbackID, "thread", d.thread(), "error", failed("views.open", err))
	}
}

// reject keeps a modal open, with an objection under one of its fields.
func reject(field, objection string) *slackgo.ViewSubmissionResponse {
	return slackgo.NewErrorsViewSubmissionResponse(map[string]string{field: objection})
}
