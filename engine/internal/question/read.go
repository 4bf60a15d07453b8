package question

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
	"github.com/threadrev/threadrev/sdk/units"
)

// A Reader reads questions about one design.
type Reader struct {
	*Wording

	Facts  *fact.Reader
	Things []*Thing
	// Familiar holds the words of the documents' titles, which may stand beside any name.
	Familiar []string
	// Occurs, if it is set, reports whether the documents have a word anywhere.
	Occurs func(word string) bool
	// Files holds the names of the documents, in every version.
	Files []string
	// Meant holds the ids of the things that the asker has chosen, where a name could be of several.
	Meant []string
	Now   time.Time
	// Requesting is set if the message would otherwise get its thread's first card.
	Requesting bool

	// named holds the indexes of the things that have a word in a name.
	named map[string][]int
}

// A span is a run of bytes in a reading's text.
type span struct{ start, end int }

func (s span) overlaps(t span) bool { return s.start < t.end && t.start < s.end }

func (s span) holds(t span) bool { return s.start <= t.start && t.end <= s.end }

// A reading is the state of one pass over a question.
type reading struct {
	*Reader

	doc   *document.Document
	style units.Style
	// text has the blocks from first on, a line to each, with all but this question blanked.
	text  string
	first int

	words    []word
	figures  []*figure
	mentions []*name
	// used holds the names that have been taken for something.
	used  []span
	doubt *Doubt
}

// mostQuestions bounds those that one message may ask.
const mostQuestions = 4

var sentenceEnd = regexp.MustCompile(`[?;]+\s+|[.!]\s+|\n`)

// Read returns the questions in a message. A sentence that asks nothing by itself belongs to the question beside it.
func (rd *Reader) Read(message *document.Document) (questions []Question) {
	text := textOf(message)
	var parts []span
	start, asks := 0, false
	for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		sentence := text[start:end[1]]
		if opens := rd.opens(sentence); parts == nil || opens && asks && len(parts) < mostQuestions {
			parts, asks = append(parts, span{start, end[1]}), opens
		} else {
			parts[len(parts)-1].end, asks = end[1], asks || opens
		}
		start = end[1]
	}
	facts := rd.Facts.Message(message, fact.Setting{Addressed: true}).Facts
	for _, part := range parts {
		questions = append(questions, rd.begin(message, only(text, part), facts).question())
	}
	return questions
}

func textOf(message *document.Document) string {
	var lines []string
	for _, b := range message.Blocks {
		lines = append(lines, b.Text)
	}
	return unaddressed(strings.Join(lines, "\n"))
}

func (rd *Reader) begin(message *document.Document, text string, facts []fact.Fact) *reading {
	r := &reading{Reader: rd, doc: message, style: fact.StyleOf(message), text: text}
	r.findFigures(facts)
	r.findNames()
	return r
}

// opens reports whether a sentence starts a question of its own, and does not only add a value to the last.
func (rd *Reader) opens(sentence string) bool {
	return rd.Has(Explores, sentence) || rd.Has(Lead, sentence) || rd.Has(Cue(Calculate), sentence) ||
		slices.ContainsFunc([]Kind{Changes, Why, Depends, Margin}, func(kind Kind) bool { return rd.Has(Cue(kind), sentence) })
}

// only blanks all of a text but a part, and keeps its lines.
func only(text string, part span) string {
	blanked := []byte(text)
	for i, c := range blanked {
		if c != '\n' && (i < part.start || i >= part.end) {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

// place returns where a span is in the document. One that runs over several blocks is cut to its first.
func (r *reading) place(s span) document.Span {
	block := r.first
	for ; block < len(r.doc.Blocks)-1 && s.start > len(r.doc.Blocks[block].Text); block++ {
		skipped := len(r.doc.Blocks[block].Text) + 1
		s = span{s.start - skipped, s.end - skipped}
	}
	return document.Span{Block: block, Start: s.start, End: min(s.end, len(r.doc.Blocks[block].Text))}
}

// spanOf is the reverse of place.
func (r *reading) spanOf(at document.Span) span {
	s := span{at.Start, at.End}
	for _, b := range r.doc.Blocks[r.first:at.Block] {
		s = span{s.start + len(b.Text) + 1, s.end + len(b.Text) + 1}
	}
	return s
}

// whole returns the span of the question, without the space around it.
func (r *reading) whole() span {
	end := len(strings.TrimRight(r.text, " \n"))
	return span{min(end, len(r.text)-len(strings.TrimLeft(r.text, " \n"))), end}
}

// says reports whether the question has a cue, other than inside the whole of some long name: the "max" of "max current".
func (r *reading) says(cue Cue) bool {
	for _, pattern := range r.Patterns[cue] {
		for _, m := range pattern.FindAllStringIndex(r.text, -1) {
			if !slices.ContainsFunc(r.mentions, func(n *name) bool { return n.isWhole() && !n.weak && n.holds(span{m[0], m[1]}) }) {
				return true
			}
		}
	}
	return false
}

func (r *reading) asks(kind Kind) bool { return r.says(Cue(kind)) }

// gapIs reports whether all that stands between two places is a cue.
func (r *reading) gapIs(cue Cue, from, to int) bool {
	return from <= to && r.Has(cue, strings.TrimSpace(r.text[from:to]))
}

// follows reports whether a cue ends right before a place.
func (r *reading) follows(cue Cue, at int) bool {
	const reach = 40 // bytes
	return r.Has(cue, strings.TrimSpace(r.text[max(0, at-reach):at]))
}

// noteDoubt keeps only the first doubt.
func (r *reading) noteDoubt(reason Reason, at span, options ...*Thing) {
	if r.doubt == nil {
		r.doubt = &Doubt{reason, r.place(at), options}
	}
}
