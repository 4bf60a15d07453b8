package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// A rule gives its verdict on the claims that it applies to. doc.go has an example of each.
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
	// Figures that are not about this design.
	{"another product", No, (*claim).isOfAnotherProduct},
	{"an example", No, (*claim).isOfAnExample},
	{"another thread's request", No, (*claim).isAnotherRequest},
	{"another document's thread", No, func(c *claim) bool { return c.Source.Discusses && !c.here && !c.Of.FromPolicy() && !c.namesDocument() }},

	// Evidence that needs no more.
	{earlierValue, Sure, (*claim).goesBack},
	{"the policy's name", Sure, (*claim).hasPolicyName},
	{"a part and its total", Sure, (*claim).isSummed},
	{"another thing", No, (*claim).isExcluded},
	{"a supposition", No, (*claim).isSupposed},
	{"an answer", Sure, (*claim).answers},
	{"the old value", Sure, (*claim).replacesIt},
	{"the old value, of something else", Unsure, (*claim).mayReplaceIt},
	{rowAdded, Sure, (*claim).addsRow},

	// What explains a figure away.
	{"no input", No, (*claim).isOfNoInput},
	{"a bound and no value", No, (*claim).missesBound},
	{"a word with no figure", No, (*claim).isOnlyAWord},
	{"history", No, (*claim).isHistory},
	{"a denial", No, (*claim).isDenied},
	{"another value's change", No, (*claim).replacesAnother},
	{"a rating", No, (*claim).isRating},
	{"a price", No, (*claim).isPriced},
	{"a measurement", No, (*claim).isMeasurement},
	{sameValue, Sure, (*claim).repeatsIt},
	{"no change", No, func(c *claim) bool { return c.size == same }},
	{"its name, in another kind of unit", Unsure, func(c *claim) bool { return c.recast && c.isAboutDocument() }},
	{"another kind of unit", No, func(c *claim) bool { return c.recast }},
	{"a measured or quoted input", Unsure, func(c *claim) bool { return c.isObserved() && !c.changes() || c.isQuoted() }},

	// Evidence that is enough where nothing has explained the figure away.
	{"its name", Sure, func(c *claim) bool { return c.name > unnamed && c.isWeighty() }},
	{"a correction", Sure, (*claim).correctsIt},
	{"the only one of its kind", Sure, (*claim).standsAlone},

	// What is left is worth a question if it is near.
	{"far in size", No, (*claim).isFar},
	{"no name and no unit", No, (*claim).isOnlyANumber},
	{"something else", No, (*claim).isOfSomethingElse},
	{"unexplained, in the thread", Unsure, func(c *claim) bool { return c.here }},
	{"a change nearby", Unsure, (*claim).isNearby},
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
	case c.Change != "" || c.Stance != fact.Asserted:
	case c.changes() || c.verdict == Sure && c.isNews():
		c.Change = fact.Updates
	}
	if c.Grounds == fact.Presumed && c.Change != "" && c.name > unnamed && !c.Of.FromPolicy() {
		c.Grounds = fact.Hinted // "swapped for a 30 W one" is no example
	}
}

// changes reports whether there is any sign that the figure is a new value, and not just another.
func (c *claim) changes() bool {
	if c.Change != "" || c.Proposed || c.Source.Answers {
		return true
	}
	if c.Of.FromPolicy() || c.Recalled || c.Observed {
		return false
	}
	return c.Context.Adopts() || c.Context.Toward && !c.speaksOfBound()
}

// isNews reports whether a value comes with a reason or an occasion. Only a bare contradiction is a dispute.
func (c *claim) isNews() bool {
	return !c.Of.FromPolicy() && !c.Recalled && c.size != same && c.Context.Elaborates
}

// refersBack reports whether the figure shifts or replaces an earlier value, or answers a question.
func (c *claim) refersBack() bool { return c.Shift != "" || c.Old != nil || c.Source.Answers }

// isAboutDocument reports whether the message is in the quantity's thread, or names what its document is about.
func (c *claim) isAboutDocument() bool { return c.here || c.about }

// isIdentified reports whether the figure has the quantity's unit or its name.
func (c *claim) isIdentified() bool { return !c.guessed || c.name >= named }

// saysChange reports whether the figure's own clause has a sign of a change.
func (c *claim) saysChange() bool {
	return c.refersBack() || c.Context.Says(fact.Update, fact.Correction, fact.Adopts)
}

// announces reports whether there is a sign of a change that could hardly mean anything else. A proposal is one.
func (c *claim) announces() bool {
	return c.refersBack() || c.Proposed || c.Context.Says(fact.Update, fact.Correction)
}

// counts reports whether a number with no unit is of something that it names: "room 820", "12 boards".
func (c *claim) counts() bool {
	return c.guessed && c.name == unnamed && c.fit == 0 && slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool { return g.Tie >= fact.Frame })
}

func (c *claim) speaksOfBound() bool {
	bounding := func(g fact.Group) bool {
		return slices.ContainsFunc(g.Words, func(w fact.Word) bool { return w.Bounding })
	}
	return c.Bounded || c.Context.Says(fact.Extreme, fact.Demand, fact.Aside, fact.Permits) || slices.ContainsFunc(c.Context.Groups, bounding)
}

func (q *Quantity) isBound() bool { return q.Role == Bound || q.Traits.Limit }
