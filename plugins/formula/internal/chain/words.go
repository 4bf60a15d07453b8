package chain

import (
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// Adjusts reports whether text speaks of a margin, a tax or the like.
func Adjusts(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), isAdjustment)
}

// IsStopWord reports whether a word in lower case is no part of a name.
func IsStopWord(word string) bool {
	switch word {
	case "the", "a", "an", "this", "that", "these", "those", "its", "our", "their", "my", "your", "we", "it", "they", "you", "there", "here",
		"is", "are", "was", "were", "be", "been", "has", "have", "had", "will", "would", "can", "could", "may", "must", "should", "shall", "do", "does",
		"gives", "give", "giving", "get", "gets", "takes", "take", "needs", "need", "uses", "use", "using", "makes", "comes", "becomes", "equals", "draws", "leaves",
		"assume", "assuming", "let", "given", "say", "not", "no", "also", "only", "just", "now", "still", "about", "around", "roughly", "approximately",
		"as", "than", "when", "what", "therefore":
		return true
	}
	return isPreposition(word) || isConjunction(word)
}

func isPreposition(word string) bool {
	switch word {
	case "At", "For", "On", "In", "With", "From", "Over", "After":
		return true
	}
	return naming.IsPreposition(word)
}

func isConjunction(word string) bool {
	switch word {
	case "and", "or", "so", "then", "but", "which", "while", "thus", "hence", "giving", "because", "since", "where", "if":
		return true
	}
	return false
}

func isCopula(word string) bool {
	switch word {
	case "is", "are", "of", "equals", "be", "becomes", notation.Leads:
		return true
	}
	return false
}

func isArticle(word string) bool { return word == "the" || word == "a" || word == "an" }

func isHaving(word string) bool {
	switch word {
	case "has", "have", "draws", "uses", "takes", "needs", "gets", "gives", "leaves", "makes":
		return true
	}
	return false
}

func isAdverb(word string) bool {
	switch word {
	case "each", "apiece", "throughout", "overall", "apart", "away", "again", "anyway", "too", "alone", "together", "today", "daily", "continuously", "respectively":
		return true
	}
	return false
}

func isNumberWord(word string) bool {
	switch word {
	case "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve":
		return true
	}
	return false
}

func isFiller(word string) bool {
	switch word {
	case "nominally", "only", "now", "still", "therefore", "then", "thus", "a", "an":
		return true
	}
	return isHedge(word)
}

func isHedge(word string) bool {
	return naming.IsHedge(word) || word == notation.About
}

// isOperation reports whether word does arithmetic on what follows it.
func isOperation(word string) bool {
	switch strings.ToLower(word) {
	case "half", "third", "thirds", "quarter", "quarters", "tenth", "twice", "double", "triple", "root", "square", "inverse", "reciprocal", "%", "percent",
		"times", "plus", "minus", "less", "over", "divided", "multiplied", "mod", "log", "ln", "logarithm", "sine", "cosine", "mean", "rms":
		return true
	}
	return false
}

func opensAdjustment(word string) bool {
	switch word {
	case "with", "including", "incl", "plus", "after", "allowing", "less", "minus", "rounded", "rounding", "once", "when", "accounting", "compounded":
		return true
	}
	return false
}

func isAdjustment(word string) bool {
	switch strings.ToLower(word) {
	case "margin", "derating", "derated", "losses", "tax", "vat", "overhead", "headroom", "contingency", "spares", "shipping", "rounded", "rounding", "discount", "allowance", "compounded":
		return true
	}
	return false
}

func introducesValues(word string) bool {
	switch word {
	case "where", "Where", "with", "using", "Using", "given", "for", "taking", "Taking", "substituting", "Substituting", "since", "assuming", "at", "when":
		return true
	}
	return false
}

func isAbbreviation(word string) bool {
	switch word {
	case "approx", "incl", "Fig", "Eq", "vs", "No", "avg", "Avg", "Max", "Min":
		return true
	}
	return false
}

// mayHidePrefix reports whether word could be an unknown unit with a prefix, such as kVAr or Mpx.
func mayHidePrefix(word string) bool {
	abbreviated := len(word) <= 6 && strings.ContainsAny(word[:1], "kKMGTmun") && (!isLower(word) || word[0] == 'k')
	spelledOut := strings.HasPrefix(word, "mega") || strings.HasPrefix(word, "kilo") || strings.HasPrefix(word, "giga")
	return abbreviated || spelledOut || strings.HasPrefix(word, "µ")
}

// isIndexNoun reports whether the numbers after word pick things out, as in "channels 1 + 2".
func isIndexNoun(word string) bool {
	switch strings.TrimSuffix(strings.ToLower(word), "s") {
	case "ch", "channel", "pin", "bit", "byte", "row", "column", "line", "step", "phase", "stage", "cell", "port", "zone", "bank", "item", "option", "section",
		"table", "figure", "page", "chapter", "part", "motor", "joint", "link", "layer", "level", "floor", "week", "day", "run", "test", "case", "gear", "string":
		return true
	}
	return false
}

// isStockPart reports whether word names something that is bought in the next size up.
func isStockPart(word string) bool {
	switch strings.TrimSuffix(strings.ToLower(word), "s") {
	case "breaker", "mcb", "fuse", "supply", "psu", "inverter", "charger", "controller", "transformer", "generator", "motor", "pump", "battery",
		"resistor", "capacitor", "cap", "inductor", "part", "rating", "rated":
		return true
	}
	return false
}

// isGradeNoun reports whether the number after word is a name and no amount, as in "class 10.9".
func isGradeNoun(word string) bool {
	switch strings.ToLower(word) {
	case "class", "grade", "type", "model", "version", "rev", "revision", "schedule", "gauge", "nema", "iso", "iec", "din", "astm":
		return true
	}
	return false
}

// isOtherFunction reports whether word names a function that cannot be evaluated.
func isOtherFunction(word string) bool {
	switch strings.ToLower(word) {
	case "det", "gcd", "lcm", "ncr", "npr", "hypot", "norm", "atan2", "sinh", "cosh", "tanh", "erf", "erfc", "sum", "avg", "average", "mean", "median", "stdev", "rms", "rss":
		return true
	}
	return false
}

// restates reports whether word may stand between a working and its value.
func restates(word string) bool {
	switch word {
	case "or", "so", "that", "is", "ie", "hence", "thus", "for", "a", "total", "of", "about", "roughly":
		return true
	}
	return false
}
