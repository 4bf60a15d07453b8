package graph

import (
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// These are the rules that explain a figure as no new value of a quantity.

// isOfAnotherProduct finds "on the old car", and one model, such as the KS-3, in a channel that is named for another.
func (c *claim) isOfAnotherProduct() bool {
	channel := c.Source.Channel.Name
	if c.Model != "" && designation.MatchString(channel) && !strings.Contains(strings.ReplaceAll(channel, "-", ""), c.Model) {
		return true
	}
	return !c.Of.FromPolicy() && c.Context.Says(fact.Abroad) && !c.old
}

var designation = regexp.MustCompile(`(^|-)[a-z]{2,3}-?\d{1,2}(-|$)`)

// isOfAnExample keeps the values of examples and those of the design apart, unless a change is plain.
func (c *claim) isOfAnExample() bool {
	if c.Of.Role == Instance {
		return !c.changes() || c.name == unnamed && !c.old
	}
	return c.Example != 0 && (c.Of.FromPolicy() || c.Change == "" && !c.announces())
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
		replacesAnother := c.Old != nil && !c.old
		return !announced || c.Change == "" || len(q.Holding) == 0 || replacesAnother
	}
	return c.Change == "" && c.Source.Addressed
}

// namesDocument needs two words of the title, or one and the old value, since two pumps' documents may share a word of their titles.
func (c *claim) namesDocument() bool {
	return c.about && slices.ContainsFunc(c.Context.Message, func(g fact.Group) bool {
		return len(slices.DeleteFunc(slices.Clone(g.Words), func(w fact.Word) bool { return !slices.Contains(c.Of.Home.About, w.Text) || c.Of.isCalled(w) })) > 1
	}) || c.about && c.old
}

// isExcluded reports whether the words name another thing. That is outweighed in the thread by the quantity's
// old value, if the other thing is only another of the policy's quantities.
func (c *claim) isExcluded() bool {
	renamed := c.old && c.here && c.Of.FromPolicy() && !c.PlainlyOther
	return c.foreign == excluded && !renamed
}

func (c *claim) isSupposed() bool { return c.Stance == fact.Tentative && !c.Doubt && !c.Proposed }

func (c *claim) isOfNoInput() bool {
	shiftsTotal := c.Of.Total && c.Shift != "" && c.name >= named
	return !c.Of.IsWatched() && !shiftsTotal
}

// missesBound reports whether a bound is taken for a value, or a value for a bound.
func (c *claim) missesBound() bool {
	switch q := c.Of; {
	case q.Role == Bound && c.name == unnamed:
		return !c.changes() || c.foreign != familiar || !c.Bounded && c.fit == 0
	case q.Role == Bound:
		return !c.speaksOfBound() && !c.ownName
	case q.isBound():
		return false
	case c.changes():
		return c.Bounded && (c.name < named || c.Context.Says(fact.Bound))
	default:
		return c.Bounded || !q.FromPolicy() && c.Context.Says(fact.Extreme)
	}
}

// isOnlyAWord finds a "doubled" or an "another" that is said of nothing, and a "dropped" that is said of no row.
func (c *claim) isOnlyAWord() bool {
	if c.Implied && c.Shift != fact.Scaled {
		if c.old || c.name >= named {
			return false
		}
		return c.guessed || c.name == unnamed && !c.here
	}
	if c.Shift != fact.Scaled {
		return false
	}
	return c.name == unnamed || c.Value == 0 && (c.name < named || !c.Of.Part)
}

// isHistory reports whether the figure is remembered or quoted, or is said of an earlier design: "the old board ran at 18 A".
func (c *claim) isHistory() bool {
	if c.Old == nil && slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool { return g.Former && g.Tie >= fact.Frame }) {
		return true
	}
	past := c.Context.Bygone || c.Context.Past && c.Change != fact.Corrects
	if past && c.Stance == fact.Asserted && !c.refersBack() && !c.Context.Says(fact.Update, fact.Correction) {
		return true
	}
	news := c.here && c.name > unnamed && c.size != same && !c.Of.Replaced(c.Total())
	return c.isQuoted() && !news
}

func (c *claim) isQuoted() bool {
	return c.Change == "" && !c.Proposed && (c.Recalled || c.Context.Says(fact.Quoting))
}

func (c *claim) isDenied() bool {
	// In "820, not 680", "no more than 820" and "why not 820?" the negation does not deny the 820.
	explained := c.Old != nil || c.Change == fact.Withdraws || c.Bounded || c.Proposed
	return !explained && c.Context.Says(fact.Denial, fact.Negation)
}

func (c *claim) replacesAnother() bool {
	return c.Change == fact.Replaces && !c.old && (c.name == unnamed || c.foreign != familiar)
}

func (c *claim) isRating() bool { return c.Context.Says(fact.Rating) && !c.announces() }

func (c *claim) isPriced() bool {
	return c.Context.Priced && !c.Unit.Dimension.IsMoney() && (c.name < named || !c.changes())
}

func (c *claim) isMeasurement() bool {
	return c.isObserved() && (c.name < named || !c.here && !c.changes())
}

// isObserved reports whether the figure is a measurement. An instrument in an earlier clause does not count if the figure's own clause tells of a change.
func (c *claim) isObserved() bool {
	return c.Observed && (c.Context.Says(fact.Observed) || !c.saysChange())
}

func (c *claim) isFar() bool { return c.size > plausible && (c.name < named || c.foreign != familiar) }

// isOnlyANumber reports whether a figure with no unit has too little else to go by.
func (c *claim) isOnlyANumber() bool {
	nearInThread := c.here && !c.Of.FromPolicy() && c.size <= near && c.foreign <= unknown
	switch measured := !c.Bare(); {
	case !c.guessed || c.Side && c.size <= near:
		return false
	case nearInThread && c.saysChange():
		return false
	case measured && (c.foreign != familiar || c.counts()):
		return true
	}
	return c.name == unnamed && (!c.isAboutDocument() || c.size > near || !c.saysChange())
}

func (c *claim) isOfSomethingElse() bool {
	if c.foreign == unknown && c.name == unnamed && fact.IsEveryday(c.Unit.Dimension) && !c.changes() {
		return true // "the deck is 22 mm"
	}
	return c.foreign > unknown && (!c.changes() || !c.isAboutDocument())
}
