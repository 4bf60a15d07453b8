package requirement

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// subject returns what a frame and its mention bound, with the title that the subject's words give the bound.
func (r *Reader) subject(f *frame, m *mention) (s Subject, t title) {
	from, to, owner := f.from, f.to, ""
	object := f.object
	lacksSubject := !f.hasSubject() || isPronoun(r.word(f.from))
	if !f.hasObject() && (f.verb != "" || f.force >= Named && lacksSubject) {
		object = r.objectAfter(m)
	}
	if object[0] >= object[1] && !f.hasSubject() && f.force == Demanded && !m.title.is {
		object = m.named
	}
	if object[0] < object[1] {
		if owner, _ = r.parts(from, to); f.verb == "" || isPronoun(r.word(from)) || isSource(r.word(to-1)) {
			owner = "" // "the code requires"
		}
		from, to = object[0], object[1]
	}
	if article := r.find(from+1, to, isArticle); article > 0 && r.titleOf(article, to).is && !r.titleOf(from, article).is && m.shape == plain {
		from = article // what leads to a title is no part of it: "the standard sets | a maximum"
	}
	if article := r.find(from+2, to, oneOf("the")); article > 0 && f.force == Demanded && r.isOpeningPhrase(from, article) {
		from = article // "under these loads | the stress"
	}
	if r.is(from, "no", "neither") {
		f.negated, s.Name.Each, from = !f.negated, true, from+1
	}
	for from < to && (isArticle(r.word(from)) && from+1 < to || r.namesNothing(from)) {
		from++
	}
	phrase, symbol := r.parts(from, to)
	if phrase == "" && owner != "" {
		phrase, owner, from = owner, "", f.from // "the diameter must satisfy d ≤ 2 mm"
		for to = f.to; isArticle(r.word(from)); {
			from++
		}
	}
	if s.Text = withoutWords(r.source(from, to), "the", "a", "an"); strings.ContainsAny(s.Text, `\$*{`) {
		s.Text = strings.TrimSpace(phrase + " " + symbol)
	}
	if t = titleFor(phrase, symbol); t.is {
		s.OfBound = m.shape != plain && t.force == Named
		if phrase, symbol = t.phrase, t.symbol; m.shape == spanned {
			phrase = withoutWords(phrase, "range", "window", "band", "for")
		}
		s.Text = strings.TrimSpace(phrase + " " + symbol)
	}
	attribute := naming.AttributeOf(r.word(m.to))
	if object[0] >= object[1] && attribute == "" {
		attribute = measuredBy(f.verb, m)
	}
	if attribute != "" {
		phrase, s.Text = phrase+" "+attribute, strings.TrimSpace(s.Text+" "+attribute)
	}
	each := s.Name.Each || r.word(from) == "all"
	s.Name = naming.Of(phrase, symbol).With(naming.Words(owner)...)
	s.Name.Each = s.Name.Each || each
	if long, short, bracketed := strings.Cut(strings.TrimSuffix(s.Text, ")"), " ("); bracketed && !strings.ContainsAny(short, " )") {
		s.Text, s.Also = long, []string{short}
	} else if short := r.source(to-1, to); symbol != "" && phrase != "" && strings.HasSuffix(s.Text, " "+short) {
		s.Text, s.Also = strings.TrimSuffix(s.Text, " "+short), []string{short}
	}
	if owner != "" && !s.Name.Total {
		s.Text, s.Also = owner+" "+s.Text, append(s.Also, s.Text)
	}
	return s, t
}

// isOpeningPhrase reports whether the tokens from one index to another are a whole phrase such as "under these loads", and name no state.
func (r *Reader) isOpeningPhrase(from, to int) bool {
	opens := isPreposition(r.word(from)) || r.word(from) == "under"
	return opens && !isPreposition(r.word(to-1)) && len(naming.States(r.source(from, to))) == 0
}

func (r *Reader) namesNothing(i int) bool {
	return isPronoun(r.word(i)) || r.at(i).Kind == notation.Operator
}

func withoutWords(text string, words ...string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool { return slices.Contains(words, word) }), " ")
}

// titledSubject returns the subject of a figure whose title follows it: "a 10 W power budget", "165 MPa allowable".
func (r *Reader) titledSubject(f *frame, m *mention) Subject {
	t, first := &m.title, r.word(f.from)
	s := Subject{Text: t.phrase, Name: naming.Of(t.phrase, t.symbol), At: r.at(m.from).Start}
	namesPart := f.hasSubject() && !isPronoun(first) && !isPreposition(first)
	if t.force == Rated && t.phrase == "" && namesPart && !r.startsWithFigure(f.from) {
		s.Text, _ = r.parts(f.from, f.to) // "the fuse has a 5 A rating"
		s.Name = s.Name.With(naming.Words(s.Text)...)
	}
	if object := r.objectAfter(m); s.Name.IsEmpty() && r.word(m.to) == "on" {
		s.Text, _ = r.parts(object[0], object[1]) // "a 2 kW limit on the heater power"
		s.Name = naming.Of(s.Text, "")
	}
	s.Points = s.Name.IsEmpty()
	return s
}

// objectAfter returns the tokens after a bound that say what it is of: "6 dB of link margin", "3 replicas".
func (r *Reader) objectAfter(m *mention) [2]int {
	from := m.to
	if r.is(from, "of", "on") {
		from++
	}
	if r.word(from-1) == "on" && isArticle(r.word(from)) {
		from++
	}
	if naming.AttributeOf(r.word(from)) != "" {
		return [2]int{}
	}
	return [2]int{from, r.nounsFrom(from)}
}

// isIdentifier reports whether token i is the number of a requirement, such as REQ-12.
func (r *Reader) isIdentifier(i int) bool {
	text := r.at(i).Text
	return r.at(i).IsName() && text == strings.ToUpper(text) && strings.Contains(text, "-") && notation.HasDigit(text)
}
