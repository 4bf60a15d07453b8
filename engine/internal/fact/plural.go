package fact

import (
	"slices"
	"strings"
)

// addPlurals adds the forms of a phrase in which one word has a regular plural that normalize does not fold.
// Folding those in every text would confuse other words: "UPS" is not "up", nor "series" "sery".
func (r *Reader) addPlurals(words []string, p phrase) {
	for i, word := range words {
		plural := normalize(pluralOf(word))
		// A letter's plural is another symbol, and a small word is no name: "Rs", "as".
		if plural == word || len(word) < 2 || len(words) == 1 && r.lookup(plural).plain {
			continue
		}
		p.words = slices.Clone(words)
		if p.words[i] = plural; p.cue != other {
			p.of.words[plural] = true
		}
		e := r.entry(p.words[0])
		e.phrases = append(e.phrases, p)
	}
}

func pluralOf(word string) string {
	if stem, found := strings.CutSuffix(word, "y"); found && strings.TrimRight(stem, "aeiou") == stem {
		return stem + "ies"
	}
	if slices.ContainsFunc([]string{"s", "x", "z", "ch", "sh"}, func(end string) bool { return strings.HasSuffix(word, end) }) {
		return word + "es"
	}
	return word + "s"
}
