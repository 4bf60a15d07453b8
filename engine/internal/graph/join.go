package graph

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// Sources meet by name: one's result feeds another's input, and one's requirement bounds another's
// value. A name is not enough, since unrelated designs have a mass too. See docs/limits.md.

// A party is one reading of a source, as the others see it.
type party struct {
	Subject

	Reading Reading
	ends    []end // one for each quantity of the reading
	// derives holds the names of its results, and words the keywords of those.
	words    map[string]bool
	derives  map[sharedName]bool
	parallel map[*party]*bool
	// needed marks the quantities that the graph takes from a neighbour.
	needed []bool
	// reading is the index of its reading in the graph, once it is bound.
	reading int
}

// An end is one of a party's quantities, which a join could start or end at.
type end struct {
	*party

	index     int
	names     []fact.Name
	dimension units.Dimension
	// figure is its first statement, and has no source if the quantity is open.
	figure Statement
	// derivation is the index of the one that gives it, or -1.
	derivation int
	// bounds is set if it is only a limit's bound.
	bounds bool
	// twin is the same figure in its source's other reading, or nil.
	twin *end
}

// A join says that to is the quantity that from gives.
type join struct{ from, to *end }

type joiner struct {
	parties []*party

	crowded, oneDesign bool

	reader *fact.Reader
	// named finds ends by their names, and ending by the last words of those.
	named, ending map[sharedName][]*end
	// accords counts, for two parties, the specific names that they give one value, or that one bounds for the other.
	accords map[[2]*party]int
}

// mostNamesakes is more quantities than one design gives one name. Past it, the name tells nothing.
const mostNamesakes = 64

func newJoiner(e Evidence) *joiner {
	j := &joiner{
		crowded: e.Crowded, oneDesign: e.OneDesign, reader: e.Reader,
		named: map[sharedName][]*end{}, ending: map[sharedName][]*end{}, accords: map[[2]*party]int{},
	}
	for _, s := range e.Subjects {
		for _, r := range s.Readings {
			j.parties = append(j.parties, &party{Subject: s, Reading: r, words: map[string]bool{}, derives: map[sharedName]bool{}, parallel: map[*party]*bool{}, needed: make([]bool, len(r.Quantities))})
		}
	}
	several := slices.ContainsFunc(j.parties, func(p *party) bool { return p.Origin != j.parties[0].Origin })
	for i := 0; i < len(j.parties) && several; i++ {
		j.place(j.parties[i], e.Reader.Name)
	}
	j.pairTwins()
	for _, p := range j.parties {
		j.enrol(p)
	}
	for _, p := range j.parties {
		for i := range p.ends {
			j.countAccords(&p.ends[i])
		}
	}
	return j
}

// place makes an end for each of a party's quantities.
func (j *joiner) place(p *party, name func(string) fact.Name) {
	r := p.Reading
	p.ends = make([]end, len(r.Quantities))
	for i, read := range r.Quantities {
		p.ends[i] = end{party: p, index: i, derivation: -1, dimension: parseUnit(read.Unit).Dimension}
		if statements := p.statements(i); len(statements) > 0 {
			p.ends[i].figure, p.ends[i].dimension = statements[0], statements[0].Unit.Dimension
		}
		for _, text := range namesOf(read) {
			// One letter means something else in every document.
			if n := name(text); len(n.Key()) > 1 {
				p.ends[i].names = append(p.ends[i].names, n)
			}
		}
	}
	for _, l := range r.Limits {
		p.ends[l.Bound].bounds = !l.Chosen
	}
	for i, d := range r.Derivations {
		p.ends[d.Of].derivation = i
	}
}

// enrol lets the others find a party's ends by name.
func (j *joiner) enrol(p *party) {
	for i := range p.ends {
		e := &p.ends[i]
		for _, n := range e.names {
			if e.isOpen() || e.bounds {
				break
			}
			key := sharedName{n.Key(), e.dimension}
			if j.named[key] = appendOnce(j.named[key], e); e.derivation >= 0 {
				p.derives[key], p.words[n.Keyword] = true, true
			}
			for w := 1; w < len(n.Words); w++ {
				tail := sharedName{strings.Join(n.Words[w:], ""), e.dimension}
				j.ending[tail] = appendOnce(j.ending[tail], e)
			}
		}
	}
}

func appendOnce(ends []*end, e *end) []*end {
	if len(ends) > 0 && ends[len(ends)-1] == e {
		return ends
	}
	return append(ends, e)
}

func (e *end) isOpen() bool { return e.figure.Source == nil }

// isCopyOf reports whether e is a stated value that repeats another end's result.
func (e *end) isCopyOf(result *end) bool {
	return result.derivation >= 0 && e.derivation < 0 && result.gives(e)
}

func (e *end) instance() string { return e.Reading.Quantities[e.index].Instance }

// foreign returns those of some ends that are in other documents than e's, or none if there are too many to tell anything.
func (e *end) foreign(ends []*end) []*end {
	if len(ends) > mostNamesakes {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(ends), func(o *end) bool { return o.Origin == e.Origin || o.Family != "" && o.Family == e.Family })
}

func (j *joiner) countAccords(e *end) {
	for _, n := range e.names {
		for _, other := range e.foreign(j.named[sharedName{n.Key(), e.dimension}]) {
			if n.Specific && (e.isOpen() || e.isCopyOf(other)) {
				j.accords[[2]*party{e.party, other.party}]++
				j.accords[[2]*party{other.party, e.party}]++
			}
		}
	}
}

// feeds finds the result that each input repeats, and the results that an input may be meant for but differs from.
func (j *joiner) feeds() (joins, doubts []join) {
	for _, p := range j.parties {
		for i := range p.ends {
			if to := &p.ends[i]; to.derivation < 0 && !to.isOpen() {
				if from, weight := j.feederOf(to); weight >= enough {
					joins = append(joins, join{from, to})
				} else if weight == enough-1 && !p.Neighbour && !from.gives(to) && !p.parallels(from.party) {
					doubts = append(doubts, join{from, to})
				}
			}
		}
	}
	return joins, doubts
}

// feederOf returns the result that has the best claim to be an input. The weight is 0 if there is none, or there are two.
func (j *joiner) feederOf(to *end) (best *end, most int) {
	tied := false
	for _, n := range to.names {
		key := sharedName{n.Key(), to.dimension}
		for _, from := range j.calledBy(to, n) {
			if from.derivation < 0 || !from.IsDocument() || to.derives[key] {
				continue
			}
			// A longer or shorter name will do only with the same value.
			alike := slices.Contains(j.named[key], from) || from.gives(to) || from.gave(to)
			if !alike || !j.areOfOneThing(from, to, n) {
				continue
			}
			n.Compound = n.Compound || from.instance() != ""
			if weight := j.weighFeed(from, to, n); weight > most {
				best, most, tied = from, weight, false
			} else if weight == most && from != best {
				tied = true
			}
		}
	}
	if tied {
		return nil, 0
	}
	return best, most
}

// areOfOneThing reports whether two ends that share a name are of the same part. A name may say which: "radio power".
func (j *joiner) areOfOneThing(a, b *end, n fact.Name) bool {
	if a.instance() == "" {
		a, b = b, a
	}
	isInstance := func(name string) bool { return strings.EqualFold(name, a.instance()) }
	return isInstance(b.instance()) ||
		b.instance() == "" && (j.reader.Name(label(a.Reading.Quantities[a.index])).Key() == n.Key() || slices.ContainsFunc(b.Reading.Quantities[b.index].Names, isInstance))
}

// bounded finds what each open requirement bounds.
func (j *joiner) bounded() (joins []join) {
	for _, p := range j.parties {
		joined := map[int]bool{}
		for i := 0; i < len(p.Reading.Limits) && p.ends != nil; i++ {
			l := p.Reading.Limits[i]
			if to := &p.ends[l.Of]; to.isOpen() && to.derivation < 0 && !joined[l.Of] {
				joined[l.Of] = true
				for _, from := range j.subjectsOf(to, p.ends[l.Bound].figure) {
					joins = append(joins, join{from, to})
				}
			}
		}
	}
	return joins
}

// subjectsOf returns the quantities that have a requirement's name: the results, or else the stated values.
func (j *joiner) subjectsOf(open *end, bound Statement) (subjects []*end) {
	for _, n := range open.names {
		for _, e := range j.calledBy(open, n) {
			if j.weighBound(e, open, n, bound) >= enough && !slices.Contains(subjects, e) {
				subjects = append(subjects, e)
			}
		}
	}
	stated := func(e *end) bool { return e.derivation < 0 }
	if results := slices.DeleteFunc(slices.Clone(subjects), stated); len(results) > 0 {
		return results
	}
	return subjects
}

// calledBy returns the ends with a name. Failing that, a specific name will do for the one
// quantity whose name says more or less: "deflection" for "tip deflection".
func (j *joiner) calledBy(open *end, n fact.Name) []*end {
	found := open.foreign(j.named[sharedName{n.Key(), open.dimension}])
	if len(found) > 0 || !n.Specific {
		return found
	}
	found = open.foreign(j.ending[sharedName{n.Key(), open.dimension}])
	for w := 1; len(found) == 0 && slices.Contains(n.Words[w:], n.Keyword); w++ {
		found = open.foreign(j.named[sharedName{strings.Join(n.Words[w:], ""), open.dimension}])
	}
	if slices.ContainsFunc(found, func(e *end) bool { return !slices.Equal(e.names[0].Words, found[0].names[0].Words) }) {
		return nil
	}
	return found
}
