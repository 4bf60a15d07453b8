package fact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/sdk/units"
)

// A Cue is the part that a phrase plays in a sentence. A policy lists the
// phrases for each; one that starts with "^" counts only at a clause's start.
type Cue string

// The cues. docs/policies.md describes each with examples.
const (
	Filler       Cue = "filler"
	Neutral      Cue = "neutral"
	Article      Cue = "article"
	Belonging    Cue = "belonging"
	Aside        Cue = "aside"
	Bound        Cue = "bound"
	Observed     Cue = "observed"
	Rejects      Cue = "rejects"
	Rejected     Cue = "rejected"
	Formerly     Cue = "formerly"
	From         Cue = "from"
	To           Cue = "to"
	Or           Cue = "or"
	Correction   Cue = "correction"
	Update       Cue = "update"
	Hypothesis   Cue = "hypothesis"
	Doubts       Cue = "doubt"
	Request      Cue = "request"
	ExampleCue   Cue = "example"
	Instance     Cue = "instance"
	MoreBy       Cue = "more_by"
	LessBy       Cue = "less_by"
	MoreAfter    Cue = "more"
	LessAfter    Cue = "less"
	TooHigh      Cue = "too_high"
	TooLow       Cue = "too_low"
	MainColumn   Cue = "main_column"
	UnitColumn   Cue = "unit_column"
	DocumentNoun Cue = "document"
	Relies       Cue = "relies"
	Older        Cue = "older"
	Newer        Cue = "newer"
	VersionWord  Cue = "version"
)

// Cues lists every cue.
var Cues = []Cue{
	Filler, Neutral, Article, Belonging, Aside, Bound, Observed, Rejects, Rejected, Formerly, From, To, Or,
	Correction, Update, Hypothesis, Doubts, Request, ExampleCue, Instance, MoreBy, LessBy, MoreAfter, LessAfter,
	TooHigh, TooLow, MainColumn, UnitColumn, DocumentNoun, Relies, Older, Newer, VersionWord,
}

// The parts that a quantity's own phrases play.
const (
	name   Cue = "name"
	hint   Cue = "hint"
	symbol Cue = "symbol"
	topic  Cue = "topic"
	other  Cue = "other"
)

// A Vocabulary is all that a Reader knows of a language and a domain.
type Vocabulary struct {
	Quantities []Quantity
	Wording    map[Cue][]string
}

// A Reader finds facts. It is safe for concurrent use.
type Reader struct {
	quantities []*quantity
	phrases    map[string][]phrase // by first word
	plain      map[string]bool     // words that name nothing
	versions   map[string]bool
}

type quantity struct {
	Quantity
	unit  units.Unit
	words map[string]bool // its own words, which never qualify it as another thing
}

type phrase struct {
	words    []string
	anchored bool
	cue      Cue
	of       *quantity
}

// A mark is a phrase found at tokens [start, end).
type mark struct {
	start, end int
	cue        Cue
	of         *quantity
}

// NewReader indexes a vocabulary.
func NewReader(v Vocabulary) (*Reader, error) {
	r := &Reader{phrases: map[string][]phrase{}, plain: map[string]bool{}, versions: map[string]bool{}}
	for _, cue := range Cues {
		for _, text := range v.Wording[cue] {
			words := r.add(text, cue, nil)
			if len(words) == 1 && cue == VersionWord {
				r.versions[words[0]] = true
			} else if len(words) == 1 && !slices.Contains([]Cue{Aside, ExampleCue, UnitColumn, DocumentNoun}, cue) {
				r.plain[words[0]] = true
			}
		}
	}
	for _, declared := range v.Quantities {
		unit, err := units.Parse(declared.Unit)
		if err != nil {
			return nil, fmt.Errorf("quantity %s: %w", declared.Name, err)
		}
		q := &quantity{declared, unit, map[string]bool{}}
		r.quantities = append(r.quantities, q)
		for _, list := range []struct {
			cue   Cue
			texts []string
		}{{name, q.Names}, {hint, q.Hints}, {symbol, q.Symbols}, {topic, q.Topic}, {other, q.Others}} {
			for _, text := range list.texts {
				for _, word := range r.add(text, list.cue, q) {
					q.words[word] = q.words[word] || list.cue != other
				}
			}
		}
	}
	return r, nil
}

func (r *Reader) add(text string, cue Cue, of *quantity) []string {
	text, anchored := strings.CutPrefix(text, "^")
	var words []string
	for _, t := range tokenize(text, nil) {
		words = append(words, t.text)
	}
	if len(words) > 0 {
		r.phrases[words[0]] = append(r.phrases[words[0]], phrase{words, anchored, cue, of})
	}
	return words
}

// match finds every phrase in tokens, in order of its start.
func (r *Reader) match(tokens []token) []mark {
	var marks []mark
	for i, t := range tokens {
		for _, p := range r.phrases[t.text] {
			end := i + len(p.words)
			if end > len(tokens) || p.anchored && i > 0 && tokens[i-1].kind != punctuation {
				continue
			}
			if slices.EqualFunc(tokens[i:end], p.words, func(t token, word string) bool { return t.text == word }) {
				marks = append(marks, mark{i, end, p.cue, p.of})
			}
		}
	}
	return marks
}

func (r *Reader) quantity(name string) *quantity {
	for _, q := range r.quantities {
		if q.Name == name {
			return q
		}
	}
	return nil
}

// Words returns the words of text that could name something, normalized.
func (r *Reader) Words(text string) []string {
	var words []string
	for _, t := range tokenize(text, nil) {
		if t.kind == word && (!r.plain[t.text] || t.joined || len(t.text) == 1) {
			words = append(words, t.text)
		}
	}
	return words
}

// typical reports whether f is a value that q could well have.
func (q *quantity) typical(f Figure) bool {
	v := q.unit.FromSI(f.SI())
	return q.Typical == [2]float64{} || q.Typical[0] <= v && v <= q.Typical[1]
}

func (q *quantity) measures(f Figure) bool { return q.unit.Dimension == f.Unit.Dimension }
