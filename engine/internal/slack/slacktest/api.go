package slacktest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// A method is one of the Web API's. It runs with the server locked.
type method struct {
	scope string // "" if it needs none, or one that depends on the channel
	serve func(*Server, url.Values) object
}

var methods = map[string]method{
	"apps.connections.open":        {"", (*Server).openConnection},
	"apps.manifest.export":         {"", (*Server).exportManifest},
	"auth.test":                    {"", (*Server).authTest},
	"bots.info":                    {"users:read", (*Server).botInfo},
	"chat.delete":                  {"chat:write", (*Server).deleteMessage},
	"chat.postEphemeral":           {"chat:write", (*Server).postEphemeral},
	"chat.postMessage":             {"chat:write", (*Server).postMessage},
	"chat.update":                  {"chat:write", (*Server).updateMessage},
	"conversations.history":        {"", (*Server).history},
	"conversations.info":           {"", (*Server).conversationInfo},
	"conversations.list":           {"channels:read", (*Server).allConversations},
	"conversations.members":        {"", (*Server).conversationMembers},
	"conversations.replies":        {"", (*Server).threadReplies},
	"files.completeUploadExternal": {"files:write", (*Server).completeUpload},
	"files.getUploadURLExternal":   {"files:write", (*Server).beginUpload},
	"files.info":                   {"files:read", (*Server).fileInfo},
	"reactions.add":                {"reactions:write", (*Server).addReaction},
	"reactions.remove":             {"reactions:write", (*Server).removeReaction},
	"users.conversations":          {"channels:read", (*Server).ownConversations},
	"users.info":                   {"users:read", (*Server).userInfo},
	"users.list":                   {"users:read", (*Server).allUsers},
	"views.open":                   {"", (*Server).openView},
	"views.publish":                {"", (*Server).publishView},
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("method")
	args := arguments(r)
	token := cmp.Or(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), r.PostForm.Get("token"))
	s.intercept(name, w, r, func(w http.ResponseWriter) {
		defer s.change()()
		answer := s.call(name, token, args)
		answer["ok"] = answer["error"] == nil
		w.Header().Set("X-OAuth-Scopes", strings.Join(s.scopes, ","))
		writeJSON(w, answer)
	})
}

func (s *Server) call(name, token string, args url.Values) object {
	m, known := methods[name]
	switch {
	case !known:
		return refuse("unknown_method")
	case token == "":
		return refuse("not_authed")
	case token != botToken && token != appToken && token != configToken:
		return refuse("invalid_auth")
	case (token == appToken) != (name == "apps.connections.open"), (token == configToken) != (name == "apps.manifest.export"):
		return refuse("not_allowed_token_type")
	}
	if refusal := s.need(m.scope); refusal != nil {
		return refusal
	}
	return m.serve(s, args)
}

// arguments reads a form or a JSON body. Nested values stay JSON, as in a form.
func arguments(r *http.Request) url.Values {
	_ = r.ParseForm() // what cannot be read is missing, and refused as such
	var body map[string]json.RawMessage
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") && json.NewDecoder(r.Body).Decode(&body) == nil {
		for key, raw := range body {
			var text string
			if json.Unmarshal(raw, &text) != nil {
				text = string(raw)
			}
			r.Form.Set(key, text)
		}
	}
	return r.Form
}

func refuse(code string) object { return object{"error": code} }

func (s *Server) need(scope string) (refusal object) {
	if scope == "" || slices.Contains(s.scopes, scope) {
		return nil
	}
	return object{"error": "missing_scope", "needed": scope}
}

// joined returns a channel that Rev is in. A private one that it is not in does
// not seem to exist.
func (s *Server) joined(id string) (ch *channel, refusal object) {
	switch ch = s.channel(id); {
	case ch == nil || ch.WithoutRev && ch.kind() != "channel":
		return nil, refuse("channel_not_found")
	case ch.WithoutRev:
		return nil, refuse("not_in_channel")
	}
	return ch, nil
}

func writeJSON(w http.ResponseWriter, v any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	_, _ = w.Write(encode(v)) // the client has gone, and will notice
}

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic("slacktest: " + err.Error())
	}
	return data
}
