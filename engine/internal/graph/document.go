package graph

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// maxValues is more values than a design gives one quantity. A document with
// more is a log, and its further readings are heard but are no candidates.
const maxValues = 64

// post enters what a document states. If it is a new version, replaced lists
// the old ones: a value that it keeps stays as it was, holding or retired, so
// that fixing a typo does not reopen a settled question.
func (q *Quantity) post(doc *Origin, statements []Statement, replaced []*Origin) {
	inherits := func(c *Candidate) bool { return slices.ContainsFunc(replaced, c.StatedBy) }
	kept, most := map[*Candidate]bool{}, len(q.Holding)+len(q.Retired)+maxValues
	for _, s := range statements {
		if q.yields(s) {
			continue
		}
		q.Heard = append(q.Heard, s)
		old, held := find(q.Retired, s.Total()), q.Holds(s.Total())
		if old == nil && held == nil && len(q.Holding)+len(q.Retired) >= most {
			continue
		}
		switch rounded := q.rounds(s); {
		case s.Stance == fact.Retired:
			if old == nil && held == nil {
				q.Retired = append(q.Retired, &Candidate{Value: s.Total(), Support: []Statement{s}})
			}
		case old != nil && inherits(old) && held == nil:
			if !old.StatedBy(doc) {
				old.Support = slices.Insert(old.Support, 0, s)
			}
		case rounded != nil:
			kept[rounded] = true
		default:
			kept[q.add(s)] = true
		}
	}
	if len(statements) > 0 {
		q.retire(doc, func(c *Candidate) bool { return inherits(c) && !kept[c] })
	}
	for _, old := range replaced {
		q.withdraw(old, doc)
	}
}

// rounds returns the value, from the same document, that s only rounds: a
// designer who works out 166.7 and goes on with 167 means one thing.
func (q *Quantity) rounds(s Statement) *Candidate {
	if q.Traits.Varies {
		return nil
	}
	value := s.Total()
	for _, c := range q.Holding {
		nearly := fact.Within(1.005, c.Value, value) && !fact.Same(c.Value, value)
		if nearly && s.Step >= c.Support[0].Step && s.Agrees(s.Unit.FromSI(c.Value)) && c.StatedBy(s.Source) {
			return c
		}
	}
	return nil
}

// withdraw takes away a document's support, because of something in by.
func (q *Quantity) withdraw(doc, by *Origin) {
	q.retire(by, func(c *Candidate) bool {
		return !slices.ContainsFunc(c.Support, func(s Statement) bool { return s.Source != doc })
	})
	for _, c := range q.Holding {
		c.Support = slices.DeleteFunc(c.Support, func(s Statement) bool { return s.Source == doc })
		c.Lineage = slices.DeleteFunc(c.Lineage, func(s *Origin) bool { return s == doc })
	}
}
