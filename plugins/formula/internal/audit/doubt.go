package audit

import (
	"cmp"
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/plugins/formula/internal/wire"
)

// Why a calculation goes unchecked.
const (
	noValues    = "not every symbol has a stated value"
	otherValues = "it may use other values than those stated for its symbols"
	requirement = "it may be a condition to meet and not a result"
	chosen      = "the value may be a choice and not the result"
	described   = "the text changes or disowns the arithmetic in words"
	unrelated   = "the figure may not be the value of this working"
	flattened   = "it holds only if a digit was meant as a power"
	rearranged  = "the left side is not the quantity that the result gives"
)

// reconsider withdraws the blame from a result whose context offers an excuse.
func (a *attempt) reconsider(d *draft, printed *chain.Side, kind string) {
	computed := a.finding.Computed
	tentative := d.resumed || d.Cues&(chain.Chosen|chain.Bound) != 0 || printed.Relation != notation.Equals
	if a.grade() == judge.Differs && tentative && a.claim.IsStock(computed) {
		a.finding.Grade = judge.Loose
		return
	}
	if reason := cmp.Or(a.doubt, printed.Doubt, a.excuse(d, printed, kind)); reason != "" {
		a.finding = judge.Finding{Reason: reason}
	}
}

func (a *attempt) excuse(d *draft, printed *chain.Side, kind string) string {
	e, computed := a.claim.Expr, a.finding.Computed
	switch {
	case d.Cues&chain.Disowned != 0:
		return described
	case d.resumed && (d.Cues&(chain.Chosen|chain.Bound|chain.Variant) != 0 || kind == wire.Code && e.Symbolic()),
		d.remote && (d.Cues&chain.Qualified != 0 || !a.claim.Near(computed, 2)):
		return chosen
	case a.grade() == judge.WrongUnit:
		return ""
	case printed.Counts && computed != math.Round(computed) && math.Abs(computed-printed.Figure.Value) < 2,
		(printed.Relation == notation.Leads || printed.Rated) && a.claim.IsWithin(computed, 1.35) && isRound(printed.Figure, computed):
		return chosen
	case d.Cues&chain.Network != 0 && e.Holds(printed.Figure.Value), // cells in series keep their capacity
		a.isInterleaved(d), a.isUnrelated(d, printed):
		return unrelated
	case a.isRearranged(d):
		return rearranged
	case a.hasFlatPower():
		return flattened
	}
	return ""
}
