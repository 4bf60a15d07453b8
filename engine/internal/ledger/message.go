package ledger

import (
	"slices"

	"github.com/threadrev/threadrev/engine/fact"
	"github.com/threadrev/threadrev/engine/workspace"
)

// Say enters what a message says.
func (l *Ledger) Say(message *workspace.Source) {
	said := map[*Account][]Statement{}
	for _, f := range message.Facts {
		if f.Example != 0 || f.Operand || f.Stance == fact.Retired && f.Change != fact.Withdraws {
			continue
		}
		s := Statement{f, message}
		if a := l.attribute(&s); a != nil {
			said[a] = append(said[a], s)
		}
	}
	for a, statements := range said {
		firm := slices.DeleteFunc(slices.Clone(statements), func(s Statement) bool { return s.Stance != fact.Asserted })
		several := slices.ContainsFunc(firm, func(s Statement) bool { return !fact.Same(s.Total(), firm[0].Total()) })
		for _, s := range statements {
			a.Heard = append(a.Heard, s)
			l.enter(a, s, Answers(l.asks, a.Quantity.Name, message) && (!several || s.Change == fact.Replaces))
		}
	}
}

// enter applies one statement. It is decisive if its author was asked.
func (l *Ledger) enter(a *Account, s Statement, decisive bool) {
	if s.Stance == fact.Tentative {
		l.suppose(a, s)
		return
	}
	change, value := s.Change, s.Total()
	others := func(c *Candidate) bool { return !fact.Same(c.Value, value) }
	if change == "" && a.Quantity.Reach == fact.InThread && s.Source.Addressed {
		change = fact.Updates // a request's own parameters are the newest request's
	}
	var lineage []*workspace.Source
	switch {
	case change == fact.Shifts:
		a.shift(s)
		return
	case change == fact.Withdraws:
		a.strike(s.Source, value)
		return
	case decisive && (change == fact.Replaces || change == fact.Corrects || a.Holds(value) != nil):
		lineage = a.retire(s.Source, others)
		if change == fact.Replaces {
			a.strike(s.Source, s.Old.SI())
		}
	case change == fact.Replaces && !fact.Same(s.Old.SI(), value):
		lineage = a.strike(s.Source, s.Old.SI())
	case change == fact.Corrects && a.lastBy(s) != nil:
		if last := a.lastBy(s); others(last) {
			lineage = a.strike(s.Source, last.Value)
		}
	case change != "" && !slices.ContainsFunc(a.struck, func(v float64) bool { return fact.Same(v, value) }):
		lineage = a.retire(s.Source, func(c *Candidate) bool {
			return others(c) && !slices.ContainsFunc(c.Support, func(earlier Statement) bool {
				return earlier.Source.IsDocument() || earlier.Source == s.Source
			})
		})
	}
	// A change, or a firm word from the doubter, settles a doubt.
	a.retire(s.Source, func(c *Candidate) bool {
		return c.Doubt && others(c) && (change != "" || c.Support[0].Source != s.Source && c.Support[0].Source.Author.ID == s.Source.Author.ID)
	})
	if c := a.add(s); len(c.Lineage) == 0 {
		c.Lineage = lineage
	}
}

// strike retires a value by name. To state it again is then a conflict.
func (a *Account) strike(by *workspace.Source, value float64) []*workspace.Source {
	a.struck = append(a.struck, value)
	return a.retire(by, func(c *Candidate) bool { return fact.Same(c.Value, value) })
}

// lastBy returns the value that "scratch that" takes back: the last that its
// author gave in chat or, if only one holds, in a document.
func (a *Account) lastBy(s Statement) *Candidate {
	for _, earlier := range slices.Backward(a.Heard) {
		own := earlier.Source != s.Source && earlier.Source.Author.ID == s.Source.Author.ID && earlier.Stance == fact.Asserted
		if c := a.Holds(earlier.Total()); own && c != nil && (!earlier.Source.IsDocument() || len(a.Holding) == 1) {
			return c
		}
	}
	return nil
}

// suppose enters a tentative statement, which retires nothing.
func (l *Ledger) suppose(a *Account, s Statement) {
	switch {
	case len(a.Holding) == 0 && s.Shift == "" && s.Source.Addressed && s.Source.Thread == l.thread:
		a.add(s) // "would we make it at 22 m/s?" has no other value to go on
	case !s.Doubt:
	case s.Shift != "":
		for _, base := range slices.Clone(a.Holding) {
			if c := shifted(base, s); !base.Doubt && c.Value > 0 && a.Holds(c.Value) == nil {
				c.Doubt = true
				a.Holding = append(a.Holding, c)
			}
		}
	case a.Holds(s.Total()) == nil:
		a.Holding = append(a.Holding, &Candidate{Value: s.Total(), Support: []Statement{s}, Doubt: true})
	}
}

// shift moves every value that holds.
func (a *Account) shift(s Statement) {
	var moved []*Candidate
	for _, base := range a.Holding {
		if c := shifted(base, s); !base.Doubt && c.Value > 0 {
			moved, a.struck = append(moved, c), append(a.struck, base.Value)
		}
	}
	if len(moved) > 0 {
		a.retire(s.Source, func(*Candidate) bool { return true })
		a.Holding = moved
	}
}

// Formula returns how a relative statement's value follows from its base a and
// its own figure b.
func (s Statement) Formula() string {
	formula, _ := s.shiftOf(1)
	return formula
}

func shifted(base *Candidate, s Statement) *Candidate {
	_, value := s.shiftOf(base.Value)
	return &Candidate{Value: value, Support: []Statement{s}, Base: base, Lineage: slices.Clone(base.Lineage)}
}

func (s Statement) shiftOf(a float64) (formula string, value float64) {
	b, proportional := s.SI(), s.Unit.Symbol == "%"
	switch {
	case proportional && s.Shift == fact.More:
		return "a * (1 + b)", a * (1 + b)
	case proportional && s.Shift == fact.Less:
		return "a * (1 - b)", a * (1 - b)
	case proportional && s.Shift == fact.Overstated:
		return "a / (1 + b)", a / (1 + b)
	case proportional:
		return "a / (1 - b)", a / (1 - b)
	case s.Shift == fact.More || s.Shift == fact.Understated:
		return "a + b", a + b
	}
	return "a - b", a - b
}
