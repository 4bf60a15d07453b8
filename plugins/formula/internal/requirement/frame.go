package requirement

import (
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// A frame is what the words before a mention say: "the pump | shall | not | draw".
type frame struct {
	from, to int // the subject's tokens
	force    Force
	negated  bool
	verb     string // "" if it only links the subject to the bound
	object   [2]int // the tokens after the verb that name what is bounded: "shall have | a runtime | of"
	capped   bool   // the verb itself sets a ceiling: "is limited to"
	rated    bool
	excused  bool // "need not"
	stated   bool // a verb ties the subject to the bound, and no more than that: "is", "stays"
}

// frameBefore reads the clause that leads to the token at end.
func (r *Reader) frameBefore(end int) (f frame) {
	start := r.clauseStart(end)
	for r.isIdentifier(start) && start+1 < end {
		start++
	}
	f.force, f.from = max(Compared, r.Setting), start
	verb := end
	if modal := r.modal(start, end); modal >= 0 {
		f.to = modal
		f.excused = modal > 0 && !isModal(r.word(modal)) && negates(r.word(modal-1)) // "does not have to"
		verb = r.readAuxiliaries(&f, modal, end)
	} else if verb = r.verb(start, end); verb >= 0 {
		for f.to = verb; f.to > start && isAuxiliary(r.word(f.to-1)); {
			f.to--
		}
		f.stated = true
		r.readAuxiliaries(&f, f.to, verb)
	} else {
		f.to, verb = end, end
	}
	r.readVerb(&f, verb, end)
	for f.to > f.from && (isLink(r.word(f.to-1)) || isAuxiliary(r.word(f.to-1))) {
		f.to--
		f.negated = f.negated != negates(r.word(f.to))
	}
	r.readIntroduction(&f)
	return f
}

// clauseStart returns where the clause that runs up to end starts.
func (r *Reader) clauseStart(end int) int {
	start := end
	for depth := 0; start > max(r.clause, end-longestSentence); start-- {
		t, word := r.at(start-1), r.word(start-1)
		switch {
		case t.Kind == notation.Close:
			depth++
		case t.Kind == notation.Open && depth > 0:
			depth--
		case depth > 0, start == end && isLink(word), word == "against" && r.modal(start, end) >= 0:
		case word == "," && isModal(r.word(start)) && r.find(r.clause, start-1, func(w string) bool { return w == "," }) >= 0:
			start = r.find(r.clause, start-1, func(w string) bool { return w == "," }) + 1 // "the mass, with cells, must"
		case t.Kind == notation.Open, t.Kind == notation.Punct && word != "." && word != "'" && word != "’", t.Kind == notation.Relation, word == "-" && t.Spaced, startsClause(word):
			return start
		}
	}
	return start
}

// modal returns the first token of the words in a clause that make it a demand, or -1.
func (r *Reader) modal(start, end int) int {
	for i := start; i < end; i++ {
		switch word := r.word(i); {
		case isModal(word), (word == "may" || word == "can") && (r.word(i+1) == "not" || r.word(i+1) == "never" || r.word(start) == "no" || word == "may" && (r.word(end+1) == "most" || r.word(end) == "no")):
			return i
		case r.word(i+1) == "to" && (word == "has" || word == "have" || word == "need" || word == "needs" || word == "is" || word == "are" || word == "ought" || word == "got"):
			return i
		case (word == "is" || word == "are") && (r.word(i+1) == "required" && r.word(i+2) == "to" || r.word(i+1) == "not" && (r.word(i+2) == "to" || r.word(i+2) == "allowed")):
			return i
		}
	}
	return -1
}

// verb returns the first verb in a clause that has no modal, or -1.
func (r *Reader) verb(start, end int) int {
	for i := start; i < end; i++ {
		word, next := r.word(i), r.word(i+1)
		if caps(word) && (isArticle(next) || i == start && r.isNoun(i+1) && r.word(end-1) == "to" || strings.HasSuffix(word, "s") && r.isNoun(i+1)) ||
			isVerb(word) && (word != "rated" || !r.isNoun(i+1)) {
			return i
		}
	}
	return -1
}

// readAuxiliaries reads words such as "shall never", and returns the token after them.
func (r *Reader) readAuxiliaries(f *frame, i, end int) int {
	for ; i < end; i++ {
		switch word := r.word(i); {
		case word == "should" || word == "shouldn't" || word == "ought":
			f.force = max(f.force, Named)
		case isModal(word), word == "may", word == "can" && negates(r.word(i+1)), word == "to", word == "required", word == "allowed", r.word(i+1) == "to" && !isVerb(word), r.word(i+1) == "to" && r.word(i+2) != "" && i+2 <= end && i == f.to:
			f.force = Demanded
		case word == "at" && r.word(i+2) == "times", word == "at" && r.word(i+1) == "no":
			f.negated = f.negated || r.word(i+1) == "no"
			i += 2
		case !isAuxiliary(word):
			return i
		}
		if word := r.word(i); word == "not" || word == "never" || word == "cannot" || strings.HasSuffix(word, "n't") {
			f.negated = !f.negated
		}
	}
	return end
}

// readVerb reads the verb at i, and its object.
func (r *Reader) readVerb(f *frame, i, end int) {
	for ; i < end && (isCopula(r.word(i)) || isAuxiliary(r.word(i)) || isLink(r.word(i)) || r.word(i+1) == "to" && (r.word(i) == "allowed" || r.word(i) == "permitted")); i++ {
		f.negated = f.negated != (r.word(i) == "not" || r.word(i) == "never")
	}
	if i == end {
		return
	}
	f.excused = f.excused || strings.HasPrefix(r.word(i), "need") && (r.word(i+1) == "not" || f.negated)
	switch word := r.word(i); word {
	case "limited", "capped", "restricted", "limit", "limits", "cap", "caps", "restrict", "restricts", "allows", "permits":
		f.capped, f.force = true, max(f.force, Named)
	case "rated", "withstands", "tolerates":
		f.rated = true
	case "good":
		f.rated, f.verb = r.word(i+1) == "for", flagged(r.word(i+1) == "for", "", word)
	case "can":
		if i++; i >= end || !endures(r.word(i)) {
			f.verb = word
			return
		}
		f.rated = true
	case "let", "allow":
		if f.force = max(f.force, Named); !f.negated {
			f.excused = true // "let x > 0"
		}
	case "need", "needs", "require", "requires", "demands", "specifies", "mandates", "calls", "keep", "ensure", "maintain":
		// A need is often only a step in a calculation, unless it is ours and names what must be so.
		ours := r.word(i-1) == "we" && (r.at(end).Is(notation.Bounds) || r.find(i, end, isCopula) >= 0)
		if strings.HasPrefix(word, "need") && !ours || word == "keep" && i > f.from {
			f.force = max(f.force, Named)
		} else {
			f.force = Demanded
		}
	case "want", "wants", "aim", "asks", "expects", "imposes":
		f.force = max(f.force, Named)
	default:
		f.verb = word
	}
	for i++; i < end && (isPreposition(r.word(i)) || r.word(i) == "that"); {
		i++
	}
	for end > i && (isLink(r.word(end-1)) || isPreposition(r.word(end-1)) || isAuxiliary(r.word(end-1)) || isCopula(r.word(end-1)) || isArticle(r.word(end-1))) {
		end--
	}
	f.object = [2]int{i, end}
}

// readIntroduction takes in what leads into the clause: "Spec:", "we require that", or a label that is the subject.
func (r *Reader) readIntroduction(f *frame) {
	mark := f.from - 1
	if r.word(mark) == "sure" {
		f.force = Demanded
	}
	if word := r.word(mark); word != ":" && word != "that" && word != "-" && word != "—" || mark < r.clause {
		return
	}
	start := r.clauseStart(mark)
	switch last := r.word(mark - 1); {
	case r.find(start, mark, introducesDemand) >= 0 && (mark-start <= 3 || r.word(mark) == "that"):
		if f.force = max(f.force, Named); last != "target" && last != "goal" && last != "limit" && last != "limits" {
			f.force = Demanded
		}
		if f.from < f.to {
			return
		}
		fallthrough
	case (f.from == f.to || r.word(f.from) == "it") && r.word(mark) != "that":
		f.from, f.to = start, mark
	}
}

// subject returns what a frame and its mention bound, with the title that the subject's words give the bound.
func (r *Reader) subject(f *frame, m *mention) (s Subject, t title) {
	from, to, owner := f.from, f.to, ""
	object := f.object
	if object[0] >= object[1] && (f.verb != "" || f.force >= Named && (f.from == f.to || isPronoun(r.word(f.from)))) {
		object = r.objectAfter(m)
	}
	if object[0] < object[1] {
		if owner, _ = r.parts(from, to); f.verb == "" || isPronoun(r.word(from)) {
			owner = "" // "the code requires"
		}
		from, to = object[0], object[1]
	}
	if article := r.find(from+1, to, isArticle); article > 0 && r.titleOf(article, to).is && !r.titleOf(from, article).is && m.shape == plain {
		from = article // what leads to a title is no part of it: "the standard sets | a maximum"
	}
	if r.word(from) == "no" || r.word(from) == "neither" {
		f.negated, s.Name.Each, from = !f.negated, true, from+1
	}
	for from < to && (isArticle(r.word(from)) && from+1 < to || isPronoun(r.word(from)) || r.at(from).Kind == notation.Operator) {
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
		if phrase, symbol = t.phrase, t.symbol; m.shape == spanned {
			phrase = withoutWords(phrase, "range", "window", "band", "for")
		}
		s.Text = strings.TrimSpace(phrase + " " + symbol)
	}
	attribute := attributeOf(r.word(m.to))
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

func withoutWords(text string, words ...string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool { return slices.Contains(words, word) }), " ")
}

// objectAfter returns the tokens after a bound that say what it is of: "6 dB of link margin", "3 replicas".
func (r *Reader) objectAfter(m *mention) [2]int {
	from := m.to
	if r.word(from) == "of" {
		from++
	}
	if attributeOf(r.word(from)) != "" {
		return [2]int{}
	}
	return [2]int{from, r.nounsFrom(from)}
}

// isIdentifier reports whether token i is the number of a requirement, such as REQ-12.
func (r *Reader) isIdentifier(i int) bool {
	text := r.at(i).Text
	return r.at(i).IsName() && text == strings.ToUpper(text) && strings.Contains(text, "-") && notation.HasDigit(text)
}
