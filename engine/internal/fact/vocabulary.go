package fact

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// A Vocabulary is all that a Reader knows of a language and a domain.
type Vocabulary struct {
	Quantities []Quantity
	// Borrowed holds, for each pack, the names of other packs' quantities that its reviews use.
	Borrowed map[int][]string
	Wording  map[Cue][]string
	Sizes    []Series
}

// A Reader finds facts. It is safe for concurrent use.
type Reader struct {
	// declared holds every pack's quantities, and quantities those that this reader's pack can see.
	declared   []Quantity
	quantities []*quantity
	pack       int
	// others read for the packs after the first.
	others      []*Reader
	series      []*series
	lexicon     map[string]*entry
	inflections []string
	ordinals    []string
	preterites  []string
	elided      []string
	spellings   []spelling
	numerals    []units.Figure
	ambiguities map[string][]units.Unit
	calendar    calendar
	versions    versionSyntax
}

// An entry is what the vocabulary knows of one word.
type entry struct {
	phrases []phrase // those that start with it
	// A plain word names nothing, and a slight one does not even come between
	// a cue and its figure.
	plain, slight bool
	abbreviation  bool
	// A multiplied word may be written against a number, as in 5τ.
	multiplied bool
	numeral    bool // a number in words may start with it
	// A contraction is listed with an apostrophe, which people may leave out.
	contraction bool
	synonym     string
}

var unknownWord = &entry{}

type phrase struct {
	words      []string
	anchored   bool
	contracted bool
	cue        Cue
	of         *quantity
	meaning    int
}

// A mark is a phrase found at tokens [start, end).
type mark struct {
	start, end int
	*phrase
}

// NewReader indexes a vocabulary.
func NewReader(v Vocabulary) (*Reader, error) {
	r, err := newReader(v, 0)
	for _, q := range v.Quantities {
		if err == nil && q.Pack != 0 && !slices.ContainsFunc(r.others, func(other *Reader) bool { return other.pack == q.Pack }) {
			var other *Reader
			other, err = newReader(v, q.Pack)
			r.others = append(r.others, other)
		}
	}
	slices.SortFunc(r.others, func(a, b *Reader) int { return a.pack - b.pack })
	return r, err
}

func newReader(v Vocabulary, pack int) (*Reader, error) {
	r := &Reader{
		declared: v.Quantities, pack: pack, lexicon: map[string]*entry{}, ambiguities: map[string][]units.Unit{},
		inflections: v.Wording[Inflection], preterites: v.Wording[Preterite], ordinals: v.Wording[Ordinal], elided: v.Wording[Elided],
	}
	for _, cue := range Cues {
		for _, text := range v.Wording[cue] {
			r.addWording(text, cue)
		}
	}
	err := errors.Join(r.addGlossaries(v.Wording), r.addQuantities(v.visibleTo(pack)), r.addSeries(v.Sizes))
	r.versions = newVersionSyntax(v.Wording)
	return r, err
}

func (r *Reader) addWording(text string, cue Cue) {
	words := wordsOf(text)
	if len(words) == 0 || slices.Contains([]Cue{Inflection, Preterite, VersionWord, Ordinal, Elided}, cue) {
		return
	}
	e, single := r.entry(words[0]), len(words) == 1
	e.contraction = e.contraction || single && strings.Contains(text, "'")
	switch cue {
	case Abbreviation:
		e.abbreviation = true
		return
	case Synonyms:
		for _, word := range words {
			r.entry(word).synonym = words[0]
		}
		return
	case Genre, Adds, Rating, Adopts, Distinct, Permits, Proposal, Accepts, Assents, Declines, Retracts, Regrets, Misplaces, Acknowledges, Defers, Presupposes, Bygone, Consequence, Perfect, Keeps, Affirms, SectionWord:
	case Incidental, Commonplace, Aside, Abroad, ExampleCue, History, UnitColumn, DocumentNoun, Supersedes, Revised, Displaces, Displaced:
	case Filler, Article, Neutral, Copula, Approximate, Speaker:
		e.plain, e.slight = e.plain || single, e.slight || single
	default:
		e.plain = e.plain || single
	}
	if cue != Filler || !single {
		r.add(text, phrase{cue: cue})
	}
}

func (r *Reader) addGlossaries(wording map[Cue][]string) error {
	var months []string
	for _, cue := range Glossaries {
		for _, line := range wording[cue] {
			text, meaning, _ := strings.Cut(line, "=")
			var err error
			switch cue {
			case Spelling:
				err = r.addSpelling(text, meaning)
			case Numeral, Factor, Further:
				err = r.addNumeral(text, meaning, cue)
			case Ambiguous:
				r.ambiguities[strings.ToLower(text)], err = parseUnits(strings.Fields(meaning)...)
			default:
				p := phrase{cue: cue}
				p.meaning, err = strconv.Atoi(meaning)
				r.add(text, p)
			}
			if err != nil {
				return fmt.Errorf("%s: %q: %w", cue, text, err)
			}
			if cue == Month {
				months = append(months, text)
			}
		}
	}
	r.calendar = newCalendar(months, wording)
	return nil
}

func (r *Reader) add(text string, p phrase) []string {
	p.words, p.anchored = wordsOf(text), strings.HasPrefix(text, "^")
	p.contracted = strings.Contains(text, "'")
	if len(p.words) > 0 {
		e := r.entry(p.words[0])
		e.phrases = append(e.phrases, p)
	}
	return p.words
}

func (r *Reader) entry(word string) *entry {
	if r.lexicon[word] == nil {
		r.lexicon[word] = &entry{}
	}
	return r.lexicon[word]
}

func wordsOf(text string) []string {
	var words []string
	for _, t := range new(Reader).tokenize(strings.TrimPrefix(text, "^"), nil) {
		words = append(words, t.text)
	}
	return words
}

// match finds every phrase in tokens, in order of its start.
func (r *Reader) match(tokens []token) []mark { return matchInto(make([]mark, 0, len(tokens)), tokens) }

// matchInto is match, reusing a buffer.
func matchInto(buffer []mark, tokens []token) []mark {
	marks := buffer[:0]
	var idiom mark
	for i := range tokens {
		t, first := &tokens[i], len(marks)
		for j := 0; j < len(t.phrases) && !posesAsContraction(tokens, i); j++ {
			p := &t.phrases[j]
			end := i + len(p.words)
			if end > len(tokens) || p.anchored && i > 0 && tokens[i-1].kind != punctuation {
				continue
			}
			// "We're" is not "were".
			if p.cue == Past && !p.contracted && strings.ContainsAny(t.raw, "'’") {
				continue
			}
			if slices.EqualFunc(tokens[i+1:end], p.words[1:], func(t token, word string) bool { return t.text == word }) {
				if marks = append(marks, mark{i, end, p}); p.cue == Filler && end > idiom.end {
					idiom = marks[len(marks)-1]
				}
			}
		}
		if i < idiom.end {
			kept := slices.DeleteFunc(marks[first:], func(m mark) bool { return m.end <= idiom.end && m.length() < idiom.length() })
			marks = marks[:first+len(kept)]
		}
	}
	return marks
}

// posesAsContraction reports whether token i is a symbol beside a figure, as in "Id 14 A", and not "I'd".
func posesAsContraction(tokens []token, i int) bool {
	if !tokens[i].contraction || len(tokens[i].raw) > 2 {
		return false
	}
	beside := func(j int) bool {
		return j >= 0 && j < len(tokens) && (tokens[j].kind == number || tokens[j].text == "=")
	}
	return tokens[i].raw != tokens[i].text || beside(i-1) || beside(i+1)
}

func (m mark) length() int { return m.end - m.start }

func (m mark) covers(i int) bool { return m.start <= i && i < m.end }

// within reports whether m lies among tokens [start, end).
func (m mark) within(start, end int) bool { return m.start >= start && m.end <= end }

func (m mark) is(cues ...Cue) bool { return slices.Contains(cues, m.cue) }

// Quantity returns the one of that name, or the zero value.
func (r *Reader) Quantity(name string) Quantity {
	if i := slices.IndexFunc(r.declared, func(q Quantity) bool { return q.Name == name }); i >= 0 {
		return r.declared[i]
	}
	return Quantity{}
}

func parseUnits(symbols ...string) ([]units.Unit, error) {
	parsed := make([]units.Unit, len(symbols))
	for i, s := range symbols {
		var err error
		if parsed[i], err = units.Parse(s); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}
