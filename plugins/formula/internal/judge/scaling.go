package judge

import (
	"math"
	"slices"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// A scaling takes the value of an expression to the printed unit.
type scaling struct {
	out          *expr.Outcome
	bits         expr.Reading
	gain, offset float64
	natural      bool   // it is usual enough that a mismatch under it is an error
	assumed      string // what it takes the author to have left unwritten
}

// What a scaling may assume.
const (
	hiddenPrefix     = "a number that is printed without a unit hides a prefix"
	hiddenConversion = "a conversion of units is left unwritten"
	hiddenGravity    = "the mass stands for its weight"
	foldedConstant   = "a constant in the working converts the units"
)

func (s scaling) times(gain float64) scaling {
	s.gain *= gain
	return s
}

func (s scaling) assuming(assumed string) scaling {
	s.assumed = assumed
	return s
}

func (r *reading) finding(s scaling) Finding {
	gain := s.gain * r.regroup
	return Finding{
		Computed: (s.out.Value - s.offset) * gain,
		Spread:   expr.Spread{Carried: s.out.Spread.Carried * gain, Hidden: s.out.Spread.Hidden * gain},
		Typed:    r.typed, reading: s.bits, gain: gain, offset: s.offset,
	}
}

// evaluated returns the scaling that takes the working's value, under further departures, as it is.
func (t *trial) evaluated(r *reading, departures expr.Reading) scaling {
	out := t.Expr.Eval(r.bits | departures)
	return scaling{out: &out, bits: r.bits | departures, gain: 1, natural: true}
}

// scalings lists the ways in which the author may have got from the working to the printed unit.
func (t *trial) scalings(r *reading) []scaling {
	si := scaling{out: &r.out, bits: r.bits, gain: 1 / r.unit.Scale, offset: r.unit.Offset, natural: true}
	if r.typed && t.operands.bare == 0 {
		return []scaling{si}
	}
	plain := t.evaluated(r, expr.AsPrinted)
	weighs := t.operands.mass && strings.HasPrefix(strings.TrimPrefix(r.unit.Symbol, "k"), "N")
	switch r.mistyped = r.mistyped && !weighs; {
	case t.Gain == 1:
		return []scaling{plain}
	case t.Gain != 0:
		return []scaling{plain.times(t.Gain).assuming(hiddenPrefix)}
	case r.typed:
		return t.byHand(si, plain, r)
	case r.mistyped:
		return t.byPrefix(si, plain, r)
	}
	list := append(make([]scaling, 0, 8), si)
	if t.operands.scaled == 0 || t.operands.bare > 0 || t.operands.typed > 0 {
		// Bare numbers that give feet or pounds were hardly in metres or kilograms.
		list[0].natural = t.operands.typed > 0 || isDecade(r.unit.Scale) || r.unit.Scale < 0.2 || r.unit.Scale > 5
		if r.unit.Symbol == "%" && t.Expr.Multiplies() && t.Expr.Operands[len(t.Expr.Operands)-1].Value == 100 {
			list[0].natural = t.operands.percent // the working has made its own percentage
		}
		// Terms share a scale: 10k + 3.3 kΩ is never 10,003.3.
		plain.natural = t.operands.scaled == 0 || t.operands.typed == 0 || t.Expr.Root.Kind == expr.Product
		if !t.isFraction(r) {
			list = append(list, plain)
		}
	}
	if weighs {
		weight, plainWeight := si.times(gravity).assuming(hiddenGravity), plain.times(gravity).assuming(hiddenGravity)
		weight.natural, plainWeight.natural = t.operands.bare == 0, false
		list = append(list, weight, plainWeight)
	}
	if t.operands.typed > 0 && t.operands.has(8) && strings.Contains(r.unit.Symbol, "bit") {
		list = append(list, si.times(1.0/8)) // the 8 has turned bytes into bits already
	}
	if !t.hidesPrefix(r) {
		return list
	}
	for _, s := range list {
		list = append(list, t.shift(s, r))
	}
	for _, s := range list[:len(list)/2] {
		for _, factor := range hiddenFactors(r.unit) {
			list = append(list, t.shift(s.times(factor), r).assuming(hiddenConversion))
		}
	}
	return list
}

const gravity = 9.81

// isFraction reports whether a percentage is one amount over another, which makes 1 into 100 %.
func (t *trial) isFraction(r *reading) bool {
	root := t.Expr.Root
	if r.unit.Symbol != "%" || t.Percent || t.operands.percent {
		return false
	}
	quotient := root.Kind == expr.Product && len(root.Args) == 2 && root.Args[1].Join == expr.Over
	return quotient && !slices.ContainsFunc(t.Expr.Operands, func(o expr.Operand) bool { return o.Value == 100 && !o.Divides && root.Args[0].Kind == expr.Product })
}

// byHand returns the scalings for a working that may convert its own units, as 2 h × 60 does.
func (t *trial) byHand(si, plain scaling, r *reading) []scaling {
	ratio := r.finding(si).Computed / r.finding(plain).Computed
	if r.unit.Dimension.IsZero() && r.unit.Symbol == "%" && t.operands.has(100) {
		asPercentage := si.times(r.unit.Scale)
		si.natural = t.operands.percent
		return []scaling{si, asPercentage}
	}
	list := []scaling{si}
	for _, prefix := range t.operands.conversions(ratio) {
		list = append(list, plain.times(prefix))
	}
	switch {
	case len(list) > 1:
		return list
	case isPlainNumber(r.unit) && t.operands.typed == 0 && t.operands.scaled < 2 && !t.Expr.Multiplies():
		return append(list, t.shift(si, r)) // in 10k / 4.7 either may be in kilohms
	case isDecade(ratio):
		return list
	case isElliptic(r.unit) && !t.operands.elliptic:
		list = append(list, plain) // the 10 of 90 W × 10 = 900 Wh/day is hours a day
	case t.operands.bare > 1 && !r.unit.Dimension.IsData() && slices.ContainsFunc(t.operands.factors, isConstant):
		list = append(list, plain.assuming(foldedConstant))
	}
	for _, factor := range t.operands.factors {
		if isConversion(factor) {
			converted := si.times(1 / factor)
			converted.natural = false
			list = append(list, converted)
		}
	}
	return list
}

// byPrefix returns the scalings for a result whose unit is of the wrong kind.
// Its prefix still counts: 120 W × 6 h may be written 720 W or 0.72 kW, never 720 kW.
func (t *trial) byPrefix(si, plain scaling, r *reading) []scaling {
	printed := expr.PrefixOf(r.unit)
	for i := range t.Expr.Operands {
		if o := &t.Expr.Operands[i]; o.Unit.Dimension == r.unit.Dimension && !o.Divides {
			plain.gain = expr.PrefixOf(o.Unit)
		}
	}
	prefixed := t.evaluated(r, expr.AsPrinted|expr.Prefixed)
	return []scaling{prefixed.times(1 / printed), plain.times(1 / printed), si, si.times(r.unit.Scale / printed)}
}

// shift returns s with the prefix that brings it nearest to the printed value.
func (t *trial) shift(s scaling, r *reading) scaling {
	shift := thousands(t.Printed.Value / r.finding(s).Computed)
	if r.bits&expr.Binary != 0 {
		shift = math.Pow(1024, math.Log10(shift)/3)
	}
	s.gain, s.natural, s.assumed = s.gain*shift, false, hiddenPrefix
	return s
}

// hidesPrefix reports whether the claim leaves room for an unwritten power of a thousand.
func (t *trial) hidesPrefix(r *reading) bool {
	switch {
	case r.unit.Dimension.IsLevel(), r.unit.Offset != 0, t.inBaseUnits(), t.isFraction(r):
		return false
	case r.unit.Dimension.IsZero() && r.unit.Scale >= 1000 && t.operands.typed == 0:
		// Only the k and the M of a resistor stand for a unit. Others count, as the operands do.
		resistance := r.unit.Symbol == "k" || r.unit.Symbol == "M"
		return resistance && t.operands.bare > 0 && (t.operands.scaled == 0 || !t.Expr.Multiplies())
	case t.Printed.Bare():
		return t.operands.typed > 0 || t.Printed.Labelled
	}
	return t.operands.bare > 0 || t.operands.elliptic || isElliptic(r.unit) || r.out.Vague
}

// hiddenFactors are the conversions to u that authors make without writing them.
func hiddenFactors(u units.Unit) []float64 {
	switch {
	case u.Symbol == "min":
		return []float64{60}
	case u.Symbol == "h", strings.HasSuffix(u.Symbol, "Wh"), strings.HasSuffix(u.Symbol, "Ah"):
		return []float64{1.0 / 60}
	case u.Symbol == "d":
		return []float64{1.0 / 24}
	case u.Symbol == "year":
		return []float64{1.0 / 8760, 1.0 / 365, 1.0 / 12}
	case u.Symbol == "cm²":
		return []float64{0.01}
	}
	return nil
}

// isElliptic reports whether authors commonly drop u, or add it, as they go, as they do "per day".
func isElliptic(u units.Unit) bool {
	_, per, _ := strings.Cut(u.Symbol, "/")
	switch per {
	case "d", "week", "month", "year":
		return true
	}
	return strings.HasPrefix(u.Symbol, "1/")
}

func isDecade(ratio float64) bool {
	power := math.Log10(math.Abs(ratio))
	return math.Abs(power-math.Round(power)) < 1e-9
}

func isConversion(factor float64) bool {
	switch math.Round(max(factor, 1/factor) * 10) {
	case 36, 80, 240, 600, 36000, 864000:
		return true
	}
	return false
}

// isConstant reports whether a factor looks like the constant of a rule of thumb, and not like a count.
func isConstant(factor float64) bool {
	size := max(factor, 1/factor)
	return size > 100 || !divides(1, size)
}
