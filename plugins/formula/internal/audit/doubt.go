package audit

import (
	"cmp"
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
	"github.com/threadrev/threadrev/plugins/formula/internal/notation"
	"github.com/threadrev/threadrev/sdk"
)

// Why a calculation goes unchecked.
const (
	noValues    = "not every symbol has a stated value"
	otherValues = "it may use other values than those stated for its symbols"
	mayBeWished = "it may be a condition to meet and not a result"
	chosen      = "the value may be a choice and not the result"
	described   = "the text changes or disowns the arithmetic in words"
	unrelated   = "the figure may not be the value of this working"
	flattened   = "it holds only if a digit was meant as a power"
	rearranged  = "the left side is not the quantity that the result gives"
	mayCount    = "it holds only if the result counts whole things"
	mayDiffer   = "it holds only if the temperature is a difference"
	unrounded   = "it holds only if the figures of its row have lost digits"
	wrapped     = "it holds only in a register of a fixed width"
	unconverted = "the two figures may not be meant as one value"
	strayStep   = "this step of the working does not lead to the next"
	unreadable  = "the working is in a notation that Rev cannot evaluate"
	noResult    = "no result was found for the working"
	brokeDown   = "the checker broke down on it"

	notRecalculated = "the formulas of the table are not recalculated"
)

// reconsider downgrades a mismatch that nearby words explain.
func (a *attempt) reconsider(d *draft, printed *chain.Side, kind string) {
	computed := a.finding.Computed
	tentative := d.resumed || d.Cues&(chain.Chosen|chain.Bound) != 0 || printed.Relation != notation.Equals
	if a.grade() == judge.Differs && tentative && a.claim.IsStock(computed) {
		a.finding.Grade = judge.Loose
		return
	}
	if printed.Rounds != 0 && a.claim.Count && a.doubt == "" && math.Abs(computed-printed.Figure.Value) < 1 {
		return // it is rounded the other way than it says
	}
	if reason := cmp.Or(a.doubt, printed.Doubt, a.reasonToDoubt(d, printed, kind)); reason != "" {
		a.finding = judge.Finding{Reason: reason}
	}
}

// reasonToDoubt returns why a mismatch may be no error, or "". Kind is that of the result's block.
func (a *attempt) reasonToDoubt(d *draft, printed *chain.Side, kind string) string {
	e, computed := a.claim.Expr, a.finding.Computed
	switch {
	case d.Cues&chain.Disowned != 0:
		return described
	case a.mayWrap():
		return wrapped
	case d.resumed && (d.mayChoose() || kind == sdk.Code && e.Symbolic()),
		d.remote && (d.Cues&chain.Qualified != 0 || !a.claim.Near(computed, 2)):
		return chosen
	case a.grade() == judge.WrongUnit:
		return ""
	case d.Name() == "" && isWholeNumber(printed.Figure) && math.Abs(computed-printed.Figure.Value) < 1:
		return mayCount
	case a.claim.Count && printed.Counts && computed != math.Round(computed) && math.Abs(computed-printed.Figure.Value) < 2,
		a.claim.About && a.claim.IsWithin(computed, 1.35) && isRound(printed.Figure, computed) && d.Cues&chain.Chosen != 0,
		printed.Rated && a.claim.IsWithin(computed, 1.35) && isRound(printed.Figure, computed),
		printed.Relation == notation.Leads && a.claim.IsWithin(computed, 1.35) && isNextSize(printed.Figure, computed):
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
