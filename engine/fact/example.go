package fact

import (
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/document"
)

// An outline follows the headings above the block being read.
type outline struct {
	reading *reading
	title   Topic
	path    []section
}

type section struct {
	level   int
	topics  Topic
	example int
}

func (o *outline) enter(heading document.Block, title bool) {
	for len(o.path) > 0 && o.path[len(o.path)-1].level >= heading.Level {
		o.path = o.path[:len(o.path)-1]
	}
	s := o.reading.newSentence(tokenize(heading.Text, nil))
	next := section{level: heading.Level, topics: narrow(o.topics(), s.marks)}
	if len(o.path) > 0 {
		next.example = o.path[len(o.path)-1].example
	}
	if title {
		o.title.add(s.marks) // a test report's values are its design
	} else if s.has(ExampleCue) {
		next.example = o.reading.newExample()
	}
	o.path = append(o.path, next)
}

func (o *outline) topics() Topic {
	if len(o.path) == 0 {
		return o.title
	}
	return o.path[len(o.path)-1].topics
}

// notice lets a paragraph set the topic for the rest of its section.
func (o *outline) notice(marks []mark) {
	if len(o.path) == 0 {
		o.title.add(marks)
		return
	}
	last := &o.path[len(o.path)-1]
	last.topics = maps.Clone(last.topics)
	last.topics.add(marks)
}

// place puts sites in their section's example, if it is one.
func (o *outline) place(sites []*site) {
	for _, s := range sites {
		if len(o.path) > 0 && s.Example == 0 {
			s.Example = o.path[len(o.path)-1].example
		}
	}
}

func (g *reading) newExample() int {
	g.examples++
	return g.examples
}

// supposes reports whether s is outright an example's value, not the design's.
func (s *site) supposes() bool {
	start, end := s.in.clause(s.at)
	return s.Stance == Tentative || s.in.between(ExampleCue, start, end) || !s.in.chat && s.in.between(ExampleCue, 0, s.at)
}

func (g *reading) markChatExamples() {
	for _, s := range g.sites {
		if s.Stance != Tentative && s.Example == 0 && (s.supposes() || s.in.before(Instance, s.at) && s.Change == "") {
			s.Example = 1 + s.Sentence.Block + s.Sentence.Start
		}
	}
}

// adoptForExamples names an example's figures, which need not be near the design's.
func (g *reading) adoptForExamples() {
	for _, q := range g.reader.quantities {
		for _, s := range g.sites {
			if q.Unnamed == Near && s.free(q) && (s.Example != 0 || s.supposes() || s.in.before(Instance, s.at)) {
				s.is(q, false)
			}
		}
	}
}

// groupExamples finds the worked examples in running text. One starts at a
// sentence that supposes an input, and lasts until that input is given another
// value, or to the end of the paragraph that holds its result.
func (g *reading) groupExamples() {
	design := map[*quantity][]*site{}
	for _, s := range g.sites {
		if s.input() && s.Example == 0 && !s.supposes() && !s.in.before(Instance, s.at) {
			design[s.of] = append(design[s.of], s)
		}
	}
	known := map[*quantity][]float64{}
	for q, sites := range design {
		known[q] = values(sites)
	}
	var opener *site
	answered := false
	for _, sentence := range g.sentences() {
		starts := func(s *site) bool {
			// "For a 680 µF bus" is the design, unless the design is far from it.
			instance := s.in.before(Instance, s.at) && len(known[s.of]) > 0 && !near(1.5, s.total(), known[s.of])
			return s.input() && s.Example == 0 && (s.supposes() || instance) && !near(1+1e-9, s.total(), known[s.of])
		}
		if i := slices.IndexFunc(sentence, starts); i >= 0 {
			opener, answered = sentence[i], false
			opener.Example = g.newExample()
		} else if opener != nil && g.ends(opener, answered, sentence) {
			opener = nil
		}
		for _, s := range sentence {
			if s.Stance == Tentative {
				s.Stance = Asserted
			}
			if opener != nil && s.Example == 0 && !(s.input() && s.of == opener.of && near(1+1e-9, s.total(), known[s.of])) {
				s.Example = opener.Example
				answered = answered || s.of != nil && s.of.Result
			}
		}
	}
}

func (s *site) input() bool {
	return s.of != nil && !s.of.Result && s.Stance != Retired && s.states(s.of)
}

func (g *reading) ends(opener *site, answered bool, next []*site) bool {
	from, to := opener.Span.Block, next[0].Span.Block
	if to != from && (answered || to > from+2 || g.doc.Blocks[to].Locator.Section != g.doc.Blocks[from].Locator.Section) {
		return true
	}
	return slices.ContainsFunc(next, func(s *site) bool { return s.of == opener.of && !Same(s.total(), opener.total()) })
}

// sentences returns the sites sentence by sentence.
func (g *reading) sentences() [][]*site {
	var groups [][]*site
	start := 0
	for i := range g.sites {
		if i+1 == len(g.sites) || g.sites[i+1].Sentence != g.sites[start].Sentence {
			groups, start = append(groups, g.sites[start:i+1]), i+1
		}
	}
	return groups
}
