package judge

import (
	"math"
	"strings"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk/units"
)

// A reading is a claim evaluated under one set of departures.
type reading struct {
	bits     expr.Reading
	taken    expr.Reading // the bits that the context did not settle
	open     expr.Reading
	out      expr.Outcome
	unit     units.Unit // of the printed result
	regroup  float64    // from the printed number as read here to the one reported
	typed    bool       // the working has the dimension of the result
	mistyped bool       // it has another, and no operand hides a unit
}

func (t *trial) read(bits expr.Reading) reading {
	r := reading{bits: bits, taken: bits ^ t.Assume, out: t.Expr.Eval(bits), regroup: 1}
	value, unit, open := t.Printed.Interpret(bits, printedOther)
	if r.unit, r.open = unit, open|r.out.Open; value != 0 {
		r.regroup = t.Printed.Value / value
	}
	same := r.out.Dimension == unit.Dimension
	known := t.operands.bare == 0 && t.operands.scaled == 0
	r.typed = same && !r.out.Vague && t.operands.typed+t.operands.scaled > 0
	r.mistyped = !same && known && t.operands.typed > 0 && !r.out.Vague && !t.operands.elliptic && !isElliptic(unit) &&
		(!unit.Dimension.IsZero() || unit.Symbol == "%") && (!r.out.Dimension.IsZero() || !expr.IsCalendar(unit))
	return r
}

func (r *reading) fair() bool { return r.taken&expr.Charitable == 0 }

// A scaling takes the value of an expression to the printed unit.
type scaling struct {
	out          *expr.Outcome
	bits         expr.Reading
	gain, offset float64
	natural      bool // it can be the ground for blame
}

func (r *reading) finding(s scaling) Finding {
	gain := s.gain * r.regroup
	return Finding{
		Computed: (s.out.Value - s.offset) * gain,
		Spread:   expr.Spread{Carried: s.out.Spread.Carried * gain, Hidden: s.out.Spread.Hidden * gain},
		Typed:    r.typed, reading: s.bits, gain: gain, offset: s.offset,
	}
}

// scalings lists the ways in which the author may have got from the working to the printed unit.
func (t *trial) scalings(r *reading) []scaling {
	si := scaling{&r.out, r.bits, 1 / r.unit.Scale, r.unit.Offset, true}
	list := append(make([]scaling, 0, 8), si)
	if r.typed && t.operands.bare == 0 {
		return list
	}
	out := t.Expr.Eval(r.bits | expr.AsPrinted)
	plain := scaling{&out, r.bits | expr.AsPrinted, 1, 0, true}
	if r.typed {
		return t.byHand(list, plain, r)
	}
	if t.operands.scaled == 0 || t.operands.bare > 0 || t.operands.typed > 0 {
		// Bare numbers that give feet or pounds were hardly in metres or kilograms.
		list[0].natural = t.operands.typed > 0 || isDecade(r.unit.Scale) || r.unit.Scale < 0.2 || r.unit.Scale > 5
		if r.unit.Symbol == "%" && t.Expr.Multiplies() && t.Expr.Operands[len(t.Expr.Operands)-1].Value == 100 {
			list[0].natural = t.operands.percent // the working has made its own percentage
		}
		// Terms share a scale: 10k + 3.3 kΩ is never 10,003.3.
		plain.natural = t.operands.scaled == 0 || t.operands.typed == 0 || t.Expr.Root.Kind == expr.Product
		list = append(list, plain)
	}
	if t.operands.mass && strings.HasPrefix(strings.TrimPrefix(r.unit.Symbol, "k"), "N") {
		r.mistyped = false // the weight of a mass goes without saying
		list = append(list, scaling{&r.out, r.bits, si.gain * gravity, 0, t.operands.bare == 0}, scaling{plain.out, plain.bits, gravity, 0, false})
	}
	if t.operands.typed > 0 && t.operands.has(8) && strings.Contains(r.unit.Symbol, "bit") {
		list = append(list, scaling{&r.out, r.bits, si.gain / 8, 0, true}) // the 8 has turned bytes into bits already
	}
	if !t.hidesPrefix(r) {
		return list
	}
	for _, s := range list {
		list = append(list, t.shift(s, r, 1))
		for _, factor := range hiddenFactors(r.unit) {
			list = append(list, t.shift(s, r, factor))
		}
	}
	return list
}

const gravity = 9.81

// byHand adds the scalings for a working that converts its own units, as 2 h × 60 does.
func (t *trial) byHand(list []scaling, plain scaling, r *reading) []scaling {
	ratio := r.finding(list[0]).Computed / r.finding(plain).Computed
	switch {
	case r.unit.Dimension.IsZero() && r.unit.Symbol == "%" && t.operands.has(100):
		list[0].natural = t.operands.percent
		return append(list, scaling{&r.out, r.bits, 1, 0, true})
	case t.operands.converts(ratio):
		shifted := t.shift(plain, r, 1)
		shifted.natural = !isDecade(ratio)
		return append(list, plain, shifted)
	case r.unit.Dimension.IsZero() && r.unit.Symbol != "%" && t.operands.typed == 0 && t.operands.scaled < 2:
		return append(list, t.shift(list[0], r, 1)) // in 10k / 4.7 either may be in kilohms
	}
	if !isDecade(ratio) {
		if t.operands.bare > 1 && !r.unit.Dimension.IsData() {
			list = append(list, plain) // a rule of thumb, with its conversions folded into a constant
		}
		for _, factor := range t.operands.factors {
			if isConversion(factor) {
				list = append(list, scaling{&r.out, r.bits, list[0].gain / factor, 0, false})
			}
		}
	}
	return list
}

// shift returns s with a further factor, and the prefix that brings it nearest to the printed value.
func (t *trial) shift(s scaling, r *reading, factor float64) scaling {
	s.gain, s.natural = s.gain*factor, false
	shift := thousands(t.Printed.Value / r.finding(s).Computed)
	if r.bits&expr.Binary != 0 {
		shift = math.Pow(1024, math.Log10(shift)/3)
	}
	s.gain *= shift
	return s
}

// hidesPrefix reports whether the claim leaves room for an unwritten power of a thousand.
func (t *trial) hidesPrefix(r *reading) bool {
	switch {
	case r.mistyped:
		return true
	case r.unit.Dimension.IsLevel(), r.unit.Offset != 0, t.inBaseUnits():
		return false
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
	return per == "d" || per == "week" || per == "month" || per == "year" || strings.HasPrefix(u.Symbol, "1/")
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
