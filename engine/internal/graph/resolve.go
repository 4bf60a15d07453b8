package graph

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
)

// resolve finds the quantity that each of a message's figures is about, if any.
func (g *Graph) resolve(message *Origin) (statements []Statement) {
	const nearby = 12 // figures, between a total and its part
	for i, f := range message.Facts {
		if f.Operand || f.Stance == fact.Retired && f.Change != fact.Withdraws {
			continue
		}
		s := Statement{Fact: f, Source: message, called: digestWords(f.Subject)}
		if f.Example != 0 {
			s.Of = g.instanceIn(&s)
		} else if s.Of = g.bySum(&s, message.Facts[max(0, i-nearby):min(len(message.Facts), i+nearby+1)]); s.Of == nil {
			s.Of = g.attribute(&s)
		}
		if s.Of == nil {
			continue
		}
		for _, q := range g.measured[s.Of.Unit.Dimension] {
			if said := s; q.repeats(s.Of) && q.Home != message {
				said.Of = q
				statements = append(statements, said)
			}
		}
	}
	return statements
}

// repeats reports whether chat could not tell two quantities apart: they have one name and one value.
func (q *Quantity) repeats(other *Quantity) bool {
	same := func(a, b *Candidate) bool { return fact.Same(a.Value, b.Value) }
	return q == other || q.Feeder == other.ID || other.Feeder == q.ID || len(q.Names) > 0 && q.Role == other.Role && strings.EqualFold(q.Label, other.Label) && len(q.Holding) > 0 && slices.EqualFunc(q.Holding, other.Holding, same)
}

// attribute finds the quantity that a statement is about, or nil. It may give
// the statement the units that its author left out.
func (g *Graph) attribute(s *Statement) *Quantity {
	if s.aboutAnotherModel() {
		return nil
	}
	here := s.Source.Thread == g.Thread
	named := g.Quantity(s.Quantity)
	if named != nil && s.Grounds == fact.Presumed && s.Change != "" && len(named.Holding) > 0 {
		named, s.Quantity, s.Grounds = nil, "", fact.Hinted // a change must earn its place by its value
	}
	if named == nil {
		named = g.bySubject(*s, here, Input)
	}
	q := named
	if s.Old != nil && (named == nil || named.knows(*s.Old) == nil) {
		q = cmp.Or(g.byOldValue(*s, here, named), named)
	}
	if q == nil && s.Change != fact.Replaces && s.Quantity == "" && !s.PlainlyOther {
		q = g.byValue(*s, here)
	}
	if q == nil || !here && !q.hearsFromAfar(*s) || !q.supplyUnits(s, here) || !q.plausible(*s, here) {
		return nil
	}
	// Time that has passed is the value itself if it is of that size, and otherwise adds to it.
	if s.Elapsed && len(q.Holding) > 0 && s.Old == nil && 2*s.SI() <= q.Holding[0].Value {
		s.Shift, s.Change = fact.More, fact.Shifts
	}
	s.points = s.Shift != "" && slices.ContainsFunc(q.figures(), func(f fact.Figure) bool { return f.Unit.Symbol == "%" })
	return q
}

// byOldValue finds the one quantity that had the Y of "X, not Y". A named old value is
// the strongest evidence, so it outweighs a name that fits a quantity which never had it.
func (g *Graph) byOldValue(s Statement, here bool, named *Quantity) *Quantity {
	var inputs, others []*Quantity
	for _, q := range g.candidates(s) {
		switch {
		case q.knows(*s.Old) == nil || !q.couldBe(s, here, named):
		case q.Role == Input:
			inputs = append(inputs, q)
		case q.Role != Result || q.sharesWordWith(s) || len(s.Subject) == 0:
			others = append(others, q)
		}
	}
	if len(inputs) == 0 {
		inputs = others
	}
	if worded := slices.DeleteFunc(slices.Clone(inputs), func(q *Quantity) bool { return !q.sharesWordWith(s) }); len(worded) > 0 {
		inputs = worded
	}
	if len(inputs) == 0 || slices.ContainsFunc(inputs, func(q *Quantity) bool { return !q.repeats(inputs[0]) }) {
		return nil
	}
	return inputs[0]
}

// instanceIn finds the instance that a statement about an example changes.
func (g *Graph) instanceIn(s *Statement) *Quantity {
	here := s.Source.Thread == g.Thread
	if s.Change == "" || s.aboutAnotherModel() {
		return nil
	}
	q := g.bySubject(*s, here, Instance)
	if s.Old != nil && (q == nil || q.knows(*s.Old) == nil) {
		q = g.byOldValue(*s, here, nil)
	}
	if q == nil || q.FromPolicy() || !q.supplyUnits(s, here) {
		return nil
	}
	return q
}

// aboutAnotherModel reports whether s is said of one model, such as the KS-3, in
// a channel that is named for another.
func (s Statement) aboutAnotherModel() bool {
	name := s.Source.Channel.Name
	return s.Model != "" && designation.MatchString(name) && !strings.Contains(strings.ReplaceAll(name, "-", ""), s.Model)
}

var designation = regexp.MustCompile(`(^|-)[a-z]{2,3}-?\d{1,2}(-|$)`)

// plausible reports whether a value is of the quantity's size, where the words
// alone leave room for it to be some other thing's.
func (q *Quantity) plausible(s Statement, here bool) bool {
	figures := q.figures()
	named := here && s.Grounds == fact.Named
	sure := named && s.Change != "" || here && s.Source.Addressed || !q.FromPolicy() || s.Old != nil && q.knows(*s.Old) != nil
	return sure || s.Shift != "" || s.Elapsed && here || len(figures) == 0 || slices.ContainsFunc(figures, func(f fact.Figure) bool {
		return q.Traits.Near(f.SI(), s.Total()) || named && fact.Within(absurd, f.SI(), s.Total())
	})
}

// absurd is the factor past which a passing remark is not meant, whatever it names.
const absurd = 30

// figures returns the values that the quantity is known by.
func (q *Quantity) figures() []fact.Figure {
	var figures []fact.Figure
	for _, c := range q.Holding {
		figures = append(figures, c.Figure())
	}
	return append(figures, q.Expected...)
}

// knows returns the quantity's figure that f repeats, with or without its unit.
func (q *Quantity) knows(f fact.Figure) *fact.Figure {
	figures := q.figures()
	i := slices.IndexFunc(figures, func(known fact.Figure) bool {
		return f.Unit.Dimension == q.Unit.Dimension && fact.Same(known.SI(), f.SI()) || f.Bare() && fact.Same(known.Value, f.Value)
	})
	if i < 0 {
		return nil
	}
	return &figures[i]
}

// couldBe reports whether the words of "X, not Y" allow it to be about an
// quantity that has Y. In the thread they need only not rule it out.
func (q *Quantity) couldBe(s Statement, here bool, named *Quantity) bool {
	if s.Unit.Dimension != q.Unit.Dimension && !s.Bare() {
		return false
	}
	if !q.FromPolicy() {
		return q.sharesWordWith(s) || named != nil && named.ID == q.Kind || named == nil && here && (!s.Bare() || len(s.Subject) == 0)
	}
	distinctive, suggested := q.Traits.Unnamed == fact.Near, s.Suggests == q.ID
	// Few things in one thread share a value as particular as 330 Ω, or one that its request gave.
	particular := here && !s.Bare() && (s.Old.Value >= 10*s.Old.Precision() || q.Traits.Reach == fact.InThread)
	if s.PlainlyOther || named != nil && !here || named == nil && (s.Quantity != "" || s.MaybeOther && !suggested && !particular) && !distinctive {
		return false
	}
	if s.Bare() && !q.Unit.Dimension.IsZero() && len(s.Subject) > 0 && !suggested {
		return false // "room 820, not 680"
	}
	return here || s.Quantity == "" && !s.MaybeOther && !s.Bare() && (distinctive || len(s.Subject) == 0)
}

// hearsFromAfar reports whether a statement from another thread counts. What
// someone puts into a request of their own is not news about the design.
func (q *Quantity) hearsFromAfar(s Statement) bool {
	switch {
	case s.Grounds == fact.Presumed:
		return false
	case q.Traits.Reach == fact.InThread:
		announced := s.Source.Thread.TS == s.Source.TS && !s.Source.Addressed
		return announced && s.Change != "" && len(q.Holding) > 0 && (s.Old == nil || q.knows(*s.Old) != nil)
	case !q.FromPolicy():
		return s.Change != ""
	}
	return s.Change != "" || !s.Source.Addressed
}

// supplyUnits gives bare numbers the unit that the quantity's figures have, and
// reports whether s is then a value of the quantity's dimension.
func (q *Quantity) supplyUnits(s *Statement, here bool) bool {
	if s.Old != nil && s.Old.Bare() {
		old := *s.Old
		if known := q.knows(old); known != nil {
			old.Unit = known.Unit
		} else if !s.Bare() && (s.Unit.Symbol != "%" || old.Value > 1) {
			old.Unit = s.Unit
		}
		s.Old = &old
	}
	if s.Bare() && (here || s.Change != "") {
		figures := q.figures()
		if i := slices.IndexFunc(figures, func(f fact.Figure) bool { return fact.Within(3, f.Value, s.Value) }); i >= 0 {
			s.Unit = figures[i].Unit
		}
	}
	return s.Unit.Dimension == q.Unit.Dimension || s.Shift != "" && s.Unit.Symbol == "%"
}
