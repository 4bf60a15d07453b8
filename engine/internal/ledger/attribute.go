package ledger

import (
	"math"
	"slices"
	"time"

	"github.com/threadrev/threadrev/engine/fact"
)

// attribute finds the account that a statement is about, or nil. It may give
// the statement the units that its author left out.
func (l *Ledger) attribute(s *Statement) *Account {
	here := s.Source.Thread == l.thread
	named := l.Account(s.Quantity)
	if named == nil {
		named = l.bySubject(*s, here)
	}
	a := named
	if s.Old != nil && (named == nil || named.knows(*s.Old) == nil) {
		if other := l.only(func(a *Account) bool { return a.knows(*s.Old) != nil && a.couldBe(*s, here, named) }); other != nil {
			a = other
		}
	}
	if a == nil && s.Old == nil && s.Quantity == "" && !s.Elsewhere {
		a = l.byValue(*s, here)
	}
	if a == nil || !here && !a.hearsFromAfar(*s) || !a.supplyUnits(s, here) {
		return nil
	}
	return a
}

func (l *Ledger) only(match func(*Account) bool) *Account {
	var found *Account
	for _, a := range l.accounts {
		if match(a) {
			if found != nil {
				return nil
			}
			found = a
		}
	}
	return found
}

// figures returns the values that the account is known by.
func (a *Account) figures() []fact.Figure {
	var figures []fact.Figure
	for _, c := range a.Holding {
		f := c.Support[0].Figure
		for base := c.Base; base != nil; base = base.Base {
			f = base.Support[0].Figure
		}
		f.Value = f.Unit.FromSI(c.Value)
		figures = append(figures, f)
	}
	return append(figures, a.expected...)
}

// knows returns the account's figure that f repeats, with or without its unit.
func (a *Account) knows(f fact.Figure) *fact.Figure {
	figures := a.figures()
	i := slices.IndexFunc(figures, func(known fact.Figure) bool {
		return f.Unit.Dimension == a.Unit.Dimension && fact.Same(known.SI(), f.SI()) || f.Bare() && fact.Same(known.Value, f.Value)
	})
	if i < 0 {
		return nil
	}
	return &figures[i]
}

// couldBe reports whether the words of "X, not Y" allow it to be about an
// account that has Y. In the thread they need only not rule it out.
func (a *Account) couldBe(s Statement, here bool, named *Account) bool {
	if s.Unit.Dimension != a.Unit.Dimension && !s.Bare() {
		return false
	}
	if a.Names != nil {
		related := slices.ContainsFunc(a.Names, func(name []string) bool { return overlap(name, s.Subject) > 0 })
		return named == nil && (related || here && (!s.Bare() || len(s.Subject) == 0))
	}
	if s.Foreign || named != nil && !here {
		return false
	}
	if s.Bare() && !a.Unit.Dimension.IsZero() && len(s.Subject) > 0 {
		return false // "room 820, not 680"
	}
	return here || s.Quantity == "" && !s.Elsewhere && !s.Bare() && (a.Quantity.Unnamed == fact.Near || len(s.Subject) == 0)
}

// bySubject finds the one quantity of a document's own that a statement names.
func (l *Ledger) bySubject(s Statement, here bool) *Account {
	best, most, tied := (*Account)(nil), 0, false
	for _, a := range l.accounts {
		if a.Names == nil || s.Unit.Dimension != a.Unit.Dimension && !s.Bare() {
			continue
		}
		fit := 0
		for _, name := range a.Names {
			fit = max(fit, fits(name, s.Subject, here))
		}
		if fit > most {
			best, most, tied = a, fit, false
		} else if fit == most {
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

// fits scores how well a subject gives a name. "Current" will do for "load
// current" in its thread, but "fan current" never does.
func fits(name, subject []string, here bool) int {
	shared := overlap(name, subject)
	brief := len(name) == 1 && len(name[0]) < 3
	switch {
	case shared == 0 || brief && !here:
		return 0
	case shared == len(name) && shared == len(subject):
		return 2*shared + 1
	case shared == len(name) && shared > 1, shared == len(subject) && here:
		return 2 * shared
	case len(name) == 2 && len(name[0]) == 1 && slices.Contains(subject, name[1]):
		return 1 // I_load is the load current, since the units agree
	}
	return 0
}

func overlap(a, b []string) int {
	count := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			count++
		}
	}
	return count
}

// byValue places a figure that has no name by the company it keeps: in the
// thread, or right after its author last spoke of the quantity.
func (l *Ledger) byValue(s Statement, here bool) *Account {
	var best *Account
	least, tied := math.Inf(1), false
	for _, a := range l.accounts {
		distinctive := a.Quantity.Unnamed == fact.Near
		if !here && !a.followsOn(s) || len(a.Holding) == 0 {
			continue
		}
		distance := math.Inf(1)
		switch answering := Answers(l.asks, a.Quantity.Name, s.Source); {
		case a.knows(s.Figure) != nil && s.Shift == "" && (answering || !s.Bare() && (distinctive || len(s.Subject) == 0)):
			distance = 0
		case s.Bare() && (!answering || s.Change == ""), !s.Bare() && s.Unit.Dimension != a.Unit.Dimension:
		case s.Bare():
			distance = a.distance(func(f fact.Figure) float64 { return s.Value / f.Value })
		case s.Shift != "" && (distinctive || len(s.Subject) == 0) && s.SI() < a.Holding[0].Value && s.Unit.Symbol != "%":
			distance = 0
		case s.Shift == "" && (distinctive || answering || len(s.Subject) == 0 && (s.Change != "" || s.Doubt)):
			distance = a.distance(func(f fact.Figure) float64 { return s.SI() / f.SI() })
		}
		if distance < least {
			best, least, tied = a, distance, false
		} else if distance == least {
			tied = true
		}
	}
	if tied || least > math.Log(2) {
		return nil
	}
	return best
}

func (a *Account) distance(ratio func(fact.Figure) float64) float64 {
	least := math.Inf(1)
	for _, f := range a.figures() {
		if r := ratio(f); r > 0 {
			least = min(least, math.Abs(math.Log(r)))
		}
	}
	return least
}

// followsOn reports whether s corrects what its author said that day in that channel.
func (a *Account) followsOn(s Statement) bool {
	return s.Change == fact.Corrects && slices.ContainsFunc(a.Heard, func(earlier Statement) bool {
		return earlier.Source.Author.ID == s.Source.Author.ID && earlier.Source.Channel.ID == s.Source.Channel.ID &&
			s.Source.TS.Time().Sub(earlier.Source.TS.Time()) < 24*time.Hour
	})
}

// hearsFromAfar reports whether a statement from another thread counts. What
// someone puts into a request of their own is not news about the design.
func (a *Account) hearsFromAfar(s Statement) bool {
	switch {
	case a.Quantity.Reach == fact.InThread:
		announced := s.Source.Thread.TS == s.Source.TS && !s.Source.Addressed
		return announced && s.Change != "" && len(a.Holding) > 0 && (s.Old == nil || a.knows(*s.Old) != nil)
	case a.Names != nil:
		return s.Change != ""
	}
	return s.Change != "" || !s.Source.Addressed
}

// supplyUnits gives bare numbers the unit that the account's figures have, and
// reports whether s is then a value of the account's dimension.
func (a *Account) supplyUnits(s *Statement, here bool) bool {
	if s.Old != nil && s.Old.Bare() {
		old := *s.Old
		if known := a.knows(old); known != nil {
			old.Unit = known.Unit
		} else if !s.Bare() && (s.Unit.Symbol != "%" || old.Value > 1) {
			old.Unit = s.Unit
		}
		s.Old = &old
	}
	if s.Bare() && (here || s.Change != "") {
		figures := a.figures()
		if i := slices.IndexFunc(figures, func(f fact.Figure) bool { return fact.Within(3, f.Value, s.Value) }); i >= 0 {
			s.Unit = figures[i].Unit
		}
	}
	return s.Unit.Dimension == a.Unit.Dimension || s.Shift != "" && s.Unit.Symbol == "%"
}
