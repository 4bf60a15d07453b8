package agent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
	"github.com/threadrev/threadrev/sdk/units"
)

// maxProse keeps the model's part of a card to what can be read at a glance.
const maxProse = 700

// braces matches a reference, which may quote a subscript such as x_{in}.
var braces = regexp.MustCompile(`\{((?:[^{}]|\{[^{}]*\})*)\}`)

// prose turns the model's text into a phrase. The guard refuses digits in any
// planner's words. What is refused here is every other way to state a number,
// or to bend one that a reference stands for.
func (v *view) prose(text string) (finding.Phrase, error) {
	if text = strings.Join(strings.Fields(text), " "); len(text) > maxProse {
		return nil, refuse("a text is longer than %d bytes", maxProse)
	}
	var phrase finding.Phrase
	words := braces.Split(text, -1)
	for i, m := range braces.FindAllStringSubmatch(text, -1) {
		ref, err := v.resolve(m[1])
		if err != nil {
			return nil, err
		}
		if !standsApart(words[i], words[i+1], i == 0, i+2 == len(words)) {
			return nil, refuse("{%s} must stand apart, as a word does", m[1])
		}
		if unit := v.leadingUnit(words[i+1]); unit != "" && ref.To != evidence.Place && ref.To != evidence.Whole && ref.To != evidence.Author {
			return nil, refuse("{%s} brings its own unit, so %q cannot follow it", m[1], unit)
		}
		phrase = append(phrase, finding.Part{Words: words[i]}, finding.Part{Ref: &ref})
	}
	if text == "" {
		return nil, nil
	}
	if len(phrase) > 0 && phrase[0].Words == "" {
		phrase = phrase[1:]
	}
	return append(phrase, finding.Part{Words: words[len(words)-1]}), v.vetWords(strings.Join(words, " … "))
}

// standsApart reports whether the words around a reference keep it from fusing
// with a sign, a prefix or another reference.
func standsApart(before, after string, first, last bool) bool {
	lead, trail := strings.TrimRight(before, "(“"), strings.TrimLeft(after, ").,;:?!”")
	operator := strings.ContainsAny(strings.TrimSpace(lead[max(0, len(lead)-4):])+strings.TrimSpace(trail[:min(len(trail), 4)]), "−×*^+/")
	opensText, closesText := first && lead == "", last && trail == ""
	followsReference := !first && lead == " "
	followsWord := strings.HasSuffix(lead, " ") && !strings.HasSuffix(lead, "- ") && !followsReference
	endsWord := strings.HasPrefix(trail, " ") || strings.HasPrefix(trail, "’s") || strings.HasPrefix(trail, "'s")
	clearBefore, clearAfter := opensText || followsWord, closesText || endsWord
	return !operator && clearBefore && clearAfter
}

// leadingUnit returns the first word of text if that is a unit, and not also a
// small word such as "in".
func (v *view) leadingUnit(text string) string {
	word, _, _ := strings.Cut(strings.TrimLeft(text, " ("), " ")
	word = strings.TrimRight(word, ").,;:?!")
	if word == "" || strings.HasPrefix(text, ",") || slices.Contains(v.Policies.Model.NotUnits, word) {
		return ""
	}
	if _, err := units.Parse(word); err != nil && word != "k" && word != "M" {
		return ""
	}
	return word
}

func (v *view) vetWords(words string) error {
	const advice = "Write a reference in braces, or word it without a number"
	if i := strings.IndexFunc(words, unicode.IsNumber); i >= 0 {
		return refuse("the text has a number of its own, at %q. %s", strings.Fields(words[i:])[0], advice)
	}
	if word := v.Policies.Model.Number(strings.ReplaceAll(words, "_", " ")); word != "" {
		return refuse("%q is a number. %s", word, advice)
	}
	if verdict := v.Policies.Model.Verdict(words); verdict != "" {
		return refuse("%q signs off, recommends or plays a finding down, which is for people to do", verdict)
	}
	if strings.ContainsAny(words, "{}[]") || strings.Contains(words, "://") {
		return refuse("the text has a stray brace, a square bracket or a link")
	}
	// A word that only looks like "two" would get past the list.
	for word := range strings.FieldsSeq(words) {
		if isDisguised(word) {
			return refuse("%+q has invisible or look-alike characters", word)
		}
	}
	return nil
}

// isDisguised reports whether a word has an invisible character, or a letter that is not Latin.
// Greek letters are allowed as symbols, in a word with no ASCII letter.
func isDisguised(word string) bool {
	const lastLatin = 0x24F
	hasASCII := strings.ContainsFunc(word, func(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) })
	return strings.ContainsFunc(word, func(r rune) bool {
		if r > lastLatin && unicode.IsLetter(r) {
			return hasASCII || !unicode.Is(unicode.Greek, r)
		}
		return !unicode.IsPrint(r) || unicode.IsMark(r)
	})
}
