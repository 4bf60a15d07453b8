package naming

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Fit is how well a name answers to the subject of a requirement.
type Fit uint8

// The fits, from the worst.
const (
	None     Fit = iota
	Loose        // it lacks some of the subject's words: "runtime" for "battery runtime"
	Broader      // it lacks some, but the text around it has them
	Narrower     // it has more: "midspan deflection" for "deflection"
	Same
)

// Fit compares a name with the subject s. Around reports whether the text around the name has a stem.
func (s *Name) Fit(n *Name, around func(stem string) bool) Fit {
	missing, extra := without(s.Words, n.Words), without(n.Words, s.Words)
	onlyAddsRate := n.Head == "rat" && len(extra) == 1 && len(n.Words) > 1
	if onlyAddsRate && s.Kind == "" && len(missing) > 0 {
		extra = nil // "rate" adds nothing to the unit, so the "pump rate" is that of the "dosing pump"
	}
	switch {
	case s.Symbol != "" && sameSymbol(s.Symbol, n.Symbol) && (!s.Worded || !n.Worded):
		return Same
	case len(s.Symbol) > 2 && len(n.Words) == 1 && strings.EqualFold(s.Symbol, n.Words[0]):
		return Same // by its acronym
	case !s.hasKindOf(n), slices.ContainsFunc(extra, makesAnother), slices.ContainsFunc(extra, isUnusual), n.IsEmpty():
		return None
	case !s.Worded && !n.Worded && (len(s.Words) == 0 || len(missing)+len(extra) > 0):
		return None // two symbols that differ
	case len(missing) == 0 && len(extra) == 0:
		kindless := s.Kind == "" && n.Kind == ""
		subscripted := !s.Worded && utf8.RuneCountInString(s.Symbol) > 1
		if len(s.Words) == 0 && !s.Total && (kindless || subscripted) {
			return None
		}
		return Same
	case len(missing) == 0:
		otherHead := n.Head != "" && n.Worded && !slices.Contains(s.Words, n.Head)
		partOfTotal := s.Total && !n.Total
		if otherHead || len(s.Words) == 0 && (!s.Worded || partOfTotal) {
			return None
		}
		return Narrower
	case n.Worded && slices.ContainsFunc(missing, makesAnother), len(extra) > 0 && (n.Head != s.Head || s.Head == ""):
		return None
	case !slices.ContainsFunc(missing, func(stem string) bool { return !around(stem) }):
		return Broader
	case len(extra) == 0 && n.IsParticular() && slices.Contains(n.Words, cmp.Or(s.Head, s.Words[len(s.Words)-1])) && !slices.ContainsFunc(missing, picksOne):
		return Loose // a word such as "runtime" is a name by itself, as "current" is not
	}
	return None
}

// IsParticular reports whether n is specific. A name such as "output voltage" is not, because any part may have one.
func (n *Name) IsParticular() bool {
	return slices.ContainsFunc(n.Words, func(stem string) bool {
		return !slices.Contains([]string{"input", "output", "supply", "load", "operat", "peak", "averag", "cas", "inlet", "outlet", "work"}, stem)
	})
}

func without(words, others []string) (left []string) {
	for _, word := range words {
		if !slices.Contains(others, word) {
			left = append(left, word)
		}
	}
	return left
}

// picksOne reports whether a stem picks out one state, or one of several numbered parts.
func picksOne(stem string) bool { return isState(stem) || strings.ContainsAny(stem, "0123456789") }

// sameSymbol takes V_in for V_IN, but keeps V apart from v.
func sameSymbol(a, b string) bool { return b != "" && a[0] == b[0] && strings.EqualFold(a, b) }

// hasKindOf reports whether the kinds of two names agree, as far as they or their symbols show.
func (s *Name) hasKindOf(n *Name) bool {
	switch {
	case s.Kind != "" && n.Kind != "":
		return letters(s.Kind) == letters(n.Kind) && (s.Kind == n.Kind || s.Kind == "load" || n.Kind == "load")
	case s.Kind != "":
		return n.mayBe(s.Kind)
	case n.Kind != "":
		return s.mayBe(n.Kind)
	}
	return true
}

func (n *Name) mayBe(kind string) bool {
	first, _ := utf8.DecodeRuneInString(n.Symbol)
	return n.Worded || n.Symbol == "" || len(n.Words) > 0 || strings.ContainsRune(letters(kind), first)
}
