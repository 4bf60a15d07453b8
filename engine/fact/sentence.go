package fact

import (
	"slices"
	"strings"
)

// A sentence is the working state for reading the figures of one sentence, or
// of one table cell with its labels.
type sentence struct {
	reader *Reader
	tokens []token
	marks  []mark
	sites  []*site
	// topics holds the quantities whose hints count here.
	topics map[*quantity]bool
	// taken holds the starts of the names that a figure has claimed.
	taken map[int]bool
	chat  bool
}

// A site is a fact while it is being read.
type site struct {
	Fact
	in       *sentence
	at       int // its token
	of       *quantity
	strong   bool // a name identified it, not just a hint
	formerly bool // it is retired only if another value takes its place
	bounded  bool
	ranged   bool
	dropped  bool
}

func (s *site) is(q *quantity, strong bool) { s.of, s.Quantity, s.strong = q, q.Name, strong }

func (s *sentence) text(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].text
}

func (s *sentence) kind(i int, kind tokenKind) bool {
	return i >= 0 && i < len(s.tokens) && s.tokens[i].kind == kind
}

// has reports whether the cue occurs anywhere in the sentence.
func (s *sentence) has(cue Cue) bool { return s.between(cue, 0, len(s.tokens)) }

func (s *sentence) between(cue Cue, start, end int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return m.cue == cue && m.start >= start && m.end <= end })
}

// covers reports whether token i is part of a phrase with one of the cues.
func (s *sentence) covers(i int, cues ...Cue) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return m.start <= i && i < m.end && slices.Contains(cues, m.cue) })
}

// before reports whether the cue leads up to token i, with no more than a few
// small words and names in between.
func (s *sentence) before(cue Cue, i int) bool {
	for end := i; end > 0 && i-end <= 4; end-- {
		if slices.ContainsFunc(s.marks, func(m mark) bool { return m.cue == cue && m.end == end }) {
			return true
		}
		if s.text(end-1) != "~" && !s.covers(end-1, Filler, Article, Neutral, name, hint) || s.covers(end-1, To, From) {
			break
		}
	}
	return false
}

// after reports whether the cue follows token i directly.
func (s *sentence) after(cue Cue, i int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return m.cue == cue && m.start == i+1 })
}

// clause returns the tokens around i that no comma, colon or semicolon parts.
func (s *sentence) clause(i int) (start, end int) {
	parts := func(j int) bool { return s.kind(j, punctuation) && strings.Contains(",;:", s.text(j)) }
	for start = i; start > 0 && !parts(start-1); start-- {
	}
	for end = i; end < len(s.tokens) && !parts(end); end++ {
	}
	return start, end
}

// noun reports whether token i is a word that could name a thing other than q.
// With no grammar to go by, that is any word the vocabulary has no use for,
// unless it looks like a verb form, an adverb, a symbol or a model number.
func (s *sentence) noun(i int, q *quantity) bool {
	if !s.kind(i, word) {
		return false
	}
	w := s.text(i)
	if len(w) < 3 || s.reader.plain[w] || q != nil && q.words[w] || strings.ContainsAny(w, "0123456789") {
		return false
	}
	return !strings.HasSuffix(w, "ed") && !strings.HasSuffix(w, "ing") && !strings.HasSuffix(w, "ly") &&
		!s.covers(i, Correction, Update, Request, Doubts, DocumentNoun)
}

// subject returns the words that lead up to token i and could name it.
func (s *sentence) subject(i int) []string {
	var words []string
	for j := i - 1; j >= 0 && len(words) < 4; j-- {
		t := s.tokens[j]
		if t.kind == word && (!s.reader.plain[t.text] || t.joined || s.text(j+1) == "=" || s.kind(j+1, word) && s.tokens[j+1].joined) {
			words = append(words, t.text)
		} else if len(words) > 0 && (t.kind != word || !s.covers(j, Belonging, Article, Neutral)) {
			break
		}
	}
	slices.Reverse(words)
	for j := i + 1; j <= i+3 && s.kind(j, word) && !s.reader.plain[s.text(j)]; j++ {
		words = append(words, s.text(j))
	}
	return words
}
