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
	// lead is the sentence before it in a message, if that has no figure.
	lead    *sentence
	grouped []Group
	// topics holds the quantities whose hints count here.
	topics Topic
	// taken holds the names that a figure before them has claimed.
	taken []mark
	// label is set for a table's cell with its label, which has no stance.
	chat, addressed, label bool
}

// A site is a fact while it is being read.
type site struct {
	Fact
	in *sentence
	at int // its token
	of *quantity
	// namesake is the quantity that it would be of, but for a word that is not known.
	namesake *quantity
	// heir is the Y of "from X to Y".
	heir *site
	// whole is the 2 150 W of "motor 2 150 W", which may be meant in place of 150 W.
	whole *Figure
	// A value that is rejected or former is retired whatever follows. One that
	// is past or quoted is retired only if another takes its place.
	rejected, former, past, quoted bool
	ranged, dropped                bool
	// asked is set if only a question mark makes it tentative.
	asked bool
}

func (s *site) is(q *quantity, grounds Grounds) {
	s.of, s.Quantity, s.Grounds, s.MaybeOther, s.PlainlyOther, s.Suggests = q, q.Name, grounds, false, false, ""
}

// disown leaves s with no quantity, as some other thing's figure.
func (s *site) disown() { s.of, s.Quantity, s.MaybeOther = nil, "", true }

// isValue reports whether s stands for a value by itself, unlike a shift, an operand or a figure that is dropped.
func (s *site) isValue() bool { return s.Shift == "" && !s.Operand && !s.dropped }

// isCandidate reports whether s is still in the running for a quantity.
func (s *site) isCandidate() bool {
	return !s.dropped && !s.ranged && s.Shift == "" && s.Stance != Retired
}

// gives reports whether s is a value of q that is not retired.
func (s *site) gives(q *quantity) bool { return s.of == q && s.Stance != Retired && s.states(q) }

// sentenceOf finds the phrases among tokens, for a text whose figures are not read.
func (r *Reader) sentenceOf(tokens []token) *sentence {
	return &sentence{reader: r, tokens: tokens, marks: r.match(tokens)}
}

func (s *sentence) text(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].text
}

func (s *sentence) kind(i int, kind tokenKind) bool {
	return i >= 0 && i < len(s.tokens) && s.tokens[i].kind == kind
}

// textIs reports whether token i is one of the texts.
func (s *sentence) textIs(i int, texts ...string) bool { return slices.Contains(texts, s.text(i)) }

// isJoined reports whether token i goes on with the name before it, as "bus" does in C_bus.
func (s *sentence) isJoined(i int) bool { return s.kind(i, word) && s.tokens[i].joined }

// isSymbol reports whether word i is part of a name such as C_bus, or stands before an equals sign.
func (s *sentence) isSymbol(i int) bool {
	return s.tokens[i].joined || s.isJoined(i+1) || s.text(i+1) == "="
}

// isPassingTalk reports whether the sentence is chat that asks Rev for nothing.
func (s *sentence) isPassingTalk() bool { return s.chat && !s.addressed }

func (s *sentence) endsInQuestionMark() bool { return s.text(len(s.tokens)-1) == "?" }

// has reports whether any of the cues occurs in the sentence.
func (s *sentence) has(cues ...Cue) bool {
	for _, cue := range cues {
		if s.between(cue, 0, len(s.tokens)) {
			return true
		}
	}
	return false
}

func (s *sentence) between(cue Cue, start, end int) bool {
	for _, m := range s.marks {
		if m.within(start, end) && m.cue == cue {
			return true
		}
	}
	return false
}

// inClause reports whether the cue occurs in the clause of token i.
func (s *sentence) inClause(cue Cue, i int) bool {
	start, end := s.clause(i)
	return s.between(cue, start, end)
}

// covers reports whether token i is part of a phrase with one of the cues.
func (s *sentence) covers(i int, cues ...Cue) bool {
	for _, m := range s.marks {
		if m.start > i {
			break
		}
		if i < m.end && slices.Contains(cues, m.cue) {
			return true
		}
	}
	return false
}

// leadsUp reports whether the cue ends at token i, or would but for a few
// tokens that may be skipped.
func (s *sentence) leadsUp(cue Cue, i int, skip func(int) bool) bool {
	const most = 5
	for _, m := range s.marks {
		if m.end <= i && i-m.end <= most && m.cue == cue && s.only(m.end, i, skip) {
			return true
		}
	}
	return false
}

// before reports whether the cue leads up to token i, with no more than small
// words and names in between.
func (s *sentence) before(cue Cue, i int) bool {
	return s.leadsUp(cue, i, func(j int) bool {
		small := s.text(j) == "~" || s.tokens[j].slight || s.covers(j, Belonging, name, hint)
		return small && !s.covers(j, To, From, And, Conjunction, Contrast)
	})
}

// adjoins is before, with nothing between but words such as "by about a".
func (s *sentence) adjoins(cue Cue, i int) bool {
	return s.leadsUp(cue, i, func(j int) bool { return s.text(j) == "~" || s.covers(j, Article, Approximate, By) })
}

// after reports whether the cue follows token i directly.
func (s *sentence) after(cue Cue, i int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return m.start == i+1 && m.cue == cue })
}

// only reports whether ok holds for every token in [start, end).
func (s *sentence) only(start, end int, ok func(int) bool) bool {
	for i := start; i < end; i++ {
		if !ok(i) {
			return false
		}
	}
	return true
}

// clause returns the tokens around i that no comma, colon, semicolon or
// conjunction parts.
func (s *sentence) clause(i int) (start, end int) {
	parts := func(j int) bool {
		t := &s.tokens[j]
		switch t.text {
		case ",", ";":
			return true
		case ":":
			ratio := s.kind(j-1, number) && s.kind(j+1, number) && t.end == s.tokens[j+1].start
			if !ratio {
				return true
			}
		}
		return t.plain && s.covers(j, Conjunction, Contrast)
	}
	for start = i; start > 0 && !parts(start-1); start-- {
	}
	for end = i; end < len(s.tokens) && !parts(end); end++ {
	}
	return start, end
}

// thought returns where the run of clauses that leads to token i starts. A
// supposition carries over a comma, but not over "but".
func (s *sentence) thought(i int) int {
	start := 0
	for _, m := range s.marks {
		if m.start < i && m.cue == Contrast {
			start = max(start, min(m.end, i))
		}
	}
	for i > start && s.tokens[i-1].text != ";" {
		i--
	}
	return i
}

// priorFigure returns the token of the last figure before token i, or -1.
func (s *sentence) priorFigure(i int) int {
	for i--; i >= 0 && !s.kind(i, number); i-- {
	}
	return i
}

// nextFigure returns the token of the first figure after token i, or the end.
func (s *sentence) nextFigure(i int) int {
	for i++; i < len(s.tokens) && !s.kind(i, number); i++ {
	}
	return i
}

// noun reports whether token i could name a thing that the words do not. With no
// grammar to go by, that is any word the vocabulary has no use for, unless it
// looks like a verb form, an adverb, a symbol or a model number, or stands where
// a verb or an adjective would: "we dig", "is ample".
func (s *sentence) noun(i int, own map[string]bool) bool {
	if !s.kind(i, word) {
		return false
	}
	t := s.tokens[i]
	if len(t.text) < 3 || t.plain || own[t.text] {
		return false
	}
	if hasDigit(t.text) || s.reader.inflected(t.text) {
		return false
	}
	if s.covers(i-1, Verbal) && !t.fresh && !s.covers(i+1, name, hint) {
		return false
	}
	return !s.covers(i, Filler, Correction, Update, Request, Doubts, Hypothesis, Rejects, Rejected, Quoting, Bound, Denial, DocumentNoun, Month, ExampleCue)
}

func (r *Reader) inflected(word string) bool {
	const shortest = 6 // "speed" and "ring" are nouns
	return len(word) >= shortest && r.participle(word)
}

func (r *Reader) participle(word string) bool {
	return slices.ContainsFunc(r.inflections, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
}

// subject returns the words around token i that could name it.
func (s *sentence) subject(i int) []string {
	var words []string
	for j := i - 1; j >= 0 && len(words) < 4; j-- {
		t := s.tokens[j]
		if t.kind == word && (s.isSymbol(j) || !t.plain && !s.covers(j, Filler, Correction, Update, Rejects)) {
			words = append(words, t.text)
		} else if len(words) > 0 && (t.kind != word || !s.covers(j, Belonging, Article, Neutral)) {
			break
		}
	}
	slices.Reverse(words)
	for j := i + 1; j <= i+3 && s.kind(j, word) && !s.tokens[j].plain && !s.covers(j, Filler, Correction, Update, Rejects); j++ {
		words = append(words, s.text(j))
	}
	return words
}
