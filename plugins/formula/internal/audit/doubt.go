package audit

import (
	"cmp"
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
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
	case d.resumed && (d.Cues&(chain.Chosen|chain.Bound) != 0 || kind == wire.Code && e.Symbolic()),
		d.remote && (d.Cues&chain.Qualified != 0 || !a.claim.Near(computed, 2)):
		return chosen
	case a.grade() == judge.WrongUnit:
		return ""
	case !isEquals(printed.Relation) && !a.isAttemptAt(computed),
		a.side.Governed && !a.finding.Typed && e.HasUnits() && !a.claim.Near(computed, 1.5),
		!a.finding.Typed && isCount(e) && !printed.Figure.Bare(),
		isSize(e, printed.Figure), a.addsPowers(),
		d.Form != chain.Equated && e.IsPair() && !a.finding.Typed && !a.claim.Near(computed, 20):
		return unrelated
	case a.isRearranged(d):
		return rearranged
	case a.hasFlatPower():
		return flattened
	}
	return ""
}

// isAttemptAt reports whether a result that only an arrow or a bracket ties to its working is meant as its value.
func (a *attempt) isAttemptAt(computed float64) bool {
	e := a.claim.Expr
	if a.finding.Typed {
		return a.claim.Near(computed, 3) && (!e.IsPair() || e.Multiplies() || e.Operands[0].Unit.Dimension != e.Operands[1].Unit.Dimension && !e.Operands[0].Bare())
	}
	return a.claim.Near(computed, 2) && !e.IsPair() && !e.HasUnits()
}

// isCount reports whether e is a number of parts, as in "2 x 15 W", which anything may be said of.
func isCount(e *expr.Expr) bool {
	if len(e.Operands) != 2 || !e.Multiplies() {
		return false
	}
	count, part := &e.Operands[0], &e.Operands[1]
	return count.Bare() && count.Step == 1 && count.Value <= 8 && !part.Unit.Dimension.IsZero()
}

// isRearranged spots 1/R = 1/10 + 1/15 = 6 and c² = 3² + 4² = 5.
func (a *attempt) isRearranged(d *draft) bool {
	if left := d.workings[0].Expr; !left.Symbolic() || len(left.Operands) != 2 {
		return false
	}
	for _, inverse := range [...]float64{1 / a.finding.Computed, math.Sqrt(a.finding.Computed)} {
		if _, tenfold := a.claim.PowerOfTen(inverse); tenfold || a.claim.Reproduces(inverse) {
			return true
		}
	}
	return false
}

// hasFlatPower spots a raised digit that copying has lowered, as when 0.12² becomes 0.122.
func (a *attempt) hasFlatPower() bool {
	e := a.claim.Expr.Clone()
	for i := range e.Operands[:min(len(e.Operands), 32)] {
		o := &e.Operands[i]
		if o.Name != "" || !o.Bare() || o.Digits() < 2 || o.Scientific {
			continue
		}
		written, power := o.Value, math.Mod(math.Round(o.Value/o.Step), 10)
		base := written - power*o.Step
		if o.Step == 1 {
			base /= 10
		}
		o.Value = math.Pow(base, power)
		if (power == 2 || power == 3 || base == 10 && power > 3) && a.claim.Reproduces(a.finding.Recompute(e)) {
			return true
		}
		o.Value = written
	}
	return false
}

// isSize reports whether e names a format, as 2x4 and 1920x1080 do, and printed is one of its measures.
func isSize(e *expr.Expr, printed *expr.Figure) bool {
	return e.IsPair() && e.Multiplies() && !e.HasUnits() && (printed.Unit.Dimension.String() == "m" || printed.Unit.Dimension.IsZero() && !printed.Bare())
}

// addsPowers reports whether a sum of levels holds as a sum of their powers: 60 dB + 60 dB = 63 dB.
func (a *attempt) addsPowers() bool {
	e, power := a.claim.Expr, 0.0
	for _, o := range e.Operands {
		power += math.Pow(10, o.Value/10)
	}
	return e.Root.Kind == expr.Sum && a.claim.Printed.Unit.Dimension.IsLevel() && a.claim.Reproduces(10*math.Log10(power))
}
