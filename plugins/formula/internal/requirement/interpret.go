package requirement

import (
	"cmp"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// interpret adds the requirement that a mention is part of, if it is part of one.
func (r *Reader) interpret(m *mention) {
	if m.shape == plain && !m.title.is && r.find(r.clause, m.from, callsForBound) < 0 && !r.isRequiredAfter(m.to) {
		return
	}
	if r.readWindow(m) {
		return
	}
	f := r.frameBefore(m.from)
	continues := f.from >= f.to && f.object[0] >= f.object[1] && r.last != nil && r.find(r.clause, m.from, func(w string) bool { return w == "and" || w == "but" || w == "nor" || w == "," }) >= 0
	if continues {
		f.from, f.to, f.force = r.last.from, r.last.to, max(f.force, r.last.force)
		if f.verb == "" && r.modal(r.clause, m.from) < 0 {
			f.object, f.verb, f.negated = r.last.object, r.last.verb, r.last.negated
		}
	} else if r.last != nil && r.word(f.from-1) == "and" && !f.stated {
		f.force = max(f.force, r.last.force) // "the mass shall be under 2 kg and the cost under $40"
	}
	q := Requirement{Bounds: m.bounds, Force: f.force, Block: r.block, Doubt: m.doubt, Modal: r.modal(f.from, m.from) >= 0}
	var t title
	q.Subject, t = r.subject(&f, m)
	if r.isRequiredAfter(m.to) {
		q.Force = max(q.Force, Named)
		if r.find(m.to, m.to+8, func(word string) bool { return word == "needed" || word == "necessary" }) < 0 {
			q.Force = Demanded
		}
	}
	if r.isAllowedAfter(m.to) {
		q.Force, f.capped = max(q.Force, Named), true
	}
	first := min(f.from, m.from)
	if r.point(&q, &f, m); !r.relate(&q, &f, m, t) || !r.asserts(&q, &f, m) {
		return
	}
	if !q.Points && q.Force != Rated {
		q.Name = q.Name.With(r.states(&f, m)...)
		if each := r.eachOf(m); each != "" {
			q.Name = q.Name.With(naming.Words(each)...)
			q.Name.Each = true
		}
	}
	if r.word(first-1) == ":" && r.word(first-2) != "" && f.from >= f.to {
		first = r.clauseStart(first - 1)
	}
	q.Start, q.End = r.at(first).Start, r.at(m.to-1).End
	r.found, r.clause, r.last = append(r.found, q), m.to, &f
}

// point makes the subject the figure before the mention, if the words have no other.
func (r *Reader) point(q *Requirement, f *frame, m *mention) {
	before := m.from - 1
	if r.word(before) == "(" {
		before--
	}
	switch {
	case m.shape == related && r.endsFigure(before) && r.modal(f.from, m.from) < 0 && (r.at(m.from).Is(notation.Bounds) || r.startsWithFigure(f.from)):
		q.Subject = Subject{Points: true, At: r.at(before).End, Next: true}
	case r.word(f.from-1) == "(" && r.endsFigure(f.from-2) && (f.rated || f.from >= f.to && (m.shape == related || strings.HasPrefix(r.word(f.from), "need"))):
		q.Subject = Subject{Points: true, At: r.at(f.from - 2).End}
	case r.startsWithFigure(f.from) && r.at(f.to-1).Kind != notation.Word, r.startsWithFigure(f.from) && f.stated:
		q.Subject = Subject{Points: true, At: r.at(f.to - 1).End}
	case q.Name.IsEmpty() && m.title.phrase == "":
		q.Subject = Subject{Points: true, At: r.at(min(f.from, m.from)).Start}
	case q.Name.IsEmpty() && m.shape == related:
		q.Subject = Subject{Points: true, At: r.at(min(f.from, m.from)).Start, Name: naming.Of(m.title.phrase, m.title.symbol)}
	}
}

// endsFigure reports whether token i is the last of a number with its unit.
func (r *Reader) endsFigure(i int) bool {
	for from := i; from >= max(0, i-12); from-- {
		if r.at(from).Kind == notation.Number {
			if _, end := r.figureAt(from); end == i+1 || end == i && r.at(i).Kind == notation.Word && !isFunctionWord(r.word(i)) && r.at(from-1).Kind == notation.Relation {
				return true
			}
		}
	}
	return false
}

// startsWithFigure reports whether the subject at i is a figure, and not a name with one in it such as "5 V rail".
func (r *Reader) startsWithFigure(i int) bool {
	f, end := r.figureAt(i)
	return f != nil && (!r.isNoun(end) || r.at(i-1).Kind == notation.Relation)
}

// relate settles the relation and the force of q, and reports whether it has both.
func (r *Reader) relate(q *Requirement, f *frame, m *mention, t title) bool {
	if f.verb != "" && !q.Points && !measures(f.verb, m) && (f.object[0] >= f.object[1] || !takesQuantity(f.verb)) && m.shape != plain {
		return false // "shall trip above 5 A" says when, and bounds nothing
	}
	if m.shape == plain && m.title.is && !t.is {
		// "A 10 W power budget", or "against 165 MPa allowable".
		if t = m.title; r.at(m.from-1).Kind == notation.Relation || t.force == Extreme && t.phrase != "" {
			return false
		}
		if q.Subject = (Subject{Text: t.phrase, Name: naming.Of(t.phrase, t.symbol)}); t.force == Rated && t.phrase == "" && f.from < f.to && !isPronoun(r.word(f.from)) && !r.startsWithFigure(f.from) && !isPreposition(r.word(f.from)) {
			owner, _ := r.parts(f.from, f.to)
			q.Text, q.Name = owner, q.Name.With(naming.Words(owner)...)
		}
		q.Points, q.At = q.Name.IsEmpty(), r.at(m.from).Start
	}
	b := &q.Bounds[0]
	switch {
	case f.rated && (m.shape == plain || b.Relation == "<=" && len(q.Bounds) == 1):
		b.Relation, q.Force = "<=", Rated
		return true
	case f.rated:
		return false
	case m.shape == plain && t.is && t.force == Extreme && q.Force < Named && isPreposition(r.word(f.from)):
		return false // "at the minimum flow of 2 L/s" is a case to work out
	case m.shape == plain && t.is:
		if b.Relation, q.Wanted = t.relation(&q.Name), t.wanted; b.Relation == "" && t.wanted {
			b.Relation = Either
		}
		if q.Force == Compared || t.force == Rated {
			q.Force = t.force
		}
		return b.Relation != "" && !f.negated && (!q.Points || f.verb == "")
	case m.shape == plain && q.Points && r.word(m.from-2) == "(" && strings.HasPrefix(r.word(m.from-1), "need"):
		b.Relation, q.Wanted = Either, true
		return true
	case m.shape == plain && f.capped:
		b.Relation = "<="
		return !f.negated
	case m.shape == plain:
		b.Relation = relationFor(q.Name.Side()) // "a safety factor of 2 is required"
		return b.Relation != "" && q.Force == Demanded && !q.Points && !f.negated && (f.object[0] < f.object[1] || r.isRequiredAfter(m.to))
	case m.shape == spanned:
		if t.is && t.force >= Named || m.title.is {
			q.Force = max(q.Force, Named)
		}
		return !f.negated && q.Force >= Named && (r.word(m.from) != "from" || f.verb == "" && (f.stated || r.modal(f.from, m.from) >= 0 || isLink(r.word(m.from-1))))
	case m.shape == suffixed && q.Force == Compared:
		q.Force = Extreme
	}
	if t.is {
		q.Force = max(q.Force, t.force)
	}
	if b.Relation == Either {
		b.Relation = cmp.Or(relationFor(q.Name.Side()), Either)
		return !f.negated
	}
	if f.negated {
		b.Relation = negate(b.Relation)
	}
	if r.word(m.from) == "a" && q.Points {
		q.Force = max(q.Force, Named) // "against a minimum of 2" says which way it must go
	}
	if m.title.is {
		q.Titled = cmp.Or(m.title.side, flagged(r.find(m.from, m.to, func(word string) bool { return strings.Contains(word, "req") }) >= 0, -1, 1))
	} else if r.find(m.from, r.nounsFrom(m.to), isStrength) >= 0 {
		q.Titled = 1
	}
	// "Up to 40 users" is a reach, which may as well be a floor.
	return r.word(m.from) != "up" || f.capped || t.is || takesAtMost(f.verb)
}

// readWindow reads "3.2 V ≤ V_out ≤ 3.4 V", of which m is the last sign and figure.
func (r *Reader) readWindow(m *mention) bool {
	sign := r.find(r.clause, m.from, func(word string) bool { return word == notation.Bounds })
	if !r.at(m.from).Is(notation.Bounds) || sign < 0 || m.from-sign > 5 || r.nounsFrom(sign+1) < m.from-1 || !r.isNoun(m.from-1) {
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
			if m.from = from; f.from >= f.to || q.Force >= Named {
				if r.asserts(&q, &f, m) {
					r.found = append(r.found, q)
				}
			}
			break
		}
	}
	r.clause = m.to
	return true
}

// isRequiredAfter reports whether the words from i say that what went before is required.
func (r *Reader) isRequiredAfter(i int) bool {
	if r.word(i) == "of" {
		i++
	}
	i = r.nounsFrom(i)
	return (r.word(i) == "is" || r.word(i) == "are") && (r.word(i+1) == "required" || r.word(i+1) == "needed" || r.word(i+1) == "necessary" || r.word(i+1) == "mandatory" || r.word(i+1) == "specified") && r.word(i+2) != "to"
}

func (r *Reader) isAllowedAfter(i int) bool {
	next := r.word(i + 1)
	return (r.word(i) == "is" || r.word(i) == "are") && (next == "permitted" || next == "allowed" || next == "permissible")
}

// eachOf returns the thing that a bound is for one of: the "client" of "100 requests/s per client".
func (r *Reader) eachOf(m *mention) string {
	per := r.find(m.from, m.to+1, func(word string) bool { return word == "per" })
	if _, unit := units.Lookup(r.word(per + 1)); per < 0 || unit || r.at(per+1).Kind != notation.Word || r.at(per+1).Text != r.word(per+1) || isArticle(r.word(per+1)) {
		return ""
	}
	return r.word(per + 1)
}

// states returns the words around a requirement that confine it to a state of the design, such as "in sleep".
func (r *Reader) states(f *frame, m *mention) []string {
	end := m.to
	for end < min(len(r.tokens), m.to+8) && r.at(end).IsName() && !startsClause(r.word(end)) {
		end++
	}
	var states []string
	if start := r.clauseStart(f.from - 1); r.word(f.from-1) == "," {
		states = naming.States(r.source(start, f.from))
	}
	return append(states, naming.States(r.source(m.to, end))...)
}
