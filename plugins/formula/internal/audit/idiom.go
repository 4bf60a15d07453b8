package audit

import (
	"math"
	"slices"

	"github.com/threadrev/threadrev/plugins/formula/internal/chain"
	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/plugins/formula/internal/judge"
)

// isUnrelated reports whether the text may only set the two sides next to each other.
func (a *attempt) isUnrelated(d *draft, printed *chain.Side) bool {
	e, computed, named := a.claim.Expr, a.finding.Computed, d.Form >= chain.Listed
	switch {
	case !isEquals(printed.Relation) && !a.isAttemptAt(printed.Relation), a.addsPowers(), a.isShare(), a.isDivider(), a.isThreePhase():
		return true
	case e.Holds(18650), e.Holds(21700), e.Holds(26650), a.side.Governed && e.HasUnits() && !a.finding.Typed: // the numbers are sizes of cell
		return !a.claim.Near(computed, 1.5)
	case a.finding.Typed:
		return false
	case !printed.Figure.Bare() && a.listsParts(), isSize(e, printed.Figure), a.finding.Shifted && !named && isJoinedByX(e):
		return true
	case d.Form == chain.Equated:
		return false
	case isMeasure(printed) && a.side.Titled && isDesignation(e):
		return true
	case isMeasure(printed) && isNumbering(e) && (printed.Figure.Step >= 1 || a.side.Loose):
		return e.Operands[0].Value < e.Operands[1].Value || !a.claim.IsWithin(computed, 2)
	case isMeasure(printed) && isAlternatives(e):
		return !a.claim.IsWithin(computed, 1.1)
	case isDesignation(e) && (e.Root.Args[1].Join == expr.Minus || e.Root.Args[1].Join == expr.Over && len(e.Operands) > 2):
		return !a.claim.IsWithin(computed, 1.5)
	case e.IsPair() && (printed.Figure.Bare() || isWhole(e)), isJoinedByX(e) && !e.HasUnits():
		return !a.claim.Near(computed, 2.5)
	}
	partNumbers := !named && isMeasure(printed) && !e.Multiplies() && isIntegral(e)
	return (e.IsPair() || partNumbers) && !a.claim.Near(computed, 12)
}

// listsParts reports whether the working may only say how many parts there are: "2 x 15 W", or "15 W x 2".
func (a *attempt) listsParts() bool {
	e := a.claim.Expr
	return countsParts(e, 0) || countsParts(e, 1) && (e.Root.Args[1].Join == expr.Cross || !a.claim.Near(a.finding.Computed, 3))
}

// isMeasure reports whether a result is so much of something, and not a plain number.
func isMeasure(printed *chain.Side) bool {
	return !printed.Figure.Unit.Dimension.IsZero() || printed.Figure.Labelled || printed.Counts
}

// isDivider reports whether two resistances around a slash name the legs of a divider: 10k/1k = 11:1.
func (a *attempt) isDivider() bool {
	e := a.claim.Expr
	isLeg := func(o *expr.Operand) bool { return o.Unit.Symbol == "k" || o.Unit.Dimension.Symbol() == "Ω" }
	if !e.IsPair() || !e.Operands[1].Divides || !isLeg(&e.Operands[0]) || !isLeg(&e.Operands[1]) {
		return false
	}
	ratio := e.Operands[0].SI() / e.Operands[1].SI()
	return !a.finding.Typed || a.claim.Reproduces(1+ratio) || a.claim.Reproduces(1/(1+ratio)) || a.claim.Reproduces(ratio/(1+ratio))
}

// isShare reports whether a percentage holds as the share or the saving that a ratio implies: 30/70 = 30 %.
func (a *attempt) isShare() bool {
	ratio := a.finding.Computed / 100
	e := a.claim.Expr
	if a.claim.Printed.Unit.Symbol != "%" || len(e.Operands) != 2 || !e.Operands[1].Divides {
		return false
	}
	return a.claim.Reproduces(100*ratio/(1+ratio)) || a.claim.Reproduces(100*math.Abs(1-ratio))
}

// isAttemptAt reports whether a result that only an arrow or a bracket ties to its working is meant as its value.
func (a *attempt) isAttemptAt(relation string) bool {
	e, computed := a.claim.Expr, a.finding.Computed
	if a.finding.Typed {
		onMeasures := isArithmetic(e) && len(e.Operands) > 1 && !e.Operands[0].Bare() && !e.Operands[1].Bare()
		twoValues := e.IsPair() && !e.Multiplies() && (e.Operands[0].Bare() || e.Operands[0].Unit.Dimension == e.Operands[1].Unit.Dimension)
		return (a.claim.Near(computed, 3) || onMeasures) && !twoValues
	}
	if e.IsPair() {
		// A bracket may hold a quotient, or the limits of the figure: 1.2 V (1.14/1.26).
		between := (e.Operands[0].Value < a.claim.Printed.Value) != (e.Operands[1].Value < a.claim.Printed.Value)
		limits := between && ratioOf(e.Operands[0].Value, e.Operands[1].Value) < 3
		if relation != chain.Bracket || !e.Operands[1].Divides || limits || isAlternatives(e) {
			return false
		}
	}
	return a.claim.Near(computed, 2) && !e.HasUnits()
}

// isRearranged spots 1/R = 1/10 + 1/15 = 6 and c² = 3² + 4² = 5.
func (a *attempt) isRearranged(d *draft) bool {
	if left := d.workings[0].Expr; len(left.Operands) != 2 || (left.Operands[0].Name == "") == (left.Operands[1].Name == "") {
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
		usualPower := power == 2 || power == 3 || base == 10 && power > 3
		if usualPower && base != 1 && a.holdsFor(e) {
			return true
		}
		o.Value = written
	}
	return false
}

// holdsFor reports whether e, a variant of the working, gives the printed digits.
func (a *attempt) holdsFor(e *expr.Expr) bool {
	claim := a.claim
	if claim.Expr = e; claim.Reproduces(a.finding.Recompute(e)) {
		return true
	}
	f := judge.Judge(claim)
	return claim.Printed.Digits() > 2 && f.Grade == judge.Agrees && claim.Reproduces(f.Computed)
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

// isInterleaved reports whether a sum may work its terms out as it goes: 90 / 2 = 45 s up + 56 / 2 = 28 s down.
func (a *attempt) isInterleaved(d *draft) bool {
	e, first := a.claim.Expr, &d.workings[0]
	worksOn := d.ranOn || a.side != first && !first.Expr.Symbolic()
	return worksOn && e.Root.Kind == expr.Sum && e.Operands[0].Labelled
}

// isThreePhase reports whether three voltages hold as phasors: 3 × 230 V = 400 V.
func (a *attempt) isThreePhase() bool {
	e := a.claim.Expr
	return len(e.Operands) == 2 && e.Holds(3) && a.claim.Printed.Unit.Dimension.Symbol() == "V" && ratioOf(a.finding.Computed/math.Sqrt(3), a.claim.Printed.Value) < 1.01
}

// isRound reports whether printed could be the size that someone picks for a need of computed.
func isRound(printed *expr.Figure, computed float64) bool {
	return printed.Value > computed && (printed.Digits() <= 2 || printed.Step == 1 && math.Mod(printed.Value, 5) == 0)
}

// isNextSize is isRound where no word speaks of a choice. Then it must be near, or a size that things are sold in.
func isNextSize(printed *expr.Figure, computed float64) bool {
	digits := math.Round(printed.Value / math.Pow(10, math.Floor(math.Log10(printed.Value))-1))
	usual := math.Mod(digits, 5) == 0 || slices.Contains([]float64{12, 13, 16, 18, 22, 24, 27, 32, 33, 36, 39, 47, 48, 56, 63, 64, 68, 82}, digits)
	return isRound(printed, computed) && (usual || printed.Value < 1.1*computed || printed.Value-computed < printed.Step)
}

// mayWrap reports whether hexadecimal arithmetic holds once it has overflowed.
func (a *attempt) mayWrap() bool {
	off := math.Abs(a.finding.Computed - a.claim.Printed.Value)
	overflows := a.finding.Computed < 0 || a.finding.Computed > math.MaxUint8
	width := math.Pow(256, math.Ceil(math.Log2(a.claim.Printed.Value+2)/8))
	return a.claim.Printed.Radix && overflows && math.Mod(off, width) == 0
}

// isTautology reports whether a working only repeats its result, and so cannot fail.
func (a *attempt) isTautology() bool {
	e, printed := a.claim.Expr, &a.claim.Printed
	same := len(e.Operands) == 1 && e.Operands[0].Name == "" && e.Operands[0].Value == printed.Value
	sameUnit := e.Root.Kind == expr.Leaf && e.Operands[0].Unit == printed.Unit || e.Root.Kind == expr.Measure && *e.Root.Unit == printed.Unit
	return same && sameUnit && a.grade() == judge.Agrees
}
