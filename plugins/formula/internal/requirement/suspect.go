package requirement

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A Suspect is a sentence that plainly demands or bounds something, with figures that no requirement was read from.
type Suspect struct {
	Block, Start, End int
	Figures           []*expr.Figure
}

// suspect notes the sentence if it may set a limit in words that were not understood,
// apart from the requirements that were found in it.
func (r *Reader) suspect(found []Requirement) {
	n := len(r.words)
	demand := r.plainDemand()
	if demand < 0 || r.setsNoLimit() {
		return
	}
	for i := range found {
		found[i].Plain = true
	}
	s := Suspect{Block: r.block, Start: r.at(0).Start, End: r.at(n - 1).End}
	for i := 0; i < n; i++ {
		if r.at(i).Kind != notation.Number {
			continue
		}
		from := i
		if r.is(i-1, "$", "€", "£") {
			from--
		}
		f, end := r.figureAt(from)
		if f == nil {
			continue
		}
		if !f.Bare() && !r.isCircumstance(from, end, demand, found) {
			s.Figures = append(s.Figures, f)
		}
		i = max(i, end-1)
	}
	if s.Figures != nil {
		r.Suspects = append(r.Suspects, s)
	}
}

// plainDemand returns the first token that can hardly be anything but a demand or a bound, or -1.
func (r *Reader) plainDemand() int {
	negated := false
	for i, word := range r.words {
		if r.demandsAt(i) || negated && r.boundsIfDenied(i) {
			return i
		}
		negated = negated || denies(word)
	}
	return -1
}

// demandsAt reports whether the word at i plainly demands or bounds something.
func (r *Reader) demandsAt(i int) bool {
	word, next, n := r.word(i), r.word(i+1), len(r.words)
	if isPlainDemand(word) || word != "is" && word != "are" && r.opensObligation(i) {
		return true
	}
	switch word {
	case "may":
		return negates(next)
	case "limit", "budget", "ceiling":
		return !isOtherSense(word, r.words[:i], r.words[i+1:r.nounsFrom(i+1)])
	case "limits", "caps", "restricts": // "the fuse limits the current to"
		return r.isNoun(i-1) && r.find(i, n, oneOf("at", "to")) > 0
	case "most", "least":
		superlative := r.word(i-1) == "the" && (next == "that" || isPronoun(next)) // "the most that we can take"
		return (superlative || r.is(i-1, "at", "very")) && r.find(0, n, forecasts) < 0
	case "minimum", "maximum":
		return r.word(i-1) == "a" && (next == "of" || r.word(i-2) == "as")
	case "should":
		return r.compares(i, n) || r.find(i, n, oneOf("better", "less")) > 0
	case "keep":
		return i == 0
	case "out":
		return r.match(i, "out of the question") > 0
	case "tops":
		return next == "out"
	case "good":
		return r.word(i-1) == "only"
	}
	return false
}

// boundsIfDenied reports whether the word at i sets a bound after a "no" or a "not": "no more", "not exceed", "never go above".
func (r *Reader) boundsIfDenied(i int) bool {
	switch word, next := r.word(i), r.word(i+1); {
	case word == "more" && next == "", word == "go" && r.is(i+1, "over", "above", "below", "under", "beyond"):
		return true
	case word == "accept", word == "allow", strings.HasPrefix(word, "exceed"):
		return true
	default:
		return next == "than" && word != "rather" && word != "other"
	}
}

func denies(word string) bool {
	return negates(word) || word == "no" || word == "nothing" || forbids(word)
}

// forecasts reports whether word makes an estimate of "at most" and "at least".
func forecasts(word string) bool {
	return slices.Contains([]string{"will", "expect", "guess", "estimate", "probably", "likely"}, word)
}

func isPlainDemand(word string) bool {
	switch word {
	case "shall", "must", "mustn't", "cannot", "can't", "limited", "capped", "allowable", "permissible", "permitted", "allowed", "acceptance", "tolerate", "insists", "guarantees", "mandatory",
		"binding", "forbids", "prohibits":
		return true
	}
	return forbids(word)
}

// setsNoLimit reports whether the sentence asks, supposes, recalls or gives something up, and so sets no limit.
func (r *Reader) setsNoLimit() bool {
	n := len(r.words)
	if r.find(0, n, isHypothetical) >= 0 || r.find(0, n, oneOf("?")) >= 0 || r.find(0, n, isTriggerVerb) >= 0 || r.isRetracted(&mention{from: n, to: n}) {
		return true
	}
	when := r.find(0, n, opensCondition)
	return when >= 0 && r.compares(when, n) || isPreposition(r.word(0)) && r.compares(0, r.find(0, n, oneOf(",")))
}

// SetsNoLimit reports whether a word of a sentence makes it a condition, a threshold, a supposition or a denial.
func SetsNoLimit(sentence string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(sentence)), func(word string) bool {
		return opensCondition(word) || isTriggerVerb(word) || isHypothetical(word) || word == "no"
	})
}

// isTriggerVerb reports whether a verb says what happens at a threshold, which bounds nothing: "shall trip above 5 A".
func isTriggerVerb(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "trip", "open", "close", "start", "stop", "shut", "switch", "turn", "alarm", "throttle", "engage", "disconnect", "cut", "blow", "trigger":
		return true
	}
	return false
}

// isCircumstance reports whether the figure from one token to another is no bound: it describes a part ("the 12 V rail"),
// says when ("shall log any current above 5 A"), or goes with a requirement that was read ("below 50 mV at 1 A").
func (r *Reader) isCircumstance(from, to, demand int, found []Requirement) bool {
	describes := isArticle(r.word(from-1)) && r.isNoun(to) && r.find(to, r.nounsFrom(to), func(word string) bool { return isTitle(word) || word == "setting" }) < 0
	threshold := r.is(from-1, "above", "over") && r.find(0, len(r.words), denies) < 0 && !isCopula(r.word(from-2))
	when := threshold || r.word(from-1) == "on" || from < demand && r.is(from-1, "at", "in", "with", "for")
	if describes || when || r.at(from-1).Kind == notation.Operator && !r.at(from-1).Is("-") {
		return true
	}
	for i := range found {
		if q := &found[i]; r.at(from).Start < q.End || r.find(r.clause, from, func(word string) bool { return isPlainDemand(word) || word == "than" }) < 0 {
			return true
		}
	}
	return false
}
