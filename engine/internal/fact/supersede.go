package fact

import (
	"iter"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// Supersedes reports whether a message offers its file in place of another:
// "this replaces Monday's", "corrected sheet". The family is that of the file,
// whose words stand for it as "sheet" does.
func (r *Reader) Supersedes(message *document.Document, family string) bool {
	own := strings.Split(family, "-")
	for s := range r.sentencesOf(message) {
		isFile := func(i int) bool {
			return s.covers(i, DocumentNoun) || s.kind(i, word) && slices.Contains(own, s.text(i))
		}
		for _, m := range s.marks {
			if m.cue != Supersedes && m.cue != Revised || !s.affirms(m.start) {
				continue
			}
			// "Corrected" is said of the file if it stands alone or before a word for it, and "fixed the leak" is not.
			start, end := s.clause(m.start)
			alone := s.only(start, end, func(i int) bool { return !s.noun(i, nil) || isFile(i) })
			oneWordOn := s.kind(m.end, word) && !s.covers(m.end, Article) && isFile(m.end+1)
			if m.cue == Supersedes || alone || isFile(m.end) || oneWordOn {
				return true
			}
		}
	}
	return false
}

// Retires reports whether a message names a file as one that is replaced:
// "this supersedes a.md", "a.md is obsolete".
func (r *Reader) Retires(message *document.Document, name string) bool {
	if !slices.ContainsFunc(message.Blocks, func(b document.Block) bool { return strings.Contains(b.Text, name) }) {
		return false
	}
	named := wordsOf(name)
	for s := range r.sentencesOf(message) {
		for i := 0; len(named) > 0 && i+len(named) <= len(s.tokens); i++ {
			end := i + len(named)
			if !slices.EqualFunc(s.tokens[i:end], named, func(t token, word string) bool { return t.text == word }) || !s.affirms(i) {
				continue
			}
			obsolete := s.after(Displaced, end-1) || s.covers(end, Copula) && s.after(Displaced, end)
			if obsolete || s.adjoins(Supersedes, i) || s.adjoins(Displaces, i) {
				return true
			}
		}
	}
	return false
}

// affirms reports whether token i is in a plain statement, and no question, supposition or denial.
func (s *sentence) affirms(i int) bool {
	start, _ := s.clause(i)
	denied := s.between(Denial, start, i) || slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.cue == Rejects && m.within(start, i) && !s.covers(m.start, Supersedes, Displaces)
	})
	return !denied && !s.between(Hypothesis, s.thought(i), i) && !s.asks(i)
}

// sentencesOf yields a text's sentences, with their phrases and without their figures.
func (r *Reader) sentencesOf(doc *document.Document) iter.Seq[*sentence] {
	return func(yield func(*sentence) bool) {
		for _, block := range doc.Blocks {
			for _, tokens := range splitSentences(block.Text, r.tokenize(block.Text, nil)) {
				if !yield(r.sentenceOf(tokens)) {
					return
				}
			}
		}
	}
}
