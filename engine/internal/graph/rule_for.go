package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// These are the rules that take a figure for a quantity's, or find that it may be.

// goesBack reports whether a figure takes a change back, by keeping the value that held before it.
func (c *claim) goesBack() bool {
	q := c.Of
	asserted := c.Shift == "" && c.Stance == fact.Asserted && !c.Recalled
	if !asserted || c.foreign == excluded || !q.Replaced(c.Total()) {
		return false
	}
	replies := c.follows && c.Source.Reply.Opposes()
	keeps := c.Context.Says(fact.Keeps) && c.foreign == familiar && (c.isAboutDocument() || c.name >= named)
	ownChange := q.Changed != nil && !q.Changed.IsDocument() && q.Changed.Author.ID == c.Source.Author.ID
	correctsOwn := ownChange && c.Change == fact.Corrects && c.foreign <= framed
	return replies || keeps || correctsOwn
}

// hasPolicyName reports whether a policy names the figure, and its size leaves no room for it to be some other thing's.
func (c *claim) hasPolicyName() bool {
	unitGuessed := c.guessed && !c.Bare()
	switch {
	case !c.Of.FromPolicy() || c.name == unnamed:
		return false
	case unitGuessed && (c.size > plausible || !c.here && c.Change == ""):
		return false
	case c.Shift != "":
		return c.Value != 0 && len(c.Of.Holding) > 0
	case c.size <= plausible || c.old:
		return true
	}
	credible := c.name >= named && (c.Change != "" || c.size < absurd)
	return c.here && (c.Source.Addressed || c.Elapsed || credible)
}

func (c *claim) isSummed() bool { return c.old && c.Of.Traits.Sums && c.Change == fact.Updates }

// answers reports whether someone whom the card asked gives a value.
func (c *claim) answers() bool {
	switch {
	case !c.asked || c.Shift != "":
		return false
	case c.Change == fact.Replaces && !c.old, c.Bounded && !c.Of.isBound():
		return false
	case c.Of.knows(c.Figure) != nil:
		return !c.guessed || c.foreign == familiar || c.Value >= 100
	case c.foreign != familiar || c.size > near:
		return false
	}
	return !c.guessed || c.changes() || len(c.called) == 0
}

// replacesIt reports whether the words let "X, not Y" be about a quantity that had Y.
func (c *claim) replacesIt() bool {
	switch q := c.Of; {
	case !c.old || c.counts():
		return false
	case q.FromPolicy() && c.here:
		return q.Traits.Unnamed == fact.Near || q.Traits.Reach == fact.InThread || c.foreign != otherwise
	case q.FromPolicy():
		return c.foreign == familiar && !c.guessed && (q.Traits.Unnamed == fact.Near || len(c.called) == 0)
	case c.foreign != familiar:
		namedWithDocument := c.about && c.name >= named
		return namedWithDocument || c.here && c.isIdentified() && c.isWeighty()
	case q.Role == Result && c.name == unnamed && len(c.called) > 0:
		return false
	}
	return c.isAboutDocument() || c.name > unnamed
}

func (c *claim) mayReplaceIt() bool {
	return c.old && c.Of.IsWatched() && c.isAboutDocument() && !c.counts()
}

// addsRow reports whether something that has no row of its own is added to a total.
func (c *claim) addsRow() bool {
	q := c.Of
	if !q.Total || q.FromPolicy() || len(q.Holding) != 1 || !c.isAboutDocument() {
		return false
	}
	adds := c.Shift == fact.More || c.Shift == "" && c.Old == nil && slices.Contains(c.Context.Sentence, fact.Adds)
	thing := slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool { return slices.ContainsFunc(g.Words, q.isStrange) })
	amount := !c.guessed && c.Unit.Dimension == q.Unit.Dimension && c.SI() < q.Holding[0].Value
	stated := c.Stance == fact.Asserted && !c.Context.Priced
	return stated && adds && thing && amount
}

func (c *claim) repeatsIt() bool {
	return c.size == same && c.here && c.foreign == familiar && c.isIdentified()
}

func (c *claim) correctsIt() bool {
	return c.follows && c.changes() && c.foreign == familiar && c.size <= near
}

// standsAlone reports whether a change has no name but can be of little else, since its unit and its size give it away.
func (c *claim) standsAlone() bool {
	q, distinctive := c.Of, c.Of.Traits.Unnamed == fact.Near
	switch {
	case !q.FromPolicy():
		return c.isWeighty()
	case c.guessed || c.Unit.Dimension != q.Unit.Dimension || c.Shift != "" && c.Unit.Symbol == "%":
		return false
	case c.Change == fact.Replaces || c.size > near:
		return false
	case c.Source.Points && (c.Shift == fact.Overstated || c.Shift == fact.Understated): // "v2 may be 8 kg high"
		return c.foreign == familiar
	case !c.here:
		return false
	case c.foreign != familiar:
		unmistakable := distinctive && c.Stance == fact.Asserted || c.fit > 0 && q.Traits.Reach == fact.InThread
		return c.Change != "" && c.Shift == "" && unmistakable
	}
	shiftsAnother := c.Shift != "" && len(c.called) > 0
	return distinctive || (c.changes() || c.Doubt) && !shiftsAnother
}

// isNearby reports whether a figure from another thread has enough to be worth a question.
func (c *claim) isNearby() bool {
	if !c.Of.FromPolicy() {
		return c.weight() >= worthAsking
	}
	return c.changes() && c.name > unnamed && !c.guessed
}
