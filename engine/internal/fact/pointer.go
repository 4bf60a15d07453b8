package fact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/engine/internal/document"
)

// A Pointer is a message's way of naming one version of a document. One of
// Version, Dates, DaysAgo and Age is set.
type Pointer struct {
	Version string
	// Bare marks one that names a version only if it answers a question: "2.1 it is", "use November".
	Bare bool
	// Dates holds both readings of a date such as 3/7.
	Dates []Date
	// DaysAgo is roughly how old "last month's sheet" is.
	DaysAgo int
	// Age is -1 for "the old sheet" and 1 for "the latest sheet".
	Age    int
	Stance Stance
	// Relied is set if the message works from that version, or says to.
	Relied   bool
	Sentence document.Span
}

// Announces reports whether text speaks of something new or corrected.
func (r *Reader) Announces(text string) bool {
	return r.sentenceOf(r.tokenize(text, nil)).has(Update, Correction, Newer, Rejects, Rejected)
}

// Pointers finds where a message names a version of a document.
func (r *Reader) Pointers(doc *document.Document) []Pointer {
	var pointers []Pointer
	for b, block := range doc.Blocks {
		for _, tokens := range splitSentences(block.Text, r.tokenize(block.Text, nil)) {
			s := r.sentenceOf(tokens)
			span := s.span(b)
			for _, p := range s.pointers(block.Text[span.Start:span.End]) {
				p.Stance, p.Relied, p.Sentence = s.pointerStance(p.at), s.has(Relies), span
				pointers = append(pointers, p.Pointer)
			}
		}
	}
	return pointers
}

// couldPoint is a cheap test that most chat fails. What passes it is split again, since a version's digits are no figure.
func (s *sentence) couldPoint() bool {
	bare := func(site *site) bool { return site.Bare() && (site.Step < 1 || s.text(site.at+1) == "-") }
	return s.has(DocumentNoun) || s.has(Month) || slices.ContainsFunc(s.tokens, s.reader.versions.starts) || slices.ContainsFunc(s.sites, bare)
}

// A placedPointer is a pointer with its token.
type placedPointer struct {
	Pointer
	at int
}

// pointers returns those of the most exact kind that the sentence has.
func (s *sentence) pointers(text string) []placedPointer {
	found := s.versionPointers(text)
	if len(found) == 0 && s.has(DocumentNoun) {
		if found = s.datePointers(text); len(found) == 0 {
			found = s.agePointers()
		}
	}
	if len(found) == 0 && (s.has(Relies) || len(s.tokens) <= 5) {
		found = s.barePointers(text)
	}
	if i := slices.IndexFunc(s.marks, func(m mark) bool { return m.cue == Month }); len(found) == 0 && i >= 0 && len(s.tokens) <= 5 && s.has(Relies) {
		found = []placedPointer{{Pointer{Dates: s.reader.Dates(text), Bare: true}, s.marks[i].start}}
	}
	return found
}

// tokenAt returns the token at an offset in the sentence's text.
func (s *sentence) tokenAt(offset int) int {
	return max(0, slices.IndexFunc(s.tokens, func(t token) bool { return t.end > s.tokens[0].start+offset }))
}

func (s *sentence) versionPointers(text string) (found []placedPointer) {
	syntax := s.reader.versions
	if !slices.ContainsFunc(s.tokens, syntax.starts) {
		return nil
	}
	for offset := 0; ; {
		m := syntax.pattern.FindStringSubmatchIndex(text[offset:])
		if m == nil {
			return found
		}
		// "@Rev 2 things" is no revision, a capital R2 is more often a part, and "rev a bit" is no letter.
		start, written := offset+m[2], text[offset+m[2]:offset+m[3]]
		part := m[4]-m[2] == 1 && isUpper(written[0]) && !s.has(DocumentNoun) && !strings.ContainsAny(written, ".-")
		article := m[6] >= 0 && isLower(written[len(written)-1]) && s.covers(s.tokenAt(offset+m[6]), Article)
		if !part && !article && (start == 0 || text[start-1] != '@') {
			found = append(found, placedPointer{Pointer{Version: versionAt(text[offset:], m)}, s.tokenAt(start)})
		}
		offset += m[3]
	}
}

// starts is a cheap test of whether a version could start at t.
func (v versionSyntax) starts(t token) bool {
	return t.kind == word && slices.ContainsFunc(v.prefixes, func(prefix string) bool {
		rest, ok := strings.CutPrefix(t.text, prefix)
		numbered := rest != "" && isDigit(rest[0])   // "v2"
		spelled := len(prefix) > 1 && len(rest) <= 1 // "rev", "revb"
		return ok && (numbered || spelled)
	})
}

var barePattern = regexp.MustCompile(`(?:^|\s)(\d{1,2}[.-]\d{1,2})(?:$|[\s,.!])`)

func (s *sentence) barePointers(text string) (found []placedPointer) {
	if !strings.ContainsAny(text[:len(text)-1], ".-") || !hasDigit(text) {
		return nil
	}
	for _, m := range barePattern.FindAllStringSubmatchIndex(text, 4) {
		if next, _, _ := strings.Cut(strings.TrimSpace(text[m[3]:]), " "); s.reader.unit(strings.Trim(next, ",.")).Symbol == "" {
			found = append(found, placedPointer{Pointer{Version: separators.Replace(text[m[2]:m[3]]), Bare: true}, s.tokenAt(m[2])})
		}
	}
	return found
}

// datePointers keeps the dates that are a document's, and not the day of a trip.
func (s *sentence) datePointers(text string) (found []placedPointer) {
	if hasDigit(text) || s.has(Month) {
		for _, d := range s.reader.findDates(text) {
			first, last := s.tokenAt(d.start), s.tokenAt(d.end-1)
			// A month alone may be a verb, and a day alone a rank.
			partial := d.readings[0].Day == 0 || d.readings[0].Month == 0
			introduced := s.adjoins(From, first) || s.adjoins(Belonging, first)
			beforeNoun := d.readings[0].Day == 0 && s.between(DocumentNoun, last+1, last+3) // "the May sheet"
			if s.dates(first, last+1) && (!partial || introduced || beforeNoun) {
				found = append(found, placedPointer{Pointer{Dates: d.readings}, first})
			}
		}
	}
	for _, m := range s.marks {
		if m.cue == Period && len(found) == 0 && s.dates(m.start, m.end) {
			found = append(found, placedPointer{Pointer{DaysAgo: m.meaning}, m.start})
		}
	}
	return found
}

// dates reports whether tokens [first, last) tell when a document is from.
func (s *sentence) dates(first, last int) bool {
	start, end := s.clause(first)
	return s.between(DocumentNoun, last, min(end, last+4)) || s.between(DocumentNoun, max(start-2, first-7), first)
}

func (s *sentence) agePointers() (found []placedPointer) {
	for _, m := range s.marks {
		if (m.cue == Older || m.cue == Newer) && s.between(DocumentNoun, m.end, m.end+3) {
			p := Pointer{Age: 1}
			if m.cue == Older {
				p.Age = -1
			}
			found = append(found, placedPointer{p, m.start})
		}
	}
	return found
}

func (s *sentence) pointerStance(at int) Stance {
	start, end := s.clause(at)
	switch {
	case s.between(Hypothesis, s.thought(at), at), s.asks(at):
		return Tentative
	case s.between(Rejects, max(start, at-4), at), s.between(Rejected, at, min(end, at+7)), s.between(Denial, start, at):
		return Retired
	}
	return Asserted
}
