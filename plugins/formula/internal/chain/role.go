package chain

import (
	"slices"
	"strings"
)

// NamesBound reports whether l calls its value a limit.
func (l *Label) NamesBound() bool {
	name := strings.ToLower(l.Phrase + " " + l.Symbol)
	return slices.ContainsFunc([]string{"max", "min", "lim", "allow", "rated", "rating", "req", "budget", "permi", "capacity", "target", "threshold"}, func(stem string) bool {
		return strings.Contains(name, stem)
	})
}

// NamesIndex reports whether l ends in a word after which a number picks something out, as in "figure 3".
func (l *Label) NamesIndex() bool {
	last := l.Phrase[strings.LastIndexByte(l.Phrase, ' ')+1:]
	return isIndexNoun(last) || isGradeNoun(last)
}
