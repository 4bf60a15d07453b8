package fact

import (
	"slices"

	"github.com/threadrev/threadrev/engine/document"
)

// A passage is what the survey keeps of a block.
type passage struct {
	sentences []*sentence // those with figures
	marks     []mark      // those that bear on the topic
}

// survey splits the prose into sentences, and weighs the topics of the whole.
func (g *reading) survey() *census {
	c := g.reader.newCensus()
	g.passages = make([]passage, len(g.doc.Blocks))
	// Most sentences have no figure, and are read in these buffers and forgotten.
	tokens, s := make([]token, 0, 32), &sentence{reader: g.reader, marks: make([]mark, 0, 32)}
	rows := 0
	for b, block := range g.doc.Blocks {
		if rows++; block.Kind != document.Row {
			rows = 0
		} else if rows > maxRows {
			continue
		}
		figures := g.reader.scan(block.Text, g.style)
		p := &g.passages[b]
		tokens = g.reader.tokenizeInto(tokens, block.Text, figures)
		if worded := g.worded(block.Text, tokens, figures); len(worded) > 0 {
			figures = append(figures, worded...)
			slices.SortFunc(figures, func(a, b scanned) int { return a.Start - b.Start })
			tokens = g.reader.tokenizeInto(tokens, block.Text, figures)
		}
		c.count(nil, figures)
		for _, s.tokens = range splitSentences(block.Text, tokens) {
			s.marks = matchInto(s.marks, s.tokens)
			for _, m := range s.marks {
				if m.cue == topic || m.cue == name || m.cue == leaves {
					p.marks = append(p.marks, m)
				}
			}
			if rows > 0 {
				continue
			}
			if s.nextFigure(-1) == len(s.tokens) {
				g.announce(s)
				continue
			}
			kept := &sentence{reader: g.reader, tokens: slices.Clone(s.tokens), marks: slices.Clone(s.marks), chat: g.chat, addressed: g.addressed}
			figures = g.place(kept, s.span(b), 0, figures)
			p.sentences = append(p.sentences, kept)
		}
		c.count(p.marks, nil)
	}
	return c
}

func (s *sentence) span(block int) document.Span {
	return document.Span{Block: block, Start: s.tokens[0].start, End: s.tokens[len(s.tokens)-1].end}
}

// announce notes what a sentence with no figure says of the others, if it is short
// or opens by taking something back.
func (g *reading) announce(s *sentence) {
	const short = 8
	switch {
	case len(s.tokens) > short && !s.covers(0, Correction):
	case s.has(Correction):
		g.announced = Corrects
	case s.has(Update) && g.announced == "":
		g.announced = Updates
	}
}

func (g *reading) newSentence(tokens []token) *sentence {
	return &sentence{reader: g.reader, tokens: tokens, marks: g.reader.match(tokens), chat: g.chat, addressed: g.addressed}
}

// place gives each of a sentence's numbers the next of the figures, which were
// scanned from offset in its block, and returns those that are left.
func (g *reading) place(s *sentence, span document.Span, offset int, figures []scanned) []scanned {
	for i, t := range s.tokens {
		if t.kind != number {
			continue
		}
		f := newFigure(g.doc, span.Block, offset, figures[0].Figure)
		if figures[0].spelled {
			f.Span.End = f.numberEnd
		} else if figures[0].worded {
			f.inDigits()
		}
		s.sites, figures = append(s.sites, &site{Fact: Fact{Figure: f, Stance: Asserted, Sentence: span}, in: s, at: i}), figures[1:]
	}
	return figures
}
