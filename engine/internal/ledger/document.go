package ledger

import (
	"slices"

	"github.com/threadrev/threadrev/engine/fact"
	"github.com/threadrev/threadrev/engine/workspace"
)

// Post enters what a document states. If it is a new version, replaced lists
// the old ones: a value that it keeps stays as it was, holding or retired, so
// that fixing a typo does not reopen a settled question.
func (a *Account) Post(doc *workspace.Source, facts []fact.Fact, replaced []*workspace.Source) {
	inherits := func(c *Candidate) bool { return slices.ContainsFunc(replaced, c.StatedBy) }
	var kept []*Candidate
	for _, f := range facts {
		s := Statement{f, doc}
		if a.yields(s) {
			continue
		}
		a.Heard = append(a.Heard, s)
		switch old, rounded := find(a.Retired, s.Total()), a.rounds(s); {
		case f.Stance == fact.Retired:
			if old == nil && a.Holds(s.Total()) == nil {
				a.Retired = append(a.Retired, &Candidate{Value: s.Total(), Support: []Statement{s}})
			}
		case old != nil && inherits(old) && a.Holds(s.Total()) == nil:
			old.Support = append([]Statement{s}, old.Support...)
		case rounded != nil:
			kept = append(kept, rounded)
		default:
			kept = append(kept, a.add(s))
		}
	}
	if len(facts) > 0 {
		a.retire(doc, func(c *Candidate) bool { return inherits(c) && !slices.Contains(kept, c) })
	}
	for _, old := range replaced {
		a.Withdraw(old, doc)
	}
}

// rounds returns the value, from the same document, that s only rounds: a
// designer who works out 166.7 and goes on with 167 means one thing.
func (a *Account) rounds(s Statement) *Candidate {
	for _, c := range a.Holding {
		if c.StatedBy(s.Source) && !fact.Same(c.Value, s.Total()) && fact.Within(1.005, c.Value, s.Total()) &&
			!a.Quantity.Varies && s.Step > c.Support[0].Step && s.Agrees(s.Unit.FromSI(c.Value)) {
			return c
		}
	}
	return nil
}

// Withdraw takes away a document's support, because of something in by.
func (a *Account) Withdraw(doc, by *workspace.Source) {
	a.retire(by, func(c *Candidate) bool {
		return !slices.ContainsFunc(c.Support, func(s Statement) bool { return s.Source != doc })
	})
	for _, c := range a.Holding {
		c.Support = slices.DeleteFunc(c.Support, func(s Statement) bool { return s.Source == doc })
		c.Lineage = slices.DeleteFunc(c.Lineage, func(s *workspace.Source) bool { return s == doc })
	}
}
