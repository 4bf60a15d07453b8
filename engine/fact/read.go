package fact

import (
	"maps"
	"slices"

	"github.com/threadrev/threadrev/engine/document"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Setting is what surrounds a message.
type Setting struct {
	// Topic is what its thread is about. Hints count for the quantities that
	// it touches on.
	Topic Topic
	// Addressed is set when the message asks Rev for something.
	Addressed bool
}

// A Topic is a set of quantities that a text could be about.
type Topic map[*quantity]bool

// TopicOf returns the quantities whose topic words occur in the texts.
func (r *Reader) TopicOf(texts ...string) Topic {
	topics := Topic{}
	for _, text := range texts {
		topics.add(r.match(tokenize(text, nil)))
	}
	return topics
}

func (t Topic) add(marks []mark) {
	for _, m := range marks {
		if m.cue == topic || m.cue == name {
			t[m.of] = true
		}
	}
}

// A reading is the state of one pass over a document or a message.
type reading struct {
	reader *Reader
	doc    *document.Document
	style  units.Style
	chat   bool
	sites  []*site
	// corrected is set once a sentence with no figure has said "scratch that".
	corrected bool
	examples  int
}

// Message returns the facts of a chat message, parsed by document.Parse.
func (r *Reader) Message(doc *document.Document, in Setting) []Fact {
	g := &reading{reader: r, doc: doc, style: StyleOf(doc), chat: true}
	topics := Topic{}
	maps.Copy(topics, in.Topic)
	if len(doc.Blocks) > 1 {
		for _, block := range doc.Blocks {
			topics.add(r.match(tokenize(block.Text, nil)))
		}
	}
	for i := 0; i < len(doc.Blocks); i++ {
		if doc.Blocks[i].Kind == document.Row {
			i = g.table(i, topics)
		} else {
			g.prose(i, topics)
		}
	}
	pairReplacements(g.sites)
	readChanges(g.sites, g.corrected)
	g.markChatExamples()
	if in.Addressed {
		g.adoptUnnamed(func(s *site) bool { return s.Change == "" || s.Stance == Tentative })
	}
	return g.facts()
}

// Document returns the facts of a document, in order.
func (r *Reader) Document(doc *document.Document) []Fact {
	g := &reading{reader: r, doc: doc, style: StyleOf(doc)}
	outline := outline{reading: g, title: r.TopicOf(doc.Name)}
	for i := 0; i < len(doc.Blocks); i++ {
		first := len(g.sites)
		switch block := doc.Blocks[i]; block.Kind {
		case document.Heading:
			outline.enter(block, i == 0)
			g.prose(i, outline.topics())
		case document.Row:
			i = g.table(i, outline.topics())
		default:
			outline.notice(g.prose(i, outline.topics()))
			pairReplacements(g.sites[first:])
		}
		outline.place(g.sites[first:])
	}
	g.adoptForExamples()
	g.groupExamples()
	g.weighHints()
	g.adoptUnnamed(func(*site) bool { return true })
	return g.facts()
}

// prose reads a block sentence by sentence, and returns the phrases in it.
func (g *reading) prose(block int, around Topic) []mark {
	text := g.doc.Blocks[block].Text
	figures := units.Scan(text, g.style)
	if len(figures) == 0 && g.chat && len(g.doc.Blocks) == 1 {
		return nil
	}
	var sentences []*sentence
	var marks []mark
	for _, tokens := range splitSentences(text, tokenize(text, figures)) {
		s := g.newSentence(tokens)
		span := document.Span{Block: block, Start: tokens[0].start, End: tokens[len(tokens)-1].end}
		for i, t := range tokens {
			if t.kind == number {
				f := Fact{Figure: newFigure(g.doc, block, 0, figures[t.figure]), Stance: Asserted, Sentence: span}
				s.sites = append(s.sites, &site{Fact: f, in: s, at: i})
			}
		}
		g.corrected = g.corrected || len(s.sites) == 0 && len(tokens) <= 4 && s.has(Correction)
		sentences, marks = append(sentences, s), append(marks, s.marks...)
	}
	if len(figures) > 0 {
		topics := narrow(around, marks)
		for _, s := range sentences {
			g.read(s, topics)
		}
	}
	return marks
}

// narrow returns the topics of a paragraph: its own, and those of its
// surroundings unless it has turned to one of a quantity's Others.
func narrow(around Topic, marks []mark) Topic {
	topics := maps.Clone(around)
	for _, m := range marks {
		if m.cue == other {
			delete(topics, m.of)
		}
	}
	topics.add(marks)
	return topics
}

func (g *reading) newSentence(tokens []token) *sentence {
	return &sentence{reader: g.reader, tokens: tokens, marks: g.reader.match(tokens), chat: g.chat}
}

// maxFigures is more than any sentence states. Past it lies a dump of data,
// which would take quadratic time to read as prose.
const maxFigures = 64

func (g *reading) read(s *sentence, topics Topic) {
	if len(s.sites) == 0 || len(s.sites) > maxFigures {
		return
	}
	s.topics, s.taken = topics, map[int]bool{}
	s.readShapes()
	s.readShifts()
	s.readNames()
	s.readStances()
	s.readJourneys()
	s.dropParts()
	g.sites = append(g.sites, s.sites...)
}

// dropParts lets a total stand for its parts, as in "750 µF, as 3 × 250 µF".
func (s *sentence) dropParts() {
	for _, part := range s.sites {
		if part.Times == nil {
			continue
		}
		for _, total := range s.sites {
			if total != part && total.Unit.Dimension == part.Unit.Dimension && total.Times == nil && total.SI() > part.SI() {
				part.Operand = true
				if total.of == nil && part.of != nil {
					total.is(part.of, part.strong)
				}
			}
		}
	}
}

// facts returns the sites that state a value.
func (g *reading) facts() []Fact {
	facts := make([]Fact, 0, len(g.sites))
	for _, s := range g.sites {
		if s.dropped || s.ranged || !g.chat && s.Shift != "" {
			continue
		}
		if s.of != nil && !s.states(s.of) {
			s.Quantity, s.Elsewhere = "", true
		}
		if s.bounded && s.of == nil && s.Change == "" {
			s.Elsewhere = true
		}
		if !g.chat {
			s.Change, s.Old, s.Doubt = "", nil, false
		}
		facts = append(facts, s.Fact)
	}
	return slices.Clip(facts)
}

// states reports whether s gives q's value, and not a bound on it, one of its
// parts, or a measurement where a calculation is expected.
func (s *site) states(q *quantity) bool {
	start, _ := s.in.clause(s.at)
	switch {
	case s.Operand && s.Times != nil, s.Times != nil && !q.Sums:
		return false
	case q.Result:
		return !s.bounded && !s.in.between(Bound, start, s.at) && !s.in.has(Observed) || s.in.text(s.at-1) == "=" && s.in.text(s.at-2) == ")"
	}
	return !s.bounded || q.Limit || q.Varies
}
