package chain

import "strings"

// NamesBound reports whether l calls its value a limit, by a word or by the subscript of its symbol.
func (l *Label) NamesBound() bool {
	name := strings.ToLower(l.Phrase + " " + l.Written)
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if isBoundWord(word) {
			return true
		}
	}
	// A subscript may run on from one or two letters: Tmax, Tjmax.
	symbol := strings.ToLower(l.Symbol)
	return l.Written != "" && len(symbol) > 3 && (isBoundWord(symbol[1:]) || isBoundWord(symbol[2:]))
}

func isBoundWord(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "max", "maximum", "min", "minimum", "lim", "limit", "limited", "limiting", "allow", "allowable", "allowed", "allowance", "rated", "rating",
		"req", "reqd", "require", "required", "requirement", "budget", "permitted", "permissible", "capacity", "target", "threshold":
		return true
	}
	return false
}

// NamesIndex reports whether l ends in a word after which a number picks something out, as in "figure 3".
func (l *Label) NamesIndex() bool {
	last := l.Phrase[strings.LastIndexByte(l.Phrase, ' ')+1:]
	return isIndexNoun(last) || isGradeNoun(last)
}
