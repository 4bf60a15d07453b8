package chain

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// longestFormula bounds, in tokens, the sentences that are searched for names.
const longestFormula = 200

// joinNames makes one token of each name of several words, such as "load
// current", that has been given a value and now stands beside an operator.
func (r *Reader) joinNames(tokens notation.Tokens) notation.Tokens {
	for i := 0; i < len(tokens); i++ {
		n := 0
		for n <= longestPhrase && tokens.At(i+n).Kind == notation.Word {
			n++
		}
		if n < 2 || n > longestPhrase || !isArithmetic(tokens.At(i-1)) && !isArithmetic(tokens.At(i+n)) {
			i += max(0, n-1)
			continue
		}
		words := make([]string, n)
		for j := range words {
			words[j] = strings.ToLower(tokens[i+j].Text)
		}
		if name := strings.Join(words, " "); r.isNamed(name) {
			tokens[i].Text, tokens[i].End = name, tokens[i+n-1].End
			tokens = tokens.Cut(i+1, i+n)
		} else {
			i += n - 1
		}
	}
	return tokens
}

func isArithmetic(t *notation.Token) bool { return t.Kind == notation.Operator && !t.Is("-") }

// isNamed reports whether a chain so far has stated or worked out the phrase.
func (r *Reader) isNamed(phrase string) bool {
	if r.phrases == nil {
		r.phrases = map[string]bool{}
	}
	for ; r.indexed < len(r.Chains); r.indexed++ {
		if c := &r.Chains[r.indexed]; c.Form >= Prose {
			r.phrases[strings.ToLower(c.Phrase)] = true
		}
	}
	return r.phrases[phrase]
}
