// Package equation evaluates the formulas that policies state, with units.
//
// Unlike the reader of documents it guesses nothing: what could be meant in two
// ways is a fault. Evaluating a formula on values that are not yet known finds
// every fault of syntax and dimension, so the loader and the sandbox share this code.
package equation

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/threadrev/threadrev/sdk/units"
)

// A Scope holds the values and the tables that formulas can name.
type Scope struct {
	values map[string]amount
	tables map[string]*table
}

// A Fault is a mistake in a formula, at bytes [Start, End) of its text.
type Fault struct {
	Start, End int
	Reason     string
	// Unknown is the name that is not in scope, if that is the mistake.
	Unknown string
	// Row and Column say which cell of a table has the text.
	Row, Column int
}

func (f *Fault) Error() string { return f.Reason }

// Declare adds a value that is not yet known.
func (s *Scope) Declare(name, unit string) error { return s.Set(name, math.NaN(), unit) }

// Set adds a value.
func (s *Scope) Set(name string, value float64, unit string) error {
	u, err := units.Parse(unit)
	if err == nil {
		s.add(name, amountIn(value, u))
	}
	return err
}

func (s *Scope) add(name string, a amount) {
	if s.values == nil {
		s.values = map[string]amount{}
	}
	// A name never counts as a constant, so that a formula is judged alike whatever its values.
	a.constant = false
	s.values[name] = a
}

// AddConstant adds a value that is evaluated with no names in scope, so that a unit in it
// cannot be taken for a name. Unless unit is nil, it must be in that unit.
func (s *Scope) AddConstant(name, text string, unit *string) *Fault {
	alone := new(Scope)
	out, fault := alone.Define(name, text, unit)
	if s.add(name, alone.values[name]); fault == nil && out.Err != nil {
		return &Fault{End: len(text), Reason: out.Err.Error()}
	}
	return fault
}

// An Outcome is what a formula comes to.
type Outcome struct {
	// Value is in the unit that was asked for, or else in SI units. It is NaN if some value is not known, or if Err is set.
	Value float64
	// Err says why there is no value, although the formula is sound.
	Err error
	// Uses lists the values and the tables that it names.
	Uses []string
}

// Define evaluates a formula and, unless name is empty, lets later ones use it. Unless unit is nil, the formula must be in that unit.
func (s *Scope) Define(name, formula string, unit *string) (Outcome, *Fault) {
	p := &parser{Scope: s, text: formula}
	a := p.whole()
	out := Outcome{Value: a.si, Err: a.err, Uses: p.uses}
	if unit != nil {
		u, err := units.Parse(*unit)
		if err != nil {
			return out, &Fault{End: len(formula), Reason: err.Error()}
		}
		wanted := amountIn(a.si, u)
		if reason := a.unlike(wanted); reason != "" {
			p.fail(0, len(formula), "it comes to "+a.kind()+", but must be "+wanted.kindIn(u)+reason)
		}
		a.dimension, a.zeros, a.turns, out.Value = wanted.dimension, wanted.zeros, wanted.turns, tidy(u.FromSI(a.si), u)
	}
	// A formula with a fault is still declared, or each use of it would be reported too.
	if a.kindUnknown = unit == nil && (a.kindUnknown || p.fault != nil); name != "" {
		s.add(name, a)
	}
	return out, p.fault
}

// tidy drops the noise of binary arithmetic, so that a value on its limit is not past it.
func tidy(value float64, u units.Unit) float64 {
	const digits = 12
	if math.Abs(value) < 1e-12*math.Abs(u.Offset) {
		return 0
	}
	tidied, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // it reads what it writes
	return tidied
}

// Margin returns by how much a value is below a bound.
func Margin(value, bound float64) float64 {
	scale := math.Pow(10, 11-math.Ceil(math.Log10(max(math.Abs(value), math.Abs(bound), 1e-100))))
	return tidy(math.Round((bound-value)*scale)/scale, units.One()) + 0 // never −0
}

// Names returns all that a formula can use.
func (s *Scope) Names() []string {
	return slices.Sorted(slices.Values(slices.Concat(functions, slices.Collect(maps.Keys(s.values)), slices.Collect(maps.Keys(s.tables)))))
}

// CheckName says why a formula could not use a name for something new, or returns nil.
func (s *Scope) CheckName(name string) error {
	switch {
	case name == "" || nameEnd(name, 0) < len(name):
		return errors.New("a name starts with a letter, and has only letters, digits and underscores")
	case name == "pi" || name == "π" || name == "turn" || slices.Contains(s.Names(), name):
		return errors.New("that name already has a meaning here")
	}
	return nil
}
