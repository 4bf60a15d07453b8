package requirement

import (
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// modal returns the first token of the words in a clause that make it a demand, or -1.
func (r *Reader) modal(start, end int) int {
	for i := start; i < end; i++ {
		switch {
		case isModal(r.word(i)), r.opensObligation(i):
			return i
		case r.is(i, "may", "can") && (r.is(i+1, "not", "never") || r.word(start) == "no" || r.word(i-2) == "no"):
			return i
		case (r.word(i) == "may" || r.match(i, "can be") > 0) && (r.word(end+1) == "most" || r.word(end) == "no"): // "may take at most"
			return i
		}
	}
	return -1
}

// opensObligation reports whether the words from i are like "has to", "is required to" or "is not to".
func (r *Reader) opensObligation(i int) bool {
	if r.word(i+1) == "to" {
		return r.is(i, "has", "have", "need", "needs", "is", "are", "ought", "got")
	}
	return r.is(i, "is", "are") && (r.match(i+1, "required to") > 0 || r.word(i+1) == "not" && r.is(i+2, "to", "allowed"))
}

// readAuxiliaries reads words such as "shall never", and returns the token after them.
func (r *Reader) readAuxiliaries(f *frame, i, end int) int {
	for ; i < end; i++ {
		switch word := r.word(i); {
		case r.is(i, "should", "shouldn't", "ought"):
			f.force = max(f.force, Named)
		case isModal(word), r.opensObligation(i), r.is(i, "may", "to", "required", "allowed"), word == "can" && (negates(r.word(i+1)) || r.word(i+1) == "be"):
			f.force = Demanded
		case word == "at" && (r.word(i+2) == "times" || r.word(i+1) == "no"): // "at all times", "at no point"
			f.negated = f.negated || r.word(i+1) == "no"
			i += 2
		case !isAuxiliary(word):
			return i
		}
		f.negated = f.negated != negates(r.word(i))
	}
	return end
}

// verb returns the first verb in a clause that has no modal, or -1.
func (r *Reader) verb(start, end int) int {
	for i := start; i < end; i++ {
		word := r.word(i)
		adjective := word == "rated" && r.isNoun(i+1)
		if caps(word) && r.takesObject(i, start, end) || isVerb(word) && !adjective {
			return i
		}
	}
	return -1
}

// takesObject reports whether the word at i, in a clause, is a verb and not a noun: "limit the", "limit current to", "limits current".
func (r *Reader) takesObject(i, start, end int) bool {
	imperative := i == start && r.word(end-1) == "to"
	return isArticle(r.word(i+1)) || r.isNoun(i+1) && (imperative || strings.HasSuffix(r.word(i), "s"))
}

// linksByVerb reports whether the word at i is part of a phrase that only leads to the bound: "comes in", "is taken as", "is allowed to".
func (r *Reader) linksByVerb(i int) bool {
	switch r.word(i) {
	case "in":
		return r.is(i-1, "come", "comes")
	case "taken":
		return r.word(i+1) == "as"
	case "as":
		return r.word(i-1) == "taken"
	case "allowed", "permitted":
		return r.word(i+1) == "to"
	}
	return false
}

// readVerb reads the verb at i, and its object.
func (r *Reader) readVerb(f *frame, i, end int) {
	for ; i < end && (isFiller(r.word(i)) || r.linksByVerb(i)); i++ {
		f.negated = f.negated != (r.is(i, "not", "never"))
	}
	if i == end {
		return
	}
	f.waived = f.waived || strings.HasPrefix(r.word(i), "need") && (r.word(i+1) == "not" || f.negated)
	switch word := r.word(i); word {
	case "limited", "capped", "restricted", "limit", "limits", "cap", "caps", "restrict", "restricts", "allows", "permits":
		if f.capped, f.force = true, max(f.force, Named); isSource(r.word(i - 1)) {
			f.to = f.from // it sets the limit, and is not its subject
		}
	case "rated", "withstands", "tolerates":
		f.rated = true
	case "good":
		f.rated, f.verb = r.word(i+1) == "for", ifElse(r.word(i+1) == "for", "", word)
	case "can":
		if i++; i >= end || !endures(r.word(i)) {
			f.verb = word
			return
		}
		f.rated = true
	case "let", "allow", "accept":
		// "We allow up to 3 %" is a ceiling. "Allow 3 % for waste" and "let x > 0" bound nothing.
		relation, _ := r.relationAt(end)
		f.capped = word != "let" && i > f.from && relation == "<="
		f.force, f.waived = max(f.force, Named), f.waived || !f.negated && !f.capped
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
	for end > i && (isFiller(r.word(end-1)) || isPreposition(r.word(end-1)) || isArticle(r.word(end-1))) {
		end--
	}
	f.object = [2]int{i, end}
}
