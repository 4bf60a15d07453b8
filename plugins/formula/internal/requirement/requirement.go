// Package requirement reads the words and signs that set a limit.
//
// It asks four things of a sentence: what is the bound, what is the relation,
// what is the subject, and whether the sentence asserts it. The caller decides
// which quantity the subject is.
package requirement

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/program"
)

// A Requirement says that a subject must keep to one bound, or lie between two.
type Requirement struct {
	Subject
	Bounds []Bound
	Force  Force
	// Block, Start and End are the words that set it.
	Block, Start, End int
	// Modal is set if a word such as "shall" makes it one.
	Modal bool
	// Plain is set if its sentence surely demands or bounds something, though the words may have been misread.
	Plain bool
	// Wanted is set if only a word such as "required" makes it one.
	Wanted bool
	// Titled is the side that the bound's own name suggests: 1 for "the 2 W rating", and -1 for "the required 3".
	Titled int
	// Doubt is why it cannot be checked, if it cannot.
	Doubt string
}

// A Subject is what a requirement bounds.
type Subject struct {
	Text string   // as it is written, without articles
	Also []string // other ways that the words give it: without its owner, or by its symbol
	Name naming.Name
	// OfBound is set if it is itself named as a bound: "the required area must be under 6 m²".
	OfBound bool
	// Points is set if the subject is the figure before the offset At: "81 °C, which is below 85 °C".
	Points bool
	At     int
	// Next is set if that figure ends at At, with only a sign between it and the bound.
	Next bool
}

// A Force is how plainly the words set a limit.
type Force uint8

// The forces, from the weakest.
const (
	Extreme  Force = iota // "maximum current: 5 A", which may be a peak that is reached
	Rated                 // "the fuse is rated for 5 A", whose subject is a part
	Compared              // "SF ≥ 2", or "it stays below 85 °C"
	Named                 // "deflection limit: 5 mm", or "it should stay below 85 °C"
	Demanded              // "shall", "must", or an item in a list of requirements
)

// A Bound is one side of a requirement.
type Bound struct {
	Relation string // of the subject to it: <, <=, > or >=
	Amount
}

// Either is the relation of a figure that is only called required, and whose subject is yet to show the side.
const Either = "?"

// An Amount is a figure or a named quantity, which another figure may scale or shift: 85 °C, L/360, 5 V + 2 %.
type Amount struct {
	Figure *expr.Figure // nil if a name stands for it, or if it is zero as in "within ±2 mm"
	Ref    naming.Name
	Op     program.Op // Add, Subtract, Multiply or Divide, if By is set
	By     *expr.Figure
}

func (a *Amount) hasNoFigure() bool { return a.Figure == nil && a.By == nil }

// Why a requirement cannot be checked.
const (
	relative  = "the limit is given relative to something else"
	noSubject = "it is not plain what the requirement bounds"
	worked    = "the limit is a formula with no result"
)
