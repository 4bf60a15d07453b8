package chain

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// dropLooseNames removes names that are only words near c's figure, because a wrong name is worse than none.
func (c *Chain) dropLooseNames() {
	if words := c.Words(); (c.Form <= Prose || c.Written != "") && slices.ContainsFunc(words, isLoose) {
		c.Called = []string{""}
		if !isLoose(words[0]) { // the others are built on it
			c.Called = slices.DeleteFunc(slices.Clone(words), isLoose)
		}
	}
}

// isLoose reports whether a phrase has a verb or an adverb, and so is a piece of a sentence.
func isLoose(phrase string) bool {
	last := ""
	for word := range strings.SplitSeq(phrase, " ") {
		if last = word; isNeverInName(word) {
			return true
		}
	}
	switch last {
	case "more", "less", "most", "least", "above", "below":
		return true
	}
	return last == phrase && len(last) > 4 && isParticiple(last)
}

// isParticiple reports whether word ends as "rated" does, and not as "speed" does.
func isParticiple(word string) bool {
	return strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed")
}

func isNeverInName(word string) bool {
	switch word {
	case "go", "goes", "went", "going", "happen", "happens", "happened", "seem", "seems", "sit", "sits", "stay", "stays", "see", "sees", "saw", "shows", "said", "says", "means",
		"thought", "think", "know", "knowing", "having", "being", "tries", "want", "wants", "chose", "reaches", "hits", "looks", "hangs", "settles", "capable", "according", "compared",
		"almost", "very", "quite", "maybe", "perhaps", "sometimes", "often", "never", "always", "instead", "later", "already", "even", "again", "everywhere", "might", "eg", "ie":
		return true
	}
	// Names have adverbs too, as in "uniformly distributed load", so only those of degree and comment count.
	switch strings.TrimSuffix(word, "ly") {
	case "exact", "near", "real", "actual", "usual", "certain", "probab", "bare", "hard", "mere", "simp", "quick", "slow", "arbitrari", "basical", "easi", "eventual", "apparent":
		return strings.HasSuffix(word, "ly")
	}
	return false
}

// namesNeighbour reports whether the words from start on name what a working uses, and not
// its result: "From the wall thickness, σ = …".
func (r *Reader) namesNeighbour(c *Chain, start int) bool {
	if c.Quoted == c.Start || c.Stated() != nil {
		return false
	}
	symbol := slices.IndexFunc(r.tokens[start:], func(t notation.Token) bool { return t.Start == c.Quoted })
	if symbol <= 0 || r.at(start+symbol-1).Kind != notation.Punct {
		return false
	}
	for start > 0 && (isArticle(r.at(start-1).Text) || r.at(start-1).Is("this") || r.at(start-1).Is("that")) {
		start--
	}
	switch strings.ToLower(r.at(start - 1).Text) {
	case "with", "given", "from", "using", "at", "assuming":
		return true
	}
	return false
}
