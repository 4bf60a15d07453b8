package slacktest

import (
	"encoding/json"
	"errors"
	"net/url"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// compose reads the message in args, and checks it as Slack does.
func (s *Server) compose(args url.Values) (m *message, refusal object) {
	ch, refusal := s.joined(args.Get("channel"))
	if refusal != nil {
		return nil, refusal
	}
	if ch.archived {
		return nil, refuse("is_archived")
	}
	m = &message{channel: ch, author: s.users[RevID], text: args.Get("text"), thread: ch.parentFor(chat.TS(args.Get("thread_ts")))}
	if args.Has("blocks") && json.Unmarshal([]byte(args.Get("blocks")), &m.blocks) != nil {
		return nil, refuse("invalid_blocks_format")
	}
	if args.Has("metadata") && !s.limits.DropMetadata {
		if json.Unmarshal([]byte(args.Get("metadata")), &m.metadata) != nil || str(m.metadata, "event_type") == "" {
			return nil, refuse("invalid_metadata_format")
		}
	}
	if flag(args, "link_names") || args.Get("parse") == "full" {
		m.text = bareBroadcast.ReplaceAllString(m.text, "<!$1>")
	}
	if len(m.blocks) == 0 {
		return m, either(m.text == "", refuse("no_text"), nil)
	}
	switch err := checkBlocks(m.blocks, 50, s.limits.Blocks); {
	case errors.Is(err, errTooLong):
		return nil, refuse("msg_blocks_too_long")
	case err != nil:
		return nil, object{"error": "invalid_blocks", "errors": []string{err.Error()}}
	}
	return m, nil
}

func (s *Server) postMessage(args url.Values) object {
	m, refusal := s.compose(args)
	if refusal != nil {
		return refusal
	}
	s.add(m)
	return object{"channel": m.channel.ID, "ts": m.ts, "message": s.messageJSON(m, withMetadata)}
}

func (s *Server) postEphemeral(args url.Values) object {
	m, refusal := s.compose(args)
	if refusal != nil {
		return refusal
	}
	if user, ok := s.users[args.Get("user")]; !ok || !m.channel.has(user) {
		return refuse("user_not_in_channel")
	}
	m.ts = s.newTS()
	// Slack accepts one for a thread that has no replies, and shows it nowhere.
	if m.thread == "" || len(m.channel.find(m.thread).replies()) > 0 {
		s.ephemerals = append(s.ephemerals, Ephemeral{chat.Thread{Channel: m.channel.ID, TS: m.thread}, args.Get("user"), m.view().Text})
		s.private[args.Get("user")] = append(s.private[args.Get("user")], m)
	}
	return object{"message_ts": m.ts}
}

func (s *Server) updateMessage(args url.Values) object {
	m, refusal := s.target(args, "ts")
	if refusal != nil {
		return refusal
	}
	update, refusal := s.compose(args)
	switch {
	case m.author.ID != RevID:
		return refuse("cant_update_message")
	case m.channel.archived:
		return refuse("is_inactive")
	case refusal != nil:
		return refusal
	case length(update.text) > 4000:
		return refuse("msg_too_long")
	}
	for _, block := range objects(update.blocks) {
		id := str(block, "block_id")
		if id != "" && slices.ContainsFunc(objects(m.blocks), func(old object) bool { return old["block_id"] == id }) {
			return object{"error": "invalid_blocks", "errors": []string{"an update must not reuse block_id " + id}}
		}
	}
	before := s.messageJSON(m, inEvent)
	m.text, m.blocks, m.edited = update.text, update.blocks, s.newTS() // text alone removes the blocks
	m.metadata = either(update.metadata != nil, update.metadata, m.metadata)
	m.updates++
	s.emitChange(m, before)
	return object{"channel": m.channel.ID, "ts": m.ts, "text": m.text}
}

func (s *Server) deleteMessage(args url.Values) object {
	m, refusal := s.target(args, "ts")
	switch {
	case refusal != nil:
		return refusal
	case m.author.ID != RevID:
		return refuse("cant_delete_message")
	}
	s.remove(m, true)
	return object{"channel": m.channel.ID, "ts": m.ts}
}

func (s *Server) addReaction(args url.Values) object {
	m, refusal := s.target(args, "timestamp")
	switch name := args.Get("name"); {
	case refusal != nil:
		return refusal
	case name == "" || name[0] == ':':
		return refuse("invalid_name")
	case slices.Contains(m.reactions, name):
		return refuse("already_reacted")
	default:
		m.reactions = append(m.reactions, name)
		return object{}
	}
}

func (s *Server) removeReaction(args url.Values) object {
	m, refusal := s.target(args, "timestamp")
	if refusal != nil {
		return refusal
	}
	i := slices.Index(m.reactions, args.Get("name"))
	if i < 0 {
		return refuse("no_reaction")
	}
	m.reactions = slices.Delete(m.reactions, i, i+1)
	return object{}
}

// target returns the message whose timestamp is the argument called key.
func (s *Server) target(args url.Values, key string) (m *message, refusal object) {
	ch, refusal := s.joined(args.Get("channel"))
	if refusal != nil {
		return nil, refusal
	}
	if m = ch.find(chat.TS(args.Get(key))); m == nil {
		return nil, refuse("message_not_found")
	}
	return m, nil
}
