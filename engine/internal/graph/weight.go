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

// isWeighty also asks that nothing point to another thing, which no weight makes up for.
func (c *claim) isWeighty() bool {
	switch {
	case c.Of.FromPolicy() || c.foreign > unknown:
		return false
	case c.Context.Amount:
		return false // it changes by so much, but which way?
	case !c.changes() && !c.accompanied && (c.Of.Role == Bound || !c.here && !c.isSubject() || c.name == unnamed && fact.IsEveryday(c.Unit.Dimension)):
		return false
	}
	return c.weight() >= convincing
}

func (c *claim) weight() int {
	return c.placeWeight() + c.nameWeight() + c.stanceWeight() + c.figureWeight()
}

// isSubject reports whether the figure is said of the quantity, and does not only come with its name as "30 m of hose" does.
func (c *claim) isSubject() bool {
	return slices.ContainsFunc(c.Context.Groups, func(g fact.Group) bool {
		return (g.Tie == fact.Subject || g.Tie == fact.Agent) && slices.ContainsFunc(g.Words, c.Of.isCalled)
	})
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
	case c.Change != "" || c.Context.Toward || c.Context.Says(fact.Adopts) || c.Context.Follows || c.Context.Eventful:
		return 2
	case c.Context.Elaborates && (c.here || c.name >= named):
		return 1
	}
	return 0
}

// figureWeight is for its unit and its size.
func (c *claim) figureWeight() int {
	weight := [...]int{same: 0, near: 1, plausible: 0, far: -3, absurd: -convincing}[c.size]
	switch {
	case c.size == absurd && (c.Source.Addressed || c.Value == 0 && c.here):
		return 0
	case c.guessed && !c.Side && (c.name == unnamed || !c.Bare() && c.counts()):
		return weight - 2
	case c.guessed && !c.Side && (!c.alone || c.size > near):
		return weight - 1
	case c.guessed || !c.alone:
		return weight
	case c.size == near && (c.Shift == "" || c.name > unnamed):
		return weight + 2
	}
	return weight + 1
}
