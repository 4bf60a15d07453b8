package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// Proposals returns the messages from other threads whose changes wait on a reply.
func (g *Graph) Proposals() (messages []*Origin) {
	for _, step := range g.history {
		if step.Source.Thread != g.Thread && (len(step.proposed) > 0 || slices.ContainsFunc(step.said, func(s Statement) bool { return s.Proposed || s.Urged })) {
			messages = append(messages, step.Source)
		}
	}
	return messages
}

// playReply does what a message does to the one that it follows, or to a question of the card's. It reports whether that was anything.
func (g *Graph) playReply(step *Step) (acted bool) {
	message := step.Source
	if message.Reply.Picks() {
		acted = g.pick(message)
	}
	if message.Follows == "" {
		return acted
	}
	before := g.step(message.Follows)
	switch act := message.Reply.Act; {
	case before == nil:
		return acted
	case message.Reply.Opposes():
		return g.takeBack(step, before) || acted
	case act == fact.Remarks && message.Author.ID == before.Source.Author.ID:
	case act != "":
		return g.accept(step, before) || acted
	}
	return acted
}

// accept makes a proposal's values hold. After a mere "ok" or a remark, or if the proposal was unclear, its author is asked.
func (g *Graph) accept(step, proposal *Step) bool {
	step.queries = slices.DeleteFunc(step.queries, func(q Query) bool { return q.Source != step.Source })
	for _, s := range proposal.proposed {
		if s.Stance, s.Doubt = fact.Asserted, false; s.Change == "" || s.Change == fact.Corrects {
			s.Change = fact.Updates
		}
		understood := slices.ContainsFunc(proposal.said, func(said Statement) bool { return said.Span == s.Span })
		switch {
		case g.confirmationOf(s) != nil, slices.ContainsFunc(step.said, func(own Statement) bool { return own.Of == s.Of }):
		case step.Source.Reply.Act == fact.Remarks && s.Wondered:
		case step.Source.Reply.Act == fact.Agrees && understood:
			s.Rule = "an accepted proposal"
			g.enter(s.Of, s, Answers(g.Asks, s.Of.ID, step.Source))
			s.Of.Changed = step.Source
		default:
			s.Rule = "a proposal that may have been accepted"
			step.queries = append(step.queries, Query{Statement: s, By: step.Source})
		}
	}
	return len(proposal.proposed) > 0
}

// takeBack undoes what a message changed. Anyone can refuse a suggestion, but a report is gone only if its author
// plainly takes it back, and otherwise they are asked. If the reply gives new values of its own, it is about those alone.
func (g *Graph) takeBack(step, before *Step) (acted bool) {
	own, reply := step.Source.Author.ID == before.Source.Author.ID, step.Source.Reply
	retracted := own && (reply.Act == fact.TakesBack || reply.Firm)
	refused := func(s Statement) bool {
		return retracted || s.Proposed || s.Urged && reply.Act == fact.Refuses
	}
	step.queries = slices.DeleteFunc(step.queries, func(q Query) bool { return q.Source != step.Source })
	for _, s := range before.said {
		gives := func(own Statement) bool {
			return own.Rule != sameValue || own.Of != s.Of || fact.Same(own.Total(), s.Total())
		}
		if slices.ContainsFunc(step.said, gives) || step.Source.Points || s.Of.Changed != before.Source || g.confirmationOf(s) != nil {
			continue
		}
		// A mere objection counts only against a suggestion.
		if reply.Act == fact.Objects && !refused(s) && (own || !s.Urged) {
			continue
		}
		if s.Of.undo(before.Source, step.Source); !refused(s) {
			s.Rule = "a change that someone has refused"
			step.queries = append(step.queries, Query{Statement: s, By: before.Source, since: step.Source})
		}
		acted = true
	}
	asked := len(before.queries)
	before.queries = slices.DeleteFunc(before.queries, func(q Query) bool { return refused(q.Statement) })
	return acted || len(before.queries) < asked
}

// pick settles a dispute by an answer that points at a value: "the second one", "section 3 is correct".
func (g *Graph) pick(message *Origin) bool {
	var picked []*Candidate
	var of *Quantity
	for _, q := range g.Quantities {
		if !q.Disputed() || message.Thread != g.Thread || !Answers(g.Asks, q.ID, message) {
			continue
		}
		for i, c := range q.Holding {
			inSection := func(s Statement) bool { return s.Section != "" && s.Section == message.Reply.Section }
			if i+1 == message.Reply.Pick || slices.ContainsFunc(c.Support, inSection) {
				picked, of = append(picked, c), q
			}
		}
	}
	if len(picked) == 1 {
		of.retire(message, func(c *Candidate) bool { return c != picked[0] })
		picked[0].Doubt = false
	}
	return len(picked) == 1
}
