package graph

import (
	"math"
	"slices"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// The evidence that two sources mean one quantity has three parts, which add up: how the
// sources stand to each other, how much the name says, and how close the values are.

// enough is the weight at which they do.
const enough = 3

// How two sources stand.
const (
	unrelated = iota // they only share a folder or a template
	inOneScope
	handedInTogether
	tied // one names the other, they are declared to be one design, or they have several specific quantities in common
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
	case a.parallels(b), a.isNumberedApart(b):
		return unrelated
	case together && j.oneDesign, j.accords[[2]*party{a, b}] >= several:
		return tied
	case together && !j.crowded:
		return handedInTogether
	case together && !j.sharesTitle(a, b):
		return unrelated
	}
	return inOneScope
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

// isNumberedApart reports whether two titles give one word different numbers: P-101 and P-205.
func (p *party) isNumberedApart(other *party) bool {
	for i := 1; i < len(p.About); i++ {
		if other.hasOtherNumber(p.About[i-1], p.About[i]) {
			return true
		}
	}
	return false
}

// hasOtherNumber reports whether a source's title has a word with another number after it.
func (o *Origin) hasOtherNumber(word, number string) bool {
	numbered := func(word string) bool { return unicode.IsDigit(rune(word[0])) }
	for i := 1; i < len(o.About) && numbered(number) && !slices.Contains(o.About, number); i++ {
		if o.About[i-1] == word && numbered(o.About[i]) {
			return true
		}
	}
	return false
}

// subject returns the words of a source's title that say what it is about, and not what kind of document it is or what it works out.
func (j *joiner) subject(p *party) []string {
	return slices.DeleteFunc(slices.Clone(p.About), func(word string) bool { return len(word) < 3 || j.reader.IsGenre(word) || p.words[word] })
}

// sharesTitle reports whether either document has a word of the other's subject.
func (j *joiner) sharesTitle(a, b *party) bool {
	return slices.ContainsFunc(j.subject(a), b.HasWord) || slices.ContainsFunc(j.subject(b), a.HasWord)
}

func (j *joiner) isTitledApart(a, b *party) bool {
	return len(j.subject(a)) > 0 && len(j.subject(b)) > 0 && !j.sharesTitle(a, b)
}

func weightOf(n fact.Name) int {
	if n.Specific {
		return 1
	}
	return 0
}

// weighFeed asks more of values that differ, since a link between them is an error on a card.
func (j *joiner) weighFeed(from, to *end, n fact.Name) int {
	if !from.gives(to) && !from.gave(to) {
		// Between documents that come together, two plain words say enough: "FET loss", "total power".
		n.Specific = n.Specific || n.Compound && j.standing(from.party, to.party) == handedInTogether
		return j.weighDifference(from.party, to.party, n, from.figure.Figure, to.figure.Figure)
	}
	standing := j.standing(from.party, to.party)
	vague := !n.Specific && len(n.Words) == 1
	if vague && standing < tied && from.Thread != to.Thread && j.isTitledApart(from.party, to.party) {
		return 0 // a satellite and a cyclist can both weigh 80 kg
	}
	return standing + weightOf(n) + equal
}

func (j *joiner) weighDifference(a, b *party, n fact.Name, x, y fact.Figure) int {
	standing, closeness := j.standing(a, b), closeness(x.SI(), y.SI(), x.Unit.Dimension)
	if standing == inOneScope && j.isTitledApart(a, b) {
		standing = unrelated
	}
	// Tied sources need a specific name or values of a size. Others need both.
	sized := closeness != farApart
	supported := sized && n.Specific
	if standing >= tied {
		supported = sized || n.Specific
	}
	if !supported {
		return 0
	}
	return standing + weightOf(n) + closeness
}

// weighBound gives nothing extra for equal values, since a value need only be of the size of its bound.
func (j *joiner) weighBound(subject, open *end, n fact.Name, bound Statement) int {
	if !open.IsDocument() && isSaidOfAnother(bound, subject.Origin) {
		return 0
	}
	weight := j.standing(subject.party, open.party) + weightOf(n)
	if bound.Unit.Dimension != open.dimension {
		return weight + ofASize // the bound is worked out, as that of a tolerance is
	}
	return weight + closeness(subject.figure.SI(), bound.SI(), open.dimension)
}

// isSaidOfAnother reports whether a message puts its bound on a thing that a document does not have: "on the forklift".
func isSaidOfAnother(bound Statement, doc *Origin) bool {
	if bound.Source == nil {
		return false
	}
	i := slices.IndexFunc(bound.Source.Facts, func(f fact.Fact) bool { return f.Span.Block == bound.Span.Block && f.Span.Start == bound.Span.Start })
	return i >= 0 && slices.ContainsFunc(bound.Source.Facts[i].Context.Groups, func(g fact.Group) bool {
		strange := func(w fact.Word) bool { return w.Thing && !doc.HasWord(w.Text) }
		return (g.Tie == fact.Frame || g.Tie == fact.Owner) && bound.Source.Thread != doc.Thread && slices.ContainsFunc(g.Words, strange)
	})
}

// share reports whether two parties that state one fact of a design are about the same design.
func (j *joiner) share(a, b *party, n fact.Name, x, y fact.Figure) bool {
	if fact.Same(x.SI(), y.SI()) {
		return j.standing(a, b) > unrelated
	}
	return j.weighDifference(a, b, n, x, y) >= enough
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
