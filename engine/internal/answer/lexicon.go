package answer

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/question"
	"github.com/threadrev/threadrev/engine/internal/review"
	"github.com/threadrev/threadrev/engine/internal/review/rules"
	"github.com/threadrev/threadrev/engine/internal/workspace"
	"github.com/threadrev/threadrev/sdk/units"
)

// A lexicon is a design as questions name it.
type lexicon struct {
	reader *question.Reader
	nodes  map[*question.Thing]*node
	things map[*node]*question.Thing
	// namesakes counts the nodes that have each label.
	namesakes map[string]int
}

func newLexicon(s *review.Session, e *rules.Explorer, p *Planner) *lexicon {
	facts := s.Policies.Reader
	l := &lexicon{
		reader: &question.Reader{Wording: &s.Policies.Questions, Facts: facts, Meant: p.Meant, Now: p.Now, Requesting: p.Requesting},
		nodes:  map[*question.Thing]*node{}, things: map[*node]*question.Thing{}, namesakes: map[string]int{},
	}
	measures := map[units.Dimension][]string{}
	for word, symbol := range s.Policies.Questions.Measures {
		unit, _ := units.Parse(symbol) // the policies have been checked
		measures[unit.Dimension] = append(measures[unit.Dimension], facts.Words(word)...)
	}
	for _, n := range e.Nodes {
		if n.Shown() {
			t := thingOf(n, s.Policies.Quantities[n.Kind], facts)
			t.Hints = append(t.Hints, measures[n.Unit.Dimension]...)
			nameByCell(t, n, s)
			l.reader.Things, l.nodes[t], l.things[n] = append(l.reader.Things, t), n, t
			if !n.Example {
				l.namesakes[labelOf(n)]++
			}
		}
	}
	l.nameBounds(e.Limits)
	l.reader.Occurs = func(word string) bool {
		return slices.ContainsFunc(s.Dossier.Subjects(), func(doc *workspace.Source) bool { return doc.HasWord(word) })
	}
	for _, family := range s.Dossier.Families {
		for _, doc := range family.Versions {
			l.reader.Files, l.reader.Familiar = append(l.reader.Files, doc.Name), slices.Concat(l.reader.Familiar, doc.About, facts.Words(doc.Name))
		}
	}
	for _, r := range s.Dossier.Reviews {
		l.reader.Familiar = append(l.reader.Familiar, facts.Words(r.Label)...)
	}
	return l
}

// nameBounds lets each bound be called after what it bounds: "the Tj limit", or just "the limit".
func (l *lexicon) nameBounds(limits []*rules.Limit) {
	words, named := slices.Compact(l.reader.Facts.Words(strings.Join(l.reader.Bounds, ", "))), map[*question.Thing]bool{}
	for _, limit := range limits {
		bound, of := l.things[limit.Bound], l.things[limit.Of]
		if bound == nil || of == nil || named[bound] {
			continue
		}
		named[bound] = true
		for _, word := range words {
			for _, name := range append(slices.Clone(of.Names), nil) {
				bound.Titles = append(bound.Titles, append(slices.Clone(name), word))
			}
		}
	}
}

// isBound reports whether a node is a requirement and no more.
func isBound(n *node) bool { return len(n.Quantities) > 0 && n.Quantities[0].Role == graph.Bound }

func labelOf(n *node) string {
	if n.Label != "" {
		return n.Label
	}
	return strings.ToLower(n.Quantities[0].Label)
}

func thingOf(n *node, kind fact.Quantity, facts *fact.Reader) *question.Thing {
	t := &question.Thing{ID: n.ID, Role: roleOf(n), Unit: n.Unit, SI: math.NaN(), Minor: n.Example || !isNamed(n) || isBound(n)}
	if n.Held.Known() {
		t.SI = n.Held.SI
	}
	t.Spellings = slices.Concat([]string{n.Label, kind.Label}, kind.Names, kind.Symbols)
	for _, name := range t.Spellings {
		if words := facts.Words(name); words != nil {
			t.Names = append(t.Names, words)
		}
	}
	t.Hints = facts.Words(strings.Join(kind.Hints, ", "))
	for _, q := range n.Quantities {
		t.Names, t.Spellings = append(t.Names, q.Names...), append(append(t.Spellings, q.Label), q.Aliases...)
	}
	return t
}

// nameByCell lets a cell be named by its address, and told from its namesakes by its sheet.
func nameByCell(t *question.Thing, n *node, s *review.Session) {
	if n.Place == nil {
		return
	}
	if at := s.Source(n.Place.Source).Text.Locate(n.Place.Span); at.Cell != "" {
		t.Hints, t.Places = append(t.Hints, strings.ToLower(at.Cell)), s.Policies.Reader.Words(at.Sheet)
	}
}

func roleOf(n *node) question.Role {
	switch {
	case n.IsSettable():
		return question.Input
	case n.Worked && (n.Held.Known() || n.Review == ""):
		return question.Result
	}
	return question.Stated
}

func (l *lexicon) isInput(n *node) bool { return n.Shown() && l.things[n].Role == question.Input }

func (l *lexicon) nodesOf(things []*question.Thing) (nodes []*node) {
	for _, t := range things {
		nodes = append(nodes, l.nodes[t])
	}
	return nodes
}
