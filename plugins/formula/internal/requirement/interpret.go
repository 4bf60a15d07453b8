package requirement

import (
	"cmp"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
)

// interpret adds the requirement that a mention is part of, if it is part of one.
func (r *Reader) interpret(m *mention) {
	if m.shape == plain && !r.isCalledBound(m) || r.readWindow(m) {
		return
	}
	f := r.frameBefore(m.from)
	r.carryOver(&f, m)
	r.readPredicate(&f, m)
	q := Requirement{Bounds: m.bounds, Force: f.force, Block: r.block, Doubt: m.doubt, Modal: r.modal(f.from, m.from) >= 0}
	var t title
	q.Subject, t = r.subject(&f, m)
	if r.point(&q, &f, m); !r.relate(&q, &f, m, t) || !r.asserts(&q, &f, m) {
		return
	}
	r.narrow(&q, &f, m)
	first := min(f.from, m.from)
	if r.word(first-1) == ":" && first > 1 && !f.hasSubject() {
		first = r.clauseStart(first - 1)
	}
	q.Start, q.End = r.at(first).Start, r.at(m.to-1).End
	r.found, r.clause, r.last = append(r.found, q), m.to, &f
}

// isCalledBound reports whether some word makes a bound of a figure that has no relation.
func (r *Reader) isCalledBound(m *mention) bool {
	return m.title.is || r.find(r.clause, m.from, callsForBound) >= 0 || attains(r.word(m.from-1)) || r.predicate(m) != ""
}

// relate settles the relation and the force of q, and reports whether it has both. T is the title in its subject.
func (r *Reader) relate(q *Requirement, f *frame, m *mention, t title) bool {
	if m.shape != plain && !q.Points && f.hasActionVerb(m) {
		// "Shall trip above 5 A" says when, and bounds nothing. "Shall remove at least 95 %" bounds something.
		q.Doubt = noSubject
		demanded := q.Modal && q.Force == Demanded && r.last == nil
		worded := r.is(m.from, "at", "no", "not") || r.word(m.from+1) == "than"
		return demanded && m.shape == related && worded
	}
	if m.shape == plain && m.title.is && !t.is {
		if t = m.title; r.at(m.from-1).Kind == notation.Relation || t.force == Extreme && t.phrase != "" {
			return false // it describes a result, or a peak
		}
		q.Subject = r.titledSubject(f, m)
	}
	switch b := &q.Bounds[0]; {
	case f.rated:
		ceiling := m.shape == plain || b.Relation == "<=" && len(q.Bounds) == 1
		b.Relation, q.Force = "<=", Rated
		return ceiling
	case m.shape == plain:
		return !f.negated && r.relatePlain(q, f, m, t)
	case m.shape == spanned:
		if t.is && t.force >= Named || m.title.is {
			q.Force = max(q.Force, Named)
		}
		// "From 5 to 8 mm" may be a change.
		linked := f.verb == "" && (f.stated || q.Modal || isLink(r.word(m.from-1)))
		return !f.negated && q.Force >= Named && (r.word(m.from) != "from" || linked)
	}
	return r.relateCompared(q, f, m, t)
}

// hasActionVerb reports whether f's verb makes m a measure of neither its subject nor its object.
func (f *frame) hasActionVerb(m *mention) bool {
	return f.verb != "" && !measures(f.verb, m) && (!f.hasObject() || !takesQuantity(f.verb))
}

// relatePlain finds the relation to a figure that has none of its own.
func (r *Reader) relatePlain(q *Requirement, f *frame, m *mention, t title) bool {
	switch b := &q.Bounds[0]; {
	case t.is && t.force == Extreme && q.Force < Named && isPreposition(r.word(f.from)):
		return false // "at the minimum flow of 2 L/s" is a case to work out
	case t.is:
		b.Relation, q.Wanted = cmp.Or(t.relation(&q.Name), Either), t.wanted
		if q.Force == Compared || t.force == Rated {
			q.Force = t.force
		}
		return !q.Points || f.verb == ""
	case q.Points && r.word(m.from-2) == "(" && r.is(m.from-1, "need", "needs"):
		b.Relation, q.Wanted = Either, true
	case f.capped:
		b.Relation = "<="
	case q.Modal && attains(f.verb) && !f.hasObject():
		// "The flow must reach 9 L/s" is a floor, but "the delay must reach 5 ms" may be either.
		b.Relation, q.Force = ">=", min(q.Force, Named)
		floor := q.Name.Side() < 0 || q.Name.Side() == 0 && f.verb == "reach"
		return floor && b.Figure != nil && b.Figure.Value > 0
	default:
		b.Relation = relationFor(q.Name.Side()) // "a safety factor of 2 is required"
		needed := f.hasObject() || f.required
		return b.Relation != "" && q.Force == Demanded && !q.Points && needed
	}
	return true
}

// relateCompared settles a bound that has a relation of its own.
func (r *Reader) relateCompared(q *Requirement, f *frame, m *mention, t title) bool {
	switch {
	case m.shape == suffixed && q.Force == Compared:
		q.Force = Extreme
	case r.word(m.from) == "a" && q.Points:
		q.Force = max(q.Force, Named) // "against a minimum of 2" says which way it must go
	}
	q.Force = max(q.Force, t.force)
	switch b := &q.Bounds[0]; {
	case b.Relation == Either:
		b.Relation = cmp.Or(relationFor(q.Name.Side()), Either)
		return !f.negated
	case f.negated:
		b.Relation = negate(b.Relation)
	}
	switch {
	case m.title.side != 0:
		q.Titled = m.title.side
	case m.title.is && r.find(m.from, m.to, func(word string) bool { return strings.Contains(word, "req") }) >= 0:
		q.Titled = -1
	case m.title.is, r.find(m.from, r.nounsFrom(m.to), isStrength) >= 0:
		q.Titled = 1
	}
	// "Up to 40 users" may be a capacity to reach, and so a floor.
	return r.word(m.from) != "up" || f.capped || t.is || takesAtMost(f.verb)
}

// readWindow reads "3.2 V ≤ V_out ≤ 3.4 V", of which m is the last sign and figure.
func (r *Reader) readWindow(m *mention) bool {
	sign := r.find(r.clause, m.from, func(word string) bool { return word == notation.Bounds })
	if sign < 0 || !r.at(m.from).Is(notation.Bounds) {
		return false
	}
	if nameBetween := m.from-sign <= 5 && r.nounsFrom(sign+1) >= m.from-1 && r.isNoun(m.from-1); !nameBetween {
		return false
	}
	for from := sign - 1; from >= max(0, sign-8); from-- {
		low, end := r.figureAt(from)
		if relation, _ := r.relationAt(sign); low != nil && end == sign && relation != "" && r.word(from-1) != "-" {
			f := r.frameBefore(from)
			q := Requirement{Force: f.force, Block: r.block, Start: low.Start, End: r.at(m.to - 1).End, Doubt: m.doubt}
			if high := m.bounds[0].Figure; low.Bare() && high != nil {
				low.Unit, low.Other = high.Unit, high.Other
			}
			phrase, symbol := r.parts(sign+1, m.from)
			q.Bounds = []Bound{{reverse(relation), Amount{Figure: low}}, m.bounds[0]}
			q.Subject = Subject{Text: r.source(sign+1, m.from), Name: naming.Of(phrase, symbol)}
			if m.from = from; (!f.hasSubject() || q.Force >= Named) && r.asserts(&q, &f, m) {
				r.found = append(r.found, q)
			}
			break
		}
	}
	r.clause = m.to
	return true
}
