package fact

import (
	"context"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A passage is what the survey keeps of a block.
type passage struct {
	sentences []*sentence // those with figures
	marks     []mark      // those that bear on the topic
}

// survey splits the prose into sentences, and weighs the topics of the whole.
// It stops early if ctx ends.
func (g *reading) survey(ctx context.Context) *census {
	v := surveyor{reading: g, census: g.reader.newCensus(), scratch: sentence{reader: g.reader}}
	g.passages = make([]passage, len(g.doc.Blocks))
	rows := 0
	for b, block := range g.doc.Blocks {
		if rows++; block.Kind != document.Row {
			rows = 0
		} else if rows > MaxRows {
			continue
		}
		for start := 0; start < len(block.Text) && ctx.Err() == nil; {
			piece := Opening(block.Text[start:])
			v.split(b, start, piece)
			start += len(piece)
		}
		v.census.count(g.passages[b].marks, nil)
	}
	return v.census
}

// Opening returns as much of a text as is read at one time, which is more than
// anyone writes in a paragraph. It ends with a line or a word if it can.
func Opening(text string) string {
	const most = 32 << 10
	if len(text) <= most {
		return text
	}
	for _, boundary := range []string{"\n", ". ", " "} {
		if i := strings.LastIndex(text[:most], boundary); i > 0 {
			return text[:i+len(boundary)]
		}
	}
	return text[:most]
}

// A surveyor holds the buffers of a survey. Most of a document's sentences have no
// figure, and are read in them and forgotten. A message's are all kept.
type surveyor struct {
	*reading
	census  *census
	tokens  []token
	scratch sentence
	lead    *sentence
}

// split adds to a block's passage the text that starts at offset in it.
func (v *surveyor) split(block, offset int, text string) {
	p := &v.passages[block]
	var figures []scanned
	if hasDigit(text) {
		if figures = v.reader.scan(text, v.style); v.chat {
			figures = joinFractions(text, v.reader.scanGlued(figures, text, v.style))
		}
	}
	if v.chat {
		v.tokens = make([]token, 0, len(text)/4+1)
	}
	v.tokens = v.reader.tokenizeInto(v.tokens, text, figures)
	if worded := v.worded(text, v.tokens, figures); len(worded) > 0 {
		figures = append(figures, worded...)
		slices.SortFunc(figures, func(a, b scanned) int { return a.Start - b.Start })
		v.tokens = v.reader.tokenizeInto(v.tokens, text, figures)
	}
	v.census.count(nil, figures)
	sentences := splitSentences(text, v.tokens)
	if v.chat {
		sentences = splitDumps(sentences)
	}
	for _, tokens := range sentences {
		s := v.sentence(tokens)
		for _, m := range s.marks {
			if m.cue == topic || m.cue == name || m.cue == leaves {
				p.marks = append(p.marks, m)
			}
		}
		switch count := s.figures(); {
		case v.doc.Blocks[block].Kind == document.Row:
		case count == 0 && (!v.chat || !s.has(Factor, Further)):
			if v.announce(s); v.chat {
				v.lead = s
			}
		case count > maxFigures:
			figures = figures[count:]
		default:
			kept := s
			if !v.chat {
				kept = &sentence{reader: v.reader, tokens: slices.Clone(s.tokens), marks: slices.Clone(s.marks)}
			}
			kept.lead, v.lead = v.lead, nil
			span := s.span(block)
			span.Start, span.End = offset+span.Start, offset+span.End
			if figures = v.place(kept, span, offset, figures); v.chat {
				kept.readFactors(span, offset)
				kept.readFurther(span, offset, text)
			}
			if count == 0 {
				v.announce(s)
			}
			p.sentences = append(p.sentences, kept)
		}
	}
}

func (v *surveyor) sentence(tokens []token) *sentence {
	if !v.chat {
		v.scratch.tokens, v.scratch.marks = tokens, matchInto(v.scratch.marks, tokens)
		return &v.scratch
	}
	v.spoken = append(v.spoken, v.newSentence(tokens))
	return v.spoken[len(v.spoken)-1]
}

// splitDumps cuts the sentences that have too many figures to be read whole.
func splitDumps(sentences [][]token) (pieces [][]token) {
	for _, tokens := range sentences {
		start, count := 0, 0
		for i, t := range tokens {
			if t.kind == number {
				count++
			}
			// A piece ends at punctuation if any comes in time, so that a clause stays whole.
			pause := count >= maxFigures/2 && t.kind == punctuation && t.text != "="
			if count == maxFigures || pause && (&sentence{tokens: tokens}).figures() > maxFigures {
				pieces, start, count = append(pieces, tokens[start:i+1]), i+1, 0
			}
		}
		if start < len(tokens) {
			pieces = append(pieces, tokens[start:])
		}
	}
	return pieces
}

// figures counts the sentence's numbers.
func (s *sentence) figures() (count int) {
	for i := range s.tokens {
		if s.tokens[i].kind == number {
			count++
		}
	}
	return count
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
	opens := 0 // where the digits start that the next figure may be the last of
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
		placed := &site{Fact: Fact{Figure: f, Stance: Asserted, Sentence: span}, in: s, at: i}
		if !figures[0].Ambiguous || len(s.sites) == 0 {
			opens = f.Span.Start
		} else if whole, ok := FigureAt(g.doc, g.style, document.Span{Block: span.Block, Start: opens, End: f.Span.End}); ok && whole.Span.End == f.Span.End {
			placed.whole = &whole
		}
		s.sites, figures = append(s.sites, placed), figures[1:]
	}
	return figures
}
