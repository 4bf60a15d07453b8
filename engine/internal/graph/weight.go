package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// What no rule explains away is weighed. No one kind of evidence is needed, and more of one makes up for less of another.
// A policy's quantities are not weighed, since the policy says what they are called and how far a value may stray.

// The weights that a claim needs.
const (
	convincing  = 7
	worthAsking = 5
)

// isWeighty reports whether the evidence is convincing. No weight makes up for words that point to another thing.
func (c *claim) isWeighty() bool {
	switch {
	case c.Of.FromPolicy() || c.foreign > unknown:
		return false
	case c.Context.Amount:
		return false // it changes by so much, but which way?
	case c.foreign == unknown && c.name == unnamed && c.crowded:
		return false
	case !c.changes() && !c.accompanied && !c.isPlainStatement():
		return false
	}
	return c.weight() >= convincing
}

// isPlainStatement reports whether a figure with no sign of a change can still be nothing but a value for the
// input. It is said of the input's name or, in the thread, in a clause that has nothing else for it to be of.
func (c *claim) isPlainStatement() bool {
	q := c.Of
	names := func(g fact.Group) bool {
		return isSubject(g) && slices.ContainsFunc(g.Words, q.answersTo)
	}
	strays := func(g fact.Group) bool { return g.Tie > fact.Distant && slices.ContainsFunc(g.Words, q.isStrange) }
	switch {
	case q.Role == Bound || c.foreign != familiar:
		return false
	case slices.ContainsFunc(c.Context.Groups, names):
		return true
	}
	return c.here && !slices.ContainsFunc(c.Context.Groups, strays) && (c.name > unnamed || !fact.IsEveryday(c.Unit.Dimension))
}

func (c *claim) weight() int {
	return c.placeWeight() + c.nameWeight() + c.stanceWeight() + c.figureWeight()
}

// placeWeight is for how surely the message is about the quantity's document.
func (c *claim) placeWeight() int {
	switch {
	case c.here:
		return 3
	case c.titled:
		return 2
	case c.about:
		return 1
	}
	return -2
}

func (c *claim) nameWeight() int {
	weight := [...]int{unnamed: 0, hinted: 2, named: 3, fully: 4}[c.name]
	return weight - [...]int{familiar: 0, unknown: 1, framed: 2, otherwise: 3, excluded: convincing}[c.foreign]
}

// stanceWeight is for how plainly the figure is given as a new value.
func (c *claim) stanceWeight() int {
	switch {
	case c.announces() || c.accompanied:
		return 3
	case c.Change != "" || c.Context.Toward || c.reportsAction():
		return 2
	case c.Context.Elaborates && (c.here || c.name >= named):
		return 1
	}
	return 0
}

// reportsAction reports whether the figure's own clause tells of something that was done: "so we ordered the 22 µF".
func (c *claim) reportsAction() bool {
	return c.Context.Says(fact.Adopts) || c.Context.Follows || c.Context.Eventful
}

// figureWeight is for its unit and its size.
func (c *claim) figureWeight() int {
	weight := [...]int{same: 0, near: 1, plausible: 0, far: -3, absurd: -convincing}[c.size]
	unitless := c.guessed && !c.Side
	switch {
	case c.size == absurd && (c.Source.Addressed || c.Value == 0 && c.here):
		return 0
	case unitless && (c.name == unnamed || !c.Bare() && c.counts()):
		return weight - 2
	case unitless && (!c.alone || c.size > near):
		return weight - 1
	case c.guessed || !c.alone:
		return weight
	case c.size == near && (c.Shift == "" || c.name > unnamed):
		return weight + 2
	}
	return weight + 1
}
