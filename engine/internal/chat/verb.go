package chat

import (
	"slices"
	"strings"
	"unicode"
)

// The verbs that can only be typed.
const (
	Help            = "help"
	Status          = "status"
	Inputs          = "inputs"
	Set             = "set"
	AddCollaborator = "add-collaborator"
	Listen          = "listen"
	Scope           = "scope"
)

// The verbs about what Rev does when it is unsure.
const (
	Names      = "names"
	ForgetName = "forget-name"
	AskMe      = "ask-me"
)

// The verbs about who stands behind a card.
const (
	RecordSignOff  = "record-sign-off"
	AddReviewer    = "add-reviewer"
	RemoveReviewer = "remove-reviewer"
)

// maxWords says how many words may follow each verb, where that is bounded. It
// keeps "help me check this" and "status of the bus?" ordinary requests.
var maxWords = map[string]int{
	Help: 0, Status: 0, Inputs: 0, Set: unbounded, Listen: 1, Scope: 1, AddCollaborator: unbounded, RecordContext: unbounded, RecordDecision: unbounded, Names: 0, ForgetName: unbounded, AskMe: 0,
	RecordSignOff: 0, AddReviewer: unbounded, RemoveReviewer: unbounded,
}

const unbounded = -1

// Verb returns the first word after the mention, if that is a verb, and the text
// that follows it. A direct message needs no mention.
func (m Message) Verb() (verb, rest string) {
	_, text, mentioned := strings.Cut(m.Text, "@Rev")
	if !mentioned || !m.Mention {
		if text = m.Text; !m.Channel.Direct {
			return "", ""
		}
	}
	text = strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":,`*", r) })
	end := strings.IndexFunc(text+" ", func(r rune) bool { return unicode.IsSpace(r) || r == ':' })
	verb = strings.ToLower(strings.NewReplacer("_", "-", "‑", "-", "–", "-").Replace(strings.TrimRight(text[:end], ".!?`*")))
	rest = strings.TrimSpace(strings.TrimPrefix(text[end:], ":"))
	words := slices.DeleteFunc(strings.Fields(rest), func(word string) bool { return strings.EqualFold(strings.Trim(word, ".!"), "please") })
	most, known := maxWords[verb]
	tooLong := most != unbounded && len(words) > most
	if !known || tooLong || verb == Set && len(m.Files) > 0 {
		return "", ""
	}
	if most != unbounded {
		rest = strings.Join(words, " ")
	}
	return verb, rest
}

// SetID identifies one version of a message that has the verb set.
func (m Message) SetID() string { return m.Key() + "@" + string(m.Edited) }

// Said returns the message without its verb, and false if that leaves nothing
// that could be evidence.
func (m Message) Said() (Message, bool) {
	if verb, _ := m.Verb(); verb == "" {
		return m, true
	}
	before, _, mentioned := strings.Cut(m.Text, "@Rev")
	if m.Text, m.Mention = strings.TrimSpace(before), false; !mentioned {
		m.Text = ""
	}
	return m, len(m.Files) > 0 || strings.ContainsFunc(m.Text, unicode.IsDigit)
}
