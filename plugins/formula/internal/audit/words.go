package audit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
)

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func sharesWord(a, b string) bool {
	other := words(b)
	return slices.ContainsFunc(words(a), func(word string) bool { return slices.Contains(other, word) })
}

// plainName turns "mass of the vehicle" into "vehicle mass".
func plainName(phrase string) string {
	kind, owner, found := strings.Cut(strings.ToLower(phrase), " of ")
	if found {
		return strings.TrimPrefix(owner, "the ") + " " + kind
	}
	return kind
}

// nouns returns the words of a name that may tell it from others, as stems.
func nouns(text string) []string {
	list := slices.DeleteFunc(words(text), func(word string) bool {
		return len(word) < 3 || slices.Contains([]string{"the", "per", "each", "for", "text", "mathrm", "times", "cdot"}, word)
	})
	for i, word := range list {
		list[i] = naming.Stem(word)
	}
	return list
}

// stems returns those of the words in text that can name something.
func stems(text string) []string {
	return slices.DeleteFunc(naming.Words(text), func(stem string) bool {
		return len(stem) < 3 || chain.IsStopWord(stem) || stem == "per" || stem == "each"
	})
}

func hasAny(list, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
}

// initials returns the acronym of a name: "dod" for "depth of discharge".
func initials(name string) string {
	var b strings.Builder
	for _, word := range words(name) {
		b.WriteByte(word[0])
	}
	return b.String()
}

func lastSentence(text string) string {
	return text[max(strings.LastIndexByte(text, '\n'), strings.LastIndex(text, ". "))+1:]
}

func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(word string) bool { return slices.Contains(others, word) })
}

func isNoLetterOrDigit(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
