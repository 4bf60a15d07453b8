package question

import (
	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/engine/internal/fact"
)

// Supposing reads a text that is only a value for the thing with an id, as in a form's field. One figure is a
// what-if, a list or a range is a sweep, and a tolerance is a worst case. Anything else has no kind.
func (rd *Reader) Supposing(text *document.Document, id string) Question {
	r := rd.asOne(text)
	t, groups := r.thing(id), r.groups()
	if t == nil || len(groups) != 1 {
		return Question{}
	}
	g := groups[0]
	var q Question
	for _, f := range g.figures {
		share := f.Unit.Symbol == "%" && t.Unit.Symbol != "%"
		if share && f.signed && f.Shift == "" && !g.isTolerance() {
			f.Shift = fact.More // "−10 %" is a fall by that share
		}
	}
	switch {
	case g.isTolerance():
		q = Question{Kind: WorstCase, Tolerances: []Tolerance{r.tolerance(t, g)}}
	case len(g.figures) > 1:
		q = Question{Kind: Sweep, Axes: []Axis{r.axis(t, g, r.values(t, g))}}
	default:
		q = Question{Kind: WhatIf, Settings: []Setting{{t, r.values(t, g)[0]}}}
	}
	q.Doubt = r.doubt
	return q
}
