package fact

import (
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A Name is what a source calls a quantity, in a form that another source's can be compared with.
type Name struct {
	// Words are normalized, and end with the thing named: "mass of the frame" is "frame mass".
	Words []string
	// Keyword is the last word that is not commonplace or, failing that, the last.
	Keyword string
	// Specific is set if some word says more than every design has, as "runtime" does and "mass" does not.
	Specific bool
	// Compound is set if it is written as several words, as "total mass" is.
	Compound bool
}

// Key is the same for "link margin", "Link Margins" and "link_margin".
func (n Name) Key() string { return strings.Join(n.Words, "") }

// Name reads a text as a name. It has no words if the text says nothing, as "total" does.
func (r *Reader) Name(text string) (n Name) {
	const symbolic = 3 // letters, at most
	s := r.sentenceOf(r.tokenize(text, nil))
	var owner []string
	words := &n.Words
	for i, t := range s.tokens {
		if t.kind == word && (len(*words) > 0 || s.covers(i, Incidental) && s.kind(i+1, word)) {
			n.Compound = true
		}
		switch lone := len(s.tokens) == 1 || t.joined || s.isJoined(i+1); {
		case t.text == "(":
			return n.of(owner)
		case t.kind != word || s.covers(i, Incidental) || !lone && s.covers(i, Article):
		case !lone && s.covers(i, Owning):
			words = &owner
		default:
			if *words = append(*words, t.meaning()); len(t.text) > symbolic && !s.covers(i, Commonplace) {
				n.Keyword, n.Specific = t.meaning(), true
			}
		}
	}
	return n.of(owner)
}

func (n Name) of(owner []string) Name {
	if n.Words = append(owner, n.Words...); !n.Specific && len(n.Words) > 0 {
		n.Keyword = n.Words[len(n.Words)-1]
	}
	return n
}

// Labels returns the words that could be the keyword of a figure's name: those that open its
// sentence or row, and those beside it.
func (r *Reader) Labels(doc *document.Document, f Fact) []string {
	const opening = 120 // bytes
	lead, _ := doc.Quote(document.Span{Block: f.Sentence.Block, Start: f.Sentence.Start, End: min(f.Sentence.End, f.Sentence.Start+opening)})
	var words []string
	for _, word := range f.Subject {
		words = append(words, token{entry: r.lookup(word), text: word}.meaning())
	}
	for _, t := range r.tokenize(lead, nil) {
		if t.kind == word && !isDigit(t.text[0]) {
			words = append(words, t.meaning())
		}
	}
	return words
}
