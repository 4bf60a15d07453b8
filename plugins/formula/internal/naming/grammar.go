package naming

import (
	"slices"
	"strings"
)

// IsPreposition reports whether a word in lower case is one that can tie two parts of a name.
func IsPreposition(word string) bool {
	switch word {
	case "at", "for", "of", "on", "in", "to", "from", "with", "by", "per", "over", "under", "across", "through", "into", "after", "before", "between", "within",
		"during", "against", "along", "onto", "via":
		return true
	}
	return false
}

// IsHedge reports whether word makes the figure after it approximate.
func IsHedge(word string) bool {
	switch word {
	case "about", "around", "roughly", "approximately", "~":
		return true
	}
	return false
}

// AttributeOf returns what an adjective after a figure measures: the length, for "2 m long".
func AttributeOf(adjective string) string {
	switch adjective {
	case "long":
		return "length"
	case "wide":
		return "width"
	case "deep":
		return "depth"
	case "tall", "high":
		return "height"
	case "thick":
		return "thickness"
	}
	return ""
}

// HasWord reports whether text has one of the words, in any case.
func HasWord(text string, words ...string) bool {
	for start, end := 0, 0; end <= len(text); end++ {
		if end < len(text) && 'a' <= text[end]|0x20 && text[end]|0x20 <= 'z' {
			continue
		}
		if slices.ContainsFunc(words, func(word string) bool { return len(word) == end-start && strings.EqualFold(word, text[start:end]) }) {
			return true
		}
		start = end + 1
	}
	return false
}

// EndsInMinutes reports whether text ends in the "min" of a unit, which is no minimum.
func EndsInMinutes(text string) bool {
	before, ends := strings.CutSuffix(text, "min")
	before = strings.TrimSuffix(before, " ")
	return ends && before != "" && strings.ContainsAny(before[len(before)-1:], "/0123456789")
}
