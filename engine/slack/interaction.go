package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	slackgo "github.com/slack-go/slack"

	"github.com/threadrev/threadrev/engine/chat"
	"github.com/threadrev/threadrev/engine/slack/internal/blockkit"
)

// An interaction is a press of a button or the submission of a modal.
type interaction struct {
	Team      ref    `json:"team"`
	Channel   ref    `json:"channel"`
	TriggerID string `json:"trigger_id"`
	User      struct {
		ID   string `json:"id"`
		Team string `json:"team_id"`
	} `json:"user"`
	Container struct {
		Channel  string  `json:"channel_id"`
		TS       chat.TS `json:"message_ts"`
		ThreadTS chat.TS `json:"thread_ts"`
	} `json:"container"`
	Message struct {
		TS       chat.TS `json:"ts"`
		ThreadTS chat.TS `json:"thread_ts"`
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
				Value string `json:"value"`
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
	return chat.Click{Action: press.Action, Target: press.Target, By: chat.Person{ID: in.User.ID}, Thread: in.thread()}
}

// submission returns the click that opened a modal, with the reason given. It
// reports false unless Rev opened that modal for the person who submitted it.
func (in *interaction) submission() (chat.Click, bool) {
	var click chat.Click
	if in.View.CallbackID != blockkit.ReasonID || json.Unmarshal([]byte(in.View.Metadata), &click) != nil {
		return click, false
	}
	click.Reason = strings.TrimSpace(in.View.State.Values[blockkit.ReasonID][blockkit.ReasonID].Value)
	return click, click.Action != "" && click.Thread.Channel != "" && click.Thread.TS.Micros() != 0 &&
		click.By.ID != "" && click.By.ID == in.User.ID
}

// ask opens the modal for a button that needs a reason. This cannot wait for a
// job, as the trigger lasts three seconds. Nothing is stored: if it fails, the
// person presses again.
func (c *Client) ask(ctx context.Context, d *delivery, press blockkit.Press) {
	ctx, cancel := context.WithTimeout(ctx, 2500*time.Millisecond)
	defer cancel()
	state, err := json.Marshal(d.click(press))
	if err == nil {
		_, err = c.api.OpenViewContext(ctx, d.TriggerID, blockkit.ReasonModal(press, string(state)))
	}
	if err != nil {
		c.log.WarnContext(ctx, "cannot ask for a reason", "thread", d.thread(), "error", failed("views.open", err))
	}
}

func reasonRequired() *slackgo.ViewSubmissionResponse {
	return slackgo.NewErrorsViewSubmissionResponse(map[string]string{blockkit.ReasonID: "Please give a reason."})
}
