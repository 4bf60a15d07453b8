package slacktest

import (
	"encoding/json"
	"fmt"
	"net/url"
	"time"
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
	s.interact(by, locked(s, func() object {
		m := s.mustMessage(on)
		for _, block := range objects(m.blocks) {
			for _, button := range objects(block["elements"]) {
				if button["type"] == "button" && str(child(button, "text"), "text") == label {
					return s.press(m, block, button)
				}
			}
		}
		s.t.Fatalf("slacktest: no button %q on:\n%s", label, m.view().Text)
		return nil
	}))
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

// Submit types text into each field of the modal that is open for a user, and
// submits it. If the app rejects the text, the modal stays open and the error
// is what the user is shown.
func (s *Server) Submit(by User, text string) error {
	s.t.Helper()
	var view object
	s.await("a modal for "+by.Name, func() bool { view = s.modals[by.ID]; return view != nil })
	values := object{}
	for _, block := range objects(view["blocks"]) {
		if input := child(block, "element"); input != nil {
			values[str(block, "block_id")] = object{str(input, "action_id"): object{"type": input["type"], "value": text}}
		}
	}
	view["state"] = object{"values": values}
	var reply struct{ Errors map[string]string }
	if json.Unmarshal(s.interact(by, object{"type": "view_submission", "view": view}), &reply) == nil && reply.Errors != nil {
		return fmt.Errorf("the modal shows %v", reply.Errors)
	}
	defer s.change()()
	delete(s.modals, by.ID)
	return nil
}

// interact delivers an interaction and returns the body of its acknowledgement.
func (s *Server) interact(by User, payload object) []byte {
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
	if !d.acknowledged {
		s.t.Fatalf("slacktest: the app did not acknowledge a %s in time", payload["type"])
	}
	return d.reply
}

func (s *Server) openView(args url.Values) object {
	var view object
	switch t := s.triggers[args.Get("trigger_id")]; {
	case t == nil:
		return refuse("invalid_trigger_id")
	case t.used:
		return refuse("exchanged_trigger_id")
	case s.now().Sub(t.sent) > 3*time.Second:
		return refuse("expired_trigger_id")
	case json.Unmarshal([]byte(args.Get("view")), &view) != nil || !validModal(view):
		return refuse("invalid_arguments")
	default:
		view["id"], view["team_id"], view["app_installed_team_id"] = s.newID("V"), TeamID, TeamID
		t.used, s.modals[t.user] = true, view
		return object{"view": view}
	}
}

func validModal(view object) bool {
	var c checker
	c.plain("title", child(view, "title"), 24)
	c.plain("submit", child(view, "submit"), 24)
	if view["close"] != nil {
		c.plain("close", child(view, "close"), 24)
	}
	c.optional(view, "private_metadata", 3000)
	c.optional(view, "callback_id", 255)
	blocks, _ := view["blocks"].([]any)
	return view["type"] == "modal" && c.errs == nil && checkBlocks(blocks, 100, maxTotal) == nil
}
