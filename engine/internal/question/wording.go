package question

import (
	"regexp"
	"slices"
	"strings"
)

// A Cue is a part that words can play in a question. Each kind is a cue too.
type Cue string

// These bear on the whole question.
const (
	// Explores marks a sentence whose figures are only asked about, and so change nothing.
	Explores Cue = "explores"
	// Terse and Opener are the same for the words before a figure, and for a message's first sentence.
	Terse  Cue = "terse"
	Opener Cue = "opener"
	// Supposes and States say of a figure in such a sentence whether it is meant as a fact after all.
	Supposes      Cue = "supposes"
	States        Cue = "states"
	Interrogative Cue = "interrogative"
	// Pointed marks a question that is answered even if its message also calls for a review.
	Pointed  Cue = "pointed"
	BuildsOn Cue = "builds_on"
	// Condition marks a condition, which a question with no figure leaves unread.
	Condition Cue = "condition"
	Largest   Cue = "largest"
	Smallest  Cue = "smallest"
	// Lead is what comes before a sum. A group in it holds the unit that is asked for.
	Lead Cue = "lead"
	// Into comes before the unit that is asked for, and Break parts two clauses.
	Into  Cue = "into"
	Break Cue = "break"
)

// These are all that stands between two figures, or between a figure and a name.
const (
	Listing Cue = "listing"
	Ranging Cue = "ranging"
	Giving  Cue = "giving"
	Naming  Cue = "naming"
)

// These end right before a figure, or for the last two start right after it.
const (
	Between     Cue = "between"
	PlusOrMinus Cue = "plus_or_minus"
	Step        Cue = "step"
	Rises       Cue = "rises"
	Falls       Cue = "falls"
	Rather      Cue = "rather"
	Supposing   Cue = "supposing"
	Past        Cue = "past"
	Points      Cue = "points"
	Times       Cue = "times"
)

// Tolerant marks a document's sentence or column that gives tolerances. Everything stands for all the inputs.
const (
	Tolerant   Cue = "tolerant"
	Everything Cue = "everything"
)

// The times that a question can go back to. Weekdays has seven patterns, from Monday.
const (
	Today     Cue = "today"
	Yesterday Cue = "yesterday"
	ThisWeek  Cue = "this_week"
	LastWeek  Cue = "last_week"
	ThisMonth Cue = "this_month"
	LastMonth Cue = "last_month"
	Weekdays  Cue = "weekdays"
)

// Cues returns all that a policy can give patterns for.
func Cues() []Cue {
	cues := []Cue{
		Explores, Terse, Opener, Supposes, States, Interrogative, Pointed, BuildsOn, Rather, Condition,
		Largest, Smallest, Lead, Into, Break, Listing, Ranging, Giving, Naming, Between, PlusOrMinus, Step, Rises, Falls, Supposing, Past, Points, Times,
		Tolerant, Everything, Today, Yesterday, ThisWeek, LastWeek, ThisMonth, LastMonth, Weekdays,
	}
	for _, kind := range Kinds {
		cues = append(cues, Cue(kind))
	}
	return cues
}

// A Wording is how people put questions.
type Wording struct {
	Patterns map[Cue][]*regexp.Regexp
	// Fillers are words that name nothing by themselves, and Links those that may stand inside a name. Both are in lower case.
	Fillers, Links []string
	// Bounds are the words that make the name of a result that of its bound.
	Bounds []string
	// Operators holds the sign for each word of arithmetic, and Measures a unit for each word that names whatever has one like it.
	Operators, Measures map[string]string
}

// Longest is the most bytes that a question may have. A longer message says more than one thing.
const Longest = 2000

// Has reports whether a text has any pattern of a cue.
func (w *Wording) Has(cue Cue, text string) bool {
	return slices.ContainsFunc(w.Patterns[cue], func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}

// MayAsk reports whether a message has the cue of any kind.
func (w *Wording) MayAsk(text string) bool {
	// One that is too long is told so, if it plainly is one.
	if text = unaddressed(text); len(text) > Longest {
		return w.Explores(text[:Longest])
	}
	return w.Has(Tolerant, text) || slices.ContainsFunc(Kinds, func(kind Kind) bool { return w.Has(Cue(kind), text) })
}

// IsPointed reports whether a message plainly asks for more than a card would say.
func (w *Wording) IsPointed(text string) bool {
	return slices.ContainsFunc(sentenceEnd.Split(text, -1), w.Explores) || w.Has(Pointed, unaddressed(text))
}

// Explores reports whether a sentence only asks about its figures.
func (w *Wording) Explores(sentence string) bool { return w.Has(Explores, unaddressed(sentence)) }

// OnlyAsks reports whether a figure is only asked about, given its sentence and the words that lead up to it. A terse
// one, as in "Tj with 22 W", counts only if it is put to Rev. Whichever comes first, a supposition or a statement, decides.
func (w *Wording) OnlyAsks(sentence, lead string, terse bool) bool {
	if len(sentence) > Longest {
		return w.Explores(sentence[:Longest])
	}
	first := func(cue Cue) int {
		at := len(lead)
		for _, pattern := range w.Patterns[cue] {
			if m := pattern.FindStringIndex(lead); m != nil {
				at = min(at, m[0])
			}
		}
		return at
	}
	return (w.Explores(sentence) || terse && w.Has(Terse, unaddressed(lead))) && first(Supposes) <= first(States)
}

// Leads reports whether a message opens with a what-if that has no value yet.
func (w *Wording) Leads(opening string) bool {
	return w.Has(Opener, unaddressed(opening[:min(len(opening), Longest)]))
}

// IsPut reports whether a message is plainly put as a question, and is no remark that only has the words of one.
func (w *Wording) IsPut(text string) bool {
	return strings.HasSuffix(strings.TrimSpace(text), "?") || w.Explores(text) || w.Has(Interrogative, unaddressed(text))
}

var mention = regexp.MustCompile(`@Rev\b`)

// unaddressed blanks the mention of Rev, and keeps every other byte in its place.
func unaddressed(text string) string { return mention.ReplaceAllString(text, "    ") }
