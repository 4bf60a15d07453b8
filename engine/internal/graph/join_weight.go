package graph

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// The evidence that two sources mean one quantity has three parts, which add up: how the
// sources stand to each other, how much the name says, and how close the values are.

// enough is the weight at which they do.
const enough = 3

// How two sources stand.
const (
	inOneFolder = iota
	inOneScope
	handedInTogether
	tied // one names the other, or they have several specific quantities in common
)

// How close two values are.
const (
	farApart = iota
	ofASize
	equal
)

func (j *joiner) standing(a, b *party) int {
	const several = 2
	switch together := a.Thread == b.Thread; {
	case a.Refers[b.Stem], b.Refers[a.Stem], together && (!a.IsDocument() || !b.IsDocument()):
		return tied
	case a.parallels(b):
		return inOneFolder
	case j.accords[[2]*party{a, b}] >= several:
		return tied
	case !together:
		return inOneScope
	case j.crowded:
		return inOneFolder
	}
	return handedInTogether
}

// parallels reports whether two documents mostly work out the same results, as two from one template do.
func (p *party) parallels(other *party) bool {
	if p.parallel[other] == nil {
		shared := 0
		for name := range p.derives {
			if other.derives[name] {
				shared++
			}
		}
		p.parallel[other] = new(2*shared > min(len(p.derives), len(other.derives)))
	}
	return *p.parallel[other]
}

func weightOf(n fact.Name) int {
	if n.Specific {
		return 1
	}
	return 0
}

func (j *joiner) weighFeed(from, to *end, n fact.Name) int {
	standing, closeness := j.standing(from.party, to.party), closeness(from.figure.SI(), to.figure.SI(), to.dimension)
	switch {
	case from.gives(to) || from.gave(to):
		closeness = equal
	case closeness == farApart && (standing < tied || !n.Specific):
		return 0
	}
	return standing + weightOf(n) + closeness
}

// weighBound counts no equal value, since a value need only be of the size of its bound.
func (j *joiner) weighBound(subject, open *end, n fact.Name, bound Statement) int {
	weight := j.standing(subject.party, open.party) + weightOf(n)
	if bound.Unit.Dimension == open.dimension {
		weight += closeness(subject.figure.SI(), bound.SI(), open.dimension)
	} else {
		weight += ofASize // the bound is worked out, as that of a tolerance is
	}
	return weight
}

// share reports whether two parties that state one fact of a design with different values are about the same design.
func (j *joiner) share(a, b *party, n fact.Name, x, y fact.Figure) bool {
	standing, closeness := j.standing(a, b), closeness(x.SI(), y.SI(), x.Unit.Dimension)
	return (closeness != farApart || standing == tied) && standing+weightOf(n)+closeness >= enough
}

func closeness(a, b float64, d units.Dimension) int {
	const factor, decibels = 3, 20
	if fact.Within(factor, math.Abs(a), math.Abs(b)) || d.IsLevel() && math.Abs(a-b) <= decibels {
		return ofASize
	}
	return farApart
}

// gives reports whether another end's figure is a result as it is printed, or a rounding of it.
func (e *end) gives(other *end) bool {
	computed := e.figure.Unit.ToSI(e.Reading.Derivations[e.derivation].Computed)
	return other.figure.Repeats(e.figure.SI()) || other.figure.Repeats(computed)
}

// gave reports whether an earlier version of a result's document had another end's figure.
func (e *end) gave(other *end) bool {
	return slices.ContainsFunc(e.Earlier, func(version *Origin) bool {
		return slices.ContainsFunc(version.Facts, func(f fact.Fact) bool {
			return !f.Operand && f.Unit.Dimension == other.dimension && other.figure.Repeats(f.SI())
		})
	})
}
