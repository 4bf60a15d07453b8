package chain

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// nameByAttribute names a measure for what it measures, where prose gives that as a verb or an
// adjective: "the ballast weighs 300 kg", "the trench is 2 m deep". The figure ends at the token end.
func (r *Reader) nameByAttribute(l *Label, start, end int) {
	subject, attribute, last := l.Phrase, "", strings.LastIndexByte(l.Phrase, ' ')
	verb, isVerb := attributeOfVerb(l.Phrase[last+1:])
	switch {
	case l.Form == Adjacent && isVerb && (last > 0 || verb != ""):
		subject, attribute = l.Phrase[:max(last, 0)], verb
		if subject == "" && isCopula(r.at(start-1).Text) {
			subject, _ = r.phraseBefore(0, start-1) // "the motor is rated 5 kW"
		}
	case l.Phrase == "each", l.Form == Adjacent && l.Phrase == r.at(end).Text && naming.AttributeOf(l.Phrase) != "":
		subject = ""
	}
	// Before a noun the adjective describes that: "a 2 m long cable".
	if adjective := naming.AttributeOf(r.at(end).Text); adjective != "" && l.Written == "" && (r.at(end+1).Kind != notation.Word || !r.inPhrase(end+1)) {
		if !strings.Contains(subject, adjective) {
			attribute = adjective
		}
	}
	if l.Phrase = strings.TrimSpace(subject + " " + attribute); l.Phrase == "" && l.Form == Adjacent {
		l.Form = Unnamed
	}
}

// attributeOfVerb reports whether word gives its subject a measure, and returns the name of that if the word implies one.
func attributeOfVerb(word string) (attribute string, ok bool) {
	switch word {
	case "weighs", "weigh":
		return "weight", true
	case "rated":
		return "rating", true
	case "costs":
		return "cost", true
	case "spans":
		return "span", true
	case "handles", "moves", "holds", "carries", "delivers", "produces", "consumes", "provides", "serves", "stands", "measures":
		return "", true
	}
	return "", false
}
