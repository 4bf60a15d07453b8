package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
)

// isUnrelated reports whether the text may only set the two sides next to each other.
func (a *attempt) isUnrelated(d *draft, printed *chain.Side) bool {
	e, computed, named := a.claim.Expr, a.finding.Computed, d.Form >= chain.Listed
	switch {
	case !isEquals(printed.Relation) && !a.isAttemptAt(computed), a.addsPowers(), a.isShare():
		return true
	case e.Holds(18650), e.Holds(21700), e.Holds(26650), a.side.Governed && e.HasUnits() && !a.finding.Typed: // the numbers are sizes of cell
		return !a.claim.Near(computed, 1.5)
	case a.finding.Typed:
		return false
	case !printed.Figure.Bare() && (isCount(e, 0) || isCount(e, 1) && !a.claim.Near(computed, 3)), isSize(e, printed.Figure), a.finding.Shifted && !named && isCrossed(e):
		return true
	case d.Form != chain.Equated && (e.IsPair() && printed.Figure.Bare() || isCrossed(e) && !e.HasUnits()):
		return !a.claim.Near(computed, 2.5)
	}
	return e.IsPair() && d.Form != chain.Equated && !a.claim.Near(computed, 20)
}

// isShare reports whether a percentage holds as the share or the saving that a ratio implies: 30/70 = 30 %.
func (a *attempt) isShare() bool {
	ratio := a.finding.Computed / 100
	return a.claim.Printed.Unit.Symbol == "%" && len(a.claim.Expr.Operands) == 2 && a.claim.Expr.Operands[1].Divides &&
		(a.claim.Reproduces(100*ratio/(1+ratio)) || a.claim.Reproduces(100*math.Abs(1-ratio)))
}

// isCrossed reports whether e is a whole number and others with the letter x between them, as sizes are written.
func isCrossed(e *expr.Expr) bool {
	return e.Root.Kind == expr.Product && !slices.ContainsFunc(e.Root.Args[1:], func(n *expr.Node) bool { return n.Join != expr.Cross }) &&
		e.Operands[0].Step == 1
}

// isAttemptAt reports whether a result that only an arrow or a bracket ties to its working is meant as its value.
func (a *attempt) isAttemptAt(computed float64) bool {
	e := a.claim.Expr
	if a.finding.Typed {
		return a.claim.Near(computed, 3) && (!e.IsPair() || e.Multiplies() || e.Operands[0].Unit.Dimension != e.Operands[1].Unit.Dimension && !e.Operands[0].Bare())
	}
	return a.claim.Near(computed, 2) && !e.IsPair() && !e.HasUnits()
}

// isCount reports whether the operand at counts the other, as in "2 x 15 W". Anything may be said of such parts.
func isCount(e *expr.Expr, at int) bool {
	if len(e.Operands) != 2 || !e.Multiplies() {
		return false
	}
	count, part := &e.Operands[at], &e.Operands[1-at]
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

// addsPowers reports whether a sum holds as a sum of powers or of squares: 60 dB + 60 dB = 63 dB, or 3 m + 4 m = 5 m.
func (a *attempt) addsPowers() bool {
	e, printed := a.claim.Expr, &a.claim.Printed
	if e.Root.Kind != expr.Sum || len(e.Root.Args) != len(e.Operands) {
		return false
	}
	power, squares := 0.0, 0.0
	for _, o := range e.Operands {
		power, squares = power+math.Pow(10, o.Value/10), squares+o.Value*o.Value
	}
	if printed.Unit.Dimension.IsLevel() {
		return a.claim.Reproduces(10 * math.Log10(power))
	}
	return math.Abs(math.Sqrt(squares)-printed.Value) <= min(printed.Step/2, printed.Value/100)
}

// isRound reports whether printed could be the size that someone picks for a need of computed.
func isRound(printed *expr.Figure, computed float64) bool {
	return printed.Value > computed && (printed.Digits() <= 2 || printed.Step == 1 && math.Mod(printed.Value, 5) == 0)
}
