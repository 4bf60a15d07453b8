package finding

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/sdk/units"
)

// Retracted holds the words that have been taken out of a text. Any of them may have been a secret.
type Retracted struct {
	gone []string
	kept map[string]bool
	// goneParts holds the parts of those words, in lower case, that the text no longer has.
	goneParts map[string]bool
}

var (
	// word matches a run of text between spaces, without the punctuation around it.
	word = regexp.MustCompile(`[\pL\pN](?:\S*[\pL\pN])?`)
	// part matches a piece of a word, such as a checker may make a name of.
	part = regexp.MustCompile(`[\pL\pN]+`)
)

// Retraction returns the words of a text that none of the remaining texts has. A
// figure remains if its digits do. A word as short as "the" is never retracted.
func Retraction(before string, remaining ...string) Retracted {
	after := strings.Join(remaining, "\n") + "\n" + Erased + " [masked]"
	r := Retracted{kept: map[string]bool{}, goneParts: map[string]bool{}}
	for _, w := range word.FindAllString(after, -1) {
		r.kept[w] = true
	}
	for _, w := range word.FindAllString(before, -1) {
		if r.kept[w] || isShort(w) && !strings.ContainsFunc(w, unicode.IsDigit) || r.kept[digitsOf(w)] {
			r.kept[w] = true
		} else {
			r.gone = append(r.gone, w)
		}
	}
	slices.Sort(r.gone)
	r.gone = slices.Compact(r.gone)
	for _, p := range part.FindAllString(strings.ToLower(strings.Join(r.gone, " ")), -1) {
		r.goneParts[p] = !isShort(p)
	}
	for _, p := range part.FindAllString(strings.ToLower(after), -1) {
		delete(r.goneParts, p)
	}
	return r
}

func isShort(w string) bool { return utf8.RuneCountInString(w) <= 3 }

// digitsOf returns the number in a word such as 820µF, or "" if the word is not a figure.
func digitsOf(w string) string {
	if !unicode.IsDigit(rune(w[0])) {
		return ""
	}
	if figures := units.Scan(w, units.Style{}); len(figures) == 1 && figures[0].End == len(w) {
		return w[:figures[0].NumberEnd]
	}
	return ""
}

// Any reports whether anything was retracted.
func (r Retracted) Any() bool { return len(r.gone) > 0 }

// Redact erases the retracted words from a quotation, and the parts of them that it may have been cut to.
func (r Retracted) Redact(quotation string) string {
	return word.ReplaceAllStringFunc(quotation, func(w string) string {
		if !r.kept[w] && slices.ContainsFunc(r.gone, func(gone string) bool { return strings.Contains(gone, w) }) {
			return Erased
		}
		return w
	})
}

// Unname erases the retracted words, in upper or lower case, from Rev's own text, such as a label or a place.
func (r Retracted) Unname(text string) string {
	return part.ReplaceAllStringFunc(text, func(p string) string {
		if r.goneParts[strings.ToLower(p)] {
			return Erased
		}
		return p
	})
}
