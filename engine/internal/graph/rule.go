package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A rule gives its verdict on the claims that it applies to. docs/changes.md has an example of each.
type rule struct {
	name    string
	verdict Verdict
	applies func(c *claim) bool
}

// The rules that decide more than the verdict.
const (
	sameValue    = "the same value"
	earlierValue = "an earlier value"
	rowAdded     = "a row added"
)

// The first rule that applies decides.
var rules = []rule{
	{"another product", No, func(c *claim) bool {
		return c.aboutAnotherModel() || !c.Of.FromPolicy() && c.Context.Says(fact.Abroad) && !c.old
	}},
	{"an example", No, func(c *claim) bool {
		return c.Example != 0 && (c.Of.FromPolicy() || !c.changes()) || c.Of.Role == Instance && (!c.changes() || c.name == unnamed && !c.old)
	}},
	{"another thread's request", No, (*claim).isAnotherRequest},
	{"the policy's name", Sure, (*claim).hasPolicyName},
	{"a part and its total", Sure, func(c *claim) bool { return c.old && c.Of.Traits.Sums && c.Change == fact.Updates }},
	{"another thing", No, func(c *claim) bool {
		return c.foreign == excluded && (!c.old || !c.here || c.PlainlyOther || !c.Of.FromPolicy())
	}},
	{"a supposition", No, func(c *claim) bool { return c.Stance == fact.Tentative && !c.Doubt && !c.Proposed }},
	{earlierValue, Sure, (*claim).goesBack},
	{"an answer", Sure, (*claim).answers},
	{"the old value", Sure, func(c *claim) bool { return c.old && c.allowsOld() }},
	{"the old value, of something else", Unsure, func(c *claim) bool { return c.old && c.Of.IsWatched() && (c.here || c.about) && !c.counts() }},
	{rowAdded, Sure, (*claim).addsRow},
	{"no input", No, func(c *claim) bool {
		return !c.Of.IsWatched() && (c.name < named || c.Of.Role == Unused || !c.Of.Total || c.Shift == "")
	}},
	{"a bound and no value", No, (*claim).missesBound},
	{"a word with no figure", No, func(c *claim) bool {
		return c.Shift == fact.Scaled && (c.name == unnamed || c.Value == 0 && (c.name < named || !c.Of.Part))
	}},
	{"history", No, func(c *claim) bool {
		return !c.changes() && (c.Recalled || c.Context.Says(fact.Quoting, fact.Past)) || c.isOfFormer()
	}},
	{"another value's change", No, func(c *claim) bool {
		return c.Change == fact.Replaces && !c.old && (c.name == unnamed || c.foreign != familiar)
	}},
	{"a rating", No, func(c *claim) bool {
		return c.Context.Says(fact.Rating) && !c.Context.Says(fact.Update, fact.Correction, fact.Adopts, fact.Proposal) && c.Old == nil
	}},
	{"a price", No, func(c *claim) bool {
		return c.Context.Priced && !c.Unit.Dimension.IsMoney() && (c.name < named || !c.changes())
	}},
	{"a measurement", No, func(c *claim) bool { return c.Observed && (c.name < named || !c.here && !c.changes()) }},
	{sameValue, Sure, func(c *claim) bool {
		return c.size == same && c.here && c.foreign == familiar && (!c.guessed || c.name >= named)
	}},
	{"no change", No, func(c *claim) bool { return c.size == same }},
	{"its name, in another kind of unit", Unsure, func(c *claim) bool { return c.recast && (c.here || c.about) }},
	{"another kind of unit", No, func(c *claim) bool { return c.recast }},
	{"a measured input", Unsure, func(c *claim) bool { return c.Observed && !c.changes() }},
	{"its name", Sure, (*claim).hasName},
	{"a correction", Sure, func(c *claim) bool { return c.follows && c.changes() && c.foreign == familiar && c.size <= near }},
	{"the only one of its kind", Sure, (*claim).standsAlone},
	{"far in size", No, func(c *claim) bool { return c.size > plausible && (c.name < named || c.foreign != familiar) }},
	{"no name and no unit", No, (*claim).isOnlyANumber},
	{"something else", No, func(c *claim) bool { return c.foreign > unknown && (!c.changes() || !c.here && !c.about) }},
	{"unexplained, in the thread", Unsure, func(c *claim) bool { return c.here }},
	{"a change nearby", Unsure, func(c *claim) bool {
		return c.changes() && (c.about || c.name > unnamed && !c.guessed) || c.about && c.name >= named
	}},
	{"no sign of a change to it", No, func(*claim) bool { return true }},
}

func (c *claim) judge() {
	r := rules[slices.IndexFunc(rules, func(r rule) bool { return r.applies(c) })]
	c.Rule, c.verdict = r.name, r.verdict
	switch {
	case r.name == earlierValue:
		c.Change = fact.Restores
	case r.name == rowAdded:
		c.Change, c.Shift = fact.Shifts, fact.More
	case c.Change == "" && c.Stance == fact.Asserted && c.changes():
		c.Change = fact.Updates
	}
}

// isOfFormer reports whether the figure is said of an earlier design: "the old board ran at 18 A".
func (c *claim) isOfFormer() bool {
	return c.Old == nil && slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool { return g.Former && g.Tie >= fact.Frame })
}

func (c *claim) saysChange() bool {
	return c.Shift != "" || c.Old != nil || c.Source.Answers || c.Context.Says(fact.Update, fact.Correction)
}

// isOnlyANumber reports whether a figure has nothing to go by but its size.
func (c *claim) isOnlyANumber() bool {
	return c.guessed && c.foreign != familiar && !c.Bare() || c.guessed && c.name == unnamed && (!c.here && !c.about || c.size > near || !c.saysChange() || c.counts() && !c.Bare())
}

// counts reports whether a number with no unit is of something that it names: "room 820", "12 boards".
func (c *claim) counts() bool {
	return c.guessed && c.name == unnamed && c.fit == 0 && slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool { return g.Tie >= fact.Frame })
}

// isAnotherRequest reports whether a figure from another thread is only what someone has put into a request of their own.
func (c *claim) isAnotherRequest() bool {
	switch q := c.Of; {
	case c.here:
		return false
	case c.Grounds == fact.Presumed && c.Quantity == q.Kind && q.FromPolicy():
		return true
	case q.Traits.Reach == fact.InThread:
		announced := c.Source.Thread.TS == c.Source.TS && !c.Source.Addressed
		return !announced || c.Change == "" || len(q.Holding) == 0 || c.Old != nil && !c.old
	}
	return c.Change == "" && c.Source.Addressed
}

// hasPolicyName reports whether a policy names the figure, and its size leaves no room for it to be some other thing's.
func (c *claim) hasPolicyName() bool {
	if !c.Of.FromPolicy() || c.name == unnamed || c.Shift != "" && (c.Value == 0 || len(c.Of.Holding) == 0) || c.guessed && !c.Bare() && (c.size > plausible || !c.here && c.Change == "") {
		return false
	}
	return c.size <= plausible || c.old || c.Shift != "" || c.here && (c.Source.Addressed || c.Elapsed || c.name >= named && (c.Change != "" || c.size < absurd))
}

// goesBack reports whether a figure takes a change back, by keeping the value that held before it.
func (c *claim) goesBack() bool {
	reply := c.follows && (c.Source.Reply.Act == fact.TakesBack || c.Source.Reply.Act == fact.Refuses)
	keeps := c.Context.Says(fact.Keeps) && c.foreign == familiar && (c.here || c.about || c.name >= named)
	regrets := c.Change == fact.Corrects && c.foreign <= framed && c.Of.Changed != nil && c.Of.Changed.Author.ID == c.Source.Author.ID && !c.Of.Changed.IsDocument()
	return c.Shift == "" && c.Stance == fact.Asserted && !c.Recalled && c.Of.Replaced(c.Total()) && (reply || keeps || regrets && c.Old == nil)
}

// answers reports whether someone whom the card asked gives a value.
func (c *claim) answers() bool {
	if !c.asked || c.Shift != "" || c.Change == fact.Replaces && !c.old || c.Bounded && !c.Of.isBound() {
		return false
	}
	if c.Of.knows(c.Figure) != nil {
		return !c.guessed || c.foreign == familiar || c.Value >= 100
	}
	return c.foreign == familiar && c.size <= near && (!c.guessed || c.changes() || len(c.called) == 0)
}

// allowsOld reports whether the words let "X, not Y" be about a quantity that had Y.
func (c *claim) allowsOld() bool {
	q := c.Of
	switch {
	case c.counts():
		return false
	case q.Traits.Unnamed == fact.Near:
		return c.here || !c.guessed && c.foreign == familiar // few things have such a unit and such a value
	case q.FromPolicy():
		return c.here && (c.foreign <= framed || c.foreign == excluded || q.Traits.Reach == fact.InThread) || c.foreign == familiar && len(c.called) == 0 && !c.guessed
	case c.foreign != familiar && (!c.about || c.name < named) || q.Role == Result && c.name == unnamed && len(c.called) > 0:
		return false
	}
	return c.here || c.about || c.name > unnamed
}

// addsRow reports whether something that has no row of its own is added to a total.
func (c *claim) addsRow() bool {
	if !c.Of.Total || c.Of.FromPolicy() {
		return false
	}
	adds := c.Shift == fact.More || c.Shift == "" && c.Old == nil && slices.Contains(c.Context.Sentence, fact.Adds)
	thing := slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool { return slices.ContainsFunc(g.Words, c.Of.isStrange) })
	return adds && thing && c.Stance == fact.Asserted && !c.guessed && c.Unit.Dimension == c.Of.Unit.Dimension && (c.here || c.about) &&
		!c.Context.Priced && len(c.Of.Holding) == 1 && c.SI() < c.Of.Holding[0].Value
}

func (q *Quantity) isBound() bool { return q.Role == Bound || q.Traits.Limit }

func (c *claim) speaksOfBound() bool {
	bounding := func(g fact.Group) bool {
		return slices.ContainsFunc(g.Words, func(w fact.Word) bool { return w.Bounding })
	}
	return c.Bounded || c.Context.Says(fact.Extreme, fact.Demand, fact.Aside, fact.Bound, fact.Permits) || slices.ContainsFunc(c.Context.Groups, bounding)
}

// missesBound reports whether a bound is taken for a value, or a value for a bound.
func (c *claim) missesBound() bool {
	if c.Of.Role == Bound && c.name == unnamed {
		return !c.changes() || c.foreign != familiar || !c.Bounded && c.fit == 0
	} else if c.Of.Role == Bound {
		return !c.speaksOfBound()
	}
	bounded := c.Bounded || !c.Of.FromPolicy() && !c.changes() && c.Context.Says(fact.Extreme)
	return bounded && !c.Of.isBound() && (c.name < named || !c.changes() || c.Context.Says(fact.Bound))
}

// hasName reports whether the document's own words name the figure, plainly enough for where it was said.
func (c *claim) hasName() bool {
	switch {
	case c.Of.FromPolicy() || c.name == unnamed || c.foreign != familiar || c.size > plausible && (c.name < named || c.guessed && !c.Bare() || c.size == absurd && !c.Source.Addressed && c.Value != 0):
		return false
	case c.here:
		return c.name >= named || c.changes() && (!c.guessed || c.Source.Answers)
	}
	return c.changes() && (c.about && !c.guessed && c.Change != "" || c.name >= named && c.about || c.name == fully && !c.guessed)
}

// standsAlone reports whether a change has no name but can be of little else, since its unit and its size give it away.
func (c *claim) standsAlone() bool {
	q := c.Of
	if c.guessed || c.Unit.Dimension != q.Unit.Dimension || c.Shift != "" && c.Unit.Symbol == "%" || c.size > near && (q.FromPolicy() || c.size > plausible) || c.Old != nil && c.Change == fact.Replaces {
		return false
	}
	distinctive := q.Traits.Unnamed == fact.Near
	switch {
	case !q.FromPolicy():
		return c.foreign == familiar && c.changes() && (c.here || c.about && c.size <= near && (c.Change != "" || c.Proposed))
	case c.Source.Points && (c.Shift == fact.Overstated || c.Shift == fact.Understated): // "v2 may be 8 kg high"
		return c.foreign == familiar
	case c.foreign != familiar:
		return c.here && c.Change != "" && c.Shift == "" && (distinctive && c.Stance == fact.Asserted || c.fit > 0 && q.Traits.Reach == fact.InThread)
	}
	return c.here && (distinctive || (c.changes() || c.Doubt) && (c.Shift == "" || len(c.called) == 0))
}
