package console

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/threadrev/threadrev/engine/internal/evidence"
	"github.com/threadrev/threadrev/engine/internal/finding"
)

// A span is a piece of plain text, which may link somewhere or bear a mark.
type span struct {
	Text, Link, Mark, Title string
	// Inner, if it is set, is shown in place of Text.
	Inner prose
}

// Prose is text in spans.
type prose []span

func (p prose) String() string {
	var text strings.Builder
	for _, s := range p {
		text.WriteString(s.Text)
	}
	return text.String()
}

// numberID names a reference by its content, since a card can be updated in place.
func numberID(ref evidence.Reference) string {
	data, _ := json.Marshal(ref) // it has only strings and integers
	return evidence.Digest(data)[:12]
}

func numberLink(finding string, ref evidence.Reference) string {
	return findingLink(finding) + "/numbers/" + numberID(ref)
}

// traceable reports whether a reference's text has numbers to account for.
func traceable(ref evidence.Reference, text string) bool {
	return slices.Contains([]evidence.RefersTo{evidence.Figure, evidence.Quote, evidence.Output, evidence.Constant, evidence.Check}, ref.To) &&
		strings.ContainsFunc(text, unicode.IsDigit)
}

// align cuts a text into the parts of the phrase that it was rendered from. To
// render the phrase again would not do, since its sources may have changed.
func align(phrase finding.Phrase, text string) ([]string, bool) {
	text, marked := strings.CutSuffix(text, " [model]")
	budget := 1000 // a quotation can repeat the words around it any number of times
	var cut func(parts finding.Phrase, text string) ([]string, bool)
	cut = func(parts finding.Phrase, text string) ([]string, bool) {
		if len(parts) == 0 {
			return nil, text == ""
		}
		n := len(parts[0].Words)
		if parts[0].Ref == nil {
			if len(text) < n || !strings.EqualFold(text[:n], parts[0].Words) {
				return nil, false
			}
			rest, ok := cut(parts[1:], text[n:])
			return append([]string{text[:n]}, rest...), ok
		}
		for end := range text + " " {
			if end == 0 || !mayOpen(parts[1:], text[end:]) {
				continue
			}
			if strings.HasPrefix(text, "“") && parts[0].Ref.To == evidence.Quote && !strings.HasSuffix(text[:end], "”") {
				continue
			}
			if budget--; budget < 0 {
				break
			}
			if rest, ok := cut(parts[1:], text[end:]); ok {
				return append([]string{text[:end]}, rest...), true
			}
		}
		return nil, false
	}
	pieces, ok := cut(phrase, text)
	if marked {
		pieces = append(pieces, " [model]")
	}
	return pieces, ok
}

// mayOpen reports whether a text starts as a phrase does, or both are empty.
func mayOpen(phrase finding.Phrase, text string) bool {
	if len(phrase) == 0 {
		return text == ""
	}
	return strings.HasPrefix(text, phrase[0].Words)
}

// linked returns text with each of a phrase's numbers as a link, and false if
// the phrase cannot be what the text was made from.
func linked(id string, phrase finding.Phrase, text string) (prose, bool) {
	pieces, ok := align(phrase, text)
	if !ok {
		return prose{{Text: text}}, false
	}
	p := make(prose, len(pieces))
	for i, piece := range pieces {
		if p[i].Text = piece; i < len(phrase) && phrase[i].Ref != nil && traceable(*phrase[i].Ref, piece) {
			p[i].Link, p[i].Mark = numberLink(id, *phrase[i].Ref), "number"
		}
	}
	return p, true
}

// linkedAll is linked for texts that were made from phrases in order, with
// repeats left out. Where that leaves a text's phrase in doubt it gets no
// links, since a wrong provenance is worse than none.
func linkedAll(id string, phrases []finding.Phrase, texts []string) []prose {
	all := make([]prose, len(texts))
	for i, text := range texts {
		if len(phrases) == len(texts) {
			all[i], _ = linked(id, phrases[i], text)
			continue
		}
		var fits []prose
		for _, phrase := range phrases[min(i, len(phrases)):min(len(phrases), max(i, i+len(phrases)-len(texts)+1))] {
			if p, ok := linked(id, phrase, text); ok && !slices.ContainsFunc(fits, func(other prose) bool { return reflect.DeepEqual(p, other) }) {
				fits = append(fits, p)
			}
		}
		if all[i] = (prose{{Text: text}}); len(fits) == 1 {
			all[i] = fits[0]
		}
	}
	return all
}

// A glossary holds the links for values that a card repeats outside any phrase.
// A value that could mean two things has none.
type glossary map[string]string

func (g glossary) add(value, link string) {
	if known, again := g[value]; again && known != link {
		link = ""
	}
	if value != "" {
		g[value] = link
	}
}

// apply links each value that stands in text as a whole.
func (g glossary) apply(text string) prose {
	values := slices.SortedFunc(maps.Keys(g), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var p prose
	plain := 0
	for at := range text {
		i := slices.IndexFunc(values, func(value string) bool {
			return at >= plain && strings.HasPrefix(text[at:], value) && isWhole(text, at, at+len(value))
		})
		if i >= 0 && g[values[i]] != "" {
			p = append(p, span{Text: text[plain:at]}, span{Text: values[i], Link: g[values[i]], Mark: "number"})
			plain = at + len(values[i])
		}
	}
	return append(p, span{Text: text[plain:]})
}

func isWhole(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	next, _ := utf8.DecodeRuneInString(text[min(end+1, len(text)):])
	opens := start == 0 || before == ' ' || before == '('
	punctuated := strings.ContainsRune(".,;:)", after) && !unicode.IsDigit(next)
	return opens && (end == len(text) || after == ' ' || punctuated)
}
