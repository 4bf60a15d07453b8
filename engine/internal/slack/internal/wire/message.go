package wire

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/chat"
)

// A Message is something said, or the record of its edit or deletion.
type Message struct {
	Subtype     string       `json:"subtype"`
	TS          chat.TS      `json:"ts"`
	ThreadTS    chat.TS      `json:"thread_ts"`
	User        string       `json:"user"`
	UserTeam    string       `json:"user_team"`
	Team        string       `json:"team"`
	Profile     Profile      `json:"user_profile"`
	BotID       string       `json:"bot_id"`
	Username    string       `json:"username"`
	Text        string       `json:"text"`
	Blocks      []Block      `json:"blocks"`
	Attachments []attachment `json:"attachments"`
	Files       []File       `json:"files"`
	ReplyCount  int          `json:"reply_count"`
	LatestReply chat.TS      `json:"latest_reply"`
	Edited      struct {
		TS chat.TS `json:"ts"`
	} `json:"edited"`
	Metadata struct {
		Payload struct {
			Key string `json:"key"`
		} `json:"event_payload"`
	} `json:"metadata"`

	// Events that edit or delete.
	Current   *Message `json:"message"`
	Previous  *Message `json:"previous_message"`
	DeletedTS chat.TS  `json:"deleted_ts"`

	// Exports only.
	OriginalTS chat.TS  `json:"original_ts"`
	Original   *Message `json:"previous"`
	File       *File    `json:"file"`
	Comment    *struct {
		User string `json:"user"`
	} `json:"comment"`
}

type attachment struct {
	Forwarded bool    `json:"is_share"`
	Text      string  `json:"text"`
	Blocks    []Block `json:"blocks"`
	Files     []File  `json:"files"`
}

// A Directory knows who is who.
type Directory interface {
	// Author returns who wrote m, and whether that is a bot.
	Author(m *Message) (author chat.Person, bot bool)
	// UserName and ChannelName return "" for an id that they do not know.
	UserName(id string) string
	ChannelName(id string) string
}

// Subject returns the message that m tells of: m itself, the new version that
// an edit made, or a tombstone. It returns nil if nobody said anything, as
// when someone joins, a link unfurls or a parent's reply count goes up.
func (m *Message) Subject() *Message {
	subject := m
	switch m.Subtype {
	case "", "file_share", "file_comment", "thread_broadcast", "reply_broadcast", "me_message", "bot_message", "tombstone":
	case "message_changed":
		subject = m.edit()
	case "message_deleted":
		subject = &Message{Subtype: "tombstone", TS: cmp.Or(m.DeletedTS, m.OriginalTS)}
		if was := cmp.Or(m.Previous, m.Original); was != nil {
			subject.ThreadTS = was.ThreadTS
		}
	default:
		return nil
	}
	if subject == nil || subject.TS.Micros() == 0 {
		return nil
	}
	return subject
}

func (m *Message) edit() *Message {
	if m.Current == nil { // an export's record is itself the new version
		version := *m
		version.Subtype, version.TS, version.Edited.TS = "", m.OriginalTS, m.TS
		if was := m.Original; was != nil {
			version.User = cmp.Or(m.User, was.User)
			version.ThreadTS = cmp.Or(m.ThreadTS, was.ThreadTS)
		}
		return &version
	}
	current := m.Current.Subject()
	switch {
	case current == nil || current.Tombstone():
		return current
	case m.Previous == nil && current.Edited.TS == "", m.Previous != nil && current.saysTheSame(m.Previous):
		return nil
	}
	version := *current
	version.Edited.TS = cmp.Or(current.Edited.TS, m.TS)
	return &version
}

func (m *Message) saysTheSame(other *Message) bool {
	sameID := func(a, b chat.File) bool { return a.ID == b.ID }
	return m.content(nobody{}) == other.content(nobody{}) && slices.EqualFunc(m.Attached(), other.Attached(), sameID)
}

// Tombstone reports whether m stands for a deleted message.
func (m *Message) Tombstone() bool { return m.Subtype == "tombstone" }

// Mentions reports whether m's own words, not those it forwards, mention user.
func (m *Message) Mentions(user string) bool {
	return strings.Contains(m.Text, "<@"+user+">") || strings.Contains(m.Text, "<@"+user+"|")
}

var mention = regexp.MustCompile(`<@([UW][A-Z0-9]+)[|>]`)

// Mentioned returns whom m's own words mention, in order and once each.
func (m *Message) Mentioned(except string) (users []string) {
	for _, match := range mention.FindAllStringSubmatch(m.Text, -1) {
		if user := match[1]; user != except && !slices.Contains(users, user) {
			users = append(users, user)
		}
	}
	return users
}

// AuthorID returns the id of the user, or failing that the bot, who wrote m.
func (m *Message) AuthorID() string {
	if m.User == "" && m.Comment != nil {
		return m.Comment.User
	}
	return cmp.Or(m.User, m.BotID)
}

// Chat converts a message that Subject returned.
func (m *Message) Chat(in chat.Channel, dir Directory) chat.Message {
	msg := chat.Message{Channel: in, TS: m.TS, Deleted: m.Tombstone()}
	if m.ThreadTS != m.TS { // a parent gains its own ts with its first reply
		msg.ThreadTS = m.ThreadTS
	}
	if msg.Deleted {
		return msg
	}
	author, bot := dir.Author(m)
	msg.Author = author
	// What a person posts through an app has a bot id too, so it is the author that tells.
	appAlone := m.BotID != "" && (m.User == "" || author.Unresolved)
	msg.FromBot = bot || appAlone || m.Subtype == "bot_message" || m.User == "USLACKBOT"
	msg.Text, msg.Files, msg.Edited = m.content(dir), m.Attached(), m.Edited.TS
	return msg
}

// content is the text, followed by pasted tables and forwarded messages.
func (m *Message) content(dir Directory) string {
	parts := appendTables([]string{Plain(m.Text, dir)}, m.Blocks, dir)
	for _, a := range m.Attachments {
		if a.Forwarded && a.Text != "" {
			parts = append(parts, "> "+strings.ReplaceAll(Plain(a.Text, dir), "\n", "\n> "))
		}
		parts = appendTables(parts, a.Blocks, dir)
	}
	return strings.TrimSpace(strings.Join(parts, "\n\n"))
}

// AllFiles returns m's own files, and those of the messages that it forwards.
func (m *Message) AllFiles() (files []*File) {
	add := func(some []File) {
		for i := range some {
			files = append(files, &some[i])
		}
	}
	if add(m.Files); files == nil && m.File != nil {
		files = append(files, m.File)
	}
	for _, a := range m.Attachments {
		if a.Forwarded {
			add(a.Files)
		}
	}
	return files
}

// Attached returns the files that the message still has, once each.
func (m *Message) Attached() []chat.File {
	var files []chat.File
	for _, f := range m.AllFiles() {
		// A drive's app attaches the document of a link that the text already has.
		address, _, _ := strings.Cut(f.URL, "?")
		linked := f.onlineKind() != "" && address != "" && strings.Contains(m.Text, address)
		if f.ID != "" && f.Mode != "tombstone" && !linked && !slices.ContainsFunc(files, func(other chat.File) bool { return other.ID == f.ID }) {
			files = append(files, chat.File{ID: f.ID, Name: cmp.Or(f.Name, f.Title, f.ID) + f.onlineKind(), Size: f.Size, Editable: f.Mode == "snippet" || f.Mode == "quip"})
		}
	}
	return files
}

// nobody is the Directory for comparing texts, where ids serve as names.
type nobody struct{}

func (nobody) Author(*Message) (chat.Person, bool) { return chat.Person{}, false }
func (nobody) UserName(string) string              { return "" }
func (nobody) ChannelName(string) string           { return "" }
