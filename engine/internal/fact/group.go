package fact

import (
	"slices"
	"strings"
)

// nominal reports whether token i could be part of a name.
func (s *sentence) nominal(i int) bool {
	if !s.kind(i, word) || s.text(i) == "x" {
		return false
	}
	switch t := s.tokens[i]; {
	case posesAsContraction(s.tokens, i):
		return true
	case s.isSymbol(i) || t.synonym != "" || s.covers(i, Commonplace, Incidental):
		return true
	case s.covers(i, Neutral, Extreme, Aside):
		return !s.covers(i, Update)
	case t.plain || s.covers(i, Filler, Correction, Update, Adopts, Request, Doubts, Hypothesis, Rejects, Rejected, Quoting, Bound, Denial, Factor, Further):
		return false
	}
	return !s.isVerb(i)
}

// isEvent reports whether token i is a verb that the vocabulary does not know, in a form that tells of something just done.
func (s *sentence) isEvent(i int) bool {
	t := s.tokens[i]
	if t.kind != word || t.plain {
		return false
	}
	past := slices.ContainsFunc(s.reader.preterites, func(ending string) bool { return strings.HasSuffix(t.text, ending) })
	return past && s.reader.inflected(t.text) && s.covers(i-1, Perfect)
}

// bridges reports whether a plain word is a noun here, since it stands between two others: "boat shed solar".
func (s *sentence) bridges(i int) bool {
	if !s.kind(i, word) || !s.nominal(i+1) {
		return false
	}
	t := s.tokens[i]
	if len(t.text) <= 3 || t.slight || !t.isBaseForm() || s.reader.inflected(t.text) {
		return false
	}
	return !slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.covers(i) && m.cue != LessBy && m.cue != MoreBy && m.of == nil
	})
}

// isVerb guesses by position: "we dig", "to carry 15 A", "the radio draws 2 W".
func (s *sentence) isVerb(i int) bool {
	t, next := s.tokens[i], i+1
	for s.covers(next, Approximate, To, Belonging) && next < i+3 {
		next++
	}
	inflected := s.reader.inflected(t.text) || !t.isBaseForm() && s.kind(i-1, word) && !s.covers(i-1, Article)
	if !t.fresh && s.covers(i-1, Verbal) && !s.kind(i+1, word) {
		return true
	}
	return s.kind(next, number) && (inflected || s.covers(i-1, To, Verbal))
}

func (s *sentence) groups() (groups []Group) {
	for i := 0; i < len(s.tokens); i++ {
		g := Group{start: i}
		for symbol := ""; s.extendsGroup(g.start, i); i++ {
			t := s.tokens[i]
			common := s.reader.IsCommon(t.meaning()) || s.covers(i, Neutral, Aside, DocumentNoun)
			thing := !common && !s.reader.plays(t.text, Genre) && s.couldBeThing(i)
			g.Words = append(g.Words, Word{Text: t.meaning(), Common: common, Thing: thing, Aside: s.covers(i, Aside), Bounding: s.reader.IsBounding(t.meaning())})
			if symbol += t.text; !t.joined {
				symbol = t.text
			} else if !s.isJoined(i + 1) {
				g.Words = append(g.Words, Word{Text: symbol})
			}
		}
		if g.end = i; g.Words != nil {
			opens, _ := s.clause(g.start)
			g.Qualified = s.kind(g.start-1, word) && len(s.text(g.start-1)) > 3 && !s.tokens[g.start].fresh &&
				!s.covers(g.start-1, Article, Belonging, Link, To, From, Conjunction, Contrast, Subordinate, Speaker, Update, Adopts, Correction)
			g.Opens = g.start-opens <= 1
			g.Former = g.start-opens <= 3 && s.between(Formerly, opens, g.end) && !s.between(Update, opens, g.start)
			groups, i = append(groups, g), i-1
		}
	}
	return groups
}

// extendsGroup reports whether token i belongs to the group that starts at token start.
func (s *sentence) extendsGroup(start, i int) bool {
	if i == start {
		return s.nominal(i)
	}
	return s.nominal(i) && !s.tokens[i].fresh || s.bridges(i)
}

// couldBeThing reports whether word i is no function word, no part of a symbol and no verb.
func (s *sentence) couldBeThing(i int) bool {
	t := s.tokens[i]
	if t.plain && t.synonym == "" || t.joined || len(t.text) < 3 {
		return false
	}
	return !s.reader.inflected(t.text) && !s.covers(i-1, Verbal)
}

// loose returns the other words among some tokens. They name no thing, but a name may have them: "second", "per".
func (s *sentence) loose(start, end int) []Group {
	g := Group{Tie: InClause}
	for i := start; i < end; i++ {
		if t := s.tokens[i]; t.kind == word && len(t.text) > 2 && !s.nominal(i) && !s.covers(i, Article, Belonging, And, Copula) {
			g.Words = append(g.Words, Word{Text: t.meaning(), Common: t.plain})
		}
	}
	if g.Words == nil {
		return nil
	}
	return []Group{g}
}

// topic returns the groups from a token on, for a figure that comes after the sentence and has no words of its own.
func (s *sentence) topic(start int) []Group {
	groups := slices.DeleteFunc(s.groups(), func(g Group) bool { return g.start < start })
	for i := range groups {
		groups[i].Tie = InClause
	}
	return append(groups, s.loose(start, len(s.tokens))...)
}
