package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// The graph never chooses between values. Where nothing retires one of two, both
// hold, and that is a conflict for a person to settle.

// A Candidate is a value that a quantity has been given.
type Candidate struct {
	// Value is in SI units. For a candidate that is worked out it serves only
	// to tell candidates apart: what a card shows comes from a checker.
	Value float64
	// Support lists who states it. The first is the one to cite.
	Support []Statement
	// Base is the value that a relative statement started from.
	Base *Candidate
	// Doubt marks a value that someone only suspects.
	Doubt bool
	// Lineage lists the documents that state it, or the value that it replaced.
	Lineage []*Origin

	retiredBy *Origin
}

// A Standing is what the history has made of a quantity's statements.
type Standing struct {
	// Holding is in the order first stated.
	Holding, Retired []*Candidate
	// Changed is the newest source that changed what holds.
	Changed *Origin
	// Heard lists every statement that was taken for the quantity.
	Heard []Statement

	struck []float64
}

// Disputed reports whether a person must choose among the values that hold.
func (q *Quantity) Disputed() bool {
	if len(q.Holding) < 2 || !q.Traits.Varies {
		return len(q.Holding) > 1
	}
	// One source may give several values for it. Two sources may not disagree.
	return !slices.ContainsFunc(q.Holding[0].Support, func(first Statement) bool {
		return !slices.ContainsFunc(q.Holding, func(c *Candidate) bool { return !c.StatedBy(first.Source) })
	})
}

// Settled reports whether q has a value, and none that disputes it.
func (q *Quantity) Settled() bool { return len(q.Holding) > 0 && !q.Disputed() }

// Holds returns the candidate with a value, or nil if that value does not hold.
func (q *Quantity) Holds(value float64) *Candidate { return find(q.Holding, value) }

// Replaced reports whether a value has held, and no longer does.
func (q *Quantity) Replaced(value float64) bool {
	return q.Holds(value) == nil && find(q.Retired, value) != nil
}

// Figure returns the candidate's value, in the unit that it was first stated in.
func (c *Candidate) Figure() fact.Figure {
	first := c
	for first.Base != nil {
		first = first.Base
	}
	s := first.Support[0]
	if first != c || s.Formula() != "" {
		s.Value = fact.Tidy(s.Unit.FromSI(c.Value))
	}
	return s.Figure
}

// StatedBy reports whether a source supports the candidate.
func (c *Candidate) StatedBy(source *Origin) bool {
	return slices.ContainsFunc(c.Support, func(s Statement) bool { return s.Source.Key == source.Key })
}

func find(candidates []*Candidate, value float64) *Candidate {
	if i := slices.IndexFunc(candidates, func(c *Candidate) bool { return fact.Same(c.Value, value) }); i >= 0 {
		return candidates[i]
	}
	return nil
}

func (c *Candidate) presumed() bool {
	return !slices.ContainsFunc(c.Support, func(s Statement) bool { return s.Grounds != fact.Presumed })
}

// yields reports whether s is only presumed, and some other value is stated.
func (q *Quantity) yields(s Statement) bool {
	return s.Grounds == fact.Presumed && len(q.Holding) > 0 && q.Holds(s.Total()) == nil
}

// add makes a statement's value hold, beside any others that are more than presumed.
func (q *Quantity) add(s Statement) *Candidate {
	c := q.Holds(s.Total())
	q.Holding = slices.DeleteFunc(q.Holding, func(other *Candidate) bool { return other != c && other.presumed() })
	if c == nil {
		c = &Candidate{Value: s.Total()}
		q.Holding = append(q.Holding, c)
	}
	if len(c.Support) == 0 || c.Doubt {
		c.Support, c.Base, c.Doubt, q.Changed = nil, nil, false, s.Source
	}
	c.Support = append(c.Support, s)
	if s.Source.IsDocument() && !slices.Contains(c.Lineage, s.Source) {
		c.Lineage = append(c.Lineage, s.Source)
	}
	return c
}

// retire ends the candidates that match, and returns their lineage.
func (q *Quantity) retire(by *Origin, match func(*Candidate) bool) []*Origin {
	var lineage []*Origin
	var holding []*Candidate
	for _, c := range q.Holding {
		if !match(c) {
			holding = append(holding, c)
			continue
		}
		if lineage, q.Changed = append(lineage, c.Lineage...), by; !c.Doubt && find(q.Retired, c.Value) == nil {
			q.Retired = append(q.Retired, c)
		}
		if retired := find(q.Retired, c.Value); retired != nil {
			retired.retiredBy = by
		}
	}
	// A doubt about a value ends with it.
	q.Holding = slices.DeleteFunc(holding, func(c *Candidate) bool {
		return c.Doubt && c.Base != nil && !slices.Contains(holding, c.Base)
	})
	return lineage
}

// restore makes a retired value hold again, alone.
func (q *Quantity) restore(by *Origin, value float64) {
	q.retire(by, func(c *Candidate) bool { return !fact.Same(c.Value, value) })
	q.revive(func(c *Candidate) bool { return fact.Same(c.Value, value) })
}

// undo takes back what the last message to change the quantity did.
func (q *Quantity) undo(message, by *Origin) {
	q.retire(by, func(c *Candidate) bool { return c.Support[0].Source == message })
	q.revive(func(c *Candidate) bool { return c.retiredBy == message })
	q.Changed = by
}

func (q *Quantity) revive(match func(*Candidate) bool) {
	q.Retired = slices.DeleteFunc(q.Retired, func(c *Candidate) bool {
		if match(c) && q.Holds(c.Value) == nil {
			q.Holding = append(q.Holding, c)
			q.struck = slices.DeleteFunc(q.struck, func(v float64) bool { return fact.Same(v, c.Value) })
		}
		return match(c)
	})
}
