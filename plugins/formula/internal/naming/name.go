// Package naming decides whether two names mean one quantity.
//
// A name is a kind, which its unit mostly implies, and the words that tell it
// from others of that kind. So "ripple voltage", "ripple" and V_ripple are one name.
package naming

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Name is what a phrase and a symbol say about a quantity.
type Name struct {
	Kind   string   // "current", if the phrase has such a word
	Words  []string // the stems of its other words
	Head   string   // the one of Words that says what it is, if Kind does not
	Symbol string
	Worded bool // it has a phrase, and not only a symbol
	Total  bool // it is of the whole design
	Each   bool // it is of every one of several
}

// Of returns the name that a phrase and a symbol give. Either may be empty.
func Of(phrase, symbol string) Name {
	n := Name{Symbol: symbol}
	if n.add(phrase); n.Kind == "" && len(n.Words) == 0 {
		n.add(spell(symbol))
	} else if n.Worded = true; n.Head == "" && len(n.Words) == 0 {
		kind := n.Kind
		n.add(spell(symbol))
		n.Kind, n.Head = kind, ""
	}
	return n
}

// Identifier returns the words of a name that is written as in code, such as drain_time. A letter with a subscript has none.
func Identifier(written string) string {
	const shortest = 3 // letters
	first, _, joined := strings.Cut(written, "_")
	if !joined || utf8.RuneCountInString(first) < shortest || first == strings.ToUpper(first) {
		return ""
	}
	return strings.ReplaceAll(written, "_", " ")
}

// Words returns the stems of the words in text that can tell one thing from another.
func Words(text string) []string {
	var stems []string
	for _, word := range split(text) {
		if !isFiller(word) && !IsPreposition(word) || isLettered(word, text) {
			stems = append(stems, Stem(word))
		}
	}
	return stems
}

// isLettered reports whether word is the letter of a part, as in "pump A", and no article or ampere.
func isLettered(word, text string) bool {
	i := strings.Index(text+" ", " A ")
	return word == "a" && i > 0 && unicode.IsLetter(rune(text[i-1]))
}

func split(text string) []string {
	if text = strings.ToLower(text); text == "" {
		return nil
	}
	for _, pair := range idioms {
		if len(text) >= len(pair[0]) && strings.Contains(text, pair[0]) {
			text = strings.Replace(text, pair[0], pair[1], 1)
		}
	}
	words := make([]string, 0, 4)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if long := spelledOut(word); long != "" {
			words = append(words, strings.Fields(long)...)
		} else {
			words = append(words, word)
		}
	}
	return words
}

func (n *Name) add(phrase string) {
	words, headed := split(phrase), false
	for i, word := range words {
		ratio := i+1 < len(words) && (words[i+1] == "factor" || words[i+1] == "ratio")
		last := i+1 == len(words) || IsPreposition(words[i+1])
		switch word = Stem(word); {
		case word == "each", word == "every", word == "any", word == "per":
			n.Each = true
			fallthrough
		case IsPreposition(words[i]):
			headed = n.Kind != "" || n.Head != ""
		case isFiller(words[i]) && !isLettered(word, phrase), word == n.Kind:
		case isWhole(word):
			n.Total = true
		case n.Kind == "" && !ratio && namesKind(word, last):
			if n.Kind = word; !headed {
				n.Head = ""
			}
		case !slices.Contains(n.Words, word):
			if n.Words = append(n.Words, word); !headed && !isState(word) && !unicode.IsDigit(rune(word[0])) && len(word) > 1 {
				n.Head = word
			}
		}
	}
}

// namesKind reports whether word gives a name its kind. Most kinds do so only as the last word.
func namesKind(word string, last bool) bool {
	return letters(word) != "" && (last || isImpliedByUnit(word))
}

// With returns n with more words, such as those for its owner.
func (n Name) With(words ...string) Name {
	n.Words = slices.Clip(n.Words)
	for _, word := range words {
		if isWhole(word) {
			n.Total = true
		} else if word != n.Kind && !slices.Contains(n.Words, word) {
			n.Words = append(n.Words, word)
		}
	}
	return n
}

// IsEmpty reports whether n says nothing.
func (n *Name) IsEmpty() bool { return n.Kind == "" && n.Symbol == "" && len(n.Words) == 0 && !n.Total }

// Has reports whether n has one of the words.
func (n *Name) Has(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(n.Words, Stem(word)) })
}

// spell returns the words that a symbol stands for by convention, or that its subscript has.
func spell(symbol string) string {
	if long := spelledOut(strings.ToLower(symbol)); long != "" || symbol == "" {
		return long
	}
	first, size := utf8.DecodeRuneInString(symbol)
	rest := symbol[size:]
	if strings.ToUpper(symbol) == symbol && len(rest) > 1 && first < utf8.RuneSelf {
		return symbol // an acronym
	}
	if first == 'Δ' && rest != "" {
		return spelledOut(strings.ToLower(symbol[:size+1])) + " " + subscript(rest[1:])
	}
	return subscript(rest) + " " + spelledOut(string(first))
}

// subscript returns the word that a subscript is. One or two letters could stand for anything.
func subscript(text string) string {
	if text == "in" {
		return "input"
	}
	if len(text) < 3 && !strings.ContainsAny(text, "0123456789") {
		return ""
	}
	return text
}

// Stem makes one word of "loss" and "losses", and of "charge" and "charging".
func Stem(word string) string {
	if same := synonym(word); same != "" {
		return same
	}
	if letters(word) != "" || len(word) < 4 {
		return word
	}
	switch {
	case strings.HasSuffix(word, "ies"):
		word = word[:len(word)-3] + "y"
	case strings.HasSuffix(word, "sses"):
		word = word[:len(word)-2]
	case strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us"):
		return Stem(word[:len(word)-1])
	case strings.HasSuffix(word, "ing") && len(word) > 6:
		word = word[:len(word)-3]
	}
	if letters(word) != "" {
		return word
	}
	return strings.TrimSuffix(word, "e")
}
