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

// A Word is one word of a Group, in the form that [Reader.Words] gives.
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

// readContexts gives each figure its Context. It runs last, because it needs replacements to be paired.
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

// isBygone finds a word of an earlier time, or a year, before a figure or in its clause.
func (s *sentence) isBygone(of *site) bool {
	start, end := s.clause(of.at)
	if start > 0 && s.text(start-1) == "," && s.priorFigure(start) <= 2 {
		start, _ = s.clause(start - 1) // "back then, it was…"
	}
	return s.between(Bygone, start, end) || slices.ContainsFunc(s.sites, func(year *site) bool {
		dated := year.couldBeYear() && s.covers(year.at-1, Article, Belonging, Subordinate)
		return dated && start <= year.at && year.at <= of.at && s.nextFigure(year.at) < end
	})
}

func (f Figure) couldBeYear() bool {
	return f.Bare() && len(f.Number) == 4 && 1950 < f.Value && f.Value < 2100
}

func (s *sentence) cues(start, end int) (cues []Cue) {
	for _, m := range s.marks {
		if !m.within(start, end) || m.of != nil {
			continue
		}
		// In "accepts up to 5 V" the verb gives a rating, and announces no update.
		rates := m.cue == Update && m.length() == 1 && s.covers(m.start, Rating)
		if !rates && !slices.Contains(cues, m.cue) {
			cues = append(cues, m.cue)
		}
	}
	return cues
}
