package command

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"

	"github.com/threadrev/threadrev/engine/internal/graph"
	"github.com/threadrev/threadrev/engine/internal/watching"
)

// A candidate is a quantity on a card.
type candidate struct {
	graph.Listed

	card watching.Card
}

func candidatesOn(cards []watching.Card, list func(*graph.Graph) []graph.Listed) (all []candidate) {
	for _, c := range cards {
		for _, l := range list(c.Graph) {
			all = append(all, candidate{l, c})
		}
	}
	return all
}

// called returns the candidates that have a name. Letter case and punctuation count only
// if they tell two apart, as they do a diameter d from a duty cycle D.
func called(name string, all []candidate) []candidate {
	for _, form := range []func(string) string{strings.TrimSpace, strings.ToLower, squeeze} {
		found := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool {
			return !slices.ContainsFunc(c.Names, func(known string) bool { return form(known) == form(name) })
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// squeeze drops case, spaces and punctuation, so that T_A matches TA and "on-resistance" matches "on resistance".
func squeeze(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("_-‑–{}()$\\*`\"'“”‘’", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// sameQuantity reports whether two candidates, which may be on different cards, are one quantity.
func sameQuantity(a, b candidate) bool {
	return b.card.Graph.Targeted(a.card.Graph.Target(a.Quantity)) == b.Quantity
}

// nearest returns the few candidates whose names are most like one that none of them has.
func nearest(name string, all []candidate) []candidate {
	const most = 3
	typed, likeness := squeeze(name), map[*graph.Quantity]float64{}
	for _, c := range all {
		for _, known := range c.Names {
			score := levenshtein.Match(typed, squeeze(known), nil)
			for word := range strings.FieldsSeq(name) {
				if len(word) > 2 && strings.Contains(squeeze(known), squeeze(word)) {
					score++
				}
			}
			likeness[c.Quantity] = max(likeness[c.Quantity], score)
		}
	}
	var best []candidate
	for _, c := range slices.SortedStableFunc(slices.Values(all), func(a, b candidate) int { return cmp.Compare(likeness[b.Quantity], likeness[a.Quantity]) }) {
		if len(best) < most && !slices.ContainsFunc(best, func(other candidate) bool { return other.Names[0] == c.Names[0] }) {
			best = append(best, c)
		}
	}
	return best
}
