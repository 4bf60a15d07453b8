package audit

import (
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
	"github.com/threadrev/threadrev/sdk/units"
)

// crossCheck catches sound arithmetic on the wrong figure: a sentence gives
// 9 V and 2 A, and then multiplies a drop of 3 V by 9 to get watts. The 9 is then a second value of the current.
func (p *page) crossCheck(d *draft, a *attempt) {
	e := a.claim.Expr
	if len(e.Operands) != 2 || !e.Multiplies() || e.HasUnits() || e.Symbolic() {
		return
	}
	inSentence := func(q *quantity) bool {
		return q.Block == a.side.Block && d.Sentence <= q.Start && q.Start < a.side.Start && !q.Unit.Dimension.IsZero()
	}
	first, second := keep(p.equalTo(&e.Operands[0]), inSentence), keep(p.equalTo(&e.Operands[1]), inSentence)
	if len(first) == 0 || len(second) == 0 {
		return
	}
	anchor, taken, stray := first[0], second[0], 1
	if taken.Start > anchor.Start {
		anchor, taken, stray = taken, anchor, 0
	}
	needed := a.claim.Printed.Unit.Dimension.Div(anchor.Unit.Dimension)
	if taken == anchor || taken.Unit.Dimension != anchor.Unit.Dimension || needed == taken.Unit.Dimension {
		return
	}
	var meant *quantity
	for i := len(p.recent) - 1; i >= 0 && p.recent[i].Block == a.side.Block; i-- {
		if q := p.recent[i]; inSentence(q) && q.Unit.Dimension == needed {
			if meant != nil || repeats(&e.Operands[stray], q) {
				return
			}
			meant = q
		}
	}
	if meant != nil {
		own := &quantity{Figure: new(e.Operands[stray].Figure), page: p}
		own.Unit, own.Other, own.implied = units.One(), units.Unit{}, &impliedUnit{meant.Unit, 1, 0}
		own.implied.gain = nearestPrefix(&expr.Operand{Figure: *own.Figure}, meant)
		a.links[stray], a.links[1-stray] = link{from: own, by: sdk.ByPlace, gain: 1}, linkTo(anchor, &e.Operands[1-stray], sdk.ByUnit)
		p.conflict(meant, own)
	}
}
