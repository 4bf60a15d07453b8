package label

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// HasWord reports whether a text has one of some words, which are in lower case.
func HasWord(text string, wanted ...string) bool {
	return text != "" && slices.ContainsFunc(words(text), func(word string) bool { return slices.Contains(wanted, word) })
}

func isOneOf(text string, wanted ...string) bool {
	return slices.Contains(wanted, strings.ToLower(strings.TrimRight(text, ".:")))
}

func isTotal(text string) bool { return HasWord(text, "total", "totals", "subtotal", "sum", "tot") }

// isGeneric reports whether a column's title says nothing of what its figures are.
func isGeneric(title string) bool {
	return isOneOf(title, "value", "values", "val", "result", "results", "data", "input", "inputs", "output", "outputs", "figure", "amount", "setting", "calculated")
}

// measureOf returns the kind of quantity that a title names, or "".
func measureOf(title string) string {
	for _, word := range words(title) {
		switch word {
		case "mass", "weight":
			return "mass"
		case "cost", "price":
			return "cost"
		case "time", "duration":
			return "time"
		case "power", "current", "voltage", "energy", "force", "torque", "length", "area", "volume", "flow", "pressure", "temperature", "speed", "resistance", "frequency", "stress":
			return word
		}
	}
	return ""
}

// isMeasure reports whether a title names a quantity, and not a case or a choice.
func isMeasure(title string) bool {
	return measureOf(title) != "" ||
		HasWord(title, "load", "width", "height", "span", "loss", "gain", "capacity", "draw", "consumption", "qty", "quantity", "count", "duty", "total", "budget", "margin", "limit")
}

func isUnitTitle(title string) bool { return isOneOf(title, "unit", "units", "uom") }

func isIndexTitle(title string) bool {
	return isOneOf(title, "#", "no", "number", "id", "item", "line", "ref")
}

func isPlaceholder(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == '%' || r == '°' || r == '$' }) ||
		isOneOf(text, "n/a", "na", "tbd", "tbc", "null", "none", "negligible")
}

// isName reports whether a text could be what a row is called.
func isName(text string) bool { return !isPlaceholder(text) && !strings.Contains(text, "://") }

// isSymbol reports whether a text is short enough to be the symbol of a quantity.
func isSymbol(text string) bool {
	return !strings.Contains(text, " ") && (utf8.RuneCountInString(text) <= 3 || strings.Contains(text, "_"))
}

// shorten drops the remark that a long label ends in.
func shorten(name string) string {
	const longest = 60
	if i := strings.IndexAny(name, "(;"); i > 0 && len(name) > longest {
		name = name[:i]
	}
	if len(name) > 2*longest {
		return ""
	}
	return strings.TrimRight(name, ":,= ")
}

// uncapital prepares a title to follow other words. It leaves a symbol, an abbreviation and a title in capitals as they are.
func uncapital(title string) string {
	first, rest, _ := strings.Cut(title, " ")
	isWord := len(first) >= 3 && first[0] < utf8.RuneSelf && strings.ToLower(first[1:]) == first[1:]
	if inTitleCase := rest != "" && unicode.IsUpper(rune(rest[0])); !isWord || inTitleCase {
		return title
	}
	return strings.ToLower(title[:1]) + title[1:]
}

// containsFold reports whether a text has all the words of another.
func containsFold(text, part string) bool {
	has := words(text)
	return len(words(part)) > 0 && !slices.ContainsFunc(words(part), func(word string) bool { return !slices.Contains(has, word) }) && !strings.ContainsAny(part, "0123456789")
}

// withoutTotal keeps the foot of the column "Total mass" from being "Total total mass".
func withoutTotal(title string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(title), isTotal), " ")
}
