package fact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Context is what a message says around a figure, for whoever knows which quantities it could be.
type Context struct {
	// Groups are those of its sentence, and Message those of the whole message.
	Groups, Message []Group
	// Clause and Sentence hold the cues that occur in each.
	Clause, Sentence []Cue
	// Announcers holds the words of its sentence that tell of an update. A name may have such a word, as "switching frequency" does.
	Announcers []string
	// Suffix is what follows the number as its unit would, whether or not it is one. Glued is set if no space parts them.
	Suffix string
	Glued  bool
	// Eventful is set if its clause tells of something just done: "has been reselected". Follows is set if a "so" opens it.
	Eventful, Follows bool
	// Owner is what the figure before it is said of, if it has no such words of its own: "the bead is 600 Ω, 500 mA".
	Owner *Group
	// Bygone is set if its sentence is set in an earlier time: "before the rebuild", "in 2019".
	Bygone bool
	// Toward is set if a "to" or an arrow leads up to it, and Amount if a "by" does.
	Toward, Amount bool
	// Past is set if it is the figure that its clause puts in the past, and not something that comes after it.
	Past bool
	// Elaborates is set if the message says more than what the figure is of.
	Elaborates bool
	// Tags holds the words with numbers that it may be said of, the nearest first. Own is set if it is such a number itself.
	Tags []Tag
	Own  *Tag
	// Priced is set if the sentence has an amount of money.
	Priced bool
}

// A Group is a run of words that could name something: "the new *bootstrap cap*".
type Group struct {
	Words []Word
	Tie   Tie
	// Former is set if its clause opens by calling it old.
	Former bool
	// Qualified is set if a word before it may be a noun too, although the vocabulary has another use for it: "email queue".
	Qualified bool
	// Opens is set if it is the first of its clause, and so is likely to be what that is about.
	Opens bool

	start, end int // tokens
}

// A Word is in the form that [Reader.Words] gives.
type Word struct {
	Text string
	// Common marks one that every design has, and Thing one that the vocabulary does not know, and so may name anything.
	Common, Thing bool
	// Bounding marks one such as "limit", which says that a bound is meant and not of what.
	Bounding bool
	// Aside marks one such as "spare", which sets a thing apart from the one that is meant.
	Aside bool
}

// A Tie is how a group stands to a figure.
type Tie uint8

// The ties, from the loosest.
const (
	Distant   Tie = iota // elsewhere in the sentence
	InClause             // "*client* call went fine so 9 V"
	Frame                // "on the *gateway*, …" or "*gateway*: …"
	Agent                // "the *radio* draws 2 W"
	Owner                // "the mass of the *trailer* is 80 kg"
	Following            // "a 22 µF *cap*"
	Subject              // "the *mass* is 80 kg"
)

// Names returns the words that a figure is most plainly said of.
func (c *Context) Names() (words []string) {
	for _, tie := range []Tie{Subject, Following, Agent} {
		for _, g := range c.Groups {
			for i := 0; g.Tie == tie && i < len(g.Words); i++ {
				words = append(words, g.Words[i].Text)
			}
		}
		if words != nil {
			break
		}
	}
	return words
}

// Adopts reports whether the figure's sentence tells of something that has been taken up: "we ordered the 22 µF".
func (c *Context) Adopts() bool {
	return c.Eventful || c.Follows || slices.Contains(c.Sentence, Adopts)
}

// Says reports whether the figure's clause has any of some cues.
func (c *Context) Says(cues ...Cue) bool {
	return slices.ContainsFunc(cues, func(cue Cue) bool { return slices.Contains(c.Clause, cue) })
}

// nominal reports whether token i could be part of a name.
func (s *sentence) nominal(i int) bool {
	if !s.kind(i, word) || s.text(i) == "x" {
		return false
	}
	switch t := s.tokens[i]; {
	case posesAsContraction(s.tokens, i):
		return true
	case t.joined || s.kind(i+1, word) && s.tokens[i+1].joined || s.text(i+1) == "=" || t.synonym != "" || s.covers(i, Commonplace, Incidental):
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
	past := slices.ContainsFunc(s.reader.preterites, func(ending string) bool { return strings.HasSuffix(t.text, ending) })
	return t.kind == word && !t.plain && past && s.reader.inflected(t.text) && s.covers(i-1, Perfect)
}

// bridges reports whether a plain word is a noun here, since it stands between two others: "boat shed solar".
func (s *sentence) bridges(i int) bool {
	t := s.tokens[min(i, len(s.tokens)-1)]
	return s.kind(i, word) && s.nominal(i+1) && len(t.text) > 3 && strings.EqualFold(t.raw, t.text) && !s.reader.inflected(t.text) &&
		!slices.ContainsFunc(s.marks, func(m mark) bool {
			return m.start <= i && i < m.end && m.cue != LessBy && m.cue != MoreBy && m.of == nil
		}) && !t.slight
}

// isVerb guesses by position: "we dig", "to carry 15 A", "the radio draws 2 W".
func (s *sentence) isVerb(i int) bool {
	t, next := s.tokens[i], i+1
	for s.covers(next, Approximate, To, Belonging) && next < i+3 {
		next++
	}
	inflected := s.reader.inflected(t.text) || !strings.EqualFold(t.raw, t.text) && s.kind(i-1, word) && !s.covers(i-1, Article)
	return !t.fresh && s.covers(i-1, Verbal) && !s.kind(i+1, word) || s.kind(next, number) && (inflected || s.covers(i-1, To, Verbal))
}

func (s *sentence) groups() (groups []Group) {
	for i := 0; i < len(s.tokens); i++ {
		g := Group{start: i}
		for symbol := ""; s.nominal(i) && (i == g.start || !s.tokens[i].fresh) || i > g.start && s.bridges(i); i++ {
			t := s.tokens[i]
			common := s.reader.IsCommon(t.meaning()) || s.covers(i, Neutral, Aside, DocumentNoun)
			known := common || s.reader.plays(t.text, Genre) || t.plain && t.synonym == "" || t.joined || len(t.text) < 3 || s.reader.inflected(t.text) || s.covers(i-1, Verbal)
			g.Words = append(g.Words, Word{Text: t.meaning(), Common: common, Thing: !known, Aside: s.covers(i, Aside), Bounding: s.reader.IsBounding(t.meaning())})
			if symbol += t.text; !t.joined {
				symbol = t.text
			} else if !s.kind(i+1, word) || !s.tokens[i+1].joined {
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

// IsCommon reports whether a word of a name is one that every design has.
func (r *Reader) IsCommon(word string) bool {
	return r.plays(word, Commonplace, Incidental, Extreme) && !r.plays(word, Distinct)
}

// IsMeasure reports whether a word says what kind of quantity something is, which a unit says as well.
func (r *Reader) IsMeasure(word string) bool { return r.plays(word, Commonplace, Incidental, Extreme) }

// IsBounding reports whether a word says that a bound is meant, and not of what.
func (r *Reader) IsBounding(word string) bool { return r.plays(word, Extreme) }

// IsIncidental reports whether a name is the same without a word, as "number of bolts" is without "number".
func (r *Reader) IsIncidental(word string) bool { return r.plays(word, Incidental) }

// IsGenre reports whether a word of a title could be in that of any design's document.
func (r *Reader) IsGenre(word string) bool { return r.plays(word, Genre, Commonplace, Incidental) }

func (r *Reader) plays(word string, cues ...Cue) bool {
	return slices.ContainsFunc(r.lookup(word).phrases, func(p phrase) bool { return len(p.words) == 1 && slices.Contains(cues, p.cue) })
}

// meaning is the first word of a token's synonyms, or else its own.
func (t token) meaning() string {
	if t.synonym != "" {
		return t.synonym
	}
	return t.text
}

// bareClaim is how many tokens a statement has beside its name, if it says nothing more: "no, the mass is 80 kg."
// bareTail is how many of them may be the figure and what follows it.
const bareClaim, bareTail = 5, 3

// readContexts gives each figure its own. It comes last, when replacements have been paired.
func (g *reading) readContexts(prompt []Group) {
	var message []Group
	for _, s := range g.spoken {
		s.grouped = s.groups()
		message = append(message, s.grouped...)
	}
	money := func(s *site) bool {
		sign, _ := utf8.DecodeLastRuneInString(g.doc.Blocks[s.Span.Block].Text[:s.Span.Start])
		return s.Unit.Dimension.IsMoney() || unicode.Is(unicode.Sc, sign)
	}
	for _, site := range g.sites {
		s := site.in
		if s.grouped == nil {
			s.grouped = s.groups()
		}
		start, end := s.clause(site.at)
		// What an "and" adds to the clause is said of something else.
		for i := site.at + 1; i < end; i++ {
			if s.covers(i, And) && s.kind(i+1, word) {
				end = i
			}
		}
		suffix := suffixOf(g.doc, site.Figure)
		site.Context = &Context{
			Groups: s.tie(site), Message: message, Clause: s.cues(start, end), Sentence: s.cues(0, len(s.tokens)), Suffix: strings.TrimSpace(suffix), Glued: !strings.HasPrefix(suffix, " "),
			Eventful: !s.only(start, end, func(i int) bool { return !s.isEvent(i) }), Follows: s.covers(start-1, Consequence), Bygone: s.isBygone(site),
			Toward: s.adjoins(To, site.at) || s.text(site.at-1) == "→", Amount: s.adjoins(By, site.at) && site.Shift == "" && s.priorFigure(site.at) < start && !s.nominal(site.at+1),
			Past:   s.between(Past, start, min(end, site.at+3)),
			Priced: slices.ContainsFunc(s.sites, money),
		}
		site.Context.Elaborates = len(g.spoken) > 1 || len(s.tokens) > min(bareClaim+len(site.Context.Names()), site.at+bareTail) ||
			slices.ContainsFunc(s.grouped, func(g Group) bool { return g.end <= start || g.start >= end })
		site.Context.Owner = s.inherited(site)
		site.Context.Tags, site.Context.Own = s.tagsOf(site)
		for _, m := range s.marks {
			if m.cue == Update {
				site.Context.Announcers = append(site.Context.Announcers, strings.Join(m.words, " "))
			}
		}
		switch c := site.Context; {
		case c.Names() != nil:
		case prompt != nil && len(g.sites) == 1:
			c.Groups, c.Message = append(c.Groups, prompt...), append(c.Message, prompt...)
		case s.lead != nil && site == s.sites[0]:
			c.Groups = append(c.Groups, s.lead.topic(0)...)
		}
	}
}

// inherited returns the subject of an earlier figure in the sentence, for one that has none.
func (s *sentence) inherited(of *site) *Group {
	isSubject := func(g Group) bool { return g.Tie == Subject || g.Tie == Agent }
	at := slices.Index(s.sites, of)
	if at == 0 || s.sites[at-1].Context == nil || of.at-s.sites[at-1].at > 3 || slices.ContainsFunc(of.Context.Groups, isSubject) {
		return nil
	}
	prior := s.sites[at-1].Context
	if i := slices.IndexFunc(prior.Groups, isSubject); i >= 0 {
		return &prior.Groups[i]
	}
	return prior.Owner
}

// isBygone finds a word of an earlier time, or a year, before a figure or in its clause.
func (s *sentence) isBygone(of *site) bool {
	start, end := s.clause(of.at)
	if start > 0 && s.text(start-1) == "," && s.priorFigure(start) <= 2 {
		start, _ = s.clause(start - 1) // "back then, it was…"
	}
	return s.between(Bygone, start, end) || slices.ContainsFunc(s.sites, func(year *site) bool {
		dated := year.Bare() && len(year.Number) == 4 && 1950 < year.Value && year.Value < 2100 && s.covers(year.at-1, Article, Belonging, Subordinate)
		return dated && start <= year.at && year.at <= of.at && s.nextFigure(year.at) < end
	})
}

func (s *sentence) cues(start, end int) (cues []Cue) {
	for _, m := range s.marks {
		// "Accepts up to" tells what a part can do, and of nobody's accepting anything.
		if m.start >= start && m.end <= end && m.of == nil && !slices.Contains(cues, m.cue) && (m.cue != Update || m.length() > 1 || !s.covers(m.start, Rating)) {
			cues = append(cues, m.cue)
		}
	}
	return cues
}

// stretch returns the tokens of a figure's clause that are not another figure's. The old value of a replacement is its own.
func (s *sentence) stretch(of *site) (start, end int, alone bool) {
	start, end = s.clause(of.at)
	if s.text(start-1) == ":" && !slices.ContainsFunc(s.grouped, func(g Group) bool { return start <= g.start && g.end <= of.at }) {
		start, _ = s.clause(start - 1)
	}
	alone = true
	for _, other := range s.sites {
		if other == of || other.heir == of || of.heir == other || other.dropped {
			continue
		}
		alone = alone && (!alike(of, other) || other.Bare() != of.Bare())
		if other.at < of.at && other.at >= start {
			start = s.joint(other.at, of.at)
		} else if other.at > of.at && other.at < end {
			end = s.joint(of.at, other.at)
		}
	}
	return start, end, alone
}

// joint returns where the words between two figures pass from the first to the second:
// at the last word that joins, or else at once, as in "length 5 width 6".
func (s *sentence) joint(first, second int) int {
	for _, joins := range []func(int) bool{
		func(i int) bool {
			return s.covers(i, And, Or) || s.kind(i, punctuation) && s.text(i) != "=" || s.text(i) == "x"
		},
		func(i int) bool { return s.covers(i, Link, Belonging, Subordinate, By) },
	} {
		for i := first + 1; i < second; i++ {
			if joins(i) {
				return i
			}
		}
	}
	return first + 1
}

// tie returns the sentence's groups as they stand to a figure.
func (s *sentence) tie(of *site) (tied []Group) {
	start, end, alone := s.stretch(of)
	owns := func(g Group) bool { return s.adjoins(Belonging, g.start) }
	groups, subject := slices.Clone(s.grouped), -1
	for i, g := range groups {
		switch within := start <= g.start && g.end <= end; {
		case within && (g.start == of.at+1 || g.start <= of.at+3 && s.covers(of.at+1, Owning) && s.adjoins(Owning, g.start)):
			groups[i].Tie = Following
		case within && owns(g), g.end <= start && s.leadsIn(g), g.start < 4 && owns(g) && s.text(g.end) == ",":
			groups[i].Tie = Frame
		case within && (g.start < of.at || !s.between(Link, of.at, g.start) && !s.between(Subordinate, of.at, g.start)):
			groups[i].Tie = InClause
		}
		if start <= g.start && g.end <= of.at && (subject < 0 || !s.isAction(g)) {
			subject = i
		}
	}
	// In "the mass of the trailer", the subject is the first.
	for ; subject > 0 && owns(groups[subject]) && groups[subject-1].start >= start && groups[subject].start-groups[subject-1].end <= 5; subject-- {
		groups[subject].Tie = Owner
	}
	// In "moving to an LFP cell at 3.2 V", the cell is what changes it.
	if subject >= 0 && !owns(groups[subject]) && (!s.adjoins(To, groups[subject].start) && !s.adjoins(Link, groups[subject].start) || !s.between(Update, start, of.at)) {
		g := &groups[subject]
		acts := func(i int) bool {
			return s.kind(i, word) && (s.covers(i, Speaker, And) || !s.tokens[i].plain && !s.nominal(i) && !s.covers(i, Update))
		}
		if g.Tie = Subject; !s.only(g.end, of.at, func(i int) bool { return !acts(i) }) || of.Shift != "" && s.before(MoreBy, of.at) {
			g.Tie = Agent
		}
	}
	return append(slices.DeleteFunc(groups, func(g Group) bool { return g.Tie == Distant && !alone }), s.loose(start, end)...)
}

// isAction reports whether a group is only a verb form, as in "the joists are respecified as 75 mm".
func (s *sentence) isAction(g Group) bool {
	return g.end == g.start+1 && s.tokens[g.start].synonym == "" && s.reader.inflected(s.text(g.start)) && !s.covers(g.start-1, Article) && s.covers(g.start-1, Verbal, Copula, Past)
}

// leadsIn reports whether a group is in the few words before a colon that open the sentence.
func (s *sentence) leadsIn(g Group) bool {
	const few = 8
	start, end := s.clause(g.start)
	return start == 0 && end <= few && s.text(end) == ":"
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
