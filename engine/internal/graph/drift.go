package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// Drift is how far a graph has moved from a basis.
type Drift int

// The drifts, from none.
const (
	Steady Drift = iota
	// Reissued: a document has a new version, with the same values and results.
	Reissued
	// Narrowed: a conflict has been settled for a value that was computed.
	Narrowed
	// Moved: the finding can no longer be relied on.
	Moved
)

// A Difference is what has changed since a basis.
type Difference struct {
	Drift   Drift
	Changes []Change
}

// A Change is what has happened to one quantity.
type Change struct {
	// Clause says so, without a subject who did it.
	Clause string
	// Of is the quantity, and Before and After quote its values. All are empty for a calculation that has been corrected.
	Of            *Quantity
	Before, After string
	// By is the newest source to change the quantity, which for a deletion is not the cause.
	By *Origin
	// Was holds the keys of the sources of its earlier values.
	Was []string
	// Said is the statement in chat that made it, if one did.
	Said *Statement
	// Settled is set if one value is left, and Amends if it is a calculation in chat that has been corrected.
	Settled, Amends bool
}

// Clauses returns those of the changes.
func (d Difference) Clauses() []string {
	return each(d.Changes, func(c Change) string { return c.Clause })
}

// Settles reports whether each quantity that has changed is left with one value.
func (d Difference) Settles() bool {
	return !slices.ContainsFunc(d.Changes, func(c Change) bool { return !c.Settled })
}

// Since compares the graph with a basis. A doubt that has come up since makes no difference.
func (g *Graph) Since(b Basis) (diff Difference) {
	if !slices.Equal(g.documents(), b.Documents) {
		diff.Drift = Reissued
	}
	// A limit that someone sets from outside the documents is news too.
	bounds := map[*Quantity]bool{}
	for _, l := range g.Limits {
		bounds[l.Bound] = l.Of != nil && l.Bound != nil && l.Bound.IsWatched()
	}
	for _, q := range g.Quantities {
		before, known := b.Quantities[q.ID]
		if !known && !q.FromPolicy() {
			switch {
			case q.isMoved():
				before.Values = q.printed()
			case !bounds[q] || q.Home.UnderReview:
				continue
			}
		}
		drift, clause := g.compare(q, before.Values)
		repeated := slices.ContainsFunc(diff.Changes, func(c Change) bool { return c.Clause == clause })
		if diff.Drift = max(diff.Drift, drift); drift >= Narrowed && !repeated {
			was := slices.Concat(each(before.Values, func(v Value) []string { return v.Sources })...)
			diff.Changes = append(diff.Changes, Change{Clause: clause, Of: q, Before: list(before.Values), After: list(q.firm(before.Values)), By: q.Changed, Was: was, Said: q.lastChange(), Settled: q.Settled()})
		}
	}
	for id, held := range b.Quantities {
		// A new version may only have renamed it, and the claims show whether a result moved. A value from chat is lost either way.
		if g.byID[id] == nil && slices.ContainsFunc(held.Values, func(v Value) bool { return diff.Drift == Steady || slices.ContainsFunc(v.Sources, isMessage) }) {
			diff.Drift = Moved
		}
	}
	if amended := g.amendedSince(b); len(amended) > 0 || !contains(g.claims, b.Claims) {
		diff.Drift, diff.Changes = Moved, append(diff.Changes, amended...)
	}
	return diff
}

// isMessage tells a message's key, CHANNEL/TS, from a document's, which adds the file.
func isMessage(key string) bool { return strings.Count(key, "/") == 1 }

// contains reports whether one sorted list has each item of another, as often.
func contains(all, some []uint64) bool {
	for _, item := range some {
		i, found := slices.BinarySearch(all, item)
		if !found {
			return false
		}
		all = all[i+1:]
	}
	return true
}

// printed returns the values that q's own source gives it.
func (q *Quantity) printed() (values []Value) {
	for _, f := range q.Expected {
		values = append(values, Value{SI: f.SI(), Text: f.String()})
	}
	return values
}

// firm returns the values that hold, less the doubts that have come up since some earlier ones.
func (q *Quantity) firm(before []Value) []Value {
	return slices.DeleteFunc(q.Held().Values, func(v Value) bool { return v.Doubt && !has(before, v) })
}

func (g *Graph) compare(q *Quantity, before []Value) (Drift, string) {
	now := q.firm(before)
	added := slices.ContainsFunc(now, func(v Value) bool { return !has(before, v) })
	dropped := slices.ContainsFunc(before, func(v Value) bool { return !has(now, v) })
	unsaid := g.unsaid(q, before)
	settled := q.Changed != nil && !q.Changed.IsDocument() && !unsaid
	switch {
	case !added && !dropped && !unsaid:
		return Steady, ""
	case len(before) == 0:
		return Moved, fmt.Sprintf("%s is now given as %s", q.Label, list(now))
	case len(now) == 0:
		return Moved, "nothing now gives " + q.Label
	case (added || dropped && !settled) && q.Label == Unnamed:
		return Moved, fmt.Sprintf("the %s is now %s", list(before), list(now))
	case added || dropped && !settled:
		return Moved, fmt.Sprintf("%s is now %s (it was %s)", q.Label, list(now), list(before))
	case unsaid:
		return Moved, "a message no longer gives " + q.Label
	}
	return Narrowed, fmt.Sprintf("%s is %s", q.Label, list(now))
}

// unsaid reports whether a message that supported a value has since been
// deleted, or edited so that it does not.
func (g *Graph) unsaid(q *Quantity, before []Value) bool {
	for _, v := range before {
		for _, key := range v.Sources {
			if !isMessage(key) {
				continue
			}
			i := slices.IndexFunc(g.history, func(step *Step) bool { return step.Source.Key == key })
			if i < 0 && g.Truncated {
				continue // it may only have aged out
			}
			stillGives := func(s Statement) bool { return s.Of == q && (s.Shift != "" || fact.Same(s.Total(), v.SI)) }
			if i < 0 || g.history[i].Source.Edited != "" && !slices.ContainsFunc(slices.Concat(g.history[i].printed, g.history[i].said), stillGives) {
				return true
			}
		}
	}
	return false
}

func has(values []Value, v Value) bool {
	return slices.ContainsFunc(values, func(other Value) bool { return fact.Same(other.SI, v.SI) })
}

func list(values []Value) string { return strings.Join(Held{Values: values}.Texts(), " or ") }
