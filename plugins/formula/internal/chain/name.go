package chain

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// longestTitle bounds, in tokens, a name that is taken whole.
const longestTitle = 12

// describe gives l the words that someone might use for the figure f, which runs from the token i to the token end.
// They are looser than its Phrase, so they never decide alone that two figures are one thing.
func (r *Reader) describe(l *Label, f *expr.Figure, from, i, end int) {
	for i > from && (isFiller(r.at(i-1).Text) || r.at(i-1).Is("the")) {
		i--
	}
	switch {
	case l.Noun != "" && l.Form < Prose:
		l.Called = r.namesOfCount(l.Noun, from, i, end)
	case l.Form >= Prose:
		r.nameInFull(l, from, i-1)
		if l.Owner != "" {
			l.Called = append(l.Words(), strings.TrimPrefix(l.Owner, "each ")+" "+l.Phrase)
		} else if l.Form == Prose && l.Called == nil && l.Written == "" {
			l.Called = withKind(l.Phrase, f.Unit)
		}
	case !f.Bare():
		l.Called = r.namesInPassing(l, f.Unit, from, i, end)
	}
}

// nameInFull names l by all the words that lead to the colon, the verb or the sign at to: "Cost of one node per month".
func (r *Reader) nameInFull(l *Label, from, to int) {
	if t := r.at(to); l.Phrase == "" || t.Is("of") || t.Is("to") || t.Is("at") {
		return
	}
	if l.Written != "" && r.at(to-1).Kind == notation.Symbol {
		to--
	}
	for to > from && (r.at(to-1).Kind == notation.Punct || r.at(to-1).Is("(")) {
		to--
	}
	open := r.opening(from, to)
	holdsSymbol := to-open == 3 && r.at(open+1).Kind == notation.Symbol && r.at(open+1).Text == l.Symbol
	if open > from && (holdsSymbol || r.isUnitAt(open+1, to-1)) {
		to = open
	}
	start := to
	for start > from && to-start <= longestTitle && r.inTitle(start-1, l.Form == Listed && from == 0) {
		start--
	}
	for start < to && !r.inPhrase(start) && r.at(start).Kind != notation.Symbol {
		if t := r.at(start); t.Kind == notation.Number && start > 0 || isPreposition(t.Text) {
			return // a condition leads in: "For the small pump the flow is"
		}
		start++
	}
	if to-start > longestTitle || start >= to {
		return
	}
	title, depth := r.title(start, to)
	if depth != 0 || len(title) <= len(l.Phrase) || strings.EqualFold(title, l.Phrase) {
		return
	}
	if l.Called = []string{title}; slices.Contains(strings.Fields(strings.ToLower(l.Phrase)), Head(title)) {
		l.Called = []string{l.Phrase, title}
	}
}

func (r *Reader) isUnitAt(from, to int) bool {
	_, err := units.Parse(r.text[r.at(from).Start:max(r.at(from).Start, r.at(to-1).End)])
	return err == nil
}

// inTitle reports whether token i may be part of a name. The label of a list's item may have punctuation and figures.
func (r *Reader) inTitle(i int, listed bool) bool {
	switch t := r.at(i); t.Kind {
	case notation.Word:
		word := strings.ToLower(t.Text)
		if isArticle(word) {
			return i == 0 || isPreposition(r.at(i-1).Text)
		}
		return !IsStopWord(word) || isPreposition(word)
	case notation.Number:
		return listed || r.numbersPart(i)
	case notation.Symbol:
		return listed || !r.isUnit(i)
	default:
		return t.IsAny("(", ")") || r.joinsLetter(i) || listed && t.IsAny(",", ".", "@", "/")
	}
}

// title returns the text of some tokens as a name, and how many brackets it leaves open.
func (r *Reader) title(from, to int) (title string, depth int) {
	var b strings.Builder
	for i := from; i < to; i++ {
		t := r.at(i)
		if i > from && t.Spaced {
			b.WriteByte(' ')
		}
		text := t.Text
		switch t.Kind {
		case notation.Word:
			text = r.phrase(i, i+1)
		case notation.Symbol:
			text = r.written(t)
		case notation.Open:
			depth++
		case notation.Close:
			depth--
		default:
		}
		b.WriteString(text)
	}
	return b.String(), depth
}

// Head returns the noun that a name is built on: the "load" of "peak load on the rear axle".
func Head(name string) (head string) {
	if end := strings.IndexAny(name, ",(@"); end > 0 {
		name = name[:end]
	}
	for word := range strings.FieldsSeq(strings.ToLower(name)) {
		if isPreposition(word) && head != "" {
			break
		}
		head = word
	}
	return head
}

// namesOfCount names a count by what it counts, and by what has that many: "cells", "cells per module".
func (r *Reader) namesOfCount(noun string, from, i, end int) []string {
	next := end + strings.Count(noun, " ") + 1
	if r.at(next).Is("in") && r.at(next+1).Is("each") {
		next++
	}
	link, of := r.at(next), r.labelAfter(next+1).Phrase
	per := link.IsAny("per", "/") || link.Is("each") && r.at(next-1).Is("in") || noun == "times"
	if of != "" && per {
		return []string{noun, noun + " per " + of}
	} else if link.Is("in") && (of == "series" || of == "parallel") {
		return []string{noun, noun + " in " + of}
	}
	subject, _ := r.subjectOf(from, i)
	if one, each := strings.CutPrefix(subject, "each "); each {
		return []string{noun, noun + " per " + one}
	} else if subject != "" {
		return []string{noun, subject + " " + noun}
	}
	return []string{noun}
}

// namesInPassing names a measure that has no label, by the noun after it or else by the subject of its clause.
func (r *Reader) namesInPassing(l *Label, u units.Unit, from, i, end int) []string {
	if isCopula(r.at(end).Text) && r.at(i-1).Is("which") {
		end++ // "of which 35 min is eclipse"
	}
	subject, verb := r.subjectOf(from, i)
	attribute, _ := attributeOfVerb(verb)
	namedBefore := l.Phrase != "" && r.inPhrase(i-1) && !isNumberWord(r.at(i-1).Text) && !r.at(end).Is("for")
	switch after := r.nounAfter(end); {
	case naming.AttributeOf(r.at(end).Text) != "" && KindOf(u) != "" && !strings.Contains(after, " "):
		return withKind(subject, u) // "12 V high" is no height
	case naming.AttributeOf(r.at(end).Text) != "" && !strings.Contains(after, " "):
		return []string{strings.TrimSpace(subject + " " + naming.AttributeOf(after))}
	case subject == "" && r.at(i-1).Is("for") && strings.HasSuffix(r.at(i-2).Text, "ing") && isDuration(u):
		return []string{r.phrase(i-2, i-1) + " time"}
	case after != "" && (!namedBefore || subject != "" || verb != ""):
		if subject != "" && IsMeasureNoun(Head(after)) {
			return []string{after, subject + " " + after}
		}
		return withKind(after, u)
	case r.at(i-1).Is("from") && r.at(end).Is("to") && KindOf(u) != "":
		return []string{"initial " + KindOf(u)}
	case r.at(i-1).Is("to") && slices.ContainsFunc(r.tokens[max(0, i-5):i], func(t notation.Token) bool { return t.Is("from") }) && KindOf(u) != "":
		return []string{"final " + KindOf(u)}
	case subject == "" && verb == "":
		fragment := !IsMeasureNoun(Head(l.Phrase)) && slices.ContainsFunc(strings.Fields(l.Phrase), isPreposition) // "the end of a solid 6061 bar"
		if fragment {
			return []string{""}
		} else if l.NamesBound() || slices.Contains([]string{"exceed", "below", "above"}, Head(l.Phrase)) {
			return nil
		}
		return withKind(l.Phrase, u)
	case attribute != "":
		return []string{strings.TrimSpace(subject + " " + attribute)}
	case IsMeasureNoun(Head(subject)):
		return []string{subject}
	case verb == "enters":
		return withKind(strings.TrimSpace(subject+" inlet"), u)
	case verb == "leaves":
		return withKind(strings.TrimSpace(subject+" outlet"), u)
	case r.at(i-1).Is("for") && isDuration(u):
		return []string{strings.TrimSpace(subject + " " + strings.TrimSuffix(verb, "s") + " time")}
	}
	return withKind(subject, u)
}

func isDuration(u units.Unit) bool { return expr.Undated(u).Dimension == second.Dimension }

var (
	second, _ = units.Lookup("s")
	metre, _  = units.Lookup("m")
)

// nounAfter returns the thing that the words at i name: the "battery" of "12 V battery feeds it", or the "losses" of "20 % for losses".
func (r *Reader) nounAfter(i int) string {
	if r.at(i).Is("of") || r.at(i).Is("for") && r.at(i-1).Is("%") {
		i++
	}
	to := i
	for to < i+3 && r.mayBeNoun(to) && (to == i || !r.isVerb(to)) {
		to++
	}
	return r.phrase(i, to)
}

func (r *Reader) mayBeNoun(i int) bool {
	return r.at(i).Kind == notation.Word && r.inPhrase(i) && !isAdverb(r.at(i).Text)
}

// isVerb reports whether the word at i, which follows a noun, has an object or a figure after it.
func (r *Reader) isVerb(i int) bool {
	word, next := r.at(i).Text, r.at(i+1)
	if _, known := attributeOfVerb(word); known {
		return true
	}
	object := isArticle(next.Text) || isNumberWord(next.Text) || next.Is("it") || isHedge(next.Text)
	figure := next.Kind == notation.Number || next.IsCurrency()
	// With no article before it, "Switching losses 3 W" is a label.
	inSentence := figure && (isArticle(strings.ToLower(r.at(0).Text)) || r.at(0).Is("Each") || isConjunction(r.at(i-1).Text))
	linked := isPreposition(next.Text) && r.at(i+2).Kind == notation.Number
	complemented := object || inSentence || linked
	if r.at(i).Kind != notation.Word || !complemented {
		return false
	}
	return isPlural(word) || isPlural(r.at(i-1).Text) && !IsMeasureNoun(word) || isParticiple(word)
}

// subjectOf returns the subject and the verb of the clause that leads to a figure at i. Either may be empty.
func (r *Reader) subjectOf(from, i int) (subject, verb string) {
	if t := r.at(i - 1); t.Is("as") {
		subject, _ = r.phraseBefore(from, max(from, i-1))
		return subject, t.Text
	} else if t.IsAny("at", "for", "to", "by", "off", "up", "out") {
		i--
	}
	if i--; i < from || r.at(i).Is("of") || !r.isMainVerb(i) {
		return "", ""
	}
	verb = r.at(i).Text
	for isCopula(r.at(i-1).Text) || r.at(i-1).IsAny("was", "will", "can", "each") {
		i--
	}
	if r.at(i-1).Is("and") || r.at(i-1).Is("it") {
		// The clause shares the subject of the sentence.
		for i = 1; i < longestPhrase && r.inPhrase(i) && !r.isVerb(i); {
			i++
		}
	}
	subject, _ = r.phraseBefore(0, i)
	return subject, verb
}

// isMainVerb reports whether the word at i can be the verb of a clause.
func (r *Reader) isMainVerb(i int) bool {
	return isHaving(r.at(i).Text) || isCopula(r.at(i).Text) || r.isVerb(i) || r.at(i-1).IsAny("we", "We")
}

// withKind returns the names for a measure of a thing: "motor" and "motor current". A phrase that names a measure needs no more.
func withKind(phrase string, u units.Unit) []string {
	kind := KindOf(u)
	if phrase == "" || kind == "" || slices.ContainsFunc(strings.Fields(phrase), func(word string) bool { return IsMeasureNoun(word) || isPreposition(word) }) {
		return []string{phrase}
	}
	thing := strings.TrimPrefix(phrase, "each ")
	if isPlural(Head(thing)) && !strings.HasSuffix(thing, "es") {
		thing = strings.TrimSuffix(thing, "s")
	}
	return []string{phrase, thing + " " + kind}
}

// IsTitle reports whether text is a few words that state nothing, as a bold lead-in is: "Front axle" or "Pump 2".
func IsTitle(text string) bool {
	if len(text) > 32 || strings.ContainsAny(text, ".:=,;?!\n") {
		return false
	}
	fields := strings.Fields(text)
	for i, word := range fields {
		numbers := i > 0 && i == len(fields)-1 && len(word) <= 2 && !IsMeasureNoun(fields[i-1])
		if len(word) > 1 && IsStopWord(strings.ToLower(word)) || notation.HasDigit(word) && !numbers {
			return false
		}
	}
	return len(fields) > 0 && len(fields) <= 3 && strings.ToLower(text) != text
}
