package audit

import (
	"math"

	"github.com/threadrev/threadrev/plugins/formula/internal/expr"
	"github.com/threadrev/threadrev/sdk"
)

// keepConversions finds the factors that take the units of the working to that of the result, as the 60 of 2 h × 60 = 120 min does.
// It reports whether there are any.
func (b *binder) keepConversions() bool {
	const mostFactors = 6
	var factors []*slot
	for i := range b.slots {
		if s := &b.slots[i]; !s.settled && s.Value != 1 && s.Value != 0 && len(factors) < mostFactors {
			factors = append(factors, s)
		}
	}
	if len(factors) == 0 {
		return false
	}
	e := b.withKnownUnits()
	asPrinted, converted := e.Eval(expr.AsPrinted).Value, e.Eval(0).Value/b.printed.Unit.Scale
	if ratioOf(asPrinted, converted) < 1.01 || ratioOf(converted, b.printed.Value) < 1.1 {
		return false // the author left the converting to the reader
	}
	for subset := 1; subset < 1<<len(factors); subset++ {
		rest, decimal := converted/asPrinted, true
		for i, s := range factors {
			if subset>>i&1 != 0 {
				rest, decimal = rest/s.factor(), decimal && isPowerOfTen(s.Value)
			}
		}
		if !decimal {
			rest /= math.Pow(1000, math.Round(math.Log10(math.Abs(rest))/3)) // a prefix may go unwritten besides
		}
		if ratioOf(rest, 1) < 1.002 {
			for i, s := range factors {
				if subset>>i&1 != 0 {
					s.keepConstant()
				}
			}
			return true
		}
	}
	return false
}

// dropMisprefixed unbinds small numbers whose prefixes put the result out by a factor of a
// thousand. The 1 of 0.6 / 1 = 0.6 A is not the 1 kΩ that another paragraph mentions.
func (b *binder) dropMisprefixed() {
	for i := range b.slots {
		s := &b.slots[i]
		q := s.link.from
		guessedDigit := s.link.by == sdk.ByUnit && s.Bare() && isDigit(s.Operand)
		if !guessedDigit || q.Block == s.Block || q.result != nil || equal(s.Value, q.SI()) {
			continue
		}
		if ratioOf(b.withKnownUnits().Eval(0).Value/b.printed.Unit.Scale, b.printed.Value) > 100 {
			b.leaveUnbound(s, nil)
		}
	}
}

// factor returns what s multiplies its working by.
func (s *slot) factor() float64 {
	if s.Divides {
		return 1 / s.Value
	}
	return s.Value
}

func isPowerOfTen(v float64) bool {
	power := math.Log10(math.Abs(v))
	return math.Abs(power-math.Round(power)) < 1e-9
}
