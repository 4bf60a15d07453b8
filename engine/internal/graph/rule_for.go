package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// These are the rules that take a figure for a quantity's, or find that it may be.

// goesBack reports whether a figure takes a change back, by keeping the value that held before it.
func (c *claim) goesBack() bool {
	q := c.Of
	if c.Shift != "" || c.Stance != fact.Asserted || c.Recalled || c.foreign == excluded || !q.Replaced(c.Total()) {
		return false
	}
	replies := c.follows && c.Source.Reply.Opposes()
	keeps := c.Context.Says(fact.Keeps) && c.foreign == familiar && (c.here || c.about || c.name >= named)
	ownChange := q.Changed != nil && !q.Changed.IsDocument() && q.Changed.Author.ID == c.Source.Author.ID
	return replies || keeps || ownChange && c.Change == fact.Corrects && c.foreign <= framed
}

// hasPolicyName reports whether a policy names the figure, and its size leaves no room for it to be some other thing's.
func (c *claim) hasPolicyName() bool {
	switch {
	case !c.Of.FromPolicy() || c.name == unnamed:
		return false
	case c.guessed && !c.Bare() && (c.size > plausible || !c.here && c.Change == ""):
		return false
	case c.Shift != "":
		return c.Value != 0 && len(c.Of.Holding) > 0
	case c.size <= plausible || c.old:
		return true
	}
	return c.here && (c.Source.Addressed || c.Elapsed || c.name >= named && (c.Change != "" || c.size < absurd))
}

func (c *claim) isSummed() bool { return c.old && c.Of.Traits.Sums && c.Change == fact.Updates }

// answers reports whether someone whom the card asked gives a value.
func (c *claim) answers() bool {
	switch {
	case !c.asked || c.Shift != "" || c.Change == fact.Replaces && !c.old || c.Bounded && !c.Of.isBound():
		return false
	case c.Of.knows(c.Figure) != nil:
		return !c.guessed || c.foreign == familiar || c.Value >= 100
	}
	return c.foreign == familiar && c.size <= near && (!c.guessed || c.changes() || len(c.called) == 0)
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
		return c.about && c.name >= named || c.here && (!c.guessed || c.name >= named) && c.isWeighty()
	case q.Role == Result && c.name == unnamed && len(c.called) > 0:
		return false
	}
	return c.here || c.about || c.name > unnamed
}

func (c *claim) mayReplaceIt() bool {
	return c.old && c.Of.IsWatched() && (c.here || c.about) && !c.counts()
}

// addsRow reports whether something that has no row of its own is added to a total.
func (c *claim) addsRow() bool {
	q := c.Of
	if !q.Total || q.FromPolicy() || len(q.Holding) != 1 || !c.here && !c.about {
		return false
	}
	adds := c.Shift == fact.More || c.Shift == "" && c.Old == nil && slices.Contains(c.Context.Sentence, fact.Adds)
	thing := slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool { return slices.ContainsFunc(g.Words, q.isStrange) })
	amount := !c.guessed && c.Unit.Dimension == q.Unit.Dimension && c.SI() < q.Holding[0].Value
	return adds && thing && amount && c.Stance == fact.Asserted && !c.Context.Priced
}

func (c *claim) repeatsIt() bool {
	return c.size == same && c.here && c.foreign == familiar && (!c.guessed || c.name >= named)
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
	case c.guessed || c.Unit.Dimension != q.Unit.Dimension || c.Shift != "" && c.Unit.Symbol == "%" || c.Change == fact.Replaces:
		return false
	case c.size > near:
		return false
	case c.Source.Points && (c.Shift == fact.Overstated || c.Shift == fact.Understated): // "v2 may be 8 kg high"
		return c.foreign == familiar
	case c.foreign != familiar:
		return c.here && c.Change != "" && c.Shift == "" && (distinctive && c.Stance == fact.Asserted || c.fit > 0 && q.Traits.Reach == fact.InThread)
	}
	return c.here && (distinctive || (c.changes() || c.Doubt) && (c.Shift == "" || len(c.called) == 0))
}

// isNearby reports whether a figure from another thread has enough to be worth a question.
func (c *claim) isNearby() bool {
	if !c.Of.FromPolicy() {
		return c.weight() >= worthAsking
	}
	return c.changes() && c.name > unnamed && !c.guessed
}
