package replay

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/card"
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/policy"
)

// A Turn is one thing that happened in the conversation.
type Turn struct {
	TS      chat.TS
	Channel chat.Channel
	Thread  chat.Thread
	Who     string
	// Act says what they did, if they did not simply speak.
	Act  string
	Text string
	// Files holds the names of the attachments, and Data the content of one that Rev made.
	Files []string
	Data  []byte
	Card  *card.Card
	// Answer is set if Text answers a question.
	Answer *card.Answer
	// Details is set if the card was shown in full, to someone who asked.
	Details bool
	// History is set for what was indexed and not acted on.
	History bool
}

// A Post is one new thing that Rev has shown. An edit of a card is none.
type Post struct {
	policy.Post

	Channel chat.Channel
	Text    string
}

// A room is the chat that a script takes place in.
type room struct {
	now      chat.TS
	channels map[string]chat.Channel
	people   map[string]chat.Person
	threads  map[chat.Thread][]*chat.Message
	messages map[string]*chat.Message
	paths    map[string]string // by file id
	cards    []*posted
	turns    []Turn
	posts    []Post
	// questions are oldest first.
	questions []question
}

type posted struct {
	ts chat.TS
	card.Card
}

func newRoom() *room {
	return &room{
		channels: map[string]chat.Channel{}, people: map[string]chat.Person{}, paths: map[string]string{},
		threads: map[chat.Thread][]*chat.Message{}, messages: map[string]*chat.Message{},
	}
}

// learn lets a script name a channel or a person once, in any entry.
func (r *room) learn(s Step) {
	c := r.channels[s.Channel]
	r.channels[s.Channel] = chat.Channel{
		ID: s.Channel, Name: cmp.Or(c.Name, s.ChannelName),
		Private: c.Private || s.Private || s.Direct, Direct: c.Direct || s.Direct, External: c.External || s.External,
	}
	p := r.people[s.User]
	r.people[s.User] = chat.Person{ID: s.User, Name: cmp.Or(p.Name, s.UserName), Admin: p.Admin || s.Admin, Outsider: p.Outsider || s.Outsider}
}

var (
	mention     = regexp.MustCompile(`(?i)(^|[^\pL\pN])@rev\b`)
	userMention = regexp.MustCompile(`<@(\w+)>`)
)

// act carries out a step, and returns the event that it makes, if any.
func (r *room) act(s Step) (chat.Event, error) {
	if s.at() > r.now.Micros() {
		r.now = chat.TS(s.TS)
	}
	m := chat.Message{
		Channel: r.channels[s.Channel], TS: chat.TS(cmp.Or(s.EditOf, s.DeleteOf, s.TS)), ThreadTS: chat.TS(s.ThreadTS),
		Author: r.people[s.User], FromBot: s.Bot,
	}
	turn := Turn{TS: chat.TS(s.TS), Channel: m.Channel, Thread: m.Thread(), Who: m.Author.String(), Text: s.Text, History: s.Role == seed}
	if s.Click != "" {
		return r.click(s, m, turn), nil
	}
	known := r.messages[m.Key()]
	if s.EditOf != "" || s.DeleteOf != "" {
		if known == nil {
			return chat.Event{}, fmt.Errorf("no earlier message in %s has the ts %s", m.Channel, m.TS)
		}
		m, turn.Thread, turn.Who, turn.Act = *known, known.Thread(), known.Author.String(), "edits "+string(m.TS)
		if m.Edited, m.Deleted = chat.TS(s.TS), s.DeleteOf != ""; m.Deleted {
			turn.Act = "deletes " + string(m.TS)
		}
	}
	m.Text, m.Mention = mention.ReplaceAllString(s.Text, "$1@Rev"), mention.MatchString(s.Text)
	m.Mentioned = nil
	for _, id := range userMention.FindAllStringSubmatch(s.Text, -1) {
		m.Mentioned = append(m.Mentioned, id[1])
	}
	if len(s.Files) > 0 {
		m.Files = nil
	}
	for _, path := range s.Files {
		f, err := r.attach(path)
		if err != nil {
			return chat.Event{}, err
		}
		m.Files, turn.Files = append(m.Files, f), append(turn.Files, f.Name)
	}
	if known == nil {
		known = new(chat.Message)
		r.messages[m.Key()], r.threads[m.Thread()] = known, append(r.threads[m.Thread()], known)
	}
	*known, r.turns = m, append(r.turns, turn)
	return chat.Event{Message: &m}, nil
}

// attach gives a file an id that changes when the file does, as a new upload's would.
func (r *room) attach(path string) (chat.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return chat.File{}, err
	}
	absolute, err := filepath.Abs(path)
	id := "F" + strings.ToUpper(evidence.Digest(fmt.Append(nil, absolute, info.Size(), info.ModTime().UnixNano()))[:12])
	r.paths[id] = path
	return chat.File{ID: id, Name: info.Name(), Size: info.Size()}, err
}
