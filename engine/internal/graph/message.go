package graph

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// say enters a message's statements about one quantity.
func (g *Graph) say(q *Quantity, statements []Statement) {
	statements = withoutEchoes(withoutParts(slices.DeleteFunc(statements, func(s Statement) bool { return g.idle(q, s) })))
	firm := slices.DeleteFunc(slices.Clone(statements), func(s Statement) bool { return s.Stance != fact.Asserted || s.Recalled && len(statements) > 1 })
	several := slices.ContainsFunc(firm, func(s Statement) bool { return !fact.Same(s.Total(), firm[0].Total()) })
	for _, s := range statements {
		q.Heard = append(q.Heard, s)
		if !s.Recalled || len(firm) == 0 || q.Holds(s.Total()) == nil || len(statements) == 1 {
			g.enter(q, s, Answers(g.Asks, q.ID, s.Source) && (!several && len(firm) > 0 || s.Change == fact.Replaces))
		}
	}
}

// withoutParts drops the statements that are only a part of a total among them.
// A shift is a part only of a total that says what it was before.
func withoutParts(statements []Statement) []Statement {
	largest, largestChanged := math.Inf(-1), math.Inf(-1)
	for _, s := range statements {
		if s.Stance != fact.Asserted || s.Shift != "" {
			continue
		}
		if largest = max(largest, s.Total()); s.Old != nil {
			largestChanged = max(largestChanged, s.Total())
		}
	}
	return slices.DeleteFunc(statements, func(s Statement) bool {
		total := largest
		if s.Shift != "" {
			total = largestChanged
		}
		return s.Grounds != fact.Named && s.Old == nil && total > 2*s.Total()
	})
}

// withoutEchoes drops a factor that only tells what another figure has said: "a second 47 µF, so it is doubled".
func withoutEchoes(statements []Statement) []Statement {
	scales := func(s Statement) bool { return s.Shift == fact.Scaled }
	if slices.ContainsFunc(statements, func(s Statement) bool {
		return !scales(s) && (s.Shift != "" || s.Change != "" && s.Of.Holds(s.Total()) == nil)
	}) {
		return slices.DeleteFunc(statements, scales)
	}
	if i := slices.IndexFunc(statements, scales); i >= 0 {
		return statements[i : i+1]
	}
	return statements
}

// idle reports whether a statement only mentions a value, and does not give it as the design's.
func (g *Graph) idle(q *Quantity, s Statement) bool {
	switch {
	case s.Change == fact.Replaces || s.Change == fact.Withdraws || s.Change == fact.Restores:
		return false
	case q.restates(s), s.Shift != "" && !s.Doubt && q.reflects(s):
		return true
	case s.Recalled && q.Replaced(s.Total()):
		return true // "the document still says 680"
	case q.Traits.Varies && len(q.Holding) > 0 && q.Holds(s.Total()) == nil:
		// A battery's voltage is different every day.
		return s.Observed || s.Change == "" && (!s.Source.Addressed || s.Grounds != fact.Named)
	}
	measured := s.Observed && (q.Traits.Varies || q.Traits.Reach == fact.InThread)
	return q.yields(s) || measured && !s.Source.Addressed
}

// restates reports whether s only rounds what holds into another unit: 75 km/h "is 46.6 mph".
func (q *Quantity) restates(s Statement) bool {
	return s.Shift == "" && s.Times == nil && q.Holds(s.SI()) == nil && slices.ContainsFunc(q.Holding, func(c *Candidate) bool {
		rounds := fact.Within(1.005, c.Value, s.SI()) || s.Change == "" && fact.Within(1.05, c.Value, s.SI())
		return rounds && c.Support[0].Unit.Symbol != s.Unit.Symbol && units.Agrees(s.Unit.FromSI(c.Value), s.Value, s.Step)
	})
}

// enter applies one statement. It is decisive if its author was asked.
func (g *Graph) enter(q *Quantity, s Statement, decisive bool) {
	if s.Stance == fact.Tentative {
		g.doubt(q, s)
		return
	}
	change, value := g.changeOf(q, s), s.Total()
	others := func(c *Candidate) bool { return !fact.Same(c.Value, value) }
	answer := change == "" && s.Source.Thread == g.Thread && !s.Recalled && s.Grounds != fact.Presumed
	chooses := answer || change == fact.Replaces || change == fact.Corrects
	var lineage []*Origin
	switch {
	case !decisive && (q.decidedOtherwise(s) || s.Source.Decides && change != fact.Replaces):
		g.contest(q, s)
		return
	case change == fact.Shifts:
		q.shift(s)
		return
	case change == fact.Restores:
		q.restore(s.Source, value)
	case change == fact.Withdraws:
		q.strike(s.Source, value)
		return
	case decisive && (chooses || q.Holds(value) != nil):
		lineage = q.retire(s.Source, others)
		if change == fact.Replaces && !fact.Same(s.Old.SI(), value) {
			q.strike(s.Source, s.Old.SI())
		}
	case change == fact.Replaces && !fact.Same(s.Old.SI(), value):
		lineage = q.strike(s.Source, s.Old.SI())
	case change == fact.Corrects && q.lastBy(s) != nil:
		if last := q.lastBy(s); others(last) {
			lineage = q.strike(s.Source, last.Value)
		}
	case change != "" && !q.isStruck(value):
		lineage = q.retire(s.Source, func(c *Candidate) bool {
			return others(c) && !slices.ContainsFunc(c.Support, func(earlier Statement) bool {
				// A document that comes with the update is not before it.
				alongside := earlier.Source.Message() == s.Source.Key && (earlier.Source == s.Source || q.Traits.Reach != fact.InThread)
				return alongside || s.overlooks(earlier)
			})
		})
	}
	// A change, or a firm word from the doubter, settles a doubt.
	q.retire(s.Source, func(c *Candidate) bool {
		if !c.Doubt || !others(c) {
			return false
		}
		fromDoubter := c.Support[0].Source != s.Source && c.Support[0].Source.Author.ID == s.Source.Author.ID
		return change != "" || fromDoubter
	})
	if c := q.add(s); len(c.Lineage) == 0 {
		c.Lineage = lineage
	}
}

// decidedOtherwise reports whether s goes against someone else's recorded decision.
func (q *Quantity) decidedOtherwise(s Statement) bool {
	return slices.ContainsFunc(q.Holding, func(c *Candidate) bool {
		return (s.Change == fact.Withdraws) == fact.Same(c.Value, s.Total()) &&
			slices.ContainsFunc(c.Support, func(by Statement) bool { return by.Source.Decisive && by.Source.Author.ID != s.Source.Author.ID })
	})
}

// contest enters a statement that may not retire what it goes against.
func (g *Graph) contest(q *Quantity, s Statement) {
	if s.Doubt = s.Shift != ""; s.Doubt {
		g.doubt(q, s)
	} else if s.Change != fact.Withdraws {
		q.add(s)
	}
}

// changeOf returns what a statement does here, which may be more than its words say.
func (g *Graph) changeOf(q *Quantity, s Statement) fact.Change {
	undoes := s.Change == fact.Withdraws || s.Change == fact.Restores
	toRev := s.Source.Addressed || s.Source.Thread == g.Thread && !s.Recalled
	switch {
	case s.Shift == "" && !undoes && s.Old != nil && q.knows(*s.Old) != nil:
		return fact.Replaces
	case s.Change == "" && q.Traits.Reach == fact.InThread && (toRev || q.lastBy(s) != nil):
		return fact.Updates // the terms of a request are those that it was last given
	}
	return s.Change
}

// overlooks reports whether s only introduces a document, and so is no reply to
// what someone else has said in another thread.
func (s Statement) overlooks(earlier Statement) bool {
	return s.Source.Carries && earlier.Source.Thread != s.Source.Thread && earlier.Source.Author.ID != s.Source.Author.ID
}

// strike retires a value by name. To state it again is then a conflict.
func (q *Quantity) strike(by *Origin, value float64) []*Origin {
	q.struck = append(q.struck, value)
	return q.retire(by, func(c *Candidate) bool { return fact.Same(c.Value, value) })
}

func (q *Quantity) isStruck(value float64) bool {
	return slices.ContainsFunc(q.struck, func(v float64) bool { return fact.Same(v, value) })
}

// lastBy returns the value that "scratch that" takes back: the last that its
// author gave in chat or, if only one holds, in a document.
func (q *Quantity) lastBy(s Statement) *Candidate {
	for _, earlier := range slices.Backward(q.Heard) {
		own := earlier.Source != s.Source && earlier.Source.Author.ID == s.Source.Author.ID && earlier.Stance == fact.Asserted
		if c := q.Holds(earlier.Total()); own && c != nil && (!earlier.Source.IsDocument() || len(q.Holding) == 1) {
			return c
		}
	}
	return nil
}

// doubt enters a tentative statement, which retires nothing.
func (g *Graph) doubt(q *Quantity, s Statement) {
	requested := slices.ContainsFunc(q.Holding, func(c *Candidate) bool { return !c.Support[0].Source.IsDocument() })
	vacant := len(q.Holding) == 0 || q.Traits.Reach == fact.InThread && !requested
	switch {
	case vacant && s.Shift == "" && s.Source.Addressed && s.Source.Thread == g.Thread:
		q.Holding = nil // "would we make it at 22 m/s?" has no other value to go on
		q.add(s)
	case !s.Doubt:
	case s.Shift != "":
		for _, base := range slices.Clone(q.Holding) {
			if c := shifted(base, s); !base.Doubt && c.Value > 0 && q.Holds(c.Value) == nil {
				c.Doubt = true
				q.Holding = append(q.Holding, c)
			}
		}
	case q.Holds(s.Total()) == nil:
		q.Holding = append(q.Holding, &Candidate{Value: s.Total(), Support: []Statement{s}, Doubt: true})
	}
}
