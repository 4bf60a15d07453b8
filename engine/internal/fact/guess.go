package fact

import (
	"slices"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// yieldGuesses has the first pack give up each figure that another pack has a name for, if only the document's
// units put it on the topic. A word of the topic, or a figure that the first pack alone names, lets it keep them.
func (r *Reader) yieldGuesses(doc *document.Document, facts []Fact) {
	var guesses []*Fact
	named := map[string]bool{}
	for i := range facts {
		switch f := &facts[i]; {
		case f.Pack != r.pack || f.Quantity == "":
		case f.Grounds == Named:
			named[f.Quantity] = named[f.Quantity] || !f.isNamedByAnother()
		case f.isNamedByAnother():
			guesses = append(guesses, f)
		}
	}
	if len(guesses) == 0 {
		return
	}
	words := r.countWords(doc)
	spokenOf := func(q *quantity) bool { return words.about[q.index] > 0 }
	for _, q := range r.quantities {
		accompanied := slices.ContainsFunc(r.quantities, func(o *quantity) bool { return named[o.Name] && o.related(q) })
		if accompanied || spokenOf(q) || slices.ContainsFunc(q.leads, spokenOf) {
			continue
		}
		for _, f := range guesses {
			if f.Quantity == q.Name {
				f.Quantity, f.MaybeOther, f.PlainlyOther = "", true, true
			}
		}
	}
}

func (f Fact) isNamedByAnother() bool {
	return slices.ContainsFunc(f.Others, func(other Fact) bool { return other.Quantity != "" && other.Grounds == Named })
}

// countWords takes a census of a document's words, without its units.
func (r *Reader) countWords(doc *document.Document) *census {
	c := r.newCensus()
	c.count(r.match(r.tokenize(doc.Name, nil)), nil)
	for _, block := range doc.Blocks {
		c.count(r.match(r.tokenize(block.Text, nil)), nil)
	}
	return c
}
