package requirement

import (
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
	required bool // "… is required" follows
	waived   bool // "need not"
	stated   bool // a verb ties the subject to the bound, and no more than that: "is", "stays"
}

func (f *frame) hasSubject() bool { return f.from < f.to }
func (f *frame) hasObject() bool  { return f.object[0] < f.object[1] }

// frameBefore reads the clause that leads to the token at end.
func (r *Reader) frameBefore(end int) (f frame) {
	start := r.clauseStart(end)
	for r.isIdentifier(start) && start+1 < end {
		start++
	}
	f.force, f.from = max(Compared, r.Setting), start
	verb := end
	if modal := r.modal(start, end); modal == start+3 && r.word(start+1) == "no" && isPreposition(r.word(start)) {
		// "In no case shall the cover be".
		f.from, f.to, f.force, f.negated = modal+1, end, Demanded, true
		if isCopula(r.word(end - 1)) {
			f.to--
		}
	} else if modal >= 0 {
		f.to = modal
		f.waived = modal > 0 && !isModal(r.word(modal)) && negates(r.word(modal-1)) // "does not have to"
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
	for f.to > f.from && r.trailsSubject(f.to-1) {
		f.to--
		f.negated = f.negated != negates(r.word(f.to))
	}
	if f.negated && !f.hasSubject() && r.is(start, "do", "don't", "never") {
		f.force = Demanded
	}
	r.readIntroduction(&f)
	r.readMeasureOf(&f, end)
	return f
}

// trailsSubject reports whether token i only ties a subject to what follows.
func (r *Reader) trailsSubject(i int) bool {
	word := r.word(i)
	return isLink(word) || isAuxiliary(word) || r.last != nil && isCopula(word)
}

// readMeasureOf finds the subject in "a freeboard of at least", whatever words lead to that.
func (r *Reader) readMeasureOf(f *frame, end int) {
	article := r.find(max(f.from+1, end-6), end, oneOf("a", "an"))
	nounPhrase := article >= 0 && r.word(end-1) == "of" && r.nounsFrom(article+1) == end-1
	if !nounPhrase || !r.is(end, "at", "no", "not") || r.is(article-1, "at", "with", "in", "of") {
		return
	}
	if f.verb == r.word(article) || f.verb == "" && !f.hasObject() {
		if r.find(f.from, article, func(word string) bool { return introducesDemand(word) || word == "insists" }) >= 0 {
			f.force = max(f.force, Named)
		}
		f.from, f.to, f.verb, f.object = article, end-1, "", [2]int{}
	}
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
		case word == "," && isTitle(r.word(start)) && r.word(start+1) == ":": // "freeboard, minimum:"
		case word == "," && isModal(r.word(start)) && r.find(r.clause, start-1, oneOf(",")) >= 0:
			start = r.find(r.clause, start-1, oneOf(",")) + 1 // "the mass, with cells, must"
		case isCopula(word) && start < end && r.comparesName(end) && introducesDemand(r.word(start-2)):
			return start // "the rule is | Tj ≤ 105 °C"
		case t.Kind == notation.Open, t.Kind == notation.Punct && word != "." && word != "'" && word != "’", t.Kind == notation.Relation, word == "-" && t.Spaced,
			startsClause(word), word == "or" && r.last != nil && start-1 == r.clause:
			return start
		}
	}
	return start
}

// comparesName reports whether token i is a sign of relation that follows a name.
func (r *Reader) comparesName(i int) bool {
	return r.at(i).Kind == notation.Relation && r.at(i-1).IsName()
}

// readIntroduction takes in what leads into the clause: "Spec:", "we require that", or a label that is the subject.
func (r *Reader) readIntroduction(f *frame) {
	mark := f.from - 1
	if r.word(mark) == "sure" {
		f.force = Demanded
	}
	introduces := r.is(mark, ":", "that", "-", "—") || isCopula(r.word(mark))
	if !introduces || mark < r.clause {
		return
	}
	start := r.clauseStart(mark)
	switch last := r.word(mark - 1); {
	case r.find(start, mark, introducesDemand) >= 0 && (mark-start <= 3 || r.word(mark) == "that" || isCopula(r.word(mark))):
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

// carryOver gives a clause what it shares with the requirement before it in the sentence.
func (r *Reader) carryOver(f *frame, m *mention) {
	switch last := r.last; {
	case last == nil:
	case !f.hasSubject() && !f.hasObject() && r.find(r.clause, m.from, oneOf("and", "but", "or", "nor", ",")) >= 0:
		f.from, f.to, f.force = last.from, last.to, max(f.force, last.force)
		if f.verb == "" && r.modal(r.clause, m.from) < 0 {
			f.object, f.verb = last.object, last.verb
			f.negated = f.negated || last.negated && r.find(r.clause, m.from, oneOf("or", "nor")) >= 0
		}
	case r.word(f.from-1) == "and" && !f.stated:
		f.force = max(f.force, last.force) // "the mass shall be under 2 kg and the cost under $40"
	}
}

// readPredicate takes in the words after a mention that make it a limit: "… is required", "… is permitted".
func (r *Reader) readPredicate(f *frame, m *mention) {
	switch r.predicate(m) {
	case "required", "mandatory", "specified":
		f.force, f.required = Demanded, true
	case "needed", "necessary":
		f.force, f.required = max(f.force, Named), true
	case "permitted", "allowed", "permissible":
		f.force, f.capped = max(f.force, Named), true
	case "acceptable", "fine", "ok", "tolerable":
		// "A rise of 40 K is acceptable" may only judge a result.
		if r.word(m.from) == "up" {
			f.force, f.capped = max(f.force, Named), true
		}
	case "prohibited", "forbidden", "unacceptable", "not allowed", "not permitted", "not acceptable":
		// "A drop above 30 kPa is not allowed", but not "the drop is above 30 kPa, which is unacceptable".
		if m.shape == related && !f.stated && f.verb == "" && !r.startsWithFigure(f.from) {
			f.force, f.negated = Demanded, !f.negated
		}
	}
}

// predicate returns the word that "is" ties to a mention and the nouns after it, or "".
func (r *Reader) predicate(m *mention) string {
	i := m.to
	if r.word(i) == "of" {
		i++
	}
	if i = r.nounsFrom(i); r.is(i, "shall", "must") && r.word(i+1) == "be" && r.is(i+2, "achieved", "provided", "maintained") {
		return "required"
	} else if r.is(i, "is", "are") && r.word(i+2) != "to" {
		if r.word(i+1) == "not" {
			return "not " + r.word(i+2)
		}
		return r.word(i + 1)
	}
	return ""
}
