package slacktest

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/internal/slack"
)

type trigger struct {
	user string
	sent time.Time
	used bool
}

// Click presses the first button with that label on a message as it is now, and
// waits for the app to acknowledge it.
func (s *Server) Click(on Message, by User, label string) {
	s.t.Helper()
	s.interact(by, s.clickOn(on, label))
}

// TryClick is Click for an app that may be down. It reports whether the app took it.
func (s *Server) TryClick(on Message, by User, label string) bool {
	s.t.Helper()
	return s.offer(by, s.clickOn(on, label)).acknowledged
}

// ClickEphemeral presses the first button with that label in the newest of a user's
// ephemeral messages that has one. As in Slack, the app is not sent the message.
func (s *Server) ClickEphemeral(by User, label string) {
	s.t.Helper()
	s.interact(by, locked(s, func() object {
		for _, m := range slices.Backward(s.private[by.ID]) {
			if payload := s.pressLabel(m, label); payload != nil {
				delete(payload, "message")
				child(payload, "container")["is_ephemeral"] = true
				payload["response_url"] = s.http.URL + "/actions/" + by.ID + "/" + string(m.ts)
				return payload
			}
		}
		s.t.Fatalf("slacktest: %s has been shown no button %q", by.Name, label)
		return nil
	}))
}

// serveResponse stands for the response URL of a press in an ephemeral message, and can only delete that.
func (s *Server) serveResponse(w http.ResponseWriter, r *http.Request) {
	var response struct {
		Delete bool `json:"delete_original"`
	}
	if json.NewDecoder(r.Body).Decode(&response) != nil || !response.Delete || r.Header.Get("Authorization") != "" {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	user := r.PathValue("user")
	s.private[user] = slices.DeleteFunc(s.private[user], func(m *message) bool { return string(m.ts) == r.PathValue("ts") })
}

// PrivateButtons returns the labels of those in the ephemeral messages that a user still sees.
func (s *Server) PrivateButtons(of User) []string {
	return locked(s, func() (labels []string) {
		for _, m := range s.private[of.ID] {
			labels = append(labels, m.view().Buttons...)
		}
		return labels
	})
}

func (s *Server) clickOn(on Message, label string) object {
	s.t.Helper()
	return locked(s, func() object {
		m := s.mustMessage(on)
		payload := s.pressLabel(m, label)
		if payload == nil {
			s.t.Fatalf("slacktest: no button %q on:\n%s", label, m.view().Text)
		}
		return payload
	})
}

// pressLabel returns nil if the message has no such button.
func (s *Server) pressLabel(m *message, label string) object {
	for _, block := range objects(m.blocks) {
		for _, button := range objects(block["elements"]) {
			if button["type"] == "button" && str(child(button, "text"), "text") == label {
				return s.press(m, block, button)
			}
		}
	}
	return nil
}

func (s *Server) press(m *message, block, button object) object {
	container := object{"type": "message", "channel_id": m.channel.ID, "message_ts": m.ts}
	if m.thread != "" {
		container["thread_ts"] = m.thread
	}
	return object{
		"type": "block_actions", "container": container, "message": s.messageJSON(m, withMetadata),
		"channel": object{"id": m.channel.ID, "name": m.channel.Name},
		"actions": []object{{
			"type": "button", "block_id": block["block_id"], "action_id": button["action_id"],
			"text": button["text"], "value": button["value"], "action_ts": s.newTS(),
		}},
	}
}

// Menu returns the names of the app's shortcuts in a message's menu.
func (s *Server) Menu() (names []string) {
	if locked(s, func() object { return s.need("commands") }) != nil {
		return nil
	}
	for _, shortcut := range slack.Shortcuts() {
		names = append(names, shortcut.Name)
	}
	return names
}

// Shortcut chooses a name from a message's menu, and waits for the app to
// acknowledge it. As in Slack, Rev need not be in the message's channel.
func (s *Server) Shortcut(on Message, by User, name string) {
	s.t.Helper()
	i := slices.Index(s.Menu(), name)
	if i < 0 {
		s.t.Fatalf("slacktest: no shortcut %q among %q", name, s.Menu())
	}
	s.interact(by, locked(s, func() object {
		m := s.mustMessage(on)
		return object{
			"type": "message_action", "callback_id": slack.Shortcuts()[i].Verb, "action_ts": s.newTS(),
			"channel": object{"id": m.channel.ID, "name": m.channel.Name}, "message_ts": m.ts, "message": s.messageJSON(m, inHistory),
		}
	}))
}

// interact delivers an interaction and returns the body of its acknowledgement.
func (s *Server) interact(by User, payload object) []byte {
	s.t.Helper()
	d := s.offer(by, payload)
	if !d.acknowledged {
		s.t.Fatalf("slacktest: the app did not acknowledge a %s in time", payload["type"])
	}
	return d.reply
}

func (s *Server) offer(by User, payload object) *delivery {
	s.t.Helper()
	done := s.change()
	d := &delivery{trigger: &trigger{user: by.ID}}
	id := s.newID("trigger.")
	payload["trigger_id"], payload["team"] = id, object{"id": TeamID}
	payload["user"] = object{"id": by.ID, "username": by.Name, "team_id": by.team()}
	d.payload = encode(payload)
	s.triggers[id], s.outbox = d.trigger, append(s.outbox, d)
	done()

	s.await("the app to take an interaction", func() bool { return d.finished })
	return d
}
