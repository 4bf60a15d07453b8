// Package program holds a calculation that has been read, and works it out again.
//
// A program is plain arithmetic on numbered quantities. Units, ambiguous
// notation and all words were settled when it was compiled.
package program

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Program gives the value of a quantity, or the margin of a limit.
type Program struct {
	Kind Kind
	Of   int // the quantity, unless it is a limit
	Code Code

	// Side is 1 if a limit's bound is a ceiling, and -1 if it is a floor. Its code ends in Margin.
	// If Printed has a step, it stands for the bounded value until that moves or changes the verdict.
	Side int

	// The rest is for a Result.
	Printed units.Result
	Spread  units.Spread
	Verdict Verdict // on the values that it was read with
	Whole   int     // 1 if its author went on with the next whole number up, and -1 if down
}

// A Kind says what a program's value is.
type Kind byte

// The kinds, as they are encoded.
const (
	Result      Kind = 'r' // to be judged against a printed figure
	Formula     Kind = 'f' // with no printed figure
	Limit       Kind = 'l' // a margin that may be zero
	StrictLimit Kind = 's' // a margin that must be positive
)

// A Verdict is how well a printed result holds.
type Verdict uint8

// The verdicts.
const (
	Holds Verdict = iota
	LooselyRounded
	WrongUnit
	Wrong
)

// Outcome returns v as the contract words it.
func (v Verdict) Outcome(computed float64) sdk.Outcome {
	o := [...]sdk.Outcome{
		Holds:          {Verdict: sdk.VerdictOK},
		LooselyRounded: {Verdict: sdk.VerdictNote, Note: sdk.NoteRounding},
		WrongUnit:      {Verdict: sdk.VerdictNote, Note: sdk.NoteUnit},
		Wrong:          {Verdict: sdk.VerdictError},
	}[v]
	o.Computed = Tidy(computed)
	return o
}

// A Case gives some quantities other values, and gathers the results that move with them.
type Case struct {
	given  map[int]bool
	values map[int]float64 // NaN for a result that has none
	split  map[int]bool    // the results that have none because a count is no longer whole
}

// NewCase returns a case in which all other quantities are as they were read.
func NewCase(values ...sdk.Value) Case {
	c := Case{given: make(map[int]bool, len(values)), values: make(map[int]float64, len(values)), split: map[int]bool{}}
	for _, v := range values {
		c.given[v.Quantity], c.values[v.Quantity] = true, v.Value
	}
	return c
}

// Withhold leaves a quantity with no value for the programs that follow.
func (c Case) Withhold(quantity int) { c.values[quantity] = math.NaN() }

// Run works p out. If its result has moved, later programs of the case use the new one.
func (c Case) Run(p *Program) sdk.Outcome {
	read := p.Code.Value(nil)
	now := read
	if len(c.values) > 0 {
		now = p.Code.Value(c.values)
	}
	finite := !math.IsNaN(now) && !math.IsInf(now, 0)
	moved := !finite || !(math.Abs(now-read) <= 1e-9*math.Abs(now))
	split := !finite && slices.ContainsFunc(p.Code, func(s Step) bool { return s.Op == Operand && c.split[s.Quantity] })
	if moved && (p.Kind == Result || p.Kind == Formula) && !c.given[p.Of] {
		if c.values[p.Of] = p.passedOn(read, now); !finite {
			c.Withhold(p.Of)
		}
		c.split[p.Of] = split || finite && math.IsNaN(c.values[p.Of])
	}
	switch {
	case split:
		return sdk.Outcome{Error: "it rests on a count that is no longer a whole number"}
	case !finite && p.awaits(c):
		return sdk.Outcome{Error: "nothing gives a value to what it bounds"}
	case !finite:
		return sdk.Outcome{Error: "it has no finite value"}
	case p.Kind == Formula:
		return sdk.Outcome{Computed: Tidy(now)}
	case p.Kind == Result && moved:
		return counted(p.judge(read, now).Outcome(now), p.passedOn(read, now))
	case p.Kind == Result:
		return counted(p.Verdict.Outcome(read), p.passedOn(read, read))
	}
	return p.compare(c, now)
}

// counted adds the whole number that a count is rounded to, if it is.
func counted(o sdk.Outcome, passed float64) sdk.Outcome {
	if passed == math.Trunc(passed) && Tidy(passed) != o.Computed {
		o.Whole = &passed
	}
	return o
}

// passedOn returns the value that later workings take from a result that has moved.
// A count is passed on whole. It is NaN if that takes knowing which way its author rounds.
func (p *Program) passedOn(read, now float64) float64 {
	const many = 100 // from here on, one more or less hardly shows in a later result
	switch {
	case p.Whole > 0:
		return ceil(now)
	case p.Whole < 0:
		return floor(now)
	case !p.isCount(read):
		return now
	case p.keepsCount(read, now):
		return p.Printed.Value
	case floor(now) == ceil(now), math.Abs(now) >= many:
		return math.Round(now)
	}
	return math.NaN()
}

// isCount reports whether p's author printed a count of whole things, to the last one.
func (p *Program) isCount(read float64) bool {
	return p.Printed.Count && p.Verdict == Holds && math.Abs(read-p.Printed.Value) < 1
}

// keepsCount reports whether the printed count stands, whether its author rounds to the nearest or
// always to the same side. A count that was exact shows no side, so it stands only while it is exact.
func (p *Program) keepsCount(read, now float64) bool {
	side := func(v float64) float64 { return floor(v) + ceil(v) }
	return math.Round(now) == p.Printed.Value && (side(now) == side(read) || floor(now) == ceil(now))
}

// judge compares a result that has moved with the printed one.
func (p *Program) judge(read, now float64) Verdict {
	agreement := p.Printed.Agreement(now, p.Spread)
	gap, before, half := math.Abs(now-p.Printed.Value), math.Abs(read-p.Printed.Value), p.Printed.Step/2
	whole := p.Whole != 0 || p.isCount(read)
	switch {
	case p.Whole != 0 && p.passedOn(read, now) == p.Printed.Value, p.Whole == 0 && whole && p.keepsCount(read, now):
		return Holds
	// Truncation and loose rounding are allowed for the original result, but not for one that a change has moved.
	case whole, agreement == units.Differs, gap > half && gap-before > half:
		return Wrong
	case p.Verdict == WrongUnit:
		return WrongUnit
	case agreement == units.Loosely:
		return LooselyRounded
	}
	return Holds
}
