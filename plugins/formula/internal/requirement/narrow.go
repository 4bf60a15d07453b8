package requirement

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/naming"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk/units"
)

// narrow adds to the subject of q the words around it that say for which part or state it holds.
func (r *Reader) narrow(q *Requirement, f *frame, m *mention) {
	if q.Points || q.Force == Rated {
		return
	}
	q.Name = q.Name.With(r.states(f, m)...)
	if each := r.eachOf(m); each != "" {
		q.Name = q.Name.With(naming.Words(each)...)
		q.Name.Each = true
	}
}

// eachOf returns the thing that a bound is for one of: the "client" of "100 requests/s per client".
func (r *Reader) eachOf(m *mention) string {
	per := r.find(m.from, m.to+1, oneOf("per"))
	thing, word := r.at(per+1), r.word(per+1)
	lowerCase := thing.Kind == notation.Word && thing.Text == word
	if _, unit := units.Lookup(word); per < 0 || unit || !lowerCase || isArticle(word) {
		return ""
	}
	return word
}

// states returns the words around a requirement that confine it to a state of the design, such as "in sleep".
func (r *Reader) states(f *frame, m *mention) []string {
	end := m.to
	for end < min(len(r.tokens), m.to+8) && r.at(end).IsName() && !startsClause(r.word(end)) && !citesReason(r.word(end)) {
		end++
	}
	var states []string
	if start := r.clauseStart(f.from - 1); r.word(f.from-1) == "," {
		states = naming.States(r.source(start, f.from))
	}
	return append(states, naming.States(r.source(m.to, end))...)
}
