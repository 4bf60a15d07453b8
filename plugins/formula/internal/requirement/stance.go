package requirement

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// asserts reports whether the sentence sets the limit q. It may instead ask, suppose, recall or give an example.
func (r *Reader) asserts(q *Requirement, f *frame, m *mention) bool {
	after := min(len(r.words), m.to+longestSentence)
	if r.isProviso(f, m) {
		q.Force = max(q.Force, Named)
		return true
	}
	if f.waived || r.isRetracted(m) || r.find(0, m.from, isHypothetical) >= 0 || r.find(m.to, after, oneOf("?", "if", "unless")) >= 0 {
		return false
	}
	// A comparison within a clause that says when is a condition, and so is one that the clause has a figure for.
	if when := r.find(0, m.from, opensCondition); when >= 0 {
		comma := r.find(when, m.from, oneOf(","))
		inCondition := when >= f.from-1 && r.modal(when, m.from) < 0 || q.Force < Named
		if comma < 0 && inCondition || comma >= 0 && r.compares(when, comma) {
			return false
		}
	}
	if first := r.word(0); isPreposition(first) && r.last == nil && !q.Points && r.compares(0, min(m.from, longestSentence)) {
		return false // "above 40 °C the load must stay below 5 A"
	}
	if when := r.find(m.to, after, opensCondition); when >= 0 && r.compares(when, after) {
		return false
	}
	if q.Next && r.find(m.from-6, m.from, oneOf("need", "want", "require")) >= 0 && r.word(0) == "we" {
		return false // "we need SF = 1.4 ≥ 2" is yet to be so
	}
	// Under a heading such as "Specifications", the force counts only if words stand between the subject and the bound.
	forced := r.Setting != Named || f.to < m.from-1 && r.word(m.from-1) != "of"
	if q.Force >= Named && forced || q.Next || m.shape != related {
		return true
	}
	// With no word of demand, a comparison must be the whole clause, or say that it holds.
	if q.Points {
		reassures := r.is(m.from-1, "well", "comfortably", "safely", "still") || r.word(m.from) == "within"
		return m.title.is || reassures || r.find(m.from, r.nounsFrom(m.to), isStrength) >= 0 || Verdict(r.text[r.at(m.to-1).End:]) > 0
	}
	closed := r.is(m.to, "", "(", ")", "and") || isPreposition(r.word(m.to))
	lastClause := r.word(m.to) == "," && r.find(m.to, after, isVerb) < 0
	ends := closed || lastClause || Verdict(r.source(m.to, after)) > 0
	return ends && !isPreposition(r.word(f.from))
}

// isProviso reports whether a condition says what the design must keep to: "it passes if the sag is under 5 mm", "it clips unless the swing stays under 2 V".
func (r *Reader) isProviso(f *frame, m *mention) bool {
	lead := f.from - 1
	switch {
	case lead < 1, !f.stated, m.shape != related:
		return false
	case r.find(0, lead, isHypothetical) >= 0, r.find(0, lead, isTriggerVerb) >= 0, r.find(m.to, len(r.words), oneOf("?")) >= 0:
		return false
	case r.word(lead) == "unless":
		return r.find(f.to, m.from, oneOf("stay", "stays", "remain", "remains", "kept", "held")) >= 0
	}
	return r.word(lead) == "if" && Verdict(r.source(0, lead)) > 0 && r.find(0, lead, oneOf("holds")) < 0 // an approximation "holds"
}

// isRetracted reports whether the sentence says that there is no such limit, or no longer.
func (r *Reader) isRetracted(m *mention) bool {
	for i := max(0, m.from-longestSentence); i < min(len(r.words), m.to+longestSentence); i++ {
		switch word := r.word(i); {
		case word == "no" && r.word(i+1) == "longer" && r.word(i+2) != "than",
			word == "no" && i < m.from && r.is(i+1, "need", "requirement", "limit"),
			negates(word) && r.is(i+1, "apply", "required", "necessary") && (i < m.from || i <= m.to+2),
			word == "lifted", word == "withdrawn", word == "waived", word == "obsolete", word == "superseded":
			return true
		}
	}
	return false
}

// compares reports whether the tokens from one index to another compare something with a figure.
func (r *Reader) compares(from, to int) bool {
	for i := from; i < to; i++ {
		if relation, next := r.relationAt(i); relation != "" && (r.at(next).Kind == notation.Number || r.at(next+1).Kind == notation.Number) {
			return true
		}
	}
	return false
}
