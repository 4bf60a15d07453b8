package fact

import (
	"context"
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Setting is what surrounds a message.
type Setting struct {
	// Topic is what its thread is about. Hints count for the quantities that
	// it touches on.
	Topic Topic
	// Addressed is set when the message asks Rev for something.
	Addressed bool
	// Struck holds what it has struck out, and Prompt what the question before it was about.
	Struck []string
	Prompt []Group
}

// A reading is the state of one pass over a document or a message.
type reading struct {
	reader          *Reader
	doc             *document.Document
	style           units.Style
	chat, addressed bool
	// passages holds each block's sentences. A table's rows have none.
	passages []passage
	// spoken holds all of a message's, with or without figures.
	spoken []*sentence
	sites  []*site
	// announced is what a short sentence with no figure says of the rest: "Scratch that."
	announced Change
	examples  int
}

// A Message is all that is read from a chat message.
type Message struct {
	Facts    []Fact
	Reply    Reply
	Pointers []Pointer
}

// Message reads a chat message, parsed by document.Parse.
func (r *Reader) Message(doc *document.Document, in Setting) Message {
	m := r.message(doc, in)
	for i := 0; i < len(r.others) && (len(m.Facts) > 0 || slices.ContainsFunc(doc.Blocks, func(b document.Block) bool { return hasDigit(b.Text) })); i++ {
		m.Facts = r.others[i].merge(m.Facts, r.others[i].message(doc, in).Facts, true)
	}
	return m
}

func (r *Reader) message(doc *document.Document, in Setting) (m Message) {
	g := &reading{reader: r, doc: doc, style: StyleOf(doc), chat: true, addressed: in.Addressed}
	survey := g.survey(context.Background()) // a message is short
	if m.Reply = g.reply(); slices.ContainsFunc(g.spoken, (*sentence).couldPoint) {
		m.Pointers = r.Pointers(doc)
	}
	if slices.ContainsFunc(g.spoken, (*sentence).couldCount) {
		m.Facts = g.chatFacts(survey, in)
	}
	return m
}

func (g *reading) chatFacts(survey *census, in Setting) []Fact {
	ctx, doc := context.Background(), g.doc
	topics := survey.topics(in.Topic)
	for i := 0; i < len(doc.Blocks); i++ {
		if doc.Blocks[i].Kind == document.Row {
			i = g.table(i, topics)
		} else {
			g.prose(ctx, i, topics)
		}
	}
	pairReplacements(g.sites)
	g.readStruck(in.Struck)
	readChanges(g.sites, g.announced)
	g.markChatExamples()
	if in.Addressed {
		g.adoptBeside(Hinted)
		g.adoptUnnamed(Hinted, func(s *site, _ *quantity) bool { return s.Change != Replaces || s.Stance == Tentative })
		g.adoptMissing()
	} else {
		own := survey.topics(nil)
		g.adoptMisstatements(own)
		g.adoptUnnamed(Presumed, func(s *site, q *quantity) bool { return s.Old == nil && !s.Doubt && own.has(q) })
	}
	g.readContexts(in.Prompt)
	return g.facts()
}

// Document returns the facts of a document, in order. The error is that of ctx.
func (r *Reader) Document(ctx context.Context, doc *document.Document) ([]Fact, error) {
	style, examples := StyleOf(doc), map[document.Span]int{}
	facts, err := r.document(ctx, doc, style)
	alignExamples(facts, examples)
	for i := 0; i < len(r.others) && err == nil; i++ {
		var read []Fact
		read, err = r.others[i].document(ctx, doc, style)
		alignExamples(read, examples)
		facts = r.others[i].merge(facts, read, false)
	}
	r.yieldGuesses(doc, facts)
	return facts, err
}

func (r *Reader) document(ctx context.Context, doc *document.Document, style units.Style) ([]Fact, error) {
	g := &reading{reader: r, doc: doc, style: style}
	survey := g.survey(ctx)
	survey.count(r.match(r.tokenize(doc.Name, nil)), nil)
	outline := outline{reading: g, path: []section{{topics: survey.topics(nil)}}}
	for i := 0; i < len(doc.Blocks) && ctx.Err() == nil; i++ {
		first := len(g.sites)
		switch block := doc.Blocks[i]; block.Kind {
		case document.Heading:
			outline.enter(block, i == 0)
			g.prose(ctx, i, outline.current().topics)
		case document.Row:
			i = g.table(i, outline.current().topics)
		default:
			outline.current().topics = g.prose(ctx, i, outline.current().topics)
		}
		pairReplacements(g.sites[first:])
		outline.place(g.sites[first:])
	}
	for _, pass := range []func(){
		g.dropSequels,
		func() { g.adoptBeside(Hinted) },
		g.adoptForExamples,
		g.groupExamples,
		func() { g.reclaimWorked(outline.worked) },
		g.separateCases,
		g.weighHints,
		func() { g.adoptUnnamed(Hinted, func(*site, *quantity) bool { return true }) },
		g.adoptMissing,
		g.adoptScaled,
	} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pass()
	}
	return g.facts(), nil
}

func hasDigit(text string) bool {
	for i := range len(text) {
		if isDigit(text[i]) {
			return true
		}
	}
	return false
}

// prose reads a block sentence by sentence, and returns its topics.
func (g *reading) prose(ctx context.Context, block int, around Topic) Topic {
	p := g.passages[block]
	topics := g.reader.narrow(around, p.marks)
	for _, s := range p.sentences {
		if ctx.Err() != nil {
			break
		}
		g.read(s, topics)
	}
	return topics
}

// maxFigures is more than any sentence states. A sentence with more is a dump of data, which is
// skipped in a document. In chat a change may hide in one, so it is read in pieces.
const maxFigures = 40

func (g *reading) read(s *sentence, around Topic) {
	if len(s.sites) == 0 {
		return
	}
	s.topics = g.reader.narrow(around, s.marks)
	s.readUnits()
	s.readShapes()
	s.readShifts()
	s.readNames()
	s.readTerms()
	s.readOwners()
	s.readStances()
	s.readJourneys()
	s.dropParts()
	g.sites = append(g.sites, s.sites...)
}

// bound returns the quantity that s gives by limiting the one that it names, or nil.
func (s *site) bound() *quantity {
	switch {
	case s.of == nil || !s.limits():
		return nil
	case s.of.Sided && s.isFloor():
		return s.of.floor
	}
	return s.of.bound
}

// givesNoValue reports whether s is only a bound on its quantity, a part of it or a measurement, or a bound with no name.
func (s *site) givesNoValue() bool {
	if s.of != nil {
		return !s.states(s.of)
	}
	return s.Bounded && s.Change == ""
}

// facts returns the sites that state a value.
func (g *reading) facts() []Fact {
	facts := make([]Fact, 0, len(g.sites))
	for _, s := range g.sites {
		if s.dropped || s.ranged || !g.chat && s.Shift != "" {
			continue
		}
		if bound := s.bound(); bound != nil && bound.typical(s.Figure) {
			s.is(bound, Presumed)
		}
		if s.givesNoValue() {
			s.disown()
		}
		// A question put to Rev gives the terms of a request.
		if s.asked && g.addressed && s.of != nil && s.of.Reach == InThread {
			s.Stance = Asserted
		}
		if s.Historic {
			s.Grounds = Presumed
		}
		if !g.chat {
			s.Change, s.Old, s.Doubt = "", nil, false
		}
		if s.of != nil {
			s.Fact = s.of.Adopt(s.Fact)
		}
		if subscript, found := g.subscriptOf(s); found {
			facts = append(facts, subscript)
		}
		facts = append(facts, s.Fact)
		// Both readings are stated, so that they conflict and a person says which.
		if other := s.Fact; s.whole != nil && s.Times == nil {
			other.Figure, other.Unit = *s.whole, s.Unit
			facts = append(facts, other)
		}
	}
	return slices.Clip(facts)
}
