// Package question reads what someone asks about a design: the kind of question, the
// things that it names and the values that it gives them. It knows none of the
// words: those come from a policy, as a Wording, and from the design, as Things.
package question

import (
	"time"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Kind is what a question asks Rev to do.
type Kind string

// The kinds. Each has a cue of the same name.
const (
	Changes   Kind = "changes"
	WorstCase Kind = "worst_case"
	Solve     Kind = "solve"
	Sweep     Kind = "sweep"
	Rank      Kind = "rank"
	Why       Kind = "why"
	WhatIf    Kind = "what_if"
	Depends   Kind = "depends"
	Margin    Kind = "margin"
	Calculate Kind = "calculate"
	Value     Kind = "value"
)

// Kinds lists them in the order in which they are tried.
var Kinds = []Kind{Calculate, Changes, WorstCase, Solve, Sweep, Rank, Why, WhatIf, Depends, Margin, Value}

// A Thing is something in a design that a question can name.
type Thing struct {
	ID string
	// Names holds the words of each name, and Hints other words that may stand for it.
	Names [][]string
	Hints []string
	// Titles are names that count only if they are said whole.
	Titles [][]string
	// Places are words that only say where it is, and so count beside a name alone.
	Places []string
	// Spellings tell apart the symbols that differ only in their case.
	Spellings []string
	Role      Role
	// Minor marks one that is only a bound, belongs to an example or has no name, and so yields to any other that fits.
	Minor bool
	Unit  units.Unit
	// SI is its value, or NaN if it has none.
	SI float64
}

// A Role is the part that a thing plays.
type Role int

// The roles.
const (
	Stated Role = iota // nothing follows from it
	Input
	Result
)

// A Question is one request in a message.
type Question struct {
	// Kind is empty if it was not understood.
	Kind Kind
	// Subject is what it is about, and Focus holds any results or bounds that it names besides.
	Subject *Thing
	Focus   []*Thing
	// Settings stand in for the values that hold, whatever the kind. BuildsOn adds those of the last what-if.
	Settings []Setting
	BuildsOn bool

	Axes       []Axis
	Tolerances []Tolerance
	// Goal is the value that a search is for, or the one that the asker takes the subject to have.
	Goal *Setting
	// Direction is 1 for the largest value, -1 for the smallest, and otherwise 0.
	Direction int
	Sum       *Sum
	// Versions are the files or the versions that are named. Since is zero unless a time is.
	Versions []string
	Since    time.Time

	// Unread is a part of it that has been left out, or empty.
	Unread document.Span
	// Doubt is set if it cannot be answered until the asker says more.
	Doubt *Doubt
}

// A Setting gives a thing a value, which may be relative to the one that it has.
type Setting struct {
	*Thing

	Value fact.Fact
}

// An Axis gives an input several values: those that are listed, or else those of a range.
type Axis struct {
	*Thing

	Values []fact.Fact
	// Ranged is set if Values has the two ends, or none. Around is then a tolerance to take them from, if one is given.
	Ranged bool
	Around *Tolerance
	// Step is the distance between points, and Points their number. Either may be missing.
	Step   *fact.Figure
	Points int
}

// A Tolerance lets a value lie below and above the one that it has. Each is a percentage or a difference, and its sign does not count.
type Tolerance struct {
	// Thing is nil if it is for every input.
	*Thing

	Below, Above fact.Figure
}

// A Sum is arithmetic to be worked out.
type Sum struct {
	At      document.Span
	Formula string
	// Things and Figures give the formula's symbols their values.
	Things  map[string]*Thing
	Figures map[string]fact.Figure
	// Unit is the one that is asked for, if any.
	Unit string
}

// A Doubt is a part of a question that could not be settled.
type Doubt struct {
	Reason Reason
	At     document.Span
	// Options are the things that it may be about.
	Options []*Thing
}

// A Reason says what is in doubt.
type Reason int

// The reasons.
const (
	Ambiguous  Reason = iota // it could be any of the options
	Unfamiliar               // it is only like the options' names
	Unplaced                 // it is a figure that fits no input
	WrongUnit                // it is a figure of another kind than the option
	NeedsUnit                // it is a figure that could be read in two units
	Unsigned                 // it is a percentage that may be a rise or a fall
	Several                  // it gives the option several values, where the kind takes one
	Repeated                 // it gives the option a second value
)
