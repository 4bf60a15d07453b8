package policy

import (
	"github.com/threadrev/threadrev/engine/internal/chat"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// Message is what a message gate sees of a message.
type Message struct {
	Text      string   `cel:"text"`
	Mention   bool     `cel:"mention"`
	FromBot   bool     `cel:"from_bot"`
	InThread  bool     `cel:"in_thread"`
	Followed  bool     `cel:"followed"`  // Rev has replied in its thread, and follows it
	Documents []string `cel:"documents"` // the attached files that Rev can read
}

// Channel is what a gate sees of the channel.
type Channel struct {
	ID       string `cel:"id"`
	Name     string `cel:"name"`
	Scope    string `cel:"scope"`
	Private  bool   `cel:"private"`
	Direct   bool   `cel:"direct"`
	External bool   `cel:"external"`
	Listen   string `cel:"listen"`
}

// User is what a gate sees of a message's author, or of who clicked.
type User struct {
	ID       string `cel:"id"`
	Admin    bool   `cel:"admin"`
	Outsider bool   `cel:"outsider"`
	Role     string `cel:"role"`
}

// Fact is what a condition sees of a fact. Value is in SI units.
type Fact struct {
	Quantity string  `cel:"quantity"`
	Value    float64 `cel:"value"`
	Unit     string  `cel:"unit"`
	Stance   string  `cel:"stance"`
	Change   string  `cel:"change"`
}

// Source is what a review's condition sees of a document or a message.
type Source struct {
	Kind string `cel:"kind"`
	Name string `cel:"name"`
	Text string `cel:"text"`
}

// Finding is what a publish or approve gate sees of a finding.
type Finding struct {
	Outcome   string   `cel:"outcome"`
	Mentioned bool     `cel:"mentioned"`
	Reviews   []string `cel:"reviews"`
	Requester string   `cel:"requester"`
	Uploaders []string `cel:"uploaders"`
	Asked     []string `cel:"asked"`
	Reviewers []string `cel:"reviewers"`
}

// A Situation holds the variables of a condition. Each kind of condition may
// use only some of them.
type Situation struct {
	Message Message
	Channel Channel
	User    User
	Facts   []Fact
	Sources []Source
	Finding Finding
	Action  string
	Team    string
}

// Channel returns what conditions see of a channel.
func (s *Set) Channel(c chat.Channel) Channel {
	return Channel{ID: c.ID, Name: c.Name, Scope: s.Scope(c), Private: c.Private, Direct: c.Direct, External: c.External, Listen: string(s.Listen(c))}
}

// Person returns what conditions see of a person.
func Person(p chat.Person, role Role) User {
	return User{ID: p.ID, Admin: p.Admin, Outsider: p.Outsider, Role: string(role)}
}

// Facts returns what conditions see of facts.
func Facts(facts []fact.Fact) []Fact {
	seen := make([]Fact, len(facts))
	for i, f := range facts {
		seen[i] = FactOf(f)
	}
	return seen
}

// FactOf returns what conditions see of one fact.
func FactOf(f fact.Fact) Fact {
	return Fact{Quantity: f.Quantity, Value: f.SI(), Unit: f.Unit.Symbol, Stance: string(f.Stance), Change: string(f.Change)}
}
