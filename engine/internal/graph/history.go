package graph

import (
	"cmp"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A Step is one thing that happened: a message was said, or a version of a document was posted, brought back or withdrawn.
type Step struct {
	Source *Origin
	// By is the message that brought the version back or withdrew it, if one did.
	By *Origin
	// Replaces lists the versions that it takes the place of.
	Replaces  []*Origin
	Withdrawn bool

	// printed holds what the source states for the record, and said what a message says in the conversation.
	printed, said []Statement
	// proposed holds the changes that wait for a reply, and queries those that wait for a confirmation.
	proposed    []Statement
	queries     []Query
	resolutions []Resolution
	// replied is set if it has done something to another message, or picked a value.
	replied bool
	// unresolved is set while a message's figures have yet to be taken for quantities.
	unresolved bool
}

// play works out which values hold, from the start.
func (g *Graph) play() {
	var fromPolicy []*Quantity
	for _, q := range g.Quantities {
		if q.Standing = (Standing{}); q.FromPolicy() {
			fromPolicy = append(fromPolicy, q)
		}
	}
	g.latest = map[string]*Origin{}
	for _, step := range g.history {
		if step.Withdrawn {
			for _, q := range fromPolicy {
				q.withdraw(step.Source, step.By)
			}
			continue
		}
		g.playPrinted(step, fromPolicy)
		g.playSaid(step)
	}
}

func (g *Graph) playSaid(step *Step) {
	if step.unresolved {
		g.resolve(step)
		step.unresolved = false
	}
	step.replied = g.playReply(step)
	for q, statements := range byQuantity(step.said) {
		g.say(q, statements)
	}
	g.latest[step.Source.Author.ID] = step.Source
}

// tells reports whether a message has any bearing on the graph.
func (s *Step) tells() bool { return len(s.said)+len(s.proposed)+len(s.queries) > 0 || s.replied }

func (g *Graph) playPrinted(step *Step, fromPolicy []*Quantity) {
	printed := byQuantity(step.printed)
	for i := 0; step.Replaces != nil && i < len(fromPolicy); i++ {
		if _, states := printed[fromPolicy[i]]; !states {
			printed[fromPolicy[i]] = nil // a version that is silent still withdraws the one before
		}
	}
	for q, statements := range printed {
		if q.post(step.Source, statements, step.Replaces); step.By != nil && q.Changed == step.Source {
			q.Changed = step.By
		}
	}
}

func byQuantity(statements []Statement) map[*Quantity][]Statement {
	groups := map[*Quantity][]Statement{}
	for _, s := range statements {
		groups[s.Of] = append(groups[s.Of], s)
	}
	return groups
}

// An Effect is what hearing a message has done to a graph.
type Effect int

// The effects, from none.
const (
	Unaffected Effect = iota
	// Extended: the message is the newest that states something.
	Extended
	// Rewrote: it changes the past, so later messages might now be resolved otherwise.
	Rewrote
)

// Hear resolves a message at its place in time, in place of any earlier version.
// One with no facts stands for a deletion. Ask CanHear first.
func (g *Graph) Hear(message *Origin) Effect {
	known := len(g.history)
	g.history = slices.DeleteFunc(g.history, func(s *Step) bool { return s.Source.Key == message.Key })
	replaced, step := len(g.history) < known, &Step{Source: message, unresolved: true}
	replies := message.Follows != "" || message.Reply.Picks()
	if len(message.Facts) == 0 && !replies && !replaced {
		return Unaffected
	}
	at := len(g.history)
	for at > 0 && Compare(cmp.Or(g.history[at-1].By, g.history[at-1].Source), message) > 0 {
		at--
	}
	late := at < len(g.history)
	g.history = slices.Insert(g.history, at, step)
	if late || replaced {
		g.play()
	} else {
		g.playSaid(step)
	}
	switch {
	case replaced, late && step.tells():
		return Rewrote
	case step.tells():
		return Extended
	}
	return Unaffected
}

// CanHear reports whether Hear is enough for a message. The graph must be built again if it
// took more from the message than its statements, such as a document or a working, or would now.
func (g *Graph) CanHear(message *Origin) bool {
	builtOn := slices.ContainsFunc(g.history, func(s *Step) bool {
		if s.By != nil && s.By.Key == message.Key {
			return true
		}
		return s.Source.Message() == message.Key && (s.Source.IsDocument() || len(s.printed) > 0)
	})
	read := slices.ContainsFunc(g.Readings, func(r Reading) bool { return r.Source == message.Key })
	// "Make it 3" is about its author's last message, which a stored graph lacks if that stated nothing.
	amends := slices.ContainsFunc(message.Facts, func(f fact.Fact) bool { return f.Change == fact.Corrects && f.Bare() && len(f.Subject) == 0 })
	// The replies to another thread's proposal have yet to be watched for.
	proposes := message.Thread != g.Thread && slices.ContainsFunc(message.Facts, func(f fact.Fact) bool { return f.Proposed || f.Urged && f.Change != "" })
	mayMend := message.Thread == g.Thread && len(message.Facts) > 0 && g.hasSlip()
	if builtOn || read || mayMend || amends {
		return false
	}
	return !proposes && !message.Carries && !message.Points && !message.Bounds()
}

// Compare orders sources by the time of their messages.
func Compare(a, b *Origin) int {
	return cmp.Or(cmp.Compare(a.TS.Micros(), b.TS.Micros()), cmp.Compare(a.Channel.ID, b.Channel.ID))
}

// holding returns the versions of documents that hold.
func (g *Graph) holding() (documents []*Origin) {
	held := map[*Origin]bool{}
	for _, step := range g.history {
		for _, old := range step.Replaces {
			held[old] = false
		}
		if _, listed := held[step.Source]; !listed && step.Source.IsDocument() {
			documents = append(documents, step.Source)
		}
		held[step.Source] = !step.Withdrawn
	}
	return slices.DeleteFunc(documents, func(doc *Origin) bool { return !held[doc] })
}
